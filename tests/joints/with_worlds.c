/* Joints beside a world's other features. */
#include "support/joints.h"

/* Ragdolls that fall on each other, and chains that are solved directly. */
static void add_playground(any_world *world, int dolls) {
    rng random = {1};
    assembly made;
    add_ground(world);
    for (int i = 0; i < dolls; i++) {
        int layer = i / 8;
        add_ragdoll(world, xyz(i % 8 * 0.9, 1 + layer * 0.7, 0), random_rotation(&random), &made);
    }
    for (link_kind kind = 0; kind < LINK_KINDS; kind++)
        add_chain(world, (chain_plan){kind, 8, 300, 1, xyz(-10.0 * (kind + 1), 6, 0), false},
                  &made);
}

static uint64_t hash_of_playground(pila_backend backend, int threads) {
    world_def def = test_world_def();
    def.settings.backend = backend;
    def.settings.threads = threads;
    any_world *world = make_world(def);
    add_playground(world, 64);
    run_steps(world, 25);
    uint64_t hash = hash_of(world);
    end_world(world);
    return hash;
}

TEST(every_back_end_and_count_of_threads_gives_the_same_bits) {
    uint64_t scalar = hash_of_playground(PILA_BACKEND_SCALAR, 1);
    for (int backend = PILA_BACKEND_SIMD128; backend <= PILA_BACKEND_AVX512; backend++)
        if (pila_backend_available((pila_backend)backend))
            assert_that(hash_of_playground((pila_backend)backend, backend % 3 + 1) == scalar);
}

TEST(a_snapshot_brings_back_joints_as_they_were) {
    assembly chain;
    pila_snapshot *snapshot = NULL;
    any_world *world = new_sleepy_world();
    add_playground(world, 8);
    add_chain(world, (chain_plan){.links = 5, .weight = 50, .angle = 1, .top = xyz(20, 9, 0)},
              &chain);
    run_steps(world, 20);
    assert_ok(PILA(world_capture)(world, &snapshot));
    run_steps(world, 30);
    uint64_t hash = hash_of(world);
    assert_ok(PILA(joint_destroy)(world, chain.joints[2]));
    pila_joint later = join(world, weld_at(NO_BODY, chain.bodies[4], ZERO));
    assert_ok(PILA(world_restore)(world, snapshot));
    assert_that(PILA(joint_exists)(world, chain.joints[2]) && !PILA(joint_exists)(world, later));
    run_steps(world, 30);
    assert_that(hash_of(world) == hash);
    pila_snapshot_destroy(snapshot);
    end_world(world);
}

TEST(a_body_follows_a_kinematic_one_on_either_side) {
    for (int side = 0; side < 2; side++) {
        any_world *world = new_sleepy_world();
        pila_body arm = add(world, kinematic_at(cube(0.5), ZERO)),
                  load = add_cube(world, along_x(2));
        join(world, side ? weld_at(load, arm, along_x(1)) : weld_at(arm, load, along_x(1)));
        run_seconds(world, 2);
        assert_that(!is_awake(world, load));
        set_velocity(world, arm, along_y(3), along_z(1));
        run_seconds(world, 2);
        assert_vec_near(position_of(world, load), xyz(2 * cos(2), 6 + 2 * sin(2), 0), 0.005);
        end_world(world);
    }
}

TEST(a_joint_lasts_through_changes_of_type_and_disabling) {
    for (int way = 0; way < 3; way++) {
        assembly chain;
        any_world *world = new_world();
        add_chain(world, (chain_plan){.links = 4, .weight = 3, .angle = 0.3}, &chain);
        run_steps(world, 10);
        for (int i = 1; i < 3; i++)
            assert_ok(way == 0 ? PILA(body_set_enabled)(world, chain.bodies[i], false)
                               : PILA(body_set_type)(world, chain.bodies[i], (pila_body_type)way));
        run_steps(world, 10);
        assert_count(stats_of(world).solved_joints, way == 0 ? 2 : 4);
        for (int i = 1; i < 3; i++) {
            assert_ok(PILA(body_set_enabled)(world, chain.bodies[i], true));
            assert_ok(PILA(body_set_type)(world, chain.bodies[i], PILA_BODY_DYNAMIC));
        }
        run_seconds(world, 2);
        assert_count(stats_of(world).solved_joints, 5);
        assert_below(widest_gap(world, &chain), 0.005);
        end_world(world);
    }
}

TEST(a_frame_stays_where_it_is_when_the_centre_of_mass_or_the_origin_moves) {
    any_world *world = new_weightless_world();
    pila_body body = add_cube(world, along_x(3));
    pila_joint joint = join(world, weld_at(NO_BODY, body, along_x(2)));
    run_steps(world, 2);
    api_vec centre = to_vec(xyz(0.3, 0.2, 0));
    assert_ok(PILA(body_set_centre_of_mass)(world, body, &centre));
    assert_ok(PILA(world_shift_origin)(world, to_vec(along_x(1000))));
    vec shifted = position_of(world, body);
    assert_below(joint_gap(world, joint), 1e-3);
    run_seconds(world, 1);
    assert_vec_near(position_of(world, body), shifted, 1e-3);
    assert_above(length(shifted), 990);
    end_world(world);
}

TEST(a_fast_assembly_stops_at_a_wall_in_one_piece) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        assembly doll;
        any_world *world = new_weightless_world();
        add(world, static_at(box(0.05, 50, 50), along_x(10)));
        vec centre = random_vec(&random, 1);
        add_ragdoll(world, centre, random_rotation(&random), &doll);
        for (int i = 0; i < doll.body_count; i++) {
            set_velocity(world, doll.bodies[i], along_x(80), ZERO);
            /* Limbs that are driven past each other can stay wedged, and in a plane often do. */
            if (DIMENSIONS == 2) assert_ok(PILA(body_set_family)(world, doll.bodies[i], 1));
        }
        run_seconds(world, 1);
        for (int i = 0; i < doll.body_count; i++)
            assert_below(position_of(world, doll.bodies[i]).x, 10);
        assert_below(widest_gap(world, &doll), 0.03);
        end_world(world);
    }
}

/* Surface velocity, families, and the materials and filters of parts. */
#include "support/geometry.h"

/* A box, a hull that is off its origin, or a deck of parts. Each has its top at y = 0. */
static body_def belt_def(int kind) {
    if (kind == 0) return ground_def();
    if (kind == 1)
        return shaped_at(PILA_BODY_STATIC, block_hull(xyz(30, 1, 40), xyz(5, -1, 0)), ZERO);
    return shaped_at(PILA_BODY_STATIC, deck_shape(12, 3, 3), xyz(-3, 0, -3));
}

TEST_IN_ALL_UNITS(a_body_on_a_static_belt_keeps_its_speed_and_stays_awake) {
    for (int trial = 0; trial < 9; trial++) {
        rng random = begin_trial(trial);
        quat yaw = random_yaw(&random);
        double speed = trial < 3 ? 2 : random_between(&random, 0.2, 3);
        any_world *world = new_sleepy_world();
        body_def belt = belt_def(trial % 3);
        belt.position = to_vec(rotate(yaw, from_vec(belt.position)));
        belt.rotation = to_rotation(yaw);
        belt.surface_velocity = to_vec(xyz(speed, trial < 3 ? 0 : 1, 0));
        add(world, belt);
        pila_body body = trial < 6 ? add_cube(world, along_y(0.5))
                                   : add(world, shaped_at(PILA_BODY_DYNAMIC, table_shape(), ZERO));
        run_seconds(world, 1.5);
        for (int second = 0; second < 7; second++) {
            run_seconds(world, 1);
            assert_below(distance(velocity_of(world, body), rotate(yaw, along_x(speed))),
                         0.01 * speed);
        }
        end_scene(world);
    }
}

TEST(a_belt_that_starts_wakes_its_load_and_one_that_stops_lets_it_sleep) {
    for (int kind = 0; kind < 3; kind++) {
        describe_case("belt %d", kind);
        any_world *world = new_sleepy_world();
        pila_body belt = add(world, belt_def(kind)), body = add_cube(world, along_y(0.5));
        for (int round = 0; round < 2; round++) {
            run_seconds(world, 2);
            assert_that(!is_awake(world, body));
            assert_ok(PILA(body_set_surface_velocity)(world, belt, to_vec(along_x(2))));
            run_seconds(world, 1);
            assert_vec_near(velocity_of(world, body), along_x(2), 0.02);
            assert_ok(PILA(body_set_surface_velocity)(world, belt, to_vec(ZERO)));
        }
        end_scene(world);
    }
}

TEST_IN_ALL_UNITS(a_belt_slower_than_the_speed_of_sleep_carries_a_whole_stack) {
    for (int trial = 0; trial < 4; trial++) {
        describe_case("trial %d", trial);
        bool drives_itself = trial == 3;
        any_world *world = new_sleepy_world();
        pila_body belt = add(world, belt_def(trial % 3)), cubes[3];
        add_column(world, ZERO, 3, cubes);
        run_seconds(world, 3);
        assert_that(!is_awake(world, cubes[2]));
        if (drives_itself) assert_ok(PILA(body_destroy_many)(world, cubes + 1, 2));
        assert_ok(PILA(body_set_surface_velocity)(world, drives_itself ? cubes[0] : belt,
                                                  to_vec(along_x(drives_itself ? -0.03 : 0.03))));
        pila_body top = cubes[drives_itself ? 0 : 2];
        double start = position_of(world, top).x;
        run_seconds(world, 10);
        assert_near(position_of(world, top).x - start, 0.3, 0.006);
        assert_refused(PILA(body_sleep)(world, top), PILA_ERROR_ARGUMENT, "surface_velocity");
        end_scene(world);
    }
}

TEST(a_belt_that_is_laid_under_a_sleeper_carries_it_off) {
    for (int kind = 0; kind < 3; kind++) {
        describe_case("belt %d", kind);
        any_world *world = new_sleepy_world();
        pila_body body = add_cube(world, along_y(0.5));
        assert_ok(PILA(body_sleep)(world, body));
        run_steps(world, 2);
        body_def belt = belt_def(kind);
        belt.surface_velocity = to_vec(along_x(2));
        add(world, belt);
        run_seconds(world, 1);
        assert_vec_near(velocity_of(world, body), along_x(2), 0.02);
        end_scene(world);
    }
}

TEST(a_dynamic_body_drives_itself_on_its_own_belt) {
    any_world *world = new_sleepy_world();
    add_ground(world);
    body_def def = shaped_at(PILA_BODY_DYNAMIC, block_hull(xyz(1, 0.2, 0.5), xyz(1, 0.2, 0)), ZERO);
    def.surface_velocity = to_vec(along_x(-1.5));
    pila_body body = add(world, def);
    run_seconds(world, 3);
    assert_vec_near(velocity_of(world, body), along_x(1.5), 0.015);
    end_scene(world);
}

TEST(bodies_of_one_family_pass_through_each_other) {
    for (int trial = 0; trial < SAMPLE_SHAPES; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_sleepy_world();
        body_def floor = belt_def(trial % 3);
        floor.family = UINT32_MAX;
        add(world, floor);
        body_def def = shaped_at(PILA_BODY_DYNAMIC, sample_shape(&random, trial), xyz(3, 0.7, 0));
        def.family = UINT32_MAX - 1;
        pila_body stranger = add(world, def);
        def.family = floor.family;
        def.position = to_vec(xyz(12, 3, 0));
        def.linear_velocity = to_vec(along_y(-100));
        pila_body member = add(world, def);
        run_seconds(world, 2);
        assert_near(velocity_of(world, member).y, -120, 0.01);
        assert_above(centre_of(world, stranger).y, 0);
        assert_ok(PILA(body_set_family)(world, stranger, floor.family));
        run_seconds(world, 1);
        assert_below(centre_of(world, stranger).y, -3);
        teleport(world, stranger, xyz(3, 0.7, 0), UNTURNED);
        run_steps(world, 1);
        assert_ok(PILA(body_set_family)(world, stranger, 0));
        run_seconds(world, 1);
        assert_above(centre_of(world, stranger).y, 0);
        end_scene(world);
    }
}

/* Slabs 20 m apart along x, with their tops at y = 0, listed from right to left. */
enum { SLABS = 4 };
static vec over_slab(int slab, double y) { return xyz(-20 * slab, y, 0); }

static void lay_slabs(any_part parts[SLABS]) {
    for (int i = 0; i < SLABS; i++)
        parts[i] = part_at(to_shape(box(9, 0.5, 2)), over_slab(i, -0.5));
}

TEST_IN_ALL_UNITS(each_part_has_its_own_friction_and_restitution_or_else_the_bodys) {
    any_part parts[SLABS];
    lay_slabs(parts);
    const float frictions[SLABS] = {0, 0.15f, 0.6f, 1.2f}, bounces[SLABS] = {0.8f, 0, 0.3f, 0.5f};
    for (int i = 0; i < SLABS; i++) {
        parts[i].material_given = i != 2;
        parts[i].friction = i == 2 ? 9 : frictions[i];
        parts[i].restitution = i == 2 ? 1 : bounces[i];
    }
    for (int trial = 0; trial < 2 * SLABS; trial++) {
        describe_case("trial %d", trial);
        int slab = trial % SLABS;
        any_world *world = new_world();
        any_shape shape =
            trial < SLABS ? compound_shape(parts, SLABS) : compound_shape(&parts[slab], 1);
        body_def floor = shaped_at(PILA_BODY_STATIC, shape, ZERO);
        floor.restitution = bounces[2];
        add(world, floor);
        pila_body slider =
            add(world, dynamic_at(box(0.5, 0.1, 0.5), plus(over_slab(slab, 0.1), along_x(2))));
        pila_body bouncer = add(world, dynamic_at(ball(0.25), over_slab(slab, 1.5)));
        set_velocity(world, slider, along_x(6), ZERO);
        run_seconds(world, 0.5);
        assert_near(velocity_of(world, slider).x, 6 - 0.5 * GRAVITY * sqrt(0.6 * frictions[slab]),
                    0.1);
        double rebound = 0;
        for (int step = 0; step < 10; step++) {
            run_steps(world, 1);
            rebound = fmax(rebound, velocity_of(world, bouncer).y);
        }
        assert_near(rebound, 5 * bounces[slab], 0.25);
        end_scene(world);
    }
}

TEST(a_part_with_a_filter_stops_only_what_passes_it) {
    any_part parts[SLABS];
    lay_slabs(parts);
    parts[1].filter_given = true;
    parts[1].filter = (pila_filter){1, 2};
    for (int trial = 0; trial < 2 * SAMPLE_SHAPES; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_sleepy_world();
        add(world, shaped_at(PILA_BODY_STATIC, compound_shape(parts, SLABS), ZERO));
        body_def def =
            shaped_at(PILA_BODY_DYNAMIC, sample_shape(&random, trial), over_slab(0, 0.7));
        def.linear_velocity = to_vec(along_y(trial < SAMPLE_SHAPES ? 0 : -90));
        def.locks = ALL_LOCKS & ~PILA_LOCK_Y;
        pila_body beside = add(world, def);
        def.position = to_vec(over_slab(1, 0.7));
        pila_body refused = add(world, def);
        def.position = to_vec(plus(over_slab(1, 0.7), along_x(3)));
        def.filter.category = 2;
        pila_body accepted = add(world, def);
        run_seconds(world, 1);
        assert_above(centre_of(world, beside).y, 0);
        assert_below(centre_of(world, refused).y, -3);
        assert_above(centre_of(world, accepted).y, 0);
        run_seconds(world, 3);
        assert_ok(PILA(body_set_filter)(world, accepted, (pila_filter){1, UINT64_MAX}));
        run_seconds(world, 1);
        assert_below(centre_of(world, accepted).y, -3);
        end_scene(world);
    }
}

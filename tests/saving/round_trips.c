/* A loaded world goes on as the saved one does, and equal worlds give equal bytes. */
#include <stdlib.h>
#include <string.h>

#include "support/joints.h"
#include "support/large_scenes.h"
#include "support/levels.h"
#include "support/saving.h"

static world_def def_with(pila_backend backend, int threads) {
    world_def def = test_world_def();
    def.settings.backend = backend;
    def.settings.threads = threads;
    def.settings.sleep = true;
    return def;
}

static void assert_twin_keeps_up(any_world *world, world_def def, int steps) {
    any_world *twin = twin_of(world, def);
    assert_step_alike(world, twin, steps);
    assert_save_alike(world, twin);
    end_world(twin);
}

TEST(the_same_calls_give_the_same_answers_after_a_load) {
    static uint8_t room[1 << 14];
    for (int trial = 0; trial < 16; trial++) {
        rng random = begin_trial(trial);
        script bytes = random_script(&random, room, sizeof room);
        player first = {.world = new_sleepy_world(), .never_restores = true};
        for (int round = 0; round < 12; round++) {
            describe_case("trial %d, round %d", trial, round);
            player second = reloaded(&first, def_with(round % 2 ? PILA_BACKEND_SCALAR : 0, 1));
            script same_bytes = bytes;
            play_calls(&first, &bytes, 25);
            play_calls(&second, &same_bytes, 25);
            assert_players_agree(&first, &second);
            assert_save_alike(first.world, second.world);
            end_player(&second);
        }
        end_player(&first);
    }
}

TEST(threads_and_back_ends_change_no_byte) {
    any_world *worlds[] = {make_world(def_with(PILA_BACKEND_SIMD128, 1)),
                           make_world(def_with(PILA_BACKEND_AUTO, 3))};
    for (int i = 0; i < 2; i++) {
        add_shaped_jumble(worlds[i], 500, 3);
        add_wall(worlds[i], 40, 12);
        run_steps(worlds[i], 32); /* when crowded tiles send islands away */
    }
    assert_save_alike(worlds[0], worlds[1]);
    assert_twin_keeps_up(worlds[1], def_with(PILA_BACKEND_AUTO, 2), 4);
    end_world(worlds[0]);
    end_scene(worlds[1]);
}

TEST(riders_go_on_alike_on_every_kind_of_ground) {
    for (ground_kind kind = 0; kind < GROUND_KINDS; kind++) {
        describe_case("ground %d", kind);
        any_world *world = new_sleepy_world();
        add_terrain(world, kind, rolling_hills, 16, 1);
        for (int i = 0; i < RIDER_KINDS; i++) {
            vec at = xyz(2 * i - 5, 0, DIMENSIONS == 3 ? i - 2.5 : 0);
            rider body = rider_of_kind(i);
            at.y = terrain_height(rolling_hills, 1, at) + body.height + 0.1;
            add(world, shaped_at(PILA_BODY_DYNAMIC, body.shape, at));
        }
        run_steps(world, 15);
        assert_above((double)stats_of(world).contacts, RIDER_KINDS - 1);
        assert_twin_keeps_up(world, test_world_def(), 30);
        end_scene(world);
    }
}

TEST(hubs_loans_strained_joints_and_parked_pairs_are_kept) {
    any_world *world = new_sleepy_world();
    assembly chain = {0};
    add_tiles(world, 18, NULL);
    body_def slab = slab_def(DIMENSIONS == 3 ? 2 : 6), sensor = kinematic_at(box(120, 4, 20), ZERO);
    slab.can_sleep = false;
    add(world, slab);
    add_weighing(world, cube(0.25), along_y(0.75), 1);
    add_weighing(world, cube(0.5), along_y(1.5), 1e4);
    add_chain(world, (chain_plan){BALL_LINKS, 8, 500, 1, along_y(30), false}, &chain);
    sensor.sensor = true;
    sensor.linear_velocity = to_vec(along_x(0.5));
    add(world, sensor);
    run_steps(world, 20);
    pila_stats stats = stats_of(world);
    assert_that(stats.hub_copies && stats.pressed_bodies && stats.strained_joints);
    assert_below((double)stats.tracked_pairs, 18 * 18 / 2.0);
    assert_twin_keeps_up(world, test_world_def(), 40);
    end_world(world);
}

TEST(a_hull_of_any_number_of_points_is_built_again_the_same) {
    static api_vec points[600];
    rng random = {1};
    any_world *world = new_world();
    add_ground(world);
    for (int count = 8, place = 0; count <= COUNT_OF(points); count *= 2, place++) {
        for (int i = 0; i < count; i++) points[i] = to_vec(times(random_direction(&random), 0.5));
        PILA(hull_def) def = PILA(hull_def_default)();
        def.points = points;
        def.count = (size_t)count;
        def.radius = place % 2 ? 0.05f : 0;
        any_geometry *hull;
        assert_ok(PILA(hull_create)(&def, &hull));
        add(world, shaped_at(PILA_BODY_DYNAMIC, hold(hull), xyz(2 * place, 0.6, 0)));
    }
    assert_twin_keeps_up(world, test_world_def(), 30);
    end_scene(world);
}

TEST(a_given_inertia_reads_back_exactly_even_at_its_limit) {
    rng random = {2};
    any_world *world = new_weightless_world();
    for (int i = 0; i < 200; i++) {
        body_def def = dynamic_at(cube(0.5), along_x(3 * i));
        def.mass = (float)random_magnitude(&random, 1, 1000);
        float least = nextafterf((float)(def.mass * 1e-8), INFINITY);
        def.inertia = pack_spin(xyz(least, least, least));
        assert_that(unpack_spin(def_of(world, add(world, def)).inertia).z == least);
    }
    assert_twin_keeps_up(world, test_world_def(), 1);
    end_world(world);
}

TEST(shared_geometry_is_saved_once_and_shared_again) {
    rng random = {3};
    any_world *world = new_world();
    any_shape rock = rock_shape(&random, 0.5);
    any_part parts[] = {part_at(rock, along_x(-1)), part_at(rock, along_x(1))};
    any_shape pair = compound_shape(parts, 2);
    size_t geometry_bytes[2];
    for (int round = 0; round < 2; round++) {
        add(world, shaped_at(PILA_BODY_DYNAMIC, pair, along_y(5 * round)));
        add(world, shaped_at(PILA_BODY_DYNAMIC, at_scale(rock, 1 + round), along_x(9 + 5 * round)));
        saved bytes = save(world);
        section geometry = find_section(bytes, "GEOM");
        geometry_bytes[round] = geometry.end - geometry.start;
        free(bytes.bytes);
    }
    assert_count(geometry_bytes[1], geometry_bytes[0]);

    any_world *twin = twin_of(world, test_world_def());
    end_scene(world);
    pila_body_list list = all_bodies(twin);
    const any_geometry *shapes[4];
    for (int i = 0; i < 4; i++) shapes[i] = def_of(twin, list.bodies[i]).shape.geometry;
    any_part part;
    assert_ok(PILA(geometry_get_part)(shapes[0], 1, &part));
    assert_that(shapes[0] == shapes[2] && shapes[1] == shapes[3] &&
                part.shape.geometry == shapes[1]);
    free(list.bodies);
    end_world(twin);
}

TEST(lists_keep_their_order_and_old_handles_are_refused) {
    any_world *world = new_showcase(test_world_def()), *twin = twin_of(world, test_world_def());
    pila_body_list bodies[] = {all_bodies(world), all_bodies(twin)};
    pila_joint_list joints[] = {all_joints(world), all_joints(twin)};
    for (size_t i = 0; i < bodies[0].count; i++) {
        assert_count(def_of(twin, bodies[1].bodies[i]).user, i + 1);
        assert_count(def_of(world, bodies[0].bodies[i]).user, i + 1);
        /* As it would be in a process where the two worlds had one serial number. */
        uint64_t tag = ~(uint64_t)0 << 48;
        pila_body old = {(bodies[0].bodies[i].id & ~tag) | (bodies[1].bodies[i].id & tag)};
        assert_that(!PILA(body_exists)(twin, old) && !PILA(body_exists)(twin, bodies[0].bodies[i]));
    }
    assert_count(joints[1].count, 2);
    for (size_t i = 0; i < 2; i++) {
        joint_def def;
        assert_ok(PILA(joint_get_def)(twin, joints[1].joints[i], &def));
        assert_count(def.user, 101 + 2 * i);
        assert_that(!PILA(joint_exists)(twin, joints[0].joints[i]));
    }
    bodies[1].capacity = joints[1].capacity = 1;
    assert_refused(PILA(world_list_bodies)(twin, &bodies[1]), PILA_ERROR_CAPACITY, "capacity");
    assert_refused(PILA(world_list_joints)(twin, &joints[1]), PILA_ERROR_CAPACITY, "capacity");
    assert_that(bodies[1].count == bodies[0].count && joints[1].count == 2);
    for (int i = 0; i < 2; i++) {
        free(bodies[i].bodies);
        free(joints[i].joints);
    }
    end_world(world);
    end_world(twin);
}

TEST(the_definition_gives_only_threads_and_back_end_and_the_accumulator_is_kept) {
    world_def def = test_world_def();
    def.units_per_metre = 32;
    def.settings.iterations = 3;
    any_world *world = make_world(def);
    pila_frame frame;
    assert_ok(PILA(world_advance)(world, 2.25 * STEP_SECONDS, &frame));
    def = def_with(PILA_BACKEND_SCALAR, 2);
    def.settings.iterations = -1;
    def.gravity.y = NAN;
    any_world *twin = twin_of(world, def);
    pila_settings settings = settings_of(twin);
    assert_that(settings.iterations == 3 && !settings.sleep && settings.threads == 2 &&
                settings.backend == PILA_BACKEND_SCALAR);
    float units;
    assert_ok(PILA(world_get_units_per_metre)(twin, &units));
    assert_count(units, 32);
    assert_count(stats_of(twin).steps, 2);
    assert_ok(PILA(world_advance)(twin, 0, &frame));
    assert_near(frame.alpha, 0.25, 1e-6);
    end_world(world);
    end_world(twin);
}

TEST(a_restore_and_a_failed_call_leave_the_bytes_as_they_were) {
    test_heap heap = {0};
    world_def def = test_world_def();
    def.allocator = heap_allocator(&heap);
    any_world *world = new_showcase(def);
    saved before = save(world);
    pila_snapshot *snapshot = NULL;
    assert_ok(PILA(world_capture)(world, &snapshot));
    add_column(world, along_x(3), 4, NULL);
    run_steps(world, 5);
    assert_ok(PILA(world_restore)(world, snapshot));
    assert_saves_as(world, before);

    static body_def defs[500];
    for (int i = 0; i < COUNT_OF(defs); i++) defs[i] = dynamic_at(cube(0.5), along_y(2 * i));
    heap.fail_at = heap.requests + 12;
    assert_refused(PILA(body_create_many)(world, defs, 500, NULL), PILA_ERROR_MEMORY, "memory");
    assert_saves_as(world, before);
    pila_snapshot_destroy(snapshot);
    free(before.bytes);
    end_world(world);
}

TEST(without_its_cache_a_world_opens_whole_and_sleepers_sleep_on) {
    any_world *world = new_showcase(test_world_def());
    saved bytes = save(world);
    outdate_cache(bytes);
    any_world *cold = load(bytes, test_world_def());
    assert_that(hash_of(cold) == hash_of(world));
    assert_count(stats_of(cold).contacts, 0);
    saved again = save(cold);
    size_t described = find_section(bytes, "TOUC").end;
    assert_that(memcmp(bytes.bytes + 24, again.bytes + 24, described - 24) == 0);

    pila_body_list old = all_bodies(world), now = all_bodies(cold);
    assert_that(!is_awake(cold, now.bodies[1]));
    for (int step = 0; step < 3; step++) {
        run_steps(world, 1);
        run_steps(cold, 1);
        assert_count(events_of(cold).event_count, step == 0); /* the ball that was destroyed */
    }
    assert_that(find_contact(cold, now.bodies[1], now.bodies[2], NULL));
    for (size_t i = 0; i < old.count; i++) {
        describe_case("body %zu", i);
        assert_vec_near(position_of(cold, now.bodies[i]), position_of(world, old.bodies[i]), 0.02);
        assert_that(is_awake(cold, now.bodies[i]) == is_awake(world, old.bodies[i]));
    }
    free(old.bodies);
    free(now.bodies);
    free(bytes.bytes);
    free(again.bytes);
    end_world(world);
    end_world(cold);
}

/* The bytes are changed to give the body another centre of mass than its saved frame has. */
TEST(a_body_that_gets_another_frame_keeps_its_pose_its_motion_and_its_joints) {
    const float centres[] = {0.25f, 0.375f};
    any_world *world = new_weightless_world();
    body_def def = dynamic_at(cube(0.5), xyz(3, 4, 0));
    def.centre_given = true;
    def.centre_of_mass.x = centres[0];
    def.angular_velocity = to_spin(along_z(2));
    pila_body body = add(world, def);
    join(world, ball_at(NO_BODY, body, xyz(3, 5, 0), along_y(1)));
    run_steps(world, 5);
    saved bytes = save(world);
    size_t at = find_section(bytes, "BODY").start;
    while (memcmp(bytes.bytes + at, (const uint8_t *)centres, sizeof(float)) != 0) at++;
    memcpy(bytes.bytes + at, &centres[1], sizeof(float));
    reseal(bytes);

    any_world *other = load(bytes, test_world_def());
    pila_body_list bodies = all_bodies(other);
    pila_joint_list joints = all_joints(other);
    pila_body moved = bodies.bodies[0];
    assert_near(distance(centre_of(other, moved), centre_of(world, body)), 0.125, 1e-5);
    assert_vec_near(velocity_at(other, moved, ZERO), velocity_at(world, body, ZERO), 1e-5);
    for (int alpha = 0; alpha < 2; alpha++)
        assert_vec_near(drawn_point(other, moved, (float)alpha, along_x(1)),
                        drawn_point(world, body, (float)alpha, along_x(1)), 1e-5);
    assert_below(joint_gap(other, joints.joints[0]), 0.005);
    free(bodies.bodies);
    free(joints.joints);
    free(bytes.bytes);
    end_world(world);
    end_world(other);
}

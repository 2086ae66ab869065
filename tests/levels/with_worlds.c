/* Surfaces beside the rest of a world: materials, events, edits, snapshots, threads and memory. */
#include "support/digest.h"
#include "support/large_scenes.h"
#include "support/levels.h"

static const vec two_halves[] = {{{-4, 0, 0}}, {{0, 0, 0}}, {{4, 0, 0}}};

TEST(each_triangle_has_its_material_and_is_named_by_contacts_and_hits) {
    uint8_t indices[2 * TRIANGLES_OF_SEGMENT];
    for (int i = 0; i < COUNT_OF(indices); i++) indices[i] = (uint8_t)(i / TRIANGLES_OF_SEGMENT);
    surface_def options = surface_def_default();
    options.materials =
        (pila_surface_materials){(pila_material[]){{0, 0}, {0.6f, 0.5f}}, 2, indices};
    any_world *world = new_world();
    pila_body ground =
        add(world, surface_at(PILA_BODY_STATIC, profile_shape(two_halves, 3, &options), ZERO));
    body_def def = dynamic_at(box(0.1, 0.02, 0.1), xyz(-3, 0.02, -1));
    def.linear_velocity = to_vec(along_x(4));
    pila_body puck = add(world, def);
    def = dynamic_at(ball(0.2), xyz(3, 5.2, 2.5));
    def.reports = PILA_REPORT_HIT;
    pila_body dropped = add(world, def);

    run_seconds(world, 0.5);
    any_contact contact;
    assert_that(find_contact(world, puck, ground, &contact));
    assert_that(contact.other_part < TRIANGLES_OF_SEGMENT);
    assert_near(contact.normal_force, GRAVITY * def_of(world, puck).mass,
                0.01 * contact.normal_force);
    while (events_of(world).hit_count == 0) run_steps(world, 1);
    assert_count(events_of(world).hits->part_a, DIMENSIONS == 3 ? 16 + 2 * 6 + 1 : 1);
    assert_near(events_of(world).hits->speed, 10, 0.2);
    assert_near(velocity_of(world, dropped).y, 5, 0.2);
    run_seconds(world, 1);
    assert_near(position_of(world, puck).x, 16 / (2 * 0.6 * GRAVITY), 0.15);
    end_scene(world);
}

TEST(rolling_resistance_and_belts_work_on_a_surface) {
    any_world *world = new_sleepy_world();
    body_def def = surface_at(PILA_BODY_STATIC, profile_shape(two_halves, 3, NULL), ZERO);
    def.rolling_resistance = 0.1f;
    pila_body ground = add(world, def);
    def = dynamic_at(ball(0.5), xyz(-2, 0.5, 0.3));
    def.linear_velocity = to_vec(along_x(2));
    def.angular_velocity = to_spin(along_z(-4));
    pila_body roller = add(world, def), crate = add_cube(world, xyz(-3.4, 0.5, 0));
    run_seconds(world, 4);
    assert_near(position_of(world, roller).x + 2, DIMENSIONS == 3 ? 2.8 : 3, 0.1);
    assert_that(!is_awake(world, crate));
    assert_ok(PILA(body_set_surface_velocity)(world, ground, to_vec(along_x(1))));
    run_seconds(world, 1);
    assert_vec_near(velocity_of(world, crate), along_x(1), 0.01);
    end_scene(world);
}

TEST(a_body_that_crosses_many_triangles_begins_one_touch_and_ends_it) {
    for (int kind = 0; kind < RIDER_KINDS; kind++) {
        describe_case("rider %d", kind);
        any_world *world = new_world();
        pila_body ground = add_terrain(world, GROUND_MESH, flat_ground, 16, 0.5);
        body_def def = shaped_at(PILA_BODY_DYNAMIC, rider_of_kind(kind).shape,
                                 xyz(-3, rider_of_kind(kind).height, 0.2));
        def.linear_velocity = to_vec(along_x(8));
        def.friction = 0;
        def.locks = ALL_TURN_LOCKS;
        def.reports = PILA_REPORT_TOUCH;
        pila_body body = add(world, def);
        int began = 0, ended = 0;
        for (int step = 0; step < 80; step++) {
            run_steps(world, 1);
            began += count_events(world, PILA_EVENT_TOUCH_BEGAN, body, ground);
            ended += count_events(world, PILA_EVENT_TOUCH_ENDED, body, ground);
            if (step < 50) assert_count(ended, 0);
        }
        assert_that(began == 1 && ended == 1 && stats_of(world).pairs == 0);
        end_scene(world);
    }
}

TEST(a_surface_may_be_a_sensor_or_pass_through_one) {
    for (int senses = 0; senses < 2; senses++) {
        any_world *world = new_weightless_world();
        body_def def = surface_at(PILA_BODY_STATIC, profile_shape(two_halves, 3, NULL), ZERO);
        def.sensor = senses;
        pila_body sheet = add(world, def);
        def.type = PILA_BODY_KINEMATIC;
        def.sensor = !senses;
        pila_body other_sheet = add(world, def);
        assert_ok(PILA(body_set_filter)(world, other_sheet, (pila_filter){1, 1}));
        def = kinematic_at(cube(0.5), along_y(1.05));
        def.filter.category = 2;
        def.sensor = !senses;
        def.linear_velocity = to_vec(along_y(-6));
        pila_body probe = add(world, def);
        for (int step = 0; step < 25; step++) {
            run_steps(world, 1);
            assert_count(count_events(world, PILA_EVENT_SENSOR_ENTERED, sheet, probe), step == 6);
            assert_count(count_events(world, PILA_EVENT_SENSOR_LEFT, sheet, probe), step == 16);
            assert_count(events_of(world).event_count, step == 6 || step == 16);
        }
        end_scene(world);
    }
}

TEST(a_sleeper_falls_when_its_surface_is_moved_changed_filtered_or_destroyed) {
    for (int edit = 0; edit < 6; edit++) {
        describe_case("edit %d", edit);
        any_world *world = new_sleepy_world();
        any_shape floor = profile_shape(two_halves, 3, NULL);
        pila_body ground = add(world, surface_at(PILA_BODY_STATIC, floor, ZERO)),
                  crate = add_cube(world, xyz(3, 0.5, 0));
        run_seconds(world, 1);
        assert_that(!is_awake(world, crate));
        if (edit == 0) teleport(world, ground, along_y(-50), UNTURNED);
        if (edit == 1) assert_ok(PILA(body_set_shape)(world, ground, at_scale(floor, 0.5)));
        if (edit == 2) assert_ok(PILA(body_set_shape)(world, ground, to_shape(cube(1))));
        if (edit == 3) assert_ok(PILA(body_set_filter)(world, ground, (pila_filter){0, 0}));
        if (edit == 4) assert_ok(PILA(body_destroy)(world, ground));
        if (edit == 5) teleport(world, crate, xyz(4.6, 0.5, 0), UNTURNED);
        run_seconds(world, 0.5);
        assert_near(position_of(world, crate).y, 0.5 - 1.25, 0.01);
        end_scene(world);
    }
}

TEST(a_crate_rests_as_well_far_from_the_middle_of_a_large_surface) {
    const vec plain[] = {along_x(-9e4), along_x(-8.9e4), xyz(9e4, 50, 0)};
    any_world *world = new_sleepy_world();
    add_profile(world, plain, 3);
    pila_body crate = add(world, dynamic_at(cube(0.1), xyz(-8.95e4, 0.2, 0.3)));
    run_seconds(world, 1.5);
    assert_that(!is_awake(world, crate));
    assert_near(position_of(world, crate).y, 0.1, 0.001);
    end_scene(world);
}

static any_world *busy_hills(world_def def, ground_kind kind, int count) {
    any_world *world = make_world(def);
    add_terrain(world, kind, rolling_hills, DIMENSIONS == 3 ? 48 : 512, 0.5);
    rng random = {5};
    for (int i = 0; i < count; i++) {
        vec at = random_vec(&random, DIMENSIONS == 3 ? 11 : 120);
        at.y = rolling_hills(at.x, at.z) + 0.6;
        body_def body = shaped_at(PILA_BODY_DYNAMIC, rider_of_kind(i % 3).shape, at);
        if (i < 60)
            body.shape = i % 2 ? sample_shape(&random, i / 2 % SAMPLE_SHAPES)
                               : rider_of_kind(i / 2 % RIDER_KINDS).shape;
        body.rotation = to_rotation(random_rotation(&random));
        body.linear_velocity = to_vec(plus(random_vec(&random, 3), along_y(i % 10 ? -2 : -40)));
        body.reports = PILA_REPORT_TOUCH | PILA_REPORT_HIT;
        body.user = (uint64_t)i + 1;
        add(world, body);
    }
    release_geometry();
    return world;
}

static void assert_go_on_alike(any_world *a, any_world *b, int steps) {
    for (int step = 0; step < steps; step++) {
        assert_step_alike(a, b, 1);
        assert_that(digest_events(a, 0) == digest_events(b, 0));
    }
    end_world(a);
    end_world(b);
}

TEST(every_back_end_and_count_of_threads_gives_the_same_bits) {
    for (pila_backend backend = PILA_BACKEND_SCALAR; backend <= pila_backend_widest(); backend++) {
        for (ground_kind kind = GROUND_FIELD;
             kind < GROUND_KINDS && pila_backend_available(backend); kind++) {
            describe_case("%s, ground %d", pila_backend_name(backend), kind);
            world_def def = test_world_def();
            def.settings.backend = backend;
            def.settings.threads = 1 + (int)kind % 3;
            assert_go_on_alike(busy_hills(test_world_def(), kind, 200), busy_hills(def, kind, 200),
                               15);
        }
    }
}

TEST(a_step_on_a_surface_may_fail_at_every_allocation_and_be_rolled_back) {
    test_heap heap = {0};
    world_def def = test_world_def();
    def.allocator = heap_allocator(&heap);
    any_world *unfailed = busy_hills(test_world_def(), GROUND_MESH, 150),
              *failing = busy_hills(def, GROUND_MESH, 150);
    for (int step = 0; step < 20; step++) {
        step_through_failures(failing, &heap);
        run_steps(unfailed, 1);
        assert_that(hash_of(failing) == hash_of(unfailed) &&
                    digest_events(failing, 0) == digest_events(unfailed, 0));
    }
    assert_above((double)heap.refusals, 20);
    pila_snapshot *snapshot = NULL;
    assert_ok(PILA(world_capture)(failing, &snapshot));
    run_steps(failing, 10);
    assert_ok(PILA(world_restore)(failing, snapshot));
    pila_snapshot_destroy(snapshot);
    assert_go_on_alike(unfailed, failing, 10);
    assert_count(heap.bytes, 0);
}

/* Worlds with many pairs of parts: equal bits, memory that runs out, and pools that grow and
 * shrink. */
#include "support/digest.h"
#include "support/geometry.h"
#include "support/large_scenes.h"

static void assert_step_and_report_alike(any_world *a, any_world *b) {
    assert_step_alike(a, b, 1);
    assert_that(digest_events(a, 0) == digest_events(b, 0));
}

TEST(a_jumble_of_every_kind_has_the_same_bits_on_every_back_end) {
    for (pila_backend backend = PILA_BACKEND_SCALAR; backend < pila_backend_widest(); backend++) {
        if (!pila_backend_available(backend)) continue;
        describe_case("%s", pila_backend_name(backend));
        world_def def = test_world_def();
        def.settings.backend = backend;
        any_world *widest = new_world(), *other = make_world(def);
        add_shaped_jumble(widest, 90, 1);
        add_shaped_jumble(other, 90, 1);
        for (int step = 0; step < 30; step++) assert_step_and_report_alike(widest, other);
        end_world(widest);
        end_world(other);
    }
}

TEST(a_step_among_compounds_may_fail_at_every_allocation) {
    test_heap heap = {0};
    world_def def = test_world_def();
    def.allocator = heap_allocator(&heap);
    any_world *unfailed = new_world(), *failing = make_world(def);
    add_shaped_jumble(unfailed, 150, 2);
    add_shaped_jumble(failing, 150, 2);
    for (int step = 0; step < 30; step++) {
        step_through_failures(failing, &heap);
        run_steps(unfailed, 1);
        assert_that(hash_of(failing) == hash_of(unfailed));
        assert_that(digest_events(failing, 0) == digest_events(unfailed, 0));
    }
    assert_above((double)heap.refusals, 20);
    end_world(unfailed);
    end_world(failing);
    assert_count(heap.bytes, 0);
}

static void set_max_contacts(any_world *world, uint32_t count) {
    pila_settings settings = settings_of(world);
    settings.max_contacts = count;
    assert_ok(PILA(world_set_settings)(world, &settings));
}

TEST(pairs_of_parts_count_toward_the_limit_and_the_step_may_be_tried_again) {
    any_world *worlds[] = {new_world(), new_world()};
    for (int i = 0; i < 2; i++) {
        add(worlds[i], shaped_at(PILA_BODY_STATIC, deck_shape(60, 3, 0.25), ZERO));
        add(worlds[i], dynamic_at(box(6, 0.2, 0.2), xyz(7, 0.2, 0.2)));
    }
    set_max_contacts(worlds[1], 20);
    assert_refused(PILA(world_step)(worlds[1]), PILA_ERROR_LIMIT, "max_contacts");
    assert_valid(worlds[1]);
    set_max_contacts(worlds[1], 0);
    assert_step_alike(worlds[0], worlds[1], 10);
    for (int i = 0; i < 2; i++) end_scene(worlds[i]);
}

/* The table's pairs are made last, so compacting the pools moves them. */
TEST(the_pairs_of_parts_outlive_a_burst_of_others) {
    any_world *world = new_world();
    add(world, shaped_at(PILA_BODY_STATIC, deck_shape(DIMENSIONS == 3 ? 80 : 6400, 80, 0.5), ZERO));
    body_def def = kinematic_at(box(4000, 1, 50), ZERO);
    def.sensor = true;
    pila_body sensor = add(world, def);
    run_steps(world, 1);
    assert_above((double)stats_of(world).pairs, 6400);
    def = shaped_at(PILA_BODY_DYNAMIC, table_shape(), xyz(5, 0, 5));
    def.reports = PILA_REPORT_TOUCH;
    pila_body table = add(world, def);
    run_steps(world, 5);
    size_t bytes = stats_of(world).bytes;
    assert_ok(PILA(body_destroy)(world, sensor));
    run_steps(world, 1);
    for (int step = 0; step < 20; step++) {
        run_steps(world, 1);
        assert_valid(world);
        assert_count(events_of(world).event_count, 0);
    }
    assert_below((double)stats_of(world).bytes, (double)bytes / 2);
    assert_vec_near(position_of(world, table), in_space(xyz(5, 0, 5)), 0.002);
    end_scene(world);
}

/* It has pairs enough with the sleepers for those to be parked. */
TEST(a_large_kinematic_compound_wakes_each_sleeper_that_a_part_reaches) {
    enum { SIDE = 18, COUNT = SIDE * SIDE };
    double half = grid_half_width(SIDE, 0.75);
    any_world *world = new_sleepy_world();
    add(world, static_at(box(200, 1, 200), along_y(-1)));
    pila_body crates[COUNT];
    add_crates(world, SIDE, 0, crates);
    any_part parts[] = {part_at(to_shape(box(half + 3, 0.1, half + 3)), along_y(3)),
                        part_at(to_shape(box(0.1, 1, half + 3)), xyz(-half - 2.6, 1.1, 0))};
    body_def def = shaped_at(PILA_BODY_KINEMATIC, compound_shape(parts, 2), ZERO);
    def.linear_velocity = to_vec(along_x(1));
    pila_body plough = add(world, def);
    run_seconds(world, 1.5);
    assert_count(stats_of(world).awake_bodies, 1);
    for (int round = 0; round < 10; round++) {
        run_seconds(world, 0.2);
        double blade = position_of(world, plough).x - half - 2.5;
        for (int i = 0; i < COUNT; i++)
            assert_above(position_of(world, crates[i]).x - 0.25, blade - 0.02);
    }
    assert_above((double)stats_of(world).awake_bodies, 2);
    end_scene(world);
}

/* Deep overlap comes apart calmly, and no contact is dropped in silence. */
#include "support/allocator.h"
#include "support/scene.h"

static bool any_overlap(const any_world *world, const pila_body *bodies, const form *shapes,
                        int count) {
    for (int i = 0; i < count; i++) {
        solid a = solid_of(world, bodies[i], shapes[i]);
        for (int j = 0; j < i; j++) {
            solid b = solid_of(world, bodies[j], shapes[j]);
            double reach = bounding_radius(a.form) + bounding_radius(b.form);
            if (distance(a.position, b.position) < reach && separation_between(a, b) < -0.02)
                return true;
        }
    }
    return false;
}

static void assert_part_calmly(any_world *world, const pila_body *bodies, const form *shapes,
                               int count, double top_speed) {
    for (int seconds = 0; any_overlap(world, bodies, shapes, count); seconds++) {
        assert_below(seconds, 20);
        for (int step = 0; step < 60; step++) {
            run_steps(world, 1);
            for (int i = 0; i < count; i++)
                assert_below(length(velocity_of(world, bodies[i])), top_speed);
        }
    }
}

TEST_IN_ALL_UNITS(three_hundred_bodies_at_one_point_come_apart) {
    enum { COUNT = 300 };
    pila_body bodies[COUNT];
    form shapes[COUNT];
    any_world *world = new_weightless_world();
    for (int i = 0; i < COUNT; i++) {
        shapes[i] = i % 2 ? ball(0.5) : cube(0.5);
        bodies[i] = add(world, dynamic_at(shapes[i], ZERO));
    }
    assert_part_calmly(world, bodies, shapes, COUNT, 30);
    end_world(world);
}

TEST(any_heap_of_shapes_at_one_point_comes_apart) {
    enum { MOST = 24 };
    for (int trial = 0; trial < 36; trial++) {
        rng random = begin_trial(trial);
        int count = trial < 24 ? 2 : 3 + random_below(&random, MOST - 2);
        pila_body bodies[MOST];
        form shapes[MOST];
        any_world *world = new_weightless_world();
        for (int i = 0; i < count; i++) {
            shapes[i] = random_form(&random, 0.15, 0.8);
            solid body = {shapes[i], ZERO, trial % 2 ? random_rotation(&random) : UNTURNED};
            bodies[i] = add(world, def_of_solid(PILA_BODY_DYNAMIC, body));
        }
        assert_part_calmly(world, bodies, shapes, count, count == 2 ? 4 : 30);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(a_buried_cube_rises_within_the_push_speed_and_stops_at_the_surface) {
    world_def def = test_world_def();
    def.settings.max_push_speed = 0.5f;
    any_world *world = make_world(def);
    add_ground(world);
    pila_body body = add_cube(world, along_y(-0.4));
    run_seconds(world, 1);
    assert_between(position_of(world, body).y + 0.4, 0.8 * 0.5, 0.5);
    for (int step = 0; step < 120; step++) {
        run_steps(world, 1);
        assert_below(position_of(world, body).y, 0.51);
    }
    assert_near(position_of(world, body).y, 0.5, 0.002);
    end_world(world);
}

TEST(every_pair_in_a_deep_overlap_has_its_contact) {
    enum { COUNT = 80, PAIRS = COUNT * (COUNT - 1) / 2 };
    rng random = begin_trial(0);
    any_world *world = new_weightless_world();
    for (int i = 0; i < COUNT; i++) add(world, dynamic_at(ball(1), random_vec(&random, 0.3)));
    run_steps(world, 1);
    assert_count(stats_of(world).contacts, PAIRS);
    assert_count(stats_of(world).solved_contacts, PAIRS);
    end_world(world);
}

TEST(a_step_past_max_contacts_is_refused_until_the_limit_is_raised) {
    world_def def = test_world_def();
    any_world *unlimited = make_world(def);
    def.settings.max_contacts = 44;
    any_world *world = make_world(def);
    for (int i = 0; i < 10; i++) {
        add_cube(world, along_x(0.01 * i));
        add_cube(unlimited, along_x(0.01 * i));
    }
    uint64_t before = hash_of(world);
    assert_refused(PILA(world_step)(world), PILA_ERROR_LIMIT, "max_contacts");
    assert_that(hash_of(world) == before);
    assert_count(stats_of(world).steps, 0);

    def.settings.max_contacts = 45;
    assert_ok(PILA(world_set_settings)(world, &def.settings));
    run_steps(world, 10);
    run_steps(unlimited, 10);
    assert_that(hash_of(world) == hash_of(unlimited));
    end_world(world);
    end_world(unlimited);
}

TEST(fifty_thousand_bodies_at_one_point_are_refused_and_leave_the_world_usable) {
    enum { COUNT = 50000 };
    static pila_body bodies[COUNT];
    test_heap heap = {.max_bytes = (size_t)2 << 30};
    world_def def = test_world_def();
    def.allocator = heap_allocator(&heap);
    any_world *world = make_world(def);
    add_ground(world);
    for (int i = 0; i < COUNT; i++) bodies[i] = add_cube(world, along_y(2));
    uint64_t before = hash_of(world);
    assert_refused(PILA(world_step)(world), PILA_ERROR_LIMIT, "max_contacts");
    assert_that(hash_of(world) == before);

    assert_ok(PILA(body_destroy_many)(world, bodies + 1, COUNT - 1));
    run_seconds(world, 2);
    assert_vec_near(position_of(world, bodies[0]), along_y(0.5), 0.01);
    end_world(world);
    assert_count(heap.bytes, 0);
}

/* Hulls, cylinders and compounds stand, balance and fall asleep. */
#include "support/geometry.h"

enum { MAX_BODIES = 200 };

/* Stacks copies of a shape whose origin is `foot` above its base, and watches them. */
static void assert_stack_stays(any_world *world, any_shape shape, int count, double height,
                               double foot, double seconds, double tolerance) {
    pila_body bodies[MAX_BODIES];
    add_ground(world);
    for (int i = 0; i < count; i++)
        bodies[i] = add(world, shaped_at(PILA_BODY_DYNAMIC, shape, along_y(foot + i * height)));
    for (int step = 0; step < seconds * 60; step += 10) {
        run_steps(world, 10);
        for (int i = 0; i < count; i++)
            assert_below(distance(position_of(world, bodies[i]), along_y(foot + i * height)),
                         tolerance);
    }
}

TEST_IN_ALL_UNITS(a_column_of_ten_hulls_stands_for_a_minute) {
    any_world *world = new_world();
    assert_stack_stays(world, block_hull(xyz(0.5, 0.5, 0.5), ZERO), 10, 1, 0.5, 60, 0.04);
    end_scene(world);
}

TEST(columns_of_hulls_of_any_size_and_origin_stand) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        double half = random_magnitude(&random, 0.25, 2), lift = random_between(&random, -2, 2);
        int count = 3 + random_below(&random, 8);
        any_world *world = new_world();
        any_shape block = at_scale(block_hull(xyz(1, 1, 1), along_y(lift)), half);
        assert_stack_stays(world, block, count, 2 * half, half * (1 - lift), 10, 0.04);
        end_scene(world);
    }
}

TEST_IN_ALL_UNITS(stacked_tables_stay_and_sleep) {
    const int counts[] = {6, 2, 4};
    const double scales[] = {1, 0.4, 2};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        describe_case("%d tables", counts[i]);
        any_world *world = new_sleepy_world();
        assert_stack_stays(world, at_scale(table_shape(), scales[i]), counts[i],
                           TABLE_HEIGHT * scales[i], 0, 10, 0.03);
        assert_count(stats_of(world).awake_bodies, 0);
        end_scene(world);
    }
}

#if DIMENSIONS == 3
TEST(a_stack_of_coins_stands) {
    const int counts[] = {10, 10, 8, 4};
    const float halves[] = {0.05f, 0.1f, 0.05f, 0.5f}, radii[] = {0.5f, 0.3f, 1, 0.4f};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        describe_case("stack %d", i);
        any_world *world = new_world();
        assert_stack_stays(world, pila3_cylinder(halves[i], radii[i]), counts[i], 2 * halves[i],
                           halves[i], 20, 0.04);
        end_scene(world);
    }
}
#endif

/* Drops bodies in layers of 25, and returns the time until all sleep, up to 30 s. */
static double seconds_to_sleep(rng *random, const any_shape *shapes, int kinds, int count) {
    any_world *world = new_sleepy_world();
    add(world, static_at(box(500, 1, 500), along_y(-1)));
    pila_body bodies[MAX_BODIES];
    for (int i = 0; i < count; i++) {
        int width = DIMENSIONS == 3 ? 5 : 25, layer = i / 25, row = i % 25 / width;
        vec place = xyz(i % width, layer + 1, row);
        body_def def = shaped_at(PILA_BODY_DYNAMIC, shapes[i % kinds], times(place, 1.4));
        def.rotation = to_rotation(random_rotation(random));
        def.rolling_resistance = kinds == SAMPLE_SHAPES ? 0.1f : 0;
        bodies[i] = add(world, def);
    }
    int steps = 0;
    for (; steps < 30 * 60 && stats_of(world).awake_bodies; steps++) run_steps(world, 1);
    for (int i = 0; i < count; i++) assert_above(centre_of(world, bodies[i]).y, 0.05);
    end_scene(world);
    return steps * STEP_SECONDS;
}

TEST(dropped_rocks_all_fall_asleep) {
    const int counts[] = {200, 60, 17};
    for (int trial = 0; trial < COUNT_OF(counts); trial++) {
        rng random = begin_trial(trial);
        any_shape rocks[16];
        for (int i = 0; i < 16; i++)
            rocks[i] = rock_shape(&random, random_between(&random, 0.4, 0.5));
        assert_below(seconds_to_sleep(&random, rocks, 16, counts[trial]), 20);
    }
}

/* Some have two faces that are nearly one, and come to rest on the edge between them. */
TEST(a_rock_of_any_shape_stops_rocking) {
    for (int trial = 0; trial < 100; trial++) {
        rng random = begin_trial(trial);
        any_shape rock = rock_shape(&random, 0.45);
        assert_below(seconds_to_sleep(&random, &rock, 1, 1), 20);
    }
}

TEST_IN_ALL_UNITS(a_heap_of_every_kind_falls_asleep) {
    rng random = begin_trial(0);
    any_shape shapes[SAMPLE_SHAPES];
    for (int i = 0; i < SAMPLE_SHAPES; i++) shapes[i] = sample_shape(&random, i);
    assert_below(seconds_to_sleep(&random, shapes, SAMPLE_SHAPES, 50), 20);
}

TEST(a_sleeping_body_falls_when_the_part_under_it_goes) {
    for (int trial = 0; trial < 2 * SAMPLE_SHAPES; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_sleepy_world();
        pila_body deck = add(world, shaped_at(PILA_BODY_STATIC, deck_shape(9, 3, 2), along_z(-2)));
        body_def def = shaped_at(PILA_BODY_DYNAMIC, sample_shape(&random, trial), xyz(11, 0.7, 0));
        def.rolling_resistance = 0.2f;
        pila_body body = add(world, def);
        run_seconds(world, 5);
        assert_that(!is_awake(world, body));
        assert_ok(PILA(body_set_shape)(
            world, deck, trial < SAMPLE_SHAPES ? deck_shape(2, 3, 2) : to_shape(cube(1))));
        run_seconds(world, 0.5);
        assert_near(velocity_of(world, body).y, -5, 0.01);
        end_scene(world);
    }
}

/* The ends are at x = -1 and 1, and the second is denser. The bar has no mass. */
static any_shape dumbbell(float ratio) {
    any_part parts[] = {part_at(to_shape(cube(0.25)), along_x(-1)),
                        part_at(to_shape(box(0.75, 0.25, 0.25)), ZERO),
                        part_at(to_shape(cube(0.25)), along_x(1))};
    parts[1].relative_density = 0;
    parts[2].relative_density = ratio;
    return compound_shape(parts, 3);
}

TEST_IN_ALL_UNITS(a_dumbbell_on_a_ledge_stays_or_falls_by_its_centre_of_mass) {
    const float ratios[] = {3, 1 / 3.0f, 9};
    for (int trial = 0; trial < 2 * COUNT_OF(ratios); trial++) {
        describe_case("trial %d", trial);
        double ratio = ratios[trial / 2], centre = (ratio - 1) / (ratio + 1);
        bool stays = trial % 2;
        double edge = centre + (stays ? 0.03 : -0.03);
        any_world *world = new_world();
        add(world, static_at(box(3, 1, 3), xyz(edge - 3, -1, 0)));
        pila_body body =
            add(world, shaped_at(PILA_BODY_DYNAMIC, dumbbell((float)ratio), along_y(0.25)));
        assert_vec_near(centre_of(world, body), xyz(centre, 0.25, 0), 1e-5);
        run_seconds(world, 5);
        if (stays)
            assert_vec_near(position_of(world, body), along_y(0.25), 0.005);
        else
            assert_below(centre_of(world, body).y, -3);
        end_scene(world);
    }
}

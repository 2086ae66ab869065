/* Events are about whole bodies, however their parts come and go. */
#include "support/geometry.h"

/* Adds up, for each kind, the events about two bodies over some steps. */
static void tally(any_world *world, pila_body a, pila_body b, int steps, int counts[4]) {
    for (int step = 0; step < steps; step++) {
        run_steps(world, 1);
        for (int kind = 0; kind < 4; kind++)
            counts[kind] += count_events(world, (pila_event_kind)kind, a, b);
    }
}

TEST(a_table_that_lands_on_all_its_legs_has_one_hit_with_the_whole_impulse) {
    any_world *world = new_world();
    add_ground(world);
    body_def def = shaped_at(PILA_BODY_DYNAMIC, table_shape(), along_y(0.8));
    def.reports = PILA_REPORT_HIT;
    pila_body table = add(world, def);
    double speed = 0;
    for (int step = 0; step < 60 && !events_of(world).hit_count; step++) {
        speed = -velocity_of(world, table).y;
        run_steps(world, 1);
    }
    assert_count(events_of(world).hit_count, 1);
    double lost = speed + GRAVITY * STEP_SECONDS + velocity_of(world, table).y;
    assert_near(events_of(world).hits->impulse / def_of(world, table).mass, lost, 0.02 * lost);
    end_scene(world);
}

TEST_IN_ALL_UNITS(a_touch_begins_and_ends_once_however_the_parts_come_and_go) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        pila_body deck = add(world, shaped_at(trial % 2 ? PILA_BODY_STATIC : PILA_BODY_KINEMATIC,
                                              deck_shape(12, 3, 1), xyz(-1, 0, -1)));
        body_def def = shaped_at(PILA_BODY_DYNAMIC, at_scale(table_shape(), 0.5), ZERO);
        if (trial % 3) def = dynamic_at(trial % 3 == 1 ? ball(0.3) : cube(0.3), along_y(0.3));
        def.friction = 0;
        def.reports = PILA_REPORT_TOUCH;
        double speed = random_between(&random, 4, 9);
        def.linear_velocity = to_vec(along_x(speed));
        pila_body body = add(world, def);
        int counts[4] = {0};
        tally(world, deck, body, (int)(9 / speed * 60), counts);
        assert_count(counts[PILA_EVENT_TOUCH_BEGAN], 1);
        assert_count(counts[PILA_EVENT_TOUCH_ENDED], 0);
        if (trial >= 9) teleport(world, body, along_y(500), UNTURNED);
        if (trial >= 6 && trial < 9) assert_ok(PILA(body_destroy)(world, deck));
        tally(world, deck, body, 90, counts);
        assert_count(counts[PILA_EVENT_TOUCH_BEGAN], 1);
        assert_count(counts[PILA_EVENT_TOUCH_ENDED], 1);
        end_scene(world);
    }
}

/* The sensor is two flush rows of cubes, from x = 0 to 4 and from 8 to 12. */
TEST_IN_ALL_UNITS(a_compound_sensor_is_entered_once_for_each_run_of_parts) {
    any_part parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = part_at(to_shape(cube(1)), along_x(2 * i + (i < 2 ? 1 : 5)));
    for (int trial = 0; trial < 3 * SAMPLE_SHAPES; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        body_def rows = shaped_at(PILA_BODY_STATIC, compound_shape(parts, 4), ZERO);
        body_def def = shaped_at(trial % 4 ? PILA_BODY_DYNAMIC : PILA_BODY_KINEMATIC,
                                 sample_shape(&random, trial), along_x(-2));
        def.sensor = trial >= 2 * SAMPLE_SHAPES;
        rows.sensor = !def.sensor;
        def.linear_velocity = to_vec(along_x(8));
        pila_body fixed = add(world, rows), body = add(world, def);
        int counts[4] = {0};
        for (int quarter = 1; quarter <= 4; quarter++) {
            tally(world, fixed, body, 30, counts);
            assert_count(counts[PILA_EVENT_SENSOR_ENTERED], quarter < 3 ? 1 : 2);
            assert_count(counts[PILA_EVENT_SENSOR_LEFT], (quarter >= 2) + (quarter == 4));
        }
        assert_vec_near(position_of(world, body), along_x(14), 1e-3);
        end_scene(world);
    }
}

TEST(a_shift_of_origin_keeps_the_contacts_of_parts) {
    any_world *world = new_world();
    pila_body deck = add(world, shaped_at(PILA_BODY_STATIC, deck_shape(4, 4, 1), xyz(999, 0, -1)));
    body_def def = shaped_at(PILA_BODY_DYNAMIC, table_shape(), along_x(1000));
    def.reports = PILA_REPORT_TOUCH;
    pila_body table = add(world, def);
    run_seconds(world, 1);
    vec before = position_of(world, table);
    assert_ok(PILA(world_shift_origin)(world, to_vec(along_x(1000))));
    int counts[4] = {0};
    tally(world, deck, table, 30, counts);
    assert_count(counts[PILA_EVENT_TOUCH_BEGAN] + counts[PILA_EVENT_TOUCH_ENDED], 0);
    assert_vec_near(position_of(world, table), minus(before, along_x(1000)), 5e-4);
    assert_that(body_on_ray(world, xyz(2, 1, -1), xyz(2, -1, -1)).id == deck.id);
    end_scene(world);
}

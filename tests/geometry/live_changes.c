/* Changing the type, shape and mass of a body that is off centre, and copying one. */
#include "support/geometry.h"

static void change_at_random(any_world *world, pila_body body, rng *random) {
    api_vec centre = to_vec(random_vec(random, 1));
    int choice = random_below(random, 2 * SAMPLE_SHAPES);
    switch (random_below(random, 6)) {
    case 0:
        assert_ok(
            PILA(body_set_type)(world, body, choice % 2 ? PILA_BODY_KINEMATIC : PILA_BODY_DYNAMIC));
        break;
    case 1: assert_ok(PILA(body_set_shape)(world, body, sample_shape(random, choice))); break;
    case 2:
        assert_ok(PILA(body_set_shape)(world, body, to_shape(random_form(random, 0.2, 1))));
        break;
    case 3:
        assert_ok(PILA(body_set_centre_of_mass)(world, body, choice % 2 ? &centre : NULL));
        break;
    case 4:
        assert_ok(PILA(body_set_mass)(world, body, (float)choice,
                                      pack_spin(times(xyz(2, 3, 4), choice % 2 * 100))));
        break;
    default:
#if DIMENSIONS == 3
        assert_ok(pila3_body_set_inertia(world, body, pack_vec(xyz(200, 300, 400)),
                                         pack_vec(random_vec(random, 50))));
#endif
        break;
    }
}

TEST_IN_ALL_UNITS(a_live_change_keeps_the_pose_and_the_velocity_of_every_point) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        pila_body body = add(world, thrown_sample(&random, trial));
        for (int round = 0; round < 30; round++) {
            describe_case("trial %d, round %d", trial, round);
            run_steps(world, round % 2);
            motion before = motion_of(world, body);
            vec local = random_vec(&random, 2), point = plus(before.position, local);
            vec velocity = velocity_at(world, body, point),
                previous = drawn_point(world, body, 0, local);
            change_at_random(world, body, &random);
            motion after = motion_of(world, body);
            assert_vec_near(after.position, before.position, 1e-5);
            assert_below(angle_between(after.rotation, before.rotation), 1e-5);
            assert_vec_near(after.spin, before.spin, 1e-5);
            assert_vec_near(velocity_at(world, body, point), velocity, 1e-4);
            assert_vec_near(drawn_point(world, body, 0, local), previous, 1e-4);
        }
        motion before = motion_of(world, body);
        assert_ok(PILA(body_set_type)(world, body, PILA_BODY_STATIC));
        run_steps(world, 1);
        assert_vec_near(drawn_point(world, body, 0.5f, ZERO), before.position, 1e-4);
        end_scene(world);
    }
}

TEST(a_table_that_is_changed_as_it_stands_stays_put) {
    any_world *world = new_world();
    add_ground(world);
    any_shape table = table_shape();
    pila_body body = add(world, shaped_at(PILA_BODY_DYNAMIC, table, ZERO));
    pila_body load = add_cube(world, along_y(TABLE_HEIGHT + 0.5));
    rng random = begin_trial(0);
    for (int round = 0; round < 24; round++) {
        describe_case("round %d", round);
        api_vec centre = to_vec(plus(random_vec(&random, 0.4), along_y(0.6)));
        if (round % 4 == 0)
            assert_ok(PILA(body_set_type)(world, body, (pila_body_type)(round / 4 % 3)));
        if (round % 4 == 1) assert_ok(PILA(body_set_centre_of_mass)(world, body, &centre));
        if (round % 4 == 2) assert_ok(PILA(body_set_shape)(world, body, table));
        for (int step = 0; step < 10; step++) {
            run_steps(world, 1);
            assert_vec_near(position_of(world, body), ZERO, 0.005);
            assert_vec_near(position_of(world, load), along_y(TABLE_HEIGHT + 0.5), 0.01);
        }
    }
    end_scene(world);
}

TEST_IN_ALL_UNITS(a_definition_that_is_read_back_makes_a_body_that_moves_alike) {
    for (int trial = 0; trial < 4 * SAMPLE_SHAPES; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        body_def def = thrown_sample(&random, trial);
        def.family = 7;
        def.rolling_resistance = 0.25f;
        def.surface_velocity = to_vec(along_x(3));
        pila_body body = add(world, def);
        for (int i = 0; i < trial / 4; i++) change_at_random(world, body, &random);
        run_steps(world, 5);
        pila_body twin = add(world, def_of(world, body));
        def = def_of(world, twin);
        assert_that(def.family == 7 && def.rolling_resistance == 0.25f);
        assert_vec_near(from_vec(def.surface_velocity), along_x(3), 0);
        assert_vec_near(centre_of(world, twin), centre_of(world, body), 1e-5);
        run_seconds(world, 1);
        assert_vec_near(position_of(world, twin), position_of(world, body), 2e-3);
        assert_below(
            angle_between(motion_of(world, twin).rotation, motion_of(world, body).rotation), 2e-3);
        end_scene(world);
    }
}

/* Distance from the origin costs no accuracy, and the origin can be moved. */
#include "support/scene.h"

static void assert_drifts(vec start, vec velocity) {
    any_world *world = new_weightless_world();
    pila_body body = add_cube(world, start);
    start = position_of(world, body);
    set_velocity(world, body, velocity, ZERO);
    run_seconds(world, 10);
    assert_vec_near(position_of(world, body), moved(start, velocity, 10), 0.01);
    end_world(world);
}

TEST_IN_ALL_UNITS(a_slow_body_moves_ten_kilometres_out) {
    assert_drifts(xyz(10000, 10000, 0), along_x(0.05));
}

TEST(any_slow_motion_is_kept_fifty_kilometres_out) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        vec start = random_vec(&random, 50000), heading = random_direction(&random);
        assert_drifts(start, times(heading, random_magnitude(&random, 0.003, 1)));
    }
}

/* Whole metres, so that a scene built there is exactly the one built at the origin. */
static vec random_far_place(rng *random) {
    vec place = random_vec(random, 50000);
    return xyz(round(place.x), round(place.y), round(place.z));
}

static void add_ground_and_column(any_world *world, vec foot, int height, pila_body *cubes) {
    add(world, static_at(box(20, 1, 20), plus(foot, along_y(-1))));
    add_column(world, foot, height, cubes);
}

TEST(a_column_stands_and_comes_to_rest_far_out) {
    for (int trial = 0; trial < 4; trial++) {
        rng random = begin_trial(trial);
        vec foot = random_far_place(&random);
        any_world *world = new_world();
        pila_body cubes[10];
        add_ground_and_column(world, foot, 10, cubes);
        run_seconds(world, 10);
        for (int i = 0; i < 10; i++) {
            assert_vec_near(position_of(world, cubes[i]), plus(foot, along_y(i + 0.5)), 0.04);
            assert_below(length(velocity_of(world, cubes[i])), 0.005);
        }
        end_world(world);
    }
}

TEST(a_slide_is_as_long_far_out) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        vec foot = random_far_place(&random), heading = random_heading(&random);
        any_world *world = new_world();
        add_ground_and_column(world, foot, 0, NULL);
        vec start = plus(foot, along_y(0.125));
        pila_body body = add(world, dynamic_at(box(0.5, 0.125, 0.5), start));
        set_velocity(world, body, times(heading, 5), ZERO);
        run_seconds(world, 2);
        assert_vec_near(position_of(world, body), moved(start, heading, 2.08), 0.04);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(a_shift_of_origin_leaves_motion_and_contacts_as_they_were) {
    rng random = begin_trial(0);
    any_world *worlds[2];
    pila_body bodies[2][4];
    for (int w = 0; w < 2; w++) {
        worlds[w] = new_world();
        add_ground_and_column(worlds[w], ZERO, 3, bodies[w]);
        bodies[w][3] = add(worlds[w], dynamic_at(ball(0.5), xyz(3, 4, 0)));
    }
    vec origin = ZERO;
    for (int shift = 0; shift < 6; shift++) {
        vec by = times(random_far_place(&random), 1.0 / 16);
        assert_ok(PILA(world_shift_origin)(worlds[1], to_vec(by)));
        origin = plus(origin, by);
        for (int w = 0; w < 2; w++) run_steps(worlds[w], 15);
        for (int i = 0; i < 4; i++) {
            motion kept = motion_of(worlds[0], bodies[0][i]);
            motion shifted = motion_of(worlds[1], bodies[1][i]);
            assert_vec_near(plus(shifted.position, origin), kept.position, 0.002);
            assert_vec_near(shifted.velocity, kept.velocity, 0.002);
        }
        assert_count(stats_of(worlds[1]).contacts, stats_of(worlds[0]).contacts);
    }
    for (int w = 0; w < 2; w++) end_world(worlds[w]);
}

TEST(a_shift_of_origin_wakes_nothing_and_takes_queries_along) {
    any_world *world = new_sleepy_world();
    pila_body sleeper;
    add_ground_and_column(world, ZERO, 1, &sleeper);
    run_seconds(world, 2);
    assert_ok(PILA(world_shift_origin)(world, to_vec(along_x(500))));
    assert_that(body_on_ray(world, xyz(-500, 5, 0), xyz(-500, -5, 0)).id == sleeper.id);
    run_steps(world, 1);
    assert_that(!is_awake(world, sleeper));

    pila_body dropped = add_cube(world, xyz(-500, 2, 0));
    run_seconds(world, 2);
    assert_near(position_of(world, dropped).y, 1.5, 0.01);
    end_world(world);
}

TEST(a_shift_of_origin_carries_interpolation_along) {
    any_world *world = new_weightless_world();
    pila_body body = add_cube(world, ZERO);
    set_velocity(world, body, along_x(60), ZERO);
    run_steps(world, 1);
    assert_ok(PILA(world_shift_origin)(world, to_vec(along_x(100))));
    PILA(pose) pose;
    assert_ok(PILA(body_get_pose)(world, body, 0.25f, &pose));
    assert_vec_near(from_vec(pose.position), along_x(-99.75), 1e-4);
    end_world(world);
}

TEST(a_shift_of_origin_brings_back_what_a_float_could_not_show) {
    any_world *world = new_weightless_world();
    pila_body body = add_cube(world, along_x(65536));
    set_velocity(world, body, along_x(0.001), ZERO);
    run_seconds(world, 1);
    assert_ok(PILA(world_shift_origin)(world, to_vec(along_x(65536))));
    assert_near(position_of(world, body).x, 0.001, 1e-6);
    end_world(world);
}

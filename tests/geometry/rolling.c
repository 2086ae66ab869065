/* Round shapes roll, and rolling resistance stops them. */
#include "support/geometry.h"

/* The ground is level, and gravity leans toward +x. */
static any_world *new_slope(double degrees) {
    world_def def = test_world_def();
    def.gravity = to_vec(rotate(turn_z(degrees * PI / 180), along_y(-GRAVITY)));
    any_world *world = make_world(def);
    add_ground(world);
    return world;
}

/* In 2D a barrel is a circle. */
static body_def barrel_def(double half_height, double radius) {
    body_def def = dynamic_at(ball(radius), along_y(radius));
#if DIMENSIONS == 3
    def.shape = pila3_cylinder((float)(half_height * test_units()), (float)(radius * test_units()));
    def.rotation = to_rotation(turn_about(along_x(1), PI / 2));
#else
    (void)half_height;
#endif
    return def;
}

TEST_IN_ALL_UNITS(a_barrel_rolls_straight_at_two_thirds_of_gravity_along_the_slope) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        double radius = trial ? random_magnitude(&random, 0.15, 1.5) : 0.5;
        double degrees = trial ? random_between(&random, 1, 10) : 3;
        any_world *world = new_slope(degrees);
        pila_body body = add(world, barrel_def(radius * random_magnitude(&random, 0.3, 3), radius));
        for (int step = 0; step < 240; step++) {
            run_steps(world, 1);
            assert_near(position_of(world, body).y, radius, 0.003);
        }
        double speed = 4 * 2.0 / 3 * GRAVITY * sin(degrees * PI / 180);
        assert_near(velocity_of(world, body).x / speed, 1, 0.02);
        assert_near(position_of(world, body).z, 0, 0.01);
        end_scene(world);
    }
}

/* A ball as itself, or as the one part of a compound, away from its origin. */
static body_def resisting_ball(double radius, float resistance, bool as_part) {
    body_def def = dynamic_at(ball(radius), along_y(radius));
    if (as_part) {
        any_part part = part_at(to_shape(ball(1)), along_y(1));
        def = shaped_at(PILA_BODY_DYNAMIC, at_scale(compound_shape(&part, 1), radius), ZERO);
    }
    def.rolling_resistance = resistance;
    return def;
}

TEST_IN_ALL_UNITS(a_ball_rests_on_a_slope_whose_tangent_is_below_its_rolling_resistance) {
    const double radii[] = {0.5, 0.1, 2}, inertia = DIMENSIONS == 3 ? 1.4 : 1.5;
    for (int trial = 0; trial < 6; trial++) {
        describe_case("trial %d", trial);
        double radius = radii[trial % 3], steep = 8 * PI / 180;
        any_world *gentle = new_slope(4), *world = new_slope(8);
        body_def def = resisting_ball(radius, 0.1f, trial >= 3);
        pila_body held = add(gentle, def), rolling = add(world, def);
        run_seconds(gentle, 10);
        assert_below(distance(centre_of(gentle, held), along_y(radius)), 0.005);
        run_seconds(world, 3);
        assert_near(velocity_of(world, rolling).x /
                        (3 * GRAVITY * (sin(steep) - 0.1 * cos(steep)) / inertia),
                    1, 0.05);
        end_world(gentle);
        end_scene(world);
    }
}

/* The torque takes the energy: v^2 (1 + I / m r^2) / 2 = resistance g distance. */
static void assert_stops(body_def def, double radius, double speed, double inertia,
                         float on_ground) {
    any_world *world = new_sleepy_world();
    assert_ok(PILA(body_set_rolling_resistance)(world, add_ground(world), on_ground));
    pila_body body = add(world, def);
    set_velocity(world, body, along_x(speed), along_z(-speed / radius));
    run_seconds(world, 10);
    double resistance = fmaxf(def.rolling_resistance, on_ground);
    assert_near(centre_of(world, body).x / (speed * speed * inertia / (2 * resistance * GRAVITY)),
                1, 0.05);
    assert_that(!is_awake(world, body));
    end_scene(world);
}

TEST_IN_ALL_UNITS(rolling_resistance_stops_a_ball_or_a_barrel_where_its_energy_is_spent) {
    const double inertia = DIMENSIONS == 3 ? 1.4 : 1.5;
    assert_stops(resisting_ball(0.5, 0.1f, false), 0.5, 2, inertia, 0);
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        double radius = random_magnitude(&random, 0.1, 2), speed = random_between(&random, 1, 4);
        float on_ground = (float)random_between(&random, 0.08, 0.3);
        assert_stops(resisting_ball(radius, 0.15f, trial % 2), radius, speed, inertia, on_ground);
        assert_stops(barrel_def(radius, radius), radius, speed, 1.5, on_ground);
    }
}

/* Pours balls over one spot, and gives the slope in degrees of a cone with the heap's height and
 * spread. A cone's mean distance from its axis is half its radius, and a triangle's is a third. */
static double angle_of_repose(float resistance) {
    enum { COUNT = DIMENSIONS == 3 ? 150 : 60 };
    rng random = begin_trial(0);
    any_world *world = new_sleepy_world();
    add_ground(world);
    pila_body balls[COUNT];
    for (int i = 0; i < COUNT; i++) {
        vec place = random_vec(&random, 0.2);
        body_def def = resisting_ball(random_between(&random, 0.09, 0.11), resistance, false);
        def.position = to_vec(xyz(place.x, 1.3, place.z));
        def.linear_velocity = to_vec(along_y(-2));
        balls[i] = add(world, def);
        run_steps(world, 6);
    }
    run_seconds(world, 6);
    if (resistance > 0) assert_count(stats_of(world).awake_bodies, 0);
    double height = 0, spread = 0;
    for (int i = 0; i < COUNT; i++) {
        vec place = position_of(world, balls[i]);
        height = fmax(height, place.y);
        spread += hypot(place.x, place.z) / COUNT;
    }
    end_scene(world);
    return atan2(height, (DIMENSIONS == 3 ? 2 : 3) * spread) * 180 / PI;
}

TEST(balls_keep_a_heap_only_with_rolling_resistance) {
    assert_between(angle_of_repose(0.4f), 25, 50);
    assert_below(angle_of_repose(0), 3);
}

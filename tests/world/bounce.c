/* Restitution gives the right height, and never adds energy. */
#include "support/mechanics.h"

/* The highest that the body gets once it has first moved upward. */
static double highest_rebound(any_world *world, pila_body body, double seconds) {
    double highest = -INFINITY;
    for (int step = 0; step < (int)(seconds * 60); step++) {
        run_steps(world, 1);
        motion now = motion_of(world, body);
        if (now.velocity.y > 0) highest = fmax(highest, now.position.y);
    }
    return highest;
}

static double first_apex(form shape, double drop, float restitution, float ground_restitution) {
    double rest = shape.half.y + shape.radius;
    any_world *world = new_world();
    body_def ground = ground_def(), def = dynamic_at(shape, along_y(rest + drop));
    ground.restitution = ground_restitution;
    def.restitution = restitution;
    add(world, ground);
    pila_body body = add(world, def);
    double apex = highest_rebound(world, body, 2.2 * sqrt(2 * drop / GRAVITY)) - rest;
    end_world(world);
    return apex;
}

TEST_IN_ALL_UNITS(a_ball_rebounds_to_its_height_times_restitution_squared) {
    const float restitutions[] = {0.3f, 0.5f, 0.8f, 0.95f};
    for (int i = 0; i < COUNT_OF(restitutions); i++) {
        float e = restitutions[i];
        describe_case("restitution %g", e);
        assert_near(first_apex(ball(0.5), 2, e, 0), 2 * e * e, 0.08);
    }
}

TEST(any_shape_rebounds_to_that_height_from_any_drop) {
    for (int trial = 0; trial < 60; trial++) {
        rng random = begin_trial(trial);
        form shape = random_form(&random, 0.1, 1);
        double drop = random_between(&random, 0.5, 8);
        float e = (float)random_between(&random, 0.3, 1);
        assert_near(first_apex(shape, drop, e, 0), drop * e * e, fmax(0.08, 0.04 * drop));
    }
}

TEST(a_pair_uses_the_larger_restitution) {
    assert_near(first_apex(ball(0.5), 2, 0.2f, 0.8f), 2 * 0.8 * 0.8, 0.08);
    assert_near(first_apex(ball(0.5), 2, 0.8f, 0.2f), 2 * 0.8 * 0.8, 0.08);
}

TEST_IN_ALL_UNITS(a_slow_impact_and_an_inelastic_one_do_not_bounce) {
    assert_below(first_apex(ball(0.5), 0.03, 1, 1), 0.002);
    assert_below(first_apex(ball(0.5), 2, 0, 0), 0.01);
}

TEST_IN_ALL_UNITS(a_cube_bouncing_on_a_pedestal_gains_no_height) {
    any_world *world = new_world();
    add(world, static_at(box(0.375, 0.5, 0.375), along_y(-0.5)));
    body_def def = dynamic_at(cube(0.5), along_y(5.5));
    def.restitution = 1;
    assert_near(highest_rebound(world, add(world, def), 20) - 0.5, 5, 0.10);
    end_world(world);
}

TEST(a_tumbling_body_never_gains_energy) {
    for (int trial = 0; trial < 40; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        add_ground(world);
        body_def def = dynamic_at(random_form(&random, 0.15, 0.6), along_y(5));
        def.rotation = to_rotation(random_rotation(&random));
        def.angular_velocity = to_spin(random_spin(&random, 3));
        def.restitution = trial % 2 ? 1 : (float)random_between(&random, 0.5, 1);
        def.friction = trial % 4 < 2 ? 0 : 0.6f;
        pila_body body = add(world, def);
        double weight = mass_of(world, body) * GRAVITY;
        double head = 5 + kinetic_energy_of(world, body) / weight;
        for (int step = 0; step < 480; step++) {
            run_steps(world, 1);
            assert_below(position_of(world, body).y + kinetic_energy_of(world, body) / weight,
                         head + 0.10);
        }
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(two_balls_separate_by_newtons_law_of_restitution) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        vec line = random_direction(&random);
        double speed = random_between(&random, 2, 8), e = random_between(&random, 0.2, 1);
        any_world *world = new_weightless_world();
        body_def def = dynamic_at(ball(0.5), ZERO);
        def.restitution = (float)e;
        pila_body struck = add(world, def);
        def.position = to_vec(times(line, -random_between(&random, 1.2, 1.5)));
        def.density *= (float)random_magnitude(&random, 0.2, 5);
        pila_body striker = add(world, def);
        set_velocity(world, striker, times(line, speed), ZERO);
        vec momentum = momentum_of(world, striker);
        run_seconds(world, 1);
        assert_vec_near(plus(momentum_of(world, striker), momentum_of(world, struck)), momentum,
                        1e-4 * length(momentum));
        assert_vec_near(minus(velocity_of(world, struck), velocity_of(world, striker)),
                        times(line, e * speed), 0.03 * speed);
        end_world(world);
    }
}

TEST(a_kinematic_bat_gives_twice_its_speed) {
    any_world *world = new_weightless_world();
    set_velocity(world, add(world, kinematic_at(cube(1), ZERO)), along_x(4), ZERO);
    body_def def = dynamic_at(ball(0.25), along_x(2));
    def.restitution = 1;
    pila_body body = add(world, def);
    run_seconds(world, 1);
    assert_vec_near(velocity_of(world, body), along_x(8), 0.1);
    end_world(world);
}

/* Gravity, damping, forces and impulses on a free body, against Newton's laws. */
#include "support/mechanics.h"

/* A torque or an angular impulse holds two lengths. */
static api_spin to_moment(vec moment) {
    return to_spin(times(moment, test_units() * test_units()));
}

static pila_body add_random_body(any_world *world, rng *random) {
    solid body = {.form = random_form(random, 0.2, 1)};
    body.position = random_vec(random, 5);
    body.rotation = random_rotation(random);
    return add(world, def_of_solid(PILA_BODY_DYNAMIC, body));
}

/* Substeps of length h overshoot a parabola by a h t / 2. */
static double overshoot(double acceleration, double seconds) {
    return 1.05 * acceleration * (STEP_SECONDS / 4) * seconds / 2 + 1e-4;
}

TEST_IN_ALL_UNITS(a_thrown_body_follows_a_parabola_at_its_gravity_scale) {
    const float scales[] = {1, 0, 0.5f, -2};
    for (int trial = 0; trial < COUNT_OF(scales); trial++) {
        rng random = begin_trial(trial);
        vec velocity = random_vec(&random, 5), gravity = along_y(-GRAVITY * scales[trial]);
        any_world *world = new_world();
        body_def def = dynamic_at(random_form(&random, 0.1, 1), ZERO);
        def.gravity_scale = scales[trial];
        def.linear_velocity = to_vec(velocity);
        pila_body body = add(world, def);
        run_seconds(world, 1);
        assert_vec_near(velocity_of(world, body), plus(velocity, gravity), 1e-3);
        assert_vec_near(position_of(world, body), moved(velocity, gravity, 0.5),
                        overshoot(length(gravity), 1));
        end_world(world);
    }
}

TEST(gravity_and_its_scale_change_on_a_live_world) {
    any_world *world = new_world();
    pila_body body = add_cube(world, ZERO);
    run_seconds(world, 1);
    assert_ok(PILA(world_set_gravity)(world, to_vec(along_x(2))));
    run_seconds(world, 1);
    assert_ok(PILA(body_set_gravity_scale)(world, body, 3));
    run_seconds(world, 1);
    assert_vec_near(velocity_of(world, body), xyz(2 + 6, -GRAVITY, 0), 1e-3);
    api_vec gravity;
    assert_ok(PILA(world_get_gravity)(world, &gravity));
    assert_vec_near(from_vec(gravity), along_x(2), 0);
    end_world(world);
}

TEST_IN_ALL_UNITS(damping_is_a_rate_of_decay) {
    any_world *world = new_weightless_world();
    body_def def = dynamic_at(ball(0.5), ZERO);
    def.linear_damping = 0.5f;
    def.angular_damping = 2;
    pila_body body = add(world, def);
    set_velocity(world, body, along_x(4), along_z(3));
    run_seconds(world, 1);
    assert_near(velocity_of(world, body).x, 4 * exp(-0.5), 0.01);
    assert_near(motion_of(world, body).spin.z, 3 * exp(-2), 0.01);
    assert_ok(PILA(body_set_damping)(world, body, 1, 0));
    run_seconds(world, 1);
    assert_near(velocity_of(world, body).x, 4 * exp(-1.5), 0.01);
    assert_near(motion_of(world, body).spin.z, 3 * exp(-2), 0.01);
    end_world(world);
}

TEST(a_damped_velocity_dies_without_turning_round_or_going_subnormal) {
    const float rates[] = {20, 1000, PILA_MAX_FACTOR};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        describe_case("damping %g", rates[i]);
        any_world *world = new_weightless_world();
        pila_body body = add_cube(world, ZERO);
        assert_ok(PILA(body_set_damping)(world, body, rates[i], rates[i]));
        set_velocity(world, body, along_x(1), along_z(1));
        for (int step = 0; step < 400; step++) {
            run_steps(world, 1);
            motion now = motion_of(world, body);
            assert_that(now.velocity.x == 0 || now.velocity.x > 0x1p-126);
            assert_that(now.spin.z == 0 || now.spin.z > 0x1p-126);
        }
        assert_that(velocity_of(world, body).x == 0);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(a_force_and_a_torque_last_until_they_are_changed) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        pila_body body = add_random_body(world, &random);
        vec force = random_vec(&random, mass_of(world, body));
        vec torque = random_spin(&random, 0.1 * length(inertia_of(world, body)));
        assert_ok(PILA(body_set_force)(world, body, to_vec(force), to_moment(torque)));
        run_seconds(world, 0.5);

        api_vec read_force;
        api_spin read_torque;
        assert_ok(PILA(body_get_force)(world, body, &read_force, &read_torque));
        assert_vec_near(unpack_vec(read_force), unpack_vec(to_vec(force)), 0);
        assert_vec_near(unpack_spin(read_torque), unpack_spin(to_moment(torque)), 0);

        assert_ok(PILA(body_set_force)(world, body, to_vec(ZERO), to_spin(ZERO)));
        run_seconds(world, 0.5);
        assert_vec_near(momentum_of(world, body), times(force, 0.5), 1e-4 * length(force));
        assert_vec_near(angular_momentum_of(world, body), times(torque, 0.5),
                        0.01 * length(torque));
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(impulses_change_momentum_at_once) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        pila_body body = add_random_body(world, &random);
        run_steps(world, trial % 2);
        double mass = mass_of(world, body);
        vec central = random_vec(&random, mass), offside = random_vec(&random, mass);
        vec lever = random_vec(&random, 1), twist = random_spin(&random, mass);
        vec point = plus(position_of(world, body), lever);
        assert_ok(PILA(body_apply_impulse)(world, body, to_vec(central)));
        assert_ok(PILA(body_apply_impulse_at)(world, body, to_vec(offside), to_vec(point)));
        assert_ok(PILA(body_apply_angular_impulse)(world, body, to_moment(twist)));
        assert_vec_near(angular_momentum_of(world, body), plus(twist, cross(lever, offside)),
                        1e-4 * mass);
        assert_vec_near(momentum_of(world, body), plus(central, offside), 1e-5 * mass);
        run_steps(world, 5);
        assert_vec_near(momentum_of(world, body), plus(central, offside), 1e-5 * mass);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(the_velocity_at_a_point_adds_the_spin) {
    rng random = begin_trial(0);
    any_world *world = new_world();
    pila_body body = add_random_body(world, &random);
    vec velocity = random_vec(&random, 5), spin = random_spin(&random, 5);
    vec lever = random_vec(&random, 2);
    set_velocity(world, body, velocity, spin);
    api_vec read, point = to_vec(plus(position_of(world, body), lever));
    assert_ok(PILA(body_get_velocity_at)(world, body, point, &read));
    assert_vec_near(from_vec(read), plus(velocity, cross(spin, lever)), 1e-4);
    end_world(world);
}

TEST(only_a_dynamic_body_feels_gravity_forces_and_impulses) {
    any_world *world = new_world();
    body_def fixed = static_at(cube(0.5), ZERO), driven = kinematic_at(cube(0.5), ZERO);
    fixed.linear_velocity = driven.linear_velocity = to_vec(along_x(2));
    driven.linear_damping = 5;
    pila_body bodies[] = {add(world, fixed), add(world, driven)};
    for (int i = 0; i < 2; i++) {
        api_vec push = to_vec(along_y(1000));
        assert_ok(PILA(body_set_force)(world, bodies[i], push, to_spin(along_z(1000))));
        assert_ok(PILA(body_apply_impulse)(world, bodies[i], push));
        assert_ok(PILA(body_apply_impulse_at)(world, bodies[i], push, to_vec(along_x(1))));
        assert_ok(PILA(body_apply_angular_impulse)(world, bodies[i], to_spin(along_z(1000))));
    }
    run_seconds(world, 1);
    for (int i = 0; i < 2; i++) {
        motion now = motion_of(world, bodies[i]);
        assert_vec_near(now.position, along_x(2 * i), 1e-5);
        assert_vec_near(now.velocity, along_x(2 * i), 0);
        assert_vec_near(now.spin, ZERO, 0);
    }
    end_world(world);
}

TEST(a_collision_of_any_two_shapes_keeps_their_momentum) {
    for (int trial = 0; trial < 45; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        pila_body a = add_random_body(world, &random), b = add_random_body(world, &random);
        vec line = random_direction(&random);
        teleport(world, a, times(line, -4), random_rotation(&random));
        teleport(world, b, ZERO, random_rotation(&random));
        set_velocity(world, a, times(line, 5), ZERO);
        vec momentum = momentum_of(world, a);
        double energy = kinetic_energy_of(world, a);
        run_seconds(world, 1.2);
        assert_above(length(momentum_of(world, b)), 1e-3 * length(momentum));
        assert_vec_near(plus(momentum_of(world, a), momentum_of(world, b)), momentum,
                        1e-4 * length(momentum));
        assert_below(kinetic_energy_of(world, a) + kinetic_energy_of(world, b), energy);
        end_world(world);
    }
}

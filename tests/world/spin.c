/* Fast spin, gyroscopic torque, and the caps on speed. */
#include "support/mechanics.h"

TEST_IN_ALL_UNITS(a_free_ball_keeps_a_fast_spin) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        vec axis = unit(random_spin(&random, 1));
        vec spin = times(axis, trial ? random_between(&random, 50, 900) : 120);
        any_world *world = new_weightless_world();
        pila_body body = add(world, dynamic_at(ball(random_magnitude(&random, 0.05, 2)), ZERO));
        set_velocity(world, body, ZERO, spin);
        run_seconds(world, 5);
        assert_vec_near(motion_of(world, body).spin, spin, 1e-3 * length(spin));
        end_world(world);
    }
}

TEST(a_body_turns_by_its_spin_times_the_time) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        solid start = {cube(0.5), ZERO, random_rotation(&random)};
        vec spin = random_spin(&random, 6);
        any_world *world = new_weightless_world();
        pila_body body =
            add(world, def_of_solid(trial % 2 ? PILA_BODY_DYNAMIC : PILA_BODY_KINEMATIC, start));
        set_velocity(world, body, ZERO, spin);
        run_seconds(world, 1);
        quat expected = compose(turn_about(unit(spin), length(spin)), start.rotation);
        assert_below(angle_between(motion_of(world, body).rotation, expected), 0.005);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(a_fast_wheel_rolls_level_and_keeps_its_speed) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        double radius = random_magnitude(&random, 0.1, 0.4);
        vec heading = random_heading(&random);
        vec velocity = times(heading, radius * random_between(&random, 60, 200));
        any_world *world = new_world();
        add_ground(world);
        pila_body body = add(world, dynamic_at(ball(radius), along_y(radius)));
        set_velocity(world, body, velocity, cross(along_y(1 / radius), velocity));
        for (int step = 0; step < 60; step++) {
            run_steps(world, 1);
            assert_near(position_of(world, body).y, radius, 0.005);
        }
        assert_vec_near(velocity_of(world, body), velocity, 0.01 * length(velocity));
        end_world(world);
    }
}

static motion after_caps(pila_body_type type, float max_speed, float max_spin, vec velocity,
                         vec spin) {
    world_def def = test_world_def();
    def.gravity = to_vec(ZERO);
    def.settings.max_speed = max_speed;
    def.settings.max_spin = max_spin;
    any_world *world = make_world(def);
    pila_body body = add(world, def_of_solid(type, (solid){ball(0.5), ZERO, UNTURNED}));
    set_velocity(world, body, velocity, spin);
    run_steps(world, 2);
    motion end = motion_of(world, body);
    end_world(world);
    return end;
}

TEST_IN_ALL_UNITS(the_caps_slow_a_dynamic_body_and_keep_its_heading) {
    rng random = begin_trial(0);
    vec heading = random_direction(&random), axis = unit(random_spin(&random, 1));
    motion set = after_caps(PILA_BODY_DYNAMIC, 20, 7, times(heading, 50), times(axis, 30));
    assert_vec_near(set.velocity, times(heading, 20), 1e-3);
    assert_vec_near(set.spin, times(axis, 7), 1e-3);
    motion by_default = after_caps(PILA_BODY_DYNAMIC, 0, 0, times(heading, 5e3), times(axis, 5e3));
    assert_vec_near(by_default.velocity, times(heading, 1000), 0.1);
    assert_vec_near(by_default.spin, times(axis, 1000), 0.1);
}

TEST(the_caps_leave_a_kinematic_body_alone) {
    motion end = after_caps(PILA_BODY_KINEMATIC, 20, 7, along_x(50), along_z(30));
    assert_vec_near(end.velocity, along_x(50), 1e-4);
    assert_vec_near(end.spin, along_z(30), 1e-4);
}

#if DIMENSIONS == 3
static pila_body add_spinning(any_world *world, form shape, vec spin, bool gyroscopic) {
    body_def def = dynamic_at(shape, ZERO);
    def.angular_velocity = to_spin(spin);
    def.gyroscopic = gyroscopic;
    return add(world, def);
}

TEST_IN_ALL_UNITS(a_tumbling_body_keeps_its_angular_momentum) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        form shape = random_form_of(&random, trial % 2 ? BOX : CAPSULE, 0.2, 1);
        any_world *world = new_weightless_world();
        pila_body body = add_spinning(world, shape, random_spin(&random, 2), true);
        vec momentum = angular_momentum_of(world, body);
        run_seconds(world, 2);
        assert_vec_near(angular_momentum_of(world, body), momentum, 0.05 * length(momentum));
        end_world(world);
    }
}

TEST(no_tumbling_gains_energy) {
    for (int trial = 0; trial < 30; trial++) {
        rng random = begin_trial(trial);
        form shape = random_form(&random, 0.02, 2);
        any_world *world = new_weightless_world();
        vec spin = random_spin(&random, random_magnitude(&random, 1, 500));
        pila_body body = add_spinning(world, shape, spin, true);
        double energy = kinetic_energy_of(world, body);
        for (int look = 0; look < 30; look++) {
            run_steps(world, 10);
            assert_below(kinetic_energy_of(world, body), 1.02 * energy);
        }
        end_world(world);
    }
}

TEST(a_box_spun_about_its_middle_axis_flips_over) {
    any_world *world = new_weightless_world();
    pila_body body = add_spinning(world, box(0.1, 0.3, 0.6), xyz(0.05, 6, 0.05), true);
    double lowest = 1;
    for (int step = 0; step < 300; step++) {
        run_steps(world, 1);
        lowest = fmin(lowest, rotate(motion_of(world, body).rotation, along_y(1)).y);
    }
    assert_below(lowest, -0.9);
    end_world(world);
}

TEST(without_gyroscopic_torque_the_spin_is_constant) {
    any_world *world = new_weightless_world();
    pila_body body = add_spinning(world, box(0.1, 0.3, 0.6), xyz(1, 2, 3), false);
    run_seconds(world, 2);
    assert_vec_near(motion_of(world, body).spin, xyz(1, 2, 3), 1e-6);
    end_world(world);
}
#endif

/* The solver parts the two as if there were no cap, and the cap then takes most of that away. */
TEST(bodies_that_the_cap_holds_in_overlap_keep_their_contact) {
    for (int trial = 0; trial < 40; trial++) {
        rng random = begin_trial(trial);
        world_def def = test_world_def();
        def.gravity = to_vec(ZERO);
        def.settings.max_speed = 1;
        any_world *world = make_world(def);
        vec heading = random_direction(&random);
        pila_body bodies[2];
        for (int i = 0; i < 2; i++) {
            bodies[i] = add(world, dynamic_at(ball(0.5), times(heading, 0.99 * i)));
            double force = 5e4 * (1 + 2 * i) * random_between(&random, 1, 1.5);
            assert_ok(PILA(body_set_force)(world, bodies[i], to_vec(times(heading, force)),
                                           to_spin(ZERO)));
        }
        run_steps(world, 10);
        assert_ok(PILA(world_set_settings)(
            world, &(pila_settings){PILA_MIN_STEP_SECONDS, 1, 1, 1, 1, .max_speed = 1}));
        run_steps(world, 1);
        assert_below(distance(position_of(world, bodies[0]), position_of(world, bodies[1])), 0.998);
        assert_that(find_contact(world, bodies[0], bodies[1], NULL));
        end_world(world);
    }
}

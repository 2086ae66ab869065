/* Locks, limits, springs and motors on one joint, against mechanics. */
#include "support/joints.h"
#include "support/mechanics.h"

static any_world *world_at_rate(double steps_a_second, int substeps, double gravity) {
    world_def def = test_world_def();
    def.gravity = to_vec(along_y(-gravity));
    def.settings.step_seconds = 1 / steps_a_second;
    def.settings.substeps = substeps;
    return make_world(def);
}

/* The mean time between the upward crossings of zero in so many seconds. */
static double period_of(any_world *world, pila_joint joint, int axis, double zero, double seconds) {
    double step = settings_of(world).step_seconds, first = 0, last = 0;
    double before = joint_position(world, joint, axis) - zero;
    int crossings = 0;
    for (int i = 0; i * step < seconds; i++) {
        run_steps(world, 1);
        double now = joint_position(world, joint, axis) - zero;
        if (before < 0 && now >= 0) {
            last = (i + before / (before - now)) * step;
            if (crossings++ == 0) first = last;
        }
        before = now;
    }
    assert_above(crossings, 2);
    return (last - first) / (crossings - 1);
}

TEST_IN_ALL_UNITS(a_rod_swings_with_the_period_of_a_pendulum) {
    const double out = 5 * PI / 180;
    any_world *world = new_world();
    solid rod = {box(0.01, 1, 0.01), xyz(sin(out), -cos(out), 0), turn_z(out)};
    pila_joint hinge =
        join(world, hinge_at(NO_BODY, add(world, def_of_solid(PILA_BODY_DYNAMIC, rod)), ZERO));
    assert_near(period_of(world, hinge, PILA_AXIS_TURN_Z, -out, 10), 2.295, 0.01);
    end_world(world);
}

TEST_IN_ALL_UNITS(a_pendulum_keeps_its_energy) {
    for (int kind = 0; kind < 3; kind++) {
        any_world *world = new_world();
        pila_body bob = add_weighing(world, ball(0.1), along_x(2), 1);
        join(world, kind == 0   ? rod_between(NO_BODY, bob, ZERO, along_x(2))
                    : kind == 1 ? hinge_at(NO_BODY, bob, ZERO)
                                : ball_at(NO_BODY, bob, ZERO, along_x(1)));
        run_seconds(world, 10);
        assert_near(position_of(world, bob).y + kinetic_energy_of(world, bob) / GRAVITY, 0, 0.05);
        end_world(world);
    }
}

static pila_body add_flywheel(any_world *world) {
    body_def def = dynamic_at(ball(0.5), ZERO);
    def.inertia = pack_spin(xyz(2, 2, 2));
    def.mass = 1;
    return add(world, def);
}

TEST(a_motor_acts_the_same_at_any_rate) {
    for (int rate = 30; rate <= 240; rate *= 2) {
        for (int substeps = 1; substeps <= 8; substeps *= 2) {
            describe_case("%d steps of %d substeps", rate, substeps);
            any_world *world = world_at_rate(rate, substeps, 0);
            pila_body wheel = add_flywheel(world);
            joint_def def = hinge_at(NO_BODY, wheel, ZERO);
            def.axes[PILA_AXIS_TURN_Z].speed = 5;
            def.axes[PILA_AXIS_TURN_Z].max_force = 4;
            pila_joint joint = join(world, def);
            run_steps(world, rate);
            assert_near(motion_of(world, wheel).spin.z, 2, 0.04);
            assert_near(joint_torque(world, joint).z, 4, 0.04);
            run_steps(world, 2 * rate);
            assert_near(motion_of(world, wheel).spin.z, 5, 0.01);
            end_world(world);
        }
    }
}

TEST(a_motor_of_no_speed_is_dry_friction) {
    any_world *world = new_weightless_world();
    pila_body block = add_weighing(world, cube(0.5), ZERO, 2);
    joint_def def = slider_at(NO_BODY, block, ZERO, along_x(1));
    def.axes[PILA_AXIS_X].max_force = 4;
    pila_joint joint = join(world, def);
    set_velocity(world, block, along_x(4), ZERO);
    run_seconds(world, 3);
    assert_near(joint_position(world, joint, PILA_AXIS_X), 4, 0.04);
    assert_vec_near(velocity_of(world, block), ZERO, 1e-4);
    end_world(world);
}

TEST(a_driven_hinge_stops_at_any_limit) {
    const double limits[] = {1.5 * PI, 179 * PI / 180, -1.5 * PI, 0.1, 20, -181 * PI / 180};
    for (int trial = 0; trial < 2 * COUNT_OF(limits); trial++) {
        describe_case("trial %d", trial);
        double limit = limits[trial / 2];
        any_world *world = new_weightless_world();
        joint_def def = hinge_at(NO_BODY, add_flywheel(world), ZERO);
        pila_joint_axis *turn = &def.axes[PILA_AXIS_TURN_Z];
        turn->lower = (float)fmin(limit, 0);
        turn->upper = (float)fmax(limit, 0);
        turn->speed = (float)copysign(trial % 2 ? 30 : 8, limit);
        turn->max_force = 500;
        pila_joint joint = join(world, def);
        for (int step = 0; step < 200; step++) {
            run_steps(world, 1);
            assert_below(joint_bend(world, joint), 0.03);
        }
        assert_near(joint_position(world, joint, PILA_AXIS_TURN_Z), limit, 0.03);
        end_world(world);
    }
}

/* Its reading must be the wheel's own angle, plus the turns that the test counts. */
TEST(a_hinge_counts_its_turns) {
    for (int trial = 0; trial < 4; trial++) {
        double speed = trial < 2 ? 90 : -37, counted = 0, before = 0;
        any_world *world = new_weightless_world();
        pila_body wheel = add_flywheel(world);
        pila_joint joint = join(world, trial % 2 ? hinge_at(NO_BODY, wheel, ZERO)
                                                 : ball_at(NO_BODY, wheel, ZERO, along_z(1)));
        set_velocity(world, wheel, ZERO, along_z(speed));
        for (int step = 0; step < 3000; step++) {
            run_steps(world, 1);
            quat now = motion_of(world, wheel).rotation;
            double angle = 2 * atan2(now.axis.z, now.w);
            counted += remainder(angle - before, 2 * PI);
            before = angle;
        }
        assert_near(counted, speed * 50, 5);
        assert_near(joint_position(world, joint, PILA_AXIS_TURN_Z), counted, 1e-3);
        end_world(world);
    }
}

TEST(a_spring_has_its_period_at_any_rate_and_mass) {
    for (int trial = 0; trial < 16; trial++) {
        rng random = begin_trial(trial);
        double mass = random_magnitude(&random, 0.01, 1e4);
        any_world *world = world_at_rate(30 << trial % 4, 2 + random_below(&random, 6), 0);
        bool turning = trial / 4 % 2;
        pila_body body = add_weighing(world, cube(0.5), ZERO, mass);
        joint_def def =
            turning ? hinge_at(NO_BODY, body, ZERO) : slider_at(NO_BODY, body, ZERO, along_y(1));
        int axis = turning ? PILA_AXIS_TURN_Z : PILA_AXIS_X;
        def.axes[axis].target = 0.3f;
        if (trial < 8)
            def.axes[axis].hertz = 2;
        else
            def.axes[axis].stiffness = (float)(16 * PI * PI * mass / (turning ? 6 : 1));
        assert_near(period_of(world, join(world, def), axis, 0.3, 3), 0.5, 0.01);
        end_world(world);
    }
}

TEST(a_damped_spring_sags_by_its_load_over_its_stiffness) {
    any_world *world = new_world();
    pila_body body = add_weighing(world, cube(0.5), ZERO, 5);
    joint_def def = slider_at(NO_BODY, body, ZERO, along_y(1));
    def.axes[PILA_AXIS_X].stiffness = 250;
    def.axes[PILA_AXIS_X].damping_ratio = 1;
    pila_joint joint = join(world, def);
    for (int step = 0; step < 120; step++) {
        run_steps(world, 1);
        assert_above(joint_position(world, joint, PILA_AXIS_X), -0.201);
    }
    assert_near(joint_position(world, joint, PILA_AXIS_X), -0.2, 0.001);
    end_world(world);
}

TEST(a_capped_spring_drags_a_body_after_its_frame) {
    any_world *world = new_weightless_world();
    pila_body body = add_weighing(world, cube(0.5), ZERO, 10);
    joint_def def = PILA(joint_def_default)();
    def.b = body;
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        def.axes[axis].hertz = 5;
        def.axes[axis].damping_ratio = 1;
        def.axes[axis].max_spring_force = 100;
    }
    pila_joint joint = join(world, def);
    def.frame_a.position = to_vec(along_x(2));
    assert_ok(PILA(joint_set_frames)(world, joint, &def.frame_a, NULL, false));
    run_steps(world, 15);
    assert_vec_near(velocity_of(world, body), along_x(2.5), 0.03);
    run_seconds(world, 10);
    assert_vec_near(position_of(world, body), along_x(2), 0.001);
    end_world(world);
}

TEST_IN_ALL_UNITS(a_rope_exerts_nothing_until_it_is_taut) {
    any_world *world = new_world();
    pila_body body = add_weighing(world, ball(0.1), along_y(-1), 3);
    joint_def def = rope_between(NO_BODY, body, ZERO, along_y(-1));
    def.axes[PILA_AXIS_DISTANCE].upper *= 3;
    pila_joint rope = join(world, def);
    for (int step = 1; step < 36; step++) {
        run_steps(world, 1);
        assert_vec_near(joint_force(world, rope), ZERO, 0);
    }
    run_seconds(world, 1);
    assert_near(position_of(world, body).y, -3, 0.002);
    assert_vec_near(joint_force(world, rope), along_y(30), 0.1);
    end_world(world);
}

static void limit_at_random(rng *random, pila_joint_axis *rule, double reach) {
    int choice = random_below(random, 3);
    rule->lower = choice ? (float)random_between(random, -reach, -0.1) : 0;
    rule->upper = choice ? (float)random_between(random, 0.1, reach) : 0;
    if (choice == 2) rule->max_force = (float)random_between(random, 0, 1);
}

/* The ground is either body, or neither. */
TEST(any_mix_of_locks_and_limits_holds) {
    for (int trial = 0; trial < 60; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        pila_body bodies[2];
        for (int side = 0; side < 2; side++) {
            solid body = {random_form(&random, 0.3, 0.6), ZERO, UNTURNED};
            body.position = random_vec(&random, 0.5);
            body.rotation = random_rotation(&random);
            bodies[side] =
                add(world,
                    def_of_solid(trial % 3 == side ? PILA_BODY_STATIC : PILA_BODY_DYNAMIC, body));
            if (trial % 3 != side) set_velocity(world, bodies[side], ZERO, random_spin(&random, 3));
        }
        joint_def def = weld_at(bodies[0], bodies[1], ZERO);
        def.frame_a.rotation = def.frame_b.rotation = to_rotation(random_rotation(&random));
        for (int axis = 0; axis < PILA_AXIS_DISTANCE; axis++)
            limit_at_random(&random, &def.axes[axis], axis < PILA_AXIS_TURN_X ? 0.5 : 1.2);
        pila_joint joint = join(world, def);
        for (int step = 0; step < 120; step++) {
            run_steps(world, 1);
            assert_below(joint_gap(world, joint), 0.02);
            assert_below(joint_bend(world, joint), 0.05);
        }
        end_world(world);
    }
}

#if DIMENSIONS == 3
TEST(two_limits_of_swing_bound_an_ellipse) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        pila_body body = add_flywheel(world);
        joint_def def = ball_at(NO_BODY, body, ZERO, along_z(1));
        double halves[2], measure = 0, heading = random_between(&random, -PI, PI);
        for (int i = 0; i < 2; i++) {
            halves[i] = def.axes[PILA_AXIS_TURN_X + i].upper =
                (float)random_between(&random, 0.3, 2);
            def.axes[PILA_AXIS_TURN_X + i].lower = (float)-halves[i];
        }
        pila_joint joint = join(world, def);
        set_velocity(world, body, ZERO, xyz(3 * cos(heading), 3 * sin(heading), 0));
        for (int step = 0; step < 90; step++) {
            run_steps(world, 1);
            measure =
                fmax(measure, hypot(joint_position(world, joint, PILA_AXIS_TURN_X) / halves[0],
                                    joint_position(world, joint, PILA_AXIS_TURN_Y) / halves[1]));
        }
        assert_near(measure, 1, 0.02);
        end_world(world);
    }
}
#endif

TEST(joints_that_start_far_apart_close_calmly) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        vec far = times(random_direction(&random), random_between(&random, 2, 20));
        pila_body a = trial % 2 ? add_cube(world, ZERO) : NO_BODY, b = add_cube(world, far);
        joint_def def = trial % 4 < 2 ? weld_at(a, b, ZERO) : ball_at(a, b, ZERO, along_x(1));
        def.frame_b.position = to_vec(plus(far, random_vec(&random, 0.5)));
        pila_joint joint = join(world, def);
        for (int step = 0; step < 360; step++) {
            run_steps(world, 1);
            assert_below(length(velocity_of(world, b)), 15);
        }
        assert_below(joint_gap(world, joint), 0.005);
        end_world(world);
    }
}

TEST(joints_that_contradict_each_other_stay_calm) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        pila_body body = add_cube(world, ZERO);
        for (int i = 0; i < 2 + trial / 4; i++) {
            joint_def def =
                trial % 2 ? weld_at(NO_BODY, body, ZERO) : hinge_at(NO_BODY, body, ZERO);
            def.frame_a.position = to_vec(random_vec(&random, 3));
            join(world, def);
        }
        for (int step = 0; step < 180; step++) {
            run_steps(world, 1);
            assert_below(length(velocity_of(world, body)), 10);
            assert_below(length(position_of(world, body)), 8);
        }
        end_world(world);
    }
}

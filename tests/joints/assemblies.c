/* Ragdolls, cars and nets. */
#include "support/joints.h"
#include "support/mechanics.h"

TEST_IN_ALL_UNITS(a_dropped_ragdoll_falls_asleep_in_one_piece) {
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        assembly doll;
        any_world *world = new_sleepy_world();
        add_ground(world);
        add_ragdoll(world, along_y(2.9), random_rotation(&random), &doll);
        run_seconds(world, 8);
        assert_count(stats_of(world).awake_bodies, 0);
        assert_below(widest_gap(world, &doll), 0.005);
        for (int i = 0; i < doll.joint_count; i++)
            assert_below(joint_bend(world, doll.joints[i]), 0.05);
        end_world(world);
    }
}

TEST(a_ragdoll_that_is_struck_holds_together) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        assembly doll;
        any_world *world = new_world();
        add_ground(world);
        add_ragdoll(world, along_y(0.95), UNTURNED, &doll);
        run_steps(world, trial % 2 * 120);
        set_velocity(world, doll.bodies[4], times(random_direction(&random), 30), ZERO);
        for (int step = 0; step < 60; step++) {
            run_steps(world, 1);
            assert_below(widest_gap(world, &doll), step == 0 && DIMENSIONS == 2 ? 0.08 : 0.07);
        }
        end_world(world);
    }
}

static pila_body add_car(any_world *world, double wheel_spin, assembly *wheels) {
    pila_body chassis = add_weighing(world, box(2, 0.2, 0.8), along_y(0.6), 1000);
    wheels->body_count = wheels->joint_count = DIMENSIONS == 3 ? 4 : 2;
    for (int i = 0; i < wheels->body_count; i++) {
        vec hub = in_space(xyz(i % 2 ? 1.5 : -1.5, 0.4, i < 2 ? 0.9 : -0.9));
        body_def wheel = dynamic_at(ball(0.4), hub);
        wheel.mass = 20;
        wheel.friction = 1;
        wheels->bodies[i] = add(world, wheel);
        joint_def def = wheel_at(chassis, wheels->bodies[i], hub);
        def.axes[PILA_AXIS_X].stiffness = 50000;
        def.axes[PILA_AXIS_X].damping_ratio = 3;
        def.axes[PILA_AXIS_TURN_Z].speed = (float)-wheel_spin;
        def.axes[PILA_AXIS_TURN_Z].max_force = 2000.0f / (float)wheels->body_count;
        wheels->joints[i] = join(world, def);
    }
    return chassis;
}

TEST(a_car_drives_straight_at_the_speed_of_its_wheels) {
    for (int spin = 20; spin <= 120; spin += 100) {
        assembly wheels;
        any_world *world = new_sleepy_world();
        add(world, static_at(box(900, 1, 50), xyz(800, -1, 0)));
        pila_body chassis = add_car(world, spin, &wheels);
        run_seconds(world, 16);
        assert_vec_near(velocity_of(world, chassis), along_x(0.4 * spin), 0.03 * 0.4 * spin);
        assert_near(position_of(world, chassis).z, 0, 0.01 * position_of(world, chassis).x);
        for (int i = 0; i < wheels.joint_count; i++)
            assert_below(joint_bend(world, wheels.joints[i]), 0.02);
        end_world(world);
    }
}

static vec total_momentum(const any_world *world, const assembly *of) {
    vec sum = ZERO;
    for (int i = 0; i < of->body_count; i++) sum = plus(sum, momentum_of(world, of->bodies[i]));
    return sum;
}

TEST(a_free_chain_that_is_struck_keeps_its_momentum) {
    for (int trial = 0; trial < 16; trial++) {
        rng random = begin_trial(trial);
        assembly chain;
        any_world *world = new_weightless_world();
        chain_plan plan = {.kind = (link_kind)(trial % LINK_KINDS), .links = 20, .loose = true};
        plan.weight = random_magnitude(&random, 1, 1000);
        add_chain(world, plan, &chain);
        pila_body struck = chain.bodies[trial < 8 ? 20 : random_below(&random, 20)];
        set_velocity(world, struck, times(random_direction(&random), 20), ZERO);
        vec start = total_momentum(world, &chain);
        run_seconds(world, 2);
        assert_vec_near(total_momentum(world, &chain), start, 0.001 * length(start));
        assert_below(widest_gap(world, &chain), 0.02);
        end_world(world);
    }
}

/* It has too many loops to be solved directly. */
TEST(a_net_hangs_by_iterations_alone) {
    enum { SIDE = 11 };
    assembly net = {0};
    any_world *world = new_world();
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE, column = i % SIDE;
        vec at = xyz(column, -row, 0);
        pila_body knot = net.bodies[net.body_count++] = add_weighing(world, ball(0.4), at, 1);
        net.joints[net.joint_count++] =
            join(world, ball_at(row ? net.bodies[i - SIDE] : NO_BODY, knot,
                                moved(at, along_y(1), 0.5), along_y(1)));
        if (column)
            net.joints[net.joint_count++] = join(
                world, ball_at(net.bodies[i - 1], knot, moved(at, along_x(1), -0.5), along_x(1)));
        set_velocity(world, knot, in_space(xyz(0.1 * row, 0, 0.1 * row)), ZERO);
    }
    run_seconds(world, 3);
    assert_below(widest_gap(world, &net), 0.02);
    assert_count(stats_of(world).strained_joints, 0);
    end_world(world);
}

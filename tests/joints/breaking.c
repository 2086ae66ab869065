/* Joints that break, or are cut. */
#include "support/joints.h"

static pila_joint hang(any_world *world, double x, double mass, pila_body *body) {
    *body = add_weighing(world, cube(0.25), along_x(x), mass);
    joint_def def = ball_at(NO_BODY, *body, xyz(x, 1, 0), along_y(1));
    def.break_force = (float)(50 * test_units());
    def.user = (uint64_t)mass;
    return join(world, def);
}

TEST_IN_ALL_UNITS(a_joint_breaks_once_past_its_force) {
    any_world *world = new_world();
    pila_body light, heavy;
    pila_joint holds = hang(world, 0, 4, &light), gives = hang(world, 3, 6, &heavy);
    size_t breaks = 0;
    for (int step = 0; step < 120; step++) {
        run_steps(world, 1);
        PILA(events) events = events_of(world);
        breaks += events.break_count;
        if (events.break_count == 0) continue;
        const pila_joint_break *broken = events.breaks;
        assert_that(broken->joint.id == gives.id && broken->a.id == 0 && broken->b.id == heavy.id);
        assert_count(broken->user, 6);
        assert_count(broken->step, stats_of(world).steps);
        assert_between(broken->force / test_units(), 50, 66);
    }
    assert_count(breaks, 1);
    assert_that(PILA(joint_exists)(world, holds) && !PILA(joint_exists)(world, gives));
    assert_near(position_of(world, light).y, 0, 0.002);
    assert_below(position_of(world, heavy).y, -15);
    end_world(world);
}

TEST(a_weld_breaks_past_its_torque) {
    for (int trial = 0; trial < 2; trial++) {
        any_world *world = new_world();
        pila_joint weld =
            join(world, weld_at(NO_BODY, add_weighing(world, cube(0.5), along_x(2), 5), ZERO));
        run_seconds(world, 1);
        assert_ok(PILA(joint_set_breaking)(world, weld, INFINITY, trial ? 95 : 105));
        run_steps(world, 1);
        assert_count(events_of(world).break_count, trial);
        if (trial) assert_near(events_of(world).breaks[0].torque, 100, 1);
        end_world(world);
    }
}

TEST(all_the_breaks_of_a_frame_are_reported_in_order_of_step) {
    enum { JOINTS = 300 };
    any_world *world = new_world();
    for (int i = 0; i < JOINTS; i++) {
        pila_body body = add_weighing(world, ball(0.1), along_x(i), 1);
        joint_def def = rope_between(NO_BODY, body, xyz(i, 1, 0), along_x(i));
        def.axes[PILA_AXIS_DISTANCE].upper += 0.003f * (float)(i % 4);
        def.break_force = 1;
        join(world, def);
    }
    pila_frame frame;
    assert_ok(PILA(world_advance)(world, 4.5 * STEP_SECONDS, &frame));
    PILA(events) events = events_of(world);
    assert_count(events.break_count, JOINTS);
    assert_above((double)events.breaks[JOINTS - 1].step, (double)events.breaks[0].step + 1);
    for (int i = 1; i < JOINTS; i++)
        assert_that(events.breaks[i].step >= events.breaks[i - 1].step);
    assert_count(stats_of(world).joints, 0);
    end_world(world);
}

TEST(a_sleeping_chain_falls_from_the_step_after_its_cut) {
    for (int way = 0; way < 3; way++) {
        assembly chain;
        any_world *world = new_sleepy_world();
        add_chain(world, (chain_plan){.links = 10, .weight = 5}, &chain);
        run_seconds(world, 3);
        assert_count(stats_of(world).awake_bodies, 0);
        assert_ok(way == 0   ? PILA(joint_destroy)(world, chain.joints[0])
                  : way == 1 ? PILA(body_destroy)(world, chain.bodies[0])
                             : PILA(body_set_enabled)(world, chain.bodies[0], false));
        run_steps(world, 1);
        assert_below(velocity_of(world, chain.bodies[10]).y, -0.05);
        run_steps(world, 29);
        assert_near(velocity_of(world, chain.bodies[10]).y, -5, 0.05);
        end_world(world);
    }
}

TEST(bodies_collide_only_if_their_joint_lets_them_or_is_gone) {
    for (int trial = 0; trial < 4; trial++) {
        any_world *world = new_world();
        pila_body floor = add_ground(world), cube = add_cube(world, along_y(0.5));
        run_steps(world, trial / 2 * 10);
        joint_def def = slider_at(floor, cube, ZERO, along_y(1));
        def.axes[PILA_AXIS_X].lower = -0.3f;
        def.axes[PILA_AXIS_X].upper = 1;
        def.collide = trial % 2;
        pila_joint joint = join(world, def);
        run_seconds(world, 1);
        assert_near(position_of(world, cube).y, def.collide ? 0.5 : 0.2, 0.01);
        assert_ok(PILA(joint_destroy)(world, joint));
        run_seconds(world, 2);
        assert_near(position_of(world, cube).y, 0.5, 0.01);
        end_world(world);
    }
}

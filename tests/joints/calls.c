/* Making, reading and changing joints. */
#include <string.h>

#include "support/joints.h"

static joint_def def_of_joint(const any_world *world, pila_joint joint) {
    joint_def def;
    assert_ok(PILA(joint_get_def)(world, joint, &def));
    return def;
}

static pila_body add_askew(any_world *world, rng *random) {
    solid body = {random_form(random, 0.2, 1), ZERO, UNTURNED};
    body.position = random_vec(random, 3);
    body.rotation = random_rotation(random);
    body_def def = def_of_solid(PILA_BODY_DYNAMIC, body);
    def.centre_given = random_chance(random, 0.5);
    def.centre_of_mass = to_vec(random_vec(random, 0.1));
    return add(world, def);
}

TEST(a_joint_reads_where_its_frames_stand) {
    for (int trial = 0; trial < 40; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        joint_def def = PILA(joint_def_default)();
        def.a = trial % 2 ? add_askew(world, &random) : NO_BODY;
        def.b = add_askew(world, &random);
        quat frame = random_rotation(&random);
        vec origin = random_vec(&random, 2), offset = random_vec(&random, 2);
        vec swing = DIMENSIONS == 3 ? xyz(0.3, random_between(&random, -2, 2), 0) : ZERO;
        double twist = random_between(&random, -3, 3);
        quat swung = DIMENSIONS == 3 ? turn_about(unit(swing), length(swing)) : UNTURNED;
        def.frame_a = (PILA(pose)){to_vec(origin), to_rotation(frame)};
        def.frame_b = (PILA(pose)){to_vec(plus(origin, rotate(frame, offset))),
                                   to_rotation(compose(frame, compose(swung, turn_z(twist))))};
        const double expected[] = {offset.x, offset.y, offset.z,      swing.x,
                                   swing.y,  twist,    length(offset)};
        pila_joint joint = join(world, def), copy = join(world, def_of_joint(world, joint));
        for (int axis = 0; axis < PILA_AXIS_COUNT; axis++) {
            assert_near(joint_position(world, joint, axis), expected[axis], 1e-4);
            assert_near(joint_position(world, copy, axis), expected[axis], 1e-4);
        }
        end_world(world);
    }
}

TEST(a_definition_reads_back_as_it_was_given) {
    rng random = begin_trial(0);
    any_world *world = new_world();
    pila_body a = add_askew(world, &random), b = add_askew(world, &random);
    joint_def def = wheel_at(a, b, xyz(0.5, 0.25, 0));
    def.local = def.collide = true;
    def.user = 77;
    def.break_force = 5;
    def.break_torque = 6;
    def.axes[PILA_AXIS_X] = (pila_joint_axis){-1, 2, 0.5f, 3, 0.7f, 4, 9, def.axes[0].cookie, 0, 8};
    def.axes[PILA_AXIS_TURN_Z].stiffness = 12;
    joint_def read = def_of_joint(world, join(world, def));
    assert_that(read.a.id == a.id && read.b.id == b.id && read.local && read.collide);
    assert_that(read.user == 77 && read.break_force == 5 && read.break_torque == 6);
    assert_vec_near(from_vec(read.frame_a.position), xyz(0.5, 0.25, 0), 1e-5);
    assert_vec_near(from_vec(read.frame_b.position), xyz(0.5, 0.25, 0), 1e-5);
    assert_below(angle_between(from_rotation(read.frame_b.rotation), turn_z(PI / 2)), 1e-5);
    const int axes[] = {PILA_AXIS_X, PILA_AXIS_Y, PILA_AXIS_TURN_Z, PILA_AXIS_DISTANCE};
    for (int i = 0; i < COUNT_OF(axes); i++)
        assert_memory_equal(&read.axes[axes[i]], &def.axes[axes[i]], sizeof def.axes[0]);
    end_world(world);
}

TEST(many_joints_at_once_are_as_one_at_a_time) {
    enum { COUNT = 50 };
    uint64_t hashes[2];
    for (int at_once = 0; at_once < 2; at_once++) {
        any_world *world = new_world();
        joint_def defs[COUNT];
        pila_joint joints[COUNT];
        pila_motor motors[COUNT];
        for (int i = 0; i < COUNT; i++)
            defs[i] = hinge_at(i ? defs[i - 1].b : NO_BODY, add_cube(world, along_x(2 * i)),
                               along_x(2 * i - 1));
        if (at_once) assert_ok(PILA(joint_create_many)(world, defs, COUNT, joints));
        for (int i = 0; i < COUNT; i++) {
            if (!at_once) joints[i] = join(world, defs[i]);
            motors[i] = (pila_motor){joints[i], PILA_AXIS_TURN_Z, (float)(i % 3), 1000};
            pila_joint_axis rule = pila_joint_axis_default();
            rule.speed = motors[i].speed;
            rule.max_force = motors[i].max_force;
            if (!at_once)
                assert_ok(PILA(joint_set_axis)(world, joints[i], PILA_AXIS_TURN_Z, &rule));
        }
        if (at_once) assert_ok(PILA(joint_set_motors)(world, motors, COUNT));
        run_steps(world, 30);
        hashes[at_once] = hash_of(world);
        end_world(world);
    }
    assert_that(hashes[0] == hashes[1]);
}

TEST(a_body_lists_its_joints_and_takes_them_with_it) {
    any_world *world = new_world();
    pila_body hub = add_cube(world, ZERO);
    pila_joint made[5], listed[5];
    for (int i = 0; i < 5; i++) {
        pila_body other = add_cube(world, along_x(2 + 2 * i));
        made[i] = join(world, i % 2 ? weld_at(hub, other, ZERO) : hinge_at(other, hub, ZERO));
    }
    size_t count = 0;
    assert_refused(PILA(body_get_joints)(world, hub, listed, 4, &count), PILA_ERROR_CAPACITY,
                   "capacity");
    assert_count(count, 5);
    assert_ok(PILA(body_get_joints)(world, hub, listed, 5, &count));
    for (int i = 0; i < 5; i++) assert_that(listed[i].id == made[4 - i].id);
    run_steps(world, 1);
    assert_ok(PILA(body_destroy)(world, hub));
    for (int i = 0; i < 5; i++) assert_that(!PILA(joint_exists)(world, made[i]));
    assert_count(stats_of(world).joints, 0);
    end_world(world);
}

TEST(a_change_wakes_a_joint_and_the_same_rule_does_not) {
    any_world *world = new_sleepy_world();
    pila_body wheel = add_cube(world, ZERO);
    pila_joint joint = join(world, hinge_at(NO_BODY, wheel, ZERO));
    run_seconds(world, 2);
    pila_joint_axis rule = pila_joint_axis_default();
    assert_ok(PILA(joint_set_axis)(world, joint, PILA_AXIS_TURN_Z, &rule));
    assert_that(!is_awake(world, wheel));

    /* This is far slower than a body may move and still sleep. */
    rule.speed = 0.002f;
    rule.max_force = INFINITY;
    assert_ok(PILA(joint_set_axis)(world, joint, PILA_AXIS_TURN_Z, &rule));
    run_seconds(world, 5);
    assert_near(joint_position(world, joint, PILA_AXIS_TURN_Z), 0.01, 2e-4);

    rule.lower = rule.upper = 1;
    assert_ok(PILA(joint_set_axis)(world, joint, PILA_AXIS_TURN_Z, &rule));
    run_seconds(world, 3);
    assert_near(joint_position(world, joint, PILA_AXIS_TURN_Z), 1, 1e-3);
    assert_that(!is_awake(world, wheel));
    end_world(world);
}

/* The rules take it through each class of row, and none of them changes what it must do. */
TEST(a_joint_bears_its_load_through_any_change_of_rules) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        pila_body load = add_weighing(world, ball(0.5), along_y(-1), 10);
        joint_def def = ball_at(NO_BODY, load, ZERO, along_y(1));
        def.frame_a.rotation = def.frame_b.rotation = to_rotation(random_rotation(&random));
        pila_joint joint = join(world, def);
        run_seconds(world, 1);
        for (int change = 0; change < 12; change++) {
            pila_joint_axis rule = pila_joint_axis_default();
            int axis = random_chance(&random, 0.5) ? PILA_AXIS_TURN_Z : PILA_AXIS_DISTANCE;
            if (random_chance(&random, 0.5))
                *(axis == PILA_AXIS_TURN_Z ? &rule.max_force : &rule.upper) = 1;
            assert_ok(PILA(joint_set_axis)(world, joint, axis, &rule));
            run_steps(world, 1);
            assert_vec_near(joint_force(world, joint), along_y(10 * GRAVITY), 0.5);
        }
        end_world(world);
    }
}

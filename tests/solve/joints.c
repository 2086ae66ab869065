/* Joints in a batch, against what mechanics says, in the kernels and in the reference. */
#include <stdlib.h>

#include "solve/batches.h"

static any_solver *const solvers[] = {PILA(solve), PILA(solve_reference)};

/* Body 0 is ground, and a cube of 2 kg is hinged to it about z, `arm` from its own centre. */
static any_batch hinged_cube(vec arm) {
    any_batch batch = new_batch(2, 0);
    set_body(&batch, 0, cube_at(ZERO, INFINITY));
    set_body(&batch, 1, cube_at(times(arm, -1), 2));
    any_joint *joint = batch.joints = malloc(sizeof(any_joint));
    assert_that(joint);
    batch.joint_count = 1;
    *joint = PILA(batch_joint_default)();
    joint->b = 1;
    joint->frame_b.position = to_vec(arm);
    for (int axis = 0; axis < PILA_AXIS_TURN_Z; axis++)
        joint->axes[axis].lower = joint->axes[axis].upper = 0;
    return batch;
}

static void take_steps(any_solver *solve, const any_batch *batch, int steps) {
    for (int step = 0; step < steps; step++) assert_ok(solve(batch));
}

TEST_IN_ALL_UNITS(a_joint_bears_the_weight_that_hangs_from_it) {
    for (int i = 0; i < 2; i++) {
        any_batch batch = hinged_cube(along_y(1));
        take_steps(solvers[i], &batch, 30);
        assert_vec_near(from_vec(batch.joints->force), along_y(20), 0.01);
        assert_near(batch.joints->impulses[PILA_AXIS_Y].limit, batch.joints->force.y / 240,
                    1e-4 * test_units());
        assert_vec_near(body_in(&batch, 1).position, along_y(-1), 1e-3);
        end_batch(&batch);
    }
}

TEST(a_pendulum_keeps_its_length_and_its_energy) {
    for (int i = 0; i < 2; i++) {
        any_batch batch = hinged_cube(along_x(2));
        take_steps(solvers[i], &batch, 300);
        batch_body bob = body_in(&batch, 1);
        double kinetic = (dot(bob.velocity, bob.velocity) + dot(bob.spin, bob.spin) / 6) / 2;
        assert_near(length(bob.position), 2, 2e-3);
        assert_near(bob.position.y + kinetic / 10, 0, 0.05);
        end_batch(&batch);
    }
}

TEST(a_motor_counts_its_turns_up_to_a_limit) {
    for (int i = 0; i < 2; i++) {
        any_batch batch = hinged_cube(ZERO);
        pila_joint_axis *turn = &batch.joints->axes[PILA_AXIS_TURN_Z];
        turn->speed = 20;
        turn->max_force = 100;
        turn->upper = 30;
        take_steps(solvers[i], &batch, 120);
        assert_count((size_t)batch.joints->turns, 5);
        assert_near(batch.joints->twist + 10 * PI, 30, 0.01);
        end_batch(&batch);
    }
}

TEST(a_joint_between_two_grounds_exerts_nothing) {
    for (int i = 0; i < 2; i++) {
        any_batch batch = hinged_cube(along_y(1));
        take_steps(solvers[i], &batch, 2);
        set_body(&batch, 1, cube_at(along_x(5), INFINITY));
        take_steps(solvers[i], &batch, 1);
        assert_vec_near(from_vec(batch.joints->force), ZERO, 0);
        assert_near(batch.joints->impulses[PILA_AXIS_Y].limit, 0, 0);
        assert_vec_near(body_in(&batch, 1).position, along_x(5), 0);
        end_batch(&batch);
    }
}

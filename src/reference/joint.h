/* A joint in doubles. <pila/joint.h> says what its axes measure. */
#ifndef PILA_REFERENCE_JOINT_H
#define PILA_REFERENCE_JOINT_H

#include <pila/joint.h>

#include "reference/step.h"

enum { AXIS_COUNT = PILA_AXIS_COUNT };

typedef struct joint_axis {
    double lower, upper; /* infinite where there is no limit */
    double target, hertz, stiffness, damping_ratio, max_spring_force;
    double speed, max_force;
    double limit, spring, motor; /* the impulses of this substep */

    double damping;       /* force for each unit of speed */
    double spring_so_far; /* the part of `spring` that came before this half of the substep */
    double position;
    vector direction; /* its speed is this times the relative velocity, or for a turn the spin */
} joint_axis;

typedef struct frame {
    vector position;
    quaternion rotation;
} frame;

typedef struct wrench {
    vector force, torque;
} wrench;

struct joint {
    rigid_body *a, *b;
    frame frame_a, frame_b; /* each in its body's axes */
    joint_axis axes[AXIS_COUNT];
    int dimensions;
    bool is_pinned; /* it holds two points together, and does that along the world's axes */
    wrench total;   /* the impulse on b in this step */

    vector arm_a, arm_b;                      /* from each centre to the origin of frame b */
    double couplings[AXIS_COUNT][AXIS_COUNT]; /* what a unit impulse on j adds to the speed of i */
};

static inline bool is_turn(int axis) {
    return axis >= PILA_AXIS_TURN_X && axis <= PILA_AXIS_TURN_Z;
}
static inline bool is_locked(const joint_axis *axis) { return axis->lower == axis->upper; }
static inline bool is_limited(const joint_axis *axis) {
    return !is_locked(axis) && (axis->lower > -HUGE_VAL || axis->upper < HUGE_VAL);
}

/* ---- joint_axes.c ---- */

/* Before the substeps. Measures the axes, and turns the springs' frequencies into stiffness. */
void pila_reference_prepare_joint(const scene *all, joint *link, double h);
void pila_reference_warm_start_joint(const joint *link);

/* After the bodies have moved by `h` times their `moving_spin`. */
void pila_reference_refresh_joint(const scene *all, joint *link, double h);
void pila_reference_tally_joint(joint *link);

/* After the step. Follows the twist, and gives a pinned joint's impulses along the axes of frame a.
 */
void pila_reference_finish_joint(const scene *all, joint *link);

double pila_reference_axis_speed(const joint *link, int axis);
void pila_reference_push_axis(const joint *link, int axis, double impulse);

/* ---- joint_laws.c ---- */

void pila_reference_solve_joint(const scene *all, joint *link, pass_kind kind, double h);

#endif

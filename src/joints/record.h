/* What the solver keeps of a joint. */
#ifndef PILA_JOINTS_RECORD_H
#define PILA_JOINTS_RECORD_H

#include <math.h>

#include "space/space.h"

/* The axes as they are stored: those of moving, then of turning, and then distance. The twist is
 * the last turn. */
enum {
    TURNS = 2 * AXES - 3,
    FIRST_TURN = AXES,
    TWIST_AXIS = AXES + TURNS - 1,
    DISTANCE_AXIS = AXES + TURNS,
    JOINT_AXES
};

INLINE bool axis_turns(int axis) { return axis >= FIRST_TURN && axis <= TWIST_AXIS; }

typedef union joint_setup {
    struct {
        pose frame_a, frame_b; /* each in its body's frame */
        real break_force, break_torque;
    };
    real padded[4 * AXES + 4];
} joint_setup;

/* An angle that counts its turns exactly. */
typedef struct winding {
    real angle; /* from -pi to pi */
    real turns;
} winding;

typedef union joint_memory {
    struct {
        vec pivot_force; /* the warm start of a pivot or a swivel, in world axes */
        motion wrench;   /* on b at its frame: the mean over the last step */
        winding twist;
        real strain;     /* how far it would give by itself, as a share of its size */
        real opening;    /* how far its locks stand open, likewise */
        real stiffening; /* for the step in which it is solved directly; else zero */
        real resting;    /* for so many more steps it shows no strain */
        real adrift;     /* for so many more steps its assembly is taken to hang from nothing */
    };
    real padded[4 * AXES + 4];
} joint_memory;

typedef struct joint_record {
    joint_setup setup;
    joint_memory memory;
} joint_record;

/* One axis of a joint that has rules. One that has none is a pivot: it locks the axes of moving at
 * zero, and leaves the rest free. */
typedef struct axis_rule {
    real lower, upper;
    real target, spring, damping_ratio; /* `spring` is its hertz, or minus its stiffness */
    real speed, max_force, max_spring_force;
} axis_rule;

INLINE axis_rule pivot_rule(int axis) {
    return (axis_rule){.lower = splat(axis < AXES ? 0 : -INFINITY),
                       .upper = splat(axis < AXES ? 0 : INFINITY),
                       .max_spring_force = splat(INFINITY)};
}

/* The forces with which it is warm started. */
typedef struct axis_forces {
    real hard, spring, motor; /* the first is that of a lock or a limit */
    real padding;
} axis_forces;

typedef struct axis_record {
    axis_rule rule;
    axis_forces forces;
} axis_record;

INLINE real winding_less(winding twist, real angle) {
    return add(sub(twist.angle, angle), times(twist.turns, 2 * PI));
}

/* The winding at a new angle, that is nearest to the old one plus `turned`. */
INLINE winding winding_at(winding old, real angle, real turned) {
    real turns = times(sub(add(old.angle, turned), angle), 0.5f / PI);
    return (winding){angle, add(old.turns, nearest_whole(clamp_within(turns, splat(1e6f))))};
}

/* A joint with more strain than this has its assembly looked at: see loads/assemblies.h. */
#define NOTABLE_STRAIN 0.005f

/* An assembly that hangs from nothing, such as a ragdoll, is strained now and then in any heap, and
 * little harm comes of it. Its joints must have this much strain on average, or one of them stand
 * so far open. */
#define FREE_STRAIN 0.05f
#define FREE_OPENING 0.07f

INLINE mask is_notably_strained(const joint_memory *memory) {
    return either(above(memory->strain, real_select(is_set(memory->adrift), splat(FREE_STRAIN),
                                                    splat(NOTABLE_STRAIN))),
                  above(memory->opening, splat(FREE_OPENING)));
}

INLINE mask joint_breaks(const joint_record *joint) {
    motion wrench = joint->memory.wrench;
    vec force =
        vec_scale(wrench.linear, reciprocal(real_max(joint->setup.break_force, splat(1e-20f))));
    spin torque =
        spin_scale(wrench.angular, reciprocal(real_max(joint->setup.break_torque, splat(1e-20f))));
    return either(above(vec_length_squared(force), one()), above(spin_dot(torque, torque), one()));
}

#endif

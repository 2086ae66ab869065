/* A joint row: one joint as the solver works on it, in a small space of its own.
 *
 * Each axis has a direction. An axis of moving or of distance measures the velocity u of b past a
 * at the origin of frame b, and an axis of turning measures the relative spin w:
 *
 *     speed_i = direction_i . u      or      direction_i . w
 *
 * A unit impulse on axis j adds K_ij to the speed of axis i. The locked axes are solved together,
 * exactly. Springs, motors and limits are solved one after another on what those leave free, so a
 * door's motor feels the door's inertia about its hinge. Both come from sweeping K on the locked
 * axes (Beaton 1964), which leaves minus their inverse, and the others' Schur complement.
 *
 * Unlike a contact's, all this is made afresh in each substep. The file that includes this defines
 * ROW_AXES: a pivot has only the axes of moving, a swivel those and the turns, and any other row
 * all. */
#ifndef PILA_SOLVE_JOINT_ROW_H
#define PILA_SOLVE_JOINT_ROW_H

#include <math.h>

#include "bodies/tolerances.h"
#include "solve/records.h"
#include "solve/task.h"
#include "turns.h"

/* A pinned row's axes of moving are those of the world. They are locked, and have no rules. */
enum {
    IS_PIVOT = (int)ROW_AXES == AXES,
    IS_PINNED = (int)ROW_AXES < JOINT_AXES,
    OWN_CLASS = IS_PIVOT    ? ROW_PIVOT
                : IS_PINNED ? ROW_SWIVEL
                            : ROW_JOINT,
    FIRST_RULED = IS_PINNED ? AXES : 0,
    OWN_DISTANCE = ROW_AXES - 1, /* DISTANCE_AXIS if it has that, and always within its arrays */
    RULE_ROOM = IS_PIVOT ? 1 : ROW_AXES - FIRST_RULED
};

INLINE bool is_ruled(int axis) { return !IS_PIVOT && axis >= FIRST_RULED; }

/* As many floats as a vector, for a direction of either sort. */
typedef union axis_direction {
    vec linear;
    spin angular;
} axis_direction;

/* Inverse, with the locks taken out. */
typedef struct side_mass {
    vec linear;
    inertia angular;
} side_mass;

/* Where the impulses act. */
typedef struct joint_jacobian {
    vec arm_a, arm_b; /* from each centre to the origin of frame b */
    axis_direction directions[RULE_ROOM];
} joint_jacobian;

typedef struct axis_row {
    real position; /* for a locked axis, its error */
    real hard;     /* the impulse of its lock or limit */
    real settled;  /* the speed that the last pass left */
} axis_row;

/* Impulses are those of a whole substep. */
typedef struct ruled_axis {
    real locked, in_use; /* 1 or 0 */
    real lower, upper;
    real target, stiffness, damping, max_spring_force;
    real spring, spring_so_far; /* the second is the part that came before this half substep */
    real speed, max_motor, motor;
} ruled_axis;

/* A bit for each axis on which some lane has such a thing. */
typedef struct axis_sets {
    uint8_t used, locked, limited, sprung, driven;
    bool cone;
} axis_sets;

/* In order of how often a pass needs them, but for the rules. */
typedef struct joint_row {
    union {
        axis_sets sets;
        real padded[2];
    };
    lane_indices a, b; /* where their records start, in floats; only b for the ground */
    side_mass mass_a, mass_b;
    joint_jacobian jacobian;
    axis_row axes[ROW_AXES];
    real swept[ROW_AXES * (ROW_AXES + 1) / 2], couplings[ROW_AXES * (ROW_AXES + 1) / 2];
    real compliance; /* as a share of K */
    motion step_impulse;

    lane_indices true_a, true_b; /* like a and b, but never a copy of a hub */
    vec start_arm, start_gap;    /* from a's centre to its frame, and from there to b's centre */
    pose frame_a, frame_b;
    winding twist;
    lane_indices items; /* of the joints */

    real flipped; /* 1 if the ground is the joint's body b */
    motion ground_velocity;
    rotor ground_rotation; /* at the start of the step */

    lane_indices rule_sets; /* of the joints, among the rules */
    real cone;              /* 1 if the swing is limited to an ellipse */
    ruled_axis rules[RULE_ROOM];
} joint_row;

/* A pivot's ends before `rule_sets`. */
enum { JOINT_ROW_FLOATS = IS_PIVOT ? FLOATS_BEFORE(joint_row, rule_sets) : FLOATS(joint_row) };

INLINE int triangle_index(int i, int j) {
    return i < j ? j * (j + 1) / 2 + i : i * (i + 1) / 2 + j;
}

/* These two are for an axis that `is_ruled`. */
INLINE ruled_axis *rule_at(const joint_row *row, int axis) {
    return (ruled_axis *)&row->rules[(unsigned)(axis - FIRST_RULED) % RULE_ROOM];
}
INLINE axis_direction *direction_at(const joint_jacobian *at, int axis) {
    return (axis_direction *)&at->directions[(unsigned)(axis - FIRST_RULED) % RULE_ROOM];
}

INLINE bool has_axis(unsigned set, int axis) { return set >> axis & 1; }

/* Of a pinned row, much of these is known when compiling. */
INLINE unsigned used_axes(const joint_row *row) {
    return IS_PINNED ? (1u << ROW_AXES) - 1 : row->sets.used;
}
INLINE unsigned locked_axes(const joint_row *row) {
    return ((1u << FIRST_RULED) - 1) | (IS_PIVOT ? 0u : row->sets.locked);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): they declare `axis` */
#define EACH_AXIS(axis, set)                                                                       \
    AXIS_UNROLL for (int axis = 0; axis < ROW_AXES; axis++) if (has_axis(set, axis))
#define EACH_RULED_AXIS(axis, set)                                                                 \
    AXIS_UNROLL for (int axis = FIRST_RULED; axis < ROW_AXES; axis++) if (has_axis(set, axis))
/* NOLINTEND(bugprone-macro-parentheses) */

INLINE mask axis_is_locked(const joint_row *row, int axis) {
    return is_ruled(axis) ? is_set(rule_at(row, axis)->locked) : everywhere();
}

/* A blend is not free, and the compiler would keep one whose mask is known. */
INLINE real where_locked(const joint_row *row, int axis, real locked, real otherwise) {
    return is_ruled(axis) ? real_select(axis_is_locked(row, axis), locked, otherwise) : locked;
}

/* `bundle` is an index of `bundle_uses`, within the class. */
INLINE joint_row *joint_row_at(const pila_tile_task *task, uint32_t bundle, uint32_t lane) {
    const size_t own = OWN_CLASS;
    size_t index = ((bundle - task->list_starts[own * COLOURS]) * BLOCK + lane) / LANES;
    return (joint_row *)((real *)task->rows[own] + index * JOINT_ROW_FLOATS);
}

/* Up to GROUP_ROWS rows of one list, from the lane `place` % 16 of the bundle `place` / 16 of
 * `bundle_uses`. */
typedef struct joint_group {
    joint_row *first;
    uint32_t place, count;
} joint_group;

INLINE joint_row *row_in(joint_group group, uint32_t k) {
    return (joint_row *)((real *)group.first + (size_t)k * JOINT_ROW_FLOATS);
}

/* ---- Between the axes and the bodies ---- */

typedef struct motions {
    motion a, b;
} motions;

INLINE motion motion_select(mask where, motion yes, motion no) {
    return (motion){vec_select(where, yes.linear, no.linear),
                    spin_select(where, yes.angular, no.angular)};
}

INLINE motions joint_gather(const joint_row *row, const float *records, bool ground) {
    motion b = gather_record(records_at(records, &row->b)).motion;
    if (!ground) return (motions){gather_record(records_at(records, &row->a)).motion, b};
    mask flipped = is_set(row->flipped);
    return (motions){motion_select(flipped, b, row->ground_velocity),
                     motion_select(flipped, row->ground_velocity, b)};
}

INLINE void joint_scatter(const joint_row *row, float *records, motions v, bool ground) {
    if (!ground) scatter_motion(records_at(records, &row->a), v.a);
    scatter_motion(records_at(records, &row->b),
                   ground ? motion_select(is_set(row->flipped), v.a, v.b) : v.b);
}

INLINE motion relative_velocity(const joint_jacobian *at, motions v) {
    return (motion){vec_sub(motion_at(v.b, at->arm_b), motion_at(v.a, at->arm_a)),
                    spin_sub(v.b.angular, v.a.angular)};
}

INLINE real along_axis(const joint_jacobian *at, int axis, motion relative) {
    if (!is_ruled(axis)) return vec_at(relative.linear, axis);
    return axis_turns(axis) ? spin_dot(direction_at(at, axis)->angular, relative.angular)
                            : vec_dot(direction_at(at, axis)->linear, relative.linear);
}

/* Adds an impulse along an axis to a force at the origin of frame b, and its torque. */
INLINE void add_along_axis(motion *wrench, const joint_jacobian *at, int axis, real impulse) {
    if (!is_ruled(axis))
        ((real *)&wrench->linear)[axis] = impulse;
    else if (axis_turns(axis))
        wrench->angular =
            spin_add_scaled(wrench->angular, direction_at(at, axis)->angular, impulse);
    else
        wrench->linear = vec_add_scaled(wrench->linear, direction_at(at, axis)->linear, impulse);
}

/* The impulse on each body about its own centre. */
INLINE motions body_impulses(const joint_jacobian *at, motion wrench) {
    spin on_a = cross(at->arm_a, wrench.linear), on_b = cross(at->arm_b, wrench.linear);
    if (!IS_PIVOT) {
        on_a = spin_add(on_a, wrench.angular);
        on_b = spin_add(on_b, wrench.angular);
    }
    return (motions){{vec_negate(wrench.linear), spin_scale(on_a, splat(-1.0f))},
                     {wrench.linear, on_b}};
}

INLINE motion side_response(const side_mass *mass, motion impulse) {
    return (motion){vec_mul(impulse.linear, mass->linear),
                    inertia_apply(mass->angular, impulse.angular)};
}

INLINE motions velocity_changes(const joint_row *row, motions impulses) {
    return (motions){side_response(&row->mass_a, impulses.a),
                     side_response(&row->mass_b, impulses.b)};
}

INLINE motions motions_add(motions a, motions b) {
    return (motions){motion_add(a.a, b.a), motion_add(a.b, b.b)};
}
INLINE motions motions_sub(motions a, motions b) {
    return (motions){motion_sub(a.a, b.a), motion_sub(a.b, b.b)};
}

/* The next warm start is a body's velocity less its unconstrained one, so it gains this change. */
INLINE void add_to_warm_start(const pila_tile_task *task, const joint_row *row, motions change,
                              bool ground) {
    joint_scatter(row, task->scratch.unconstrained,
                  motions_sub(joint_gather(row, task->scratch.unconstrained, ground), change),
                  ground);
}

/* All the impulses that the row has gathered. */
INLINE motion joint_wrench(const joint_row *row) {
    motion wrench = motion_zero();
    EACH_AXIS(i, used_axes(row))
    add_along_axis(&wrench, &row->jacobian, i,
                   !is_ruled(i) ? row->axes[i].hard
                                : add(row->axes[i].hard,
                                      add(rule_at(row, i)->spring, rule_at(row, i)->motor)));
    return wrench;
}

#endif

/* A contact row: one manifold as the solver works on it, in a small space of its own.
 *
 * The points of a manifold share the normal n. With the levers r x n of the centre of the patch,
 * the centre parts at
 *
 *     c = n . (vb - va) + lever_b . wb - lever_a . wa
 *
 * and point i at c + arm_i . tilt, where the tilt is wb - wa within the plane of contact. A unit
 * impulse at point j adds a fixed coupling K_ij to the speed of point i. So the points are solved
 * one after another on those few numbers, and one summed impulse goes to the bodies: exactly
 * point-by-point Gauss-Seidel, in about a fifth of the arithmetic. */
#ifndef PILA_SOLVE_ROW_H
#define PILA_SOLVE_ROW_H

#include "friction.h"
#include "solve/task.h"

typedef struct contact_row {
    union {
        struct {
            bool single; /* no lane has a second point; to skip those changes no result */
            bool bouncy;
            uint16_t watched; /* a bit for each lane */
        };
        real padded;
    };
    lane_indices a, b; /* where their records start in the scratch, in floats */
    frame frame;
    spin lever_a, lever_b;
    union {
        body_mass mass_a;
        motion ground_velocity; /* in its place, where a is not dynamic */
    };
    body_mass mass_b;
    flat arms[POINTS];
    real masses[POINTS];
    real couplings[POINTS * (POINTS - 1) / 2];
    real separations[POINTS], impulses[POINTS];

    /* The biased pass reads nothing below. */
    real step_impulses[POINTS];
    vec anchor_a, anchor_b;
    friction_row friction;
    grip grip;

    /* Nor does the relax pass. */
    real first_gap, approach_speed;
} contact_row;

/* What a row needs only if it is `bouncy`. It lies apart, so that the passes stream past none of
 * it. */
typedef struct bounce_row {
    real speeds[POINTS], shares[POINTS], impulses[POINTS];
} bounce_row;

/* Solving a row is one long chain of dependent arithmetic. So a pass takes this many rows of one
 * colour through each short stage in turn, which lets the CPU overlap them. The one-lane kernels
 * also run the overflow, whose rows share bodies. */
enum { GROUP_ROWS = LANES == 1 ? 1 : 4 };

INLINE contact_row *row_at(const pila_tile_task *task, uint32_t bundle, uint32_t lane) {
    return (contact_row *)task->scratch.rows + (bundle * BLOCK + lane) / LANES;
}

INLINE bounce_row *bounce_of(const pila_tile_task *task, const contact_row *row) {
    return (bounce_row *)row_at(task, task->colour_starts[COLOURS], 0) + (row - row_at(task, 0, 0));
}

INLINE places manifolds_at(const pila_tile_task *task, const lane_indices *pairs) {
    return places_at(task->manifolds, FLOATS(manifold), pairs->at);
}

typedef struct row_range {
    contact_row *first, *end;
    bool ground;
} row_range;

/* The rows of some bundles of one colour. Only the last of those can have spare lanes. */
INLINE row_range rows_of(const pila_tile_task *task, uint32_t first, uint32_t end) {
    return (row_range){row_at(task, first, 0),
                       row_at(task, end - 1, task->bundle_uses[end - 1].count - 1) + 1,
                       first >= task->colour_starts[FIRST_GROUND_COLOUR]};
}

/* For i < j. */
INLINE int coupling_index(int i, int j) { return j * (j - 1) / 2 + i; }

typedef struct motions {
    motion a, b;
} motions;

/* `ground` is a constant wherever it is passed, so each kernel is compiled once for either value.
 */
INLINE motions row_gather(const contact_row *row, const float *records, bool ground) {
    return (motions){ground ? row->ground_velocity
                            : gather_record(records_at(records, &row->a)).motion,
                     gather_record(records_at(records, &row->b)).motion};
}

INLINE void row_scatter(const contact_row *row, float *records, motions v, bool ground) {
    if (!ground) scatter_motion(records_at(records, &row->a), v.a);
    scatter_motion(records_at(records, &row->b), v.b);
}

/* How fast each point parts. */
INLINE void row_speeds(const contact_row *row, motions v, int points, real speeds[POINTS]) {
    real centre =
        add(vec_dot(row->frame.normal, vec_sub(v.b.linear, v.a.linear)),
            sub(spin_dot(row->lever_b, v.b.angular), spin_dot(row->lever_a, v.a.angular)));
    flat tilt = tilt_of_spin(&row->frame, spin_sub(v.b.angular, v.a.angular));
    UNROLL
    for (int i = 0; i < POINTS; i++)
        speeds[i] = i < points ? add(centre, flat_dot(row->arms[i], tilt)) : zero();
}

/* b takes the impulse and its torque; a takes the opposite of the impulse and of its own torque. */
INLINE motions row_apply(const contact_row *row, motions v, vec impulse, spin torque_a,
                         spin torque_b, bool ground) {
    v.b.linear = vec_add_scaled(v.b.linear, impulse, row->mass_b.linear);
    v.b.angular = spin_add(v.b.angular, inertia_apply(row->mass_b.angular, torque_b));
    if (ground) return v;
    v.a.linear = vec_sub_scaled(v.a.linear, impulse, row->mass_a.linear);
    v.a.angular = spin_sub(v.a.angular, inertia_apply(row->mass_a.angular, torque_a));
    return v;
}

/* The impulses of several points, summed at the centre. */
typedef struct pressure {
    real normal;
    flat tilt;
} pressure;

INLINE pressure pressure_add(pressure sum, const contact_row *row, int point, real impulse) {
    pressure own = {impulse, flat_scale(row->arms[point], impulse)};
    return point == 0 ? own : (pressure){add(sum.normal, own.normal), flat_add(sum.tilt, own.tilt)};
}

INLINE motions row_press(const contact_row *row, motions v, pressure p, bool ground) {
    spin tilting = spin_of_tilt(&row->frame, p.tilt);
    return row_apply(row, v, vec_scale(row->frame.normal, p.normal),
                     spin_add_scaled(tilting, row->lever_a, p.normal),
                     spin_add_scaled(tilting, row->lever_b, p.normal), ground);
}

INLINE motions row_rub(const contact_row *row, motions v, grip impulse, bool ground) {
    motion wrench = wrench_of_grip(&row->frame, impulse);
    return row_apply(row, v, wrench.linear,
                     spin_add(cross(row->anchor_a, wrench.linear), wrench.angular),
                     spin_add(cross(row->anchor_b, wrench.linear), wrench.angular), ground);
}

#endif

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

/* A large tile streams its rows from the last cache in every pass. So a row lies in four parts,
 * each in an array of its own, and a pass reads only those that it needs. */

/* What pressing needs. */
typedef struct normal_part {
    union {
        struct {
            /* To skip what the first two allow changes no result. */
            bool single : 1;    /* no lane has a second point */
            bool isotropic : 1; /* every inertia is even */
            bool bouncy : 1;
            uint16_t reporting; /* a bit for each lane */
        };
        real padded;
    };
    lane_indices a, b; /* where their records start in the scratch, in floats */
    frame frame;
    spin lever_a, lever_b;
    real inverse_mass_a, inverse_mass_b;
    real isotropic_inertia_a, isotropic_inertia_b;
    tangent_vec arms[POINTS];
    real masses[POINTS];
    real couplings[POINTS * (POINTS - 1) / 2];
    real separations[POINTS], impulses[POINTS];
} normal_part;

/* What the biased pass does without. */
typedef struct friction_part {
    real step_impulses[POINTS];
    vec anchor_a, anchor_b;
    friction_row row;
    friction_impulse impulse;
    real first_separation, approach_speed;
} friction_part;

/* For a row that is not `even`, or whose body a is ground. */
typedef struct body_part {
    union {
        inertia inertia_a;
        motion ground_velocity;
    };
    inertia inertia_b;
} body_part;

/* For a row that is `bouncy`. */
typedef struct bounce_part {
    real speeds[POINTS], shares[POINTS], impulses[POINTS];
} bounce_part;

enum {
    ROW_FLOATS =
        FLOATS(normal_part) + FLOATS(friction_part) + FLOATS(body_part) + FLOATS(bounce_part)
};

typedef struct contact_row {
    normal_part *normal;
    friction_part *friction;
    body_part *bodies;
    bounce_part *bounce;
} contact_row;

/* Solving a row is one long chain of dependent arithmetic. So a pass takes this many rows of one
 * colour through each short stage in turn, which lets the CPU overlap them. The one-lane kernels
 * also run the overflow, whose rows share bodies. */
enum { GROUP_ROWS = LANES == 1 ? 1 : 4 };

INLINE contact_row row_after(contact_row row, size_t rows) {
    return (contact_row){row.normal + rows, row.friction + rows, row.bodies + rows,
                         row.bounce + rows};
}

INLINE contact_row row_at(const pila_tile_task *task, uint32_t bundle, uint32_t lane) {
    size_t rows = task->colour_starts[COLOURS] * (BLOCK / LANES);
    contact_row first = {.normal = (normal_part *)task->scratch.rows};
    first.friction = (friction_part *)(first.normal + rows);
    first.bodies = (body_part *)(first.friction + rows);
    first.bounce = (bounce_part *)(first.bodies + rows);
    return row_after(first, (bundle * BLOCK + lane) / LANES);
}

INLINE places manifolds_at(const pila_tile_task *task, const lane_indices *pairs) {
    return places_at(task->manifolds, FLOATS(manifold), pairs->at);
}

typedef struct row_range {
    contact_row first;
    uint32_t count;
    bool ground;
} row_range;

/* The rows of some bundles of one colour. Only the last of those can have spare lanes. */
INLINE row_range rows_of(const pila_tile_task *task, uint32_t first, uint32_t end) {
    uint32_t contacts = (end - 1 - first) * BLOCK + task->bundle_uses[end - 1].count;
    return (row_range){row_at(task, first, 0), (contacts + LANES - 1) / LANES,
                       first >= task->colour_starts[FIRST_GROUND_COLOUR]};
}

/* For i < j. */
INLINE int coupling_index(int i, int j) { return j * (j - 1) / 2 + i; }

typedef struct motions {
    motion a, b;
} motions;

/* `ground` is a constant wherever it is passed, so each kernel is compiled once for either value.
 */
INLINE motions row_gather(contact_row row, const float *records, bool ground) {
    return (motions){ground ? row.bodies->ground_velocity
                            : gather_record(records_at(records, &row.normal->a)).motion,
                     gather_record(records_at(records, &row.normal->b)).motion};
}

INLINE void row_scatter(contact_row row, float *records, motions v, bool ground) {
    if (!ground) scatter_motion(records_at(records, &row.normal->a), v.a);
    scatter_motion(records_at(records, &row.normal->b), v.b);
}

/* How fast each point parts. */
INLINE void row_speeds(contact_row row, motions v, int points, real speeds[POINTS]) {
    real centre = add(vec_dot(row.normal->frame.normal, vec_sub(v.b.linear, v.a.linear)),
                      sub(spin_dot(row.normal->lever_b, v.b.angular),
                          spin_dot(row.normal->lever_a, v.a.angular)));
    tangent_vec tilt = tilt_of_spin(&row.normal->frame, spin_sub(v.b.angular, v.a.angular));
    UNROLL
    for (int i = 0; i < POINTS; i++)
        speeds[i] = i < points ? add(centre, tangent_dot(row.normal->arms[i], tilt)) : zero();
}

/* b takes the impulse and its torque; a takes the opposite of the impulse and of its own torque. */
INLINE motions row_apply(contact_row row, motions v, vec impulse, spin torque_a, spin torque_b,
                         bool ground) {
    spin turn_a, turn_b;
    if (row.normal->isotropic) {
        turn_a = spin_scale(torque_a, row.normal->isotropic_inertia_a);
        turn_b = spin_scale(torque_b, row.normal->isotropic_inertia_b);
    } else {
        turn_a = ground ? spin_zero() : inertia_apply(row.bodies->inertia_a, torque_a);
        turn_b = inertia_apply(row.bodies->inertia_b, torque_b);
    }
    v.b = (motion){vec_add_scaled(v.b.linear, impulse, row.normal->inverse_mass_b),
                   spin_add(v.b.angular, turn_b)};
    if (!ground)
        v.a = (motion){vec_sub_scaled(v.a.linear, impulse, row.normal->inverse_mass_a),
                       spin_sub(v.a.angular, turn_a)};
    return v;
}

/* The impulses of several points, summed at the centre. */
typedef struct point_impulses {
    real normal;
    tangent_vec tilt;
} point_impulses;

INLINE point_impulses add_point_impulse(point_impulses sum, contact_row row, int point,
                                        real impulse) {
    point_impulses own = {impulse, tangent_scale(row.normal->arms[point], impulse)};
    return point == 0
               ? own
               : (point_impulses){add(sum.normal, own.normal), tangent_add(sum.tilt, own.tilt)};
}

INLINE motions apply_normal(contact_row row, motions v, point_impulses p, bool ground) {
    spin tilting = spin_of_tilt(&row.normal->frame, p.tilt);
    return row_apply(row, v, vec_scale(row.normal->frame.normal, p.normal),
                     spin_add_scaled(tilting, row.normal->lever_a, p.normal),
                     spin_add_scaled(tilting, row.normal->lever_b, p.normal), ground);
}

/* The motion of b past a, at the centre of the patch. */
INLINE motion row_slip(contact_row row, motions v) {
    return (motion){
        vec_sub(motion_at(v.b, row.friction->anchor_b), motion_at(v.a, row.friction->anchor_a)),
        spin_sub(v.b.angular, v.a.angular)};
}

INLINE motions apply_friction(contact_row row, motions v, friction_impulse impulse, bool ground) {
    motion wrench = wrench_of_friction(&row.normal->frame, impulse);
    return row_apply(row, v, wrench.linear,
                     spin_add(cross(row.friction->anchor_a, wrench.linear), wrench.angular),
                     spin_add(cross(row.friction->anchor_b, wrench.linear), wrench.angular),
                     ground);
}

#endif

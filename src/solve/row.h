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
            bool isotropic; /* in every lane, which allows a shortcut that changes no result */
            bool bouncy;
            uint16_t reporting; /* a bit for each lane */
        };
        real padded;
    };
    lane_indices a, b; /* where their records start in the scratch, in floats */
    frame frame;
    spin lever_a, lever_b;
    real inverse_mass_a, inverse_mass_b;
    real isotropic_inertia_a, isotropic_inertia_b;
    real masses[ROW_POINTS], separations[ROW_POINTS], impulses[ROW_POINTS];
#if ROW_POINTS > 1
    tangent_vec arms[ROW_POINTS];
    real couplings[ROW_POINTS * (ROW_POINTS - 1) / 2];
#endif
} normal_part;

/* What the biased pass does without. */
typedef struct friction_part {
    real step_impulses[ROW_POINTS];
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
    real speeds[ROW_POINTS], shares[ROW_POINTS], impulses[ROW_POINTS];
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

/* `bundle` is an index of `bundle_uses`, within the pass's class. */
INLINE contact_row row_at(const pila_pass *pass, uint32_t bundle, uint32_t lane) {
    const uint32_t *starts = pass->task->list_starts + pass->row_class * COLOURS;
    ASSERT(starts[0] <= bundle && bundle < starts[COLOURS]);
    size_t rows = (starts[COLOURS] - starts[0]) * (BLOCK / LANES);
    contact_row first = {.normal = (normal_part *)pass->task->rows[pass->row_class]};
    first.friction = (friction_part *)(first.normal + rows);
    first.bodies = (body_part *)(first.friction + rows);
    first.bounce = (bounce_part *)(first.bodies + rows);
    return row_after(first, ((bundle - starts[0]) * BLOCK + lane) / LANES);
}

typedef struct row_range {
    contact_row first;
    uint32_t count;
} row_range;

/* The rows of some bundles of one list. Only the last of those can have spare lanes. */
INLINE row_range rows_of(const pila_pass *pass, uint32_t first, uint32_t end) {
    uint32_t contacts = (end - 1 - first) * BLOCK + pass->task->bundle_uses[end - 1].count;
    return (row_range){row_at(pass, first, 0), (contacts + LANES - 1) / LANES};
}

/* The impulses of several points, summed at the centre. */
typedef struct point_impulses {
    real normal;
    tangent_vec tilt;
} point_impulses;

#if ROW_POINTS > 1

/* K_ij, for two different points. */
INLINE real *coupling_of(contact_row row, int i, int j) {
    return &row.normal->couplings[i < j ? j * (j - 1) / 2 + i : i * (i - 1) / 2 + j];
}

/* How fast each point parts, from the speed of the centre and the relative spin. */
INLINE void point_speeds(contact_row row, real centre, spin relative, real speeds[ROW_POINTS]) {
    tangent_vec tilt = tilt_of_spin(&row.normal->frame, relative);
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++)
        speeds[i] = add(centre, tangent_dot(row.normal->arms[i], tilt));
}

/* Adds what an impulse at point i does to the speeds of the other points from `first` on. */
INLINE void couple_points(contact_row row, int i, real impulse, int first,
                          real speeds[ROW_POINTS]) {
    UNROLL
    for (int j = 0; j < ROW_POINTS; j++)
        if (j >= first && j != i)
            speeds[j] = add_product(speeds[j], *coupling_of(row, i, j), impulse);
}

INLINE point_impulses add_point_impulse(point_impulses sum, contact_row row, int point,
                                        real impulse) {
    point_impulses own = {impulse, tangent_scale(row.normal->arms[point], impulse)};
    return point == 0
               ? own
               : (point_impulses){add(sum.normal, own.normal), tangent_add(sum.tilt, own.tilt)};
}

/* A torque, plus that of the points about the centre. */
INLINE spin plus_tilting(spin torque, contact_row row, point_impulses sum) {
    return spin_add(torque, spin_of_tilt(&row.normal->frame, sum.tilt));
}

#else

/* The one point is the centre, so it has no arm and nothing to couple to. */

INLINE void point_speeds(contact_row row, real centre, spin relative, real speeds[1]) {
    (void)row, (void)relative;
    speeds[0] = centre;
}

INLINE void couple_points(contact_row row, int i, real impulse, int first, const real speeds[1]) {
    (void)row, (void)i, (void)impulse, (void)first, (void)speeds;
}

INLINE point_impulses add_point_impulse(point_impulses sum, contact_row row, int point,
                                        real impulse) {
    (void)sum, (void)row, (void)point;
    return (point_impulses){.normal = impulse};
}

INLINE spin plus_tilting(spin torque, contact_row row, point_impulses sum) {
    return (void)row, (void)sum, torque;
}

#endif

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
INLINE void row_speeds(contact_row row, motions v, real speeds[ROW_POINTS]) {
    real centre = add(vec_dot(row.normal->frame.normal, vec_sub(v.b.linear, v.a.linear)),
                      sub(spin_dot(row.normal->lever_b, v.b.angular),
                          spin_dot(row.normal->lever_a, v.a.angular)));
    point_speeds(row, centre, spin_sub(v.b.angular, v.a.angular), speeds);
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

INLINE motions apply_normal(contact_row row, motions v, point_impulses p, bool ground) {
    return row_apply(row, v, vec_scale(row.normal->frame.normal, p.normal),
                     plus_tilting(spin_scale(row.normal->lever_a, p.normal), row, p),
                     plus_tilting(spin_scale(row.normal->lever_b, p.normal), row, p), ground);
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

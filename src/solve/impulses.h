/* Between a contact row and its bodies: the speeds of its points, and the effect of its impulses.
 *
 * `ground` is a constant wherever it is passed, so each kernel is compiled once for either value.
 */
#ifndef PILA_SOLVE_IMPULSES_H
#define PILA_SOLVE_IMPULSES_H

#include "solve/row.h"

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

/* How fast each point separates, from the speed of the centre and the relative spin. */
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

/* `of_ground` stands for the record of a ground body, which has none. */
INLINE motions row_gather_with(contact_row row, const float *records, motion of_ground,
                               bool ground) {
    return (motions){ground ? of_ground : gather_record(records_at(records, &row.normal->a)).motion,
                     gather_record(records_at(records, &row.normal->b)).motion};
}

INLINE motions row_gather(contact_row row, const float *records, bool ground) {
    return row_gather_with(row, records, ground ? row.bodies->ground_velocity : motion_zero(),
                           ground);
}

INLINE void row_scatter(contact_row row, float *records, motions v, bool ground) {
    if (!ground) scatter_motion(records_at(records, &row.normal->a), v.a);
    scatter_motion(records_at(records, &row.normal->b), v.b);
}

/* How fast each point separates. */
INLINE void row_speeds(contact_row row, motions v, real speeds[ROW_POINTS]) {
    real centre = add(vec_dot(row.normal->frame.normal, vec_sub(v.b.linear, v.a.linear)),
                      sub(spin_dot(row.normal->lever_b, v.b.angular),
                          spin_dot(row.normal->lever_a, v.a.angular)));
    point_speeds(row, centre, spin_sub(v.b.angular, v.a.angular), speeds);
}

/* b takes the impulse and its torque; a takes the opposite of the impulse and of its own torque. */
INLINE motions row_apply(contact_row row, motions v, vec impulse, spin torque_a, spin torque_b,
                         bool ground) {
    vec push_a = vec_scale(impulse, row.normal->inverse_mass_a);
    vec push_b = vec_scale(impulse, row.normal->inverse_mass_b);
    spin turn_a, turn_b;
    if (!(row.normal->flags & ROW_ANISOTROPIC)) {
        turn_a = spin_scale(torque_a, row.normal->isotropic_inertia_a);
        turn_b = spin_scale(torque_b, row.normal->isotropic_inertia_b);
    } else {
        turn_a = ground ? spin_zero() : inertia_apply(row.bodies->inertia_a, torque_a);
        turn_b = inertia_apply(row.bodies->inertia_b, torque_b);
        if (row.normal->flags & ROW_LOCKED) {
            push_a = vec_mul(impulse, row.rare->inverse_mass_a);
            push_b = vec_mul(impulse, row.rare->inverse_mass_b);
        }
    }
    v.b = (motion){vec_add(v.b.linear, push_b), spin_add(v.b.angular, turn_b)};
    if (!ground) v.a = (motion){vec_sub(v.a.linear, push_a), spin_sub(v.a.angular, turn_a)};
    return v;
}

INLINE motions apply_normal(contact_row row, motions v, point_impulses p, bool ground) {
    return row_apply(row, v, vec_scale(row.normal->frame.normal, p.normal),
                     plus_tilting(spin_scale(row.normal->lever_a, p.normal), row, p),
                     plus_tilting(spin_scale(row.normal->lever_b, p.normal), row, p), ground);
}

/* The motion of b past a, at the manifold's centre. */
INLINE motion row_slip(contact_row row, motions v) {
    vec slide =
        vec_sub(motion_at(v.b, row.friction->anchor_b), motion_at(v.a, row.friction->anchor_a));
    /* Taking away zero changes no bit in the other lanes. */
    if (row.normal->flags & ROW_SURFACE) slide = vec_sub(slide, row_surface(row).velocity);
    return (motion){slide, spin_sub(v.b.angular, v.a.angular)};
}

/* An impulse at the manifold's centre, and a torque beside it. */
INLINE motions apply_wrench(contact_row row, motions v, motion wrench, bool ground) {
    return row_apply(row, v, wrench.linear,
                     spin_add(cross(row.friction->anchor_a, wrench.linear), wrench.angular),
                     spin_add(cross(row.friction->anchor_b, wrench.linear), wrench.angular),
                     ground);
}

INLINE motions apply_friction(contact_row row, motions v, friction_impulse impulse, bool ground) {
    motion wrench = wrench_of_friction(&row.normal->frame, impulse);
    if (ROW_POINTS > 1 && AXES == 3) return apply_wrench(row, v, wrench, ground);
    /* Nothing twists. */
    return row_apply(row, v, wrench.linear, cross(row.friction->anchor_a, wrench.linear),
                     cross(row.friction->anchor_b, wrench.linear), ground);
}

/* The impulse of rolling resistance on a, over a substep. It is +0 in the lanes that have none. */
INLINE spin rolling_reaction(contact_row row, float seconds) {
    return spin_sub(spin_zero(), spin_scale(row_surface(row).torque, splat(seconds)));
}

/* Adds a multiple of the row's accumulated impulses to its bodies' unconstrained velocities. The
 * next substep's warm start is a body's velocity less that one, so it loses as much. */
INLINE void shift_warm_start(const pila_tile_task *task, contact_row row, real factor,
                             bool ground) {
    point_impulses sum = {0};
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++)
        sum = add_point_impulse(sum, row, i, row.normal->impulses[i]);
    motion friction = wrench_of_friction(&row.normal->frame, row.friction->impulse);
    motion wrench = {vec_add_scaled(friction.linear, row.normal->frame.normal, sum.normal),
                     plus_tilting(friction.angular, row, sum)};
    if (row.normal->flags & ROW_SURFACE)
        wrench.angular =
            spin_sub(wrench.angular, rolling_reaction(row, task->step.substep_seconds));
    motions v = row_gather(row, task->scratch.unconstrained, ground);
    row_scatter(row, task->scratch.unconstrained,
                apply_wrench(row, v, motion_scale(wrench, factor), ground), ground);
}

#endif

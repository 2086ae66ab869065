/* Restitution, after the substeps have stopped the bodies.
 *
 * A point aims for Newton's speed, e times that at which it came, with no more than Poisson's
 * impulse, e times that which stopped it. The work done is then at most e^2 of what the impact
 * took, whatever else the bodies touch. */
#include "solve/row.h"

/* The points of a face must agree, or a box that lands flat leaves spinning. */
enum { BOUNCE_SWEEPS = 8 };

/* To be pushed out of overlap is to be lifted for nothing, so that height is taken from the bounce.
 */
INLINE real bounce_target(const pila_tile_task *task, contact_row row, int i) {
    real lift =
        real_max(sub(row_min(row.normal->separations), row.friction->first_separation), zero());
    real gravity = real_abs(vec_dot(vec_splat(task->step.gravity), row.normal->frame.normal));
    return real_sqrt(
        real_max(sub_product(square(row.bounce->speeds[i]), add(gravity, gravity), lift), zero()));
}

INLINE void bounce_points(const pila_pass *pass, contact_row row, bool ground) {
    if (!row.normal->bouncy) return;
    motions v = row_gather(row, pass->task->scratch.velocities, ground);
    real excess[ROW_POINTS], before[ROW_POINTS], limits[ROW_POINTS];
    row_speeds(row, v, excess);
    real stopping = sub(row_sum(row.friction->step_impulses), row_sum(row.bounce->impulses));
    for (int i = 0; i < ROW_POINTS; i++) {
        excess[i] = sub(excess[i], bounce_target(pass->task, row, i));
        before[i] = row.bounce->impulses[i];
        limits[i] = mul(row.bounce->shares[i], stopping);
    }
    for (int sweep = 0; sweep < BOUNCE_SWEEPS; sweep++) {
        for (int i = 0; i < ROW_POINTS; i++) {
            real others = sub(row_sum(row.bounce->impulses), row.bounce->impulses[i]);
            real impulse = sub_product(row.bounce->impulses[i], row.normal->masses[i], excess[i]);
            impulse = real_max(real_min(impulse, sub(limits[i], others)), zero());
            real change = sub(impulse, row.bounce->impulses[i]);
            row.bounce->impulses[i] = impulse;
            excess[i] = add_product(excess[i], reciprocal(row.normal->masses[i]), change);
            couple_points(row, i, change, 0, excess);
        }
    }
    point_impulses sum = {0};
    for (int i = 0; i < ROW_POINTS; i++) {
        real change = sub(row.bounce->impulses[i], before[i]);
        row.friction->step_impulses[i] = add(row.friction->step_impulses[i], change);
        sum = add_point_impulse(sum, row, i, change);
    }
    row_scatter(row, pass->task->scratch.velocities, apply_normal(row, v, sum, ground), ground);
}

static void bounce(const pila_pass *pass, uint32_t first, uint32_t end) {
    row_range range = rows_of(pass, first, end);
    for (uint32_t k = 0; k < range.count; k++)
        bounce_points(pass, row_after(range.first, k), pass->ground);
}

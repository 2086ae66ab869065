/* Restitution, after the substeps have stopped the bodies.
 *
 * A point aims for Newton's speed, e times that at which it came, with no more than Poisson's
 * impulse, e times that which stopped it. The work done is then at most e^2 of what the impact
 * took, whatever else the bodies touch. */
#include "solve/row.h"

/* The points of a face must agree, or a box that lands flat leaves spinning. */
enum { BOUNCE_SWEEPS = 8 };

INLINE real coupling_of(contact_row row, int i, int j) {
    return i == j ? reciprocal(row.normal->masses[i])
                  : row.normal->couplings[i < j ? coupling_index(i, j) : coupling_index(j, i)];
}

/* To be pushed out of overlap is to be lifted for nothing, so that height is taken from the bounce.
 */
INLINE real bounce_target(const pila_tile_task *task, contact_row row, int i) {
    real lift = real_max(
        sub(min_of_points(row.normal->separations), row.friction->first_separation), zero());
    real gravity = real_abs(vec_dot(vec_splat(task->step.gravity), row.normal->frame.normal));
    return real_sqrt(
        real_max(sub_product(square(row.bounce->speeds[i]), add(gravity, gravity), lift), zero()));
}

INLINE void bounce_points(const pila_pass *pass, contact_row row, bool ground) {
    if (!row.normal->bouncy) return;
    motions v = row_gather(row, pass->task->scratch.velocities, ground);
    real excess[POINTS], before[POINTS], limits[POINTS];
    row_speeds(row, v, POINTS, excess);
    real stopping =
        sub(sum_of_points(row.friction->step_impulses), sum_of_points(row.bounce->impulses));
    for (int i = 0; i < POINTS; i++) {
        excess[i] = sub(excess[i], bounce_target(pass->task, row, i));
        before[i] = row.bounce->impulses[i];
        limits[i] = mul(row.bounce->shares[i], stopping);
    }
    for (int sweep = 0; sweep < BOUNCE_SWEEPS; sweep++) {
        for (int i = 0; i < POINTS; i++) {
            real others = sub(sum_of_points(row.bounce->impulses), row.bounce->impulses[i]);
            real impulse = sub_product(row.bounce->impulses[i], row.normal->masses[i], excess[i]);
            impulse = real_max(real_min(impulse, sub(limits[i], others)), zero());
            real change = sub(impulse, row.bounce->impulses[i]);
            row.bounce->impulses[i] = impulse;
            for (int j = 0; j < POINTS; j++)
                excess[j] = add_product(excess[j], coupling_of(row, i, j), change);
        }
    }
    point_impulses sum = {0};
    for (int i = 0; i < POINTS; i++) {
        real change = sub(row.bounce->impulses[i], before[i]);
        row.friction->step_impulses[i] = add(row.friction->step_impulses[i], change);
        sum = add_point_impulse(sum, row, i, change);
    }
    row_scatter(row, pass->task->scratch.velocities, apply_normal(row, v, sum, ground), ground);
}

static void bounce(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_pass *pass = context;
    row_range range = rows_of(pass->task, first, end);
    (void)worker;
    for (uint32_t k = 0; k < range.count; k++)
        bounce_points(pass, row_after(range.first, k), range.ground);
}

/* Restitution, after the substeps have stopped the bodies.
 *
 * A point aims for Newton's speed, e times that at which it came, with no more than Poisson's
 * impulse, e times that which stopped it. The work done is then at most e^2 of what the impact
 * took, whatever else the bodies touch. */
#include "solve/row.h"

/* The points of a face must agree, or a box that lands flat leaves spinning. */
enum { BOUNCE_SWEEPS = 8 };

INLINE real coupling_of(const contact_row *row, int i, int j) {
    return i == j ? reciprocal(row->masses[i])
                  : row->couplings[i < j ? coupling_index(i, j) : coupling_index(j, i)];
}

/* To be pushed out of overlap is to be lifted for nothing, so that height is taken from the bounce.
 */
INLINE real bounce_target(const pila_tile_task *task, const contact_row *row, int i) {
    real lift = greater(sub(least_of_points(row->separations), row->first_gap), zero());
    real gravity = magnitude(vec_dot(vec_splat(task->rules.gravity), row->frame.normal));
    return root(greater(
        sub_product(square(bounce_of(task, row)->speeds[i]), add(gravity, gravity), lift), zero()));
}

INLINE void bounce_points(const pila_pass *pass, contact_row *row, bool ground) {
    if (!row->bouncy) return;
    bounce_row *bounce = bounce_of(pass->task, row);
    motions v = row_gather(row, pass->task->scratch.velocities, ground);
    real excess[POINTS], before[POINTS], limits[POINTS];
    row_speeds(row, v, POINTS, excess);
    real stopping = sub(sum_of_points(row->step_impulses), sum_of_points(bounce->impulses));
    for (int i = 0; i < POINTS; i++) {
        excess[i] = sub(excess[i], bounce_target(pass->task, row, i));
        before[i] = bounce->impulses[i];
        limits[i] = mul(bounce->shares[i], stopping);
    }
    for (int sweep = 0; sweep < BOUNCE_SWEEPS; sweep++) {
        for (int i = 0; i < POINTS; i++) {
            real others = sub(sum_of_points(bounce->impulses), bounce->impulses[i]);
            real impulse = sub_product(bounce->impulses[i], row->masses[i], excess[i]);
            impulse = greater(lesser(impulse, sub(limits[i], others)), zero());
            real change = sub(impulse, bounce->impulses[i]);
            bounce->impulses[i] = impulse;
            for (int j = 0; j < POINTS; j++)
                excess[j] = add_product(excess[j], coupling_of(row, i, j), change);
        }
    }
    pressure sum = {0};
    for (int i = 0; i < POINTS; i++) {
        real change = sub(bounce->impulses[i], before[i]);
        row->step_impulses[i] = add(row->step_impulses[i], change);
        sum = pressure_add(sum, row, i, change);
    }
    row_scatter(row, pass->task->scratch.velocities, row_press(row, v, sum, ground), ground);
}

static void bounce(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_pass *pass = context;
    row_range range = rows_of(pass->task, first, end);
    (void)worker;
    for (contact_row *row = range.first; row < range.end; row++)
        bounce_points(pass, row, range.ground);
}

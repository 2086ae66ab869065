/* The points of one manifold solved together, for an impact.
 *
 * One sweep of Gauss-Seidel gives the first point too much, which a resting contact mends in later
 * passes, but which sends a box that lands flat off spinning. So the points that are struck first
 * take an equal impulse each. That is the whole answer to a symmetric impact, and sweeps mend the
 * rest. */
#ifndef PILA_SOLVE_IMPACT_H
#define PILA_SOLVE_IMPACT_H

#include "solve/impulses.h"

/* `excess` is how much faster than it must each point separates. Adds to `impulses` what brings
 * the mean of the negative ones to zero, and updates `excess`. */
INLINE void share_equally(contact_row row, real excess[ROW_POINTS], real impulses[ROW_POINTS]) {
    real struck[ROW_POINTS], response[ROW_POINTS], lacking = zero(), total = zero();
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        struck[i] = real_select(below(excess[i], zero()), one(), zero());
        response[i] = divide(struck[i], row.normal->masses[i]);
        lacking = sub(lacking, real_min(excess[i], zero()));
    }
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) couple_points(row, i, struck[i], 0, response);
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) total = add_product(total, struck[i], response[i]);
    real each = real_select(is_set(total), divide(lacking, total), zero());
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        impulses[i] = add_product(impulses[i], struck[i], each);
        excess[i] = add_product(excess[i], response[i], each);
    }
}

/* Gives the impulses that leave no `excess` negative. */
INLINE void solve_impact(contact_row row, real excess[ROW_POINTS], real impulses[ROW_POINTS],
                         int sweeps) {
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) impulses[i] = zero();
    if (ROW_POINTS > 1) share_equally(row, excess, impulses);
    for (int sweep = 0; sweep < (ROW_POINTS > 1 ? sweeps : 1); sweep++) {
        UNROLL
        for (int i = 0; i < ROW_POINTS; i++) {
            real impulse =
                real_max(sub_product(impulses[i], row.normal->masses[i], excess[i]), zero());
            real change = sub(impulse, impulses[i]);
            impulses[i] = impulse;
            excess[i] = add(excess[i], divide(change, row.normal->masses[i]));
            couple_points(row, i, change, 0, excess);
        }
    }
}

#endif

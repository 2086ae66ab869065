/* The points of a contact row. Its class says how many it has, as ROW_POINTS. */
#ifndef PILA_SOLVE_POINTS_H
#define PILA_SOLVE_POINTS_H

#include "contacts/manifold.h"

INLINE real row_sum(const real values[ROW_POINTS]) {
    real sum = values[0];
    UNROLL
    for (int i = 1; i < ROW_POINTS; i++) sum = add(sum, values[i]);
    return sum;
}

INLINE real row_min(const real values[ROW_POINTS]) {
    real least = values[0];
    UNROLL
    for (int i = 1; i < ROW_POINTS; i++) least = real_min(least, values[i]);
    return least;
}

#endif

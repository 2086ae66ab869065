/* Principal axes, in doubles. Compiled at one lane. */
#ifndef PILA_GEOMETRY_PRINCIPAL_H
#define PILA_GEOMETRY_PRINCIPAL_H

#include "hulls/polytope.h"

typedef struct principal_axes {
    rotor rotation;
    double values[AXES];
} principal_axes;

/* Of a symmetric matrix, which is overwritten. One that is diagonal keeps its axes. */
principal_axes PILA_N(principal_axes_of)(double matrix[AXES][AXES]);

/* Gives the pose of a solid's centroid and principal axes, and returns its moments of inertia about
 * those for unit mass. */
spin PILA_N(principal_inertia)(solid_moments solid, pose *frame);

#endif

/* One fast body that has passed one obstacle. Compiled at one lane. */
#ifndef PILA_CONTINUOUS_PASSING_H
#define PILA_CONTINUOUS_PASSING_H

#include "collide/near_parts.h"

/* The two have just been displaced by `moved`. If the body went well into the obstacle, returns
 * when it first met it, from -1 at the start of the step to 0 at its end; else a time above 0. */
float PILA_N(time_to_stop)(const pila_surface_kernels *kernels, const solid *obstacle,
                           const solid *own, const motion moved[2], float metre);

#endif

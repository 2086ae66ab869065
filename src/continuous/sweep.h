/* Continuous collision against static and kinematic bodies. Compiled for each dimension. */
#ifndef PILA_CONTINUOUS_SWEEP_H
#define PILA_CONTINUOUS_SWEEP_H

#include "world/access.h"

/* Rewinds each body of `scratch.fast` to where it first met such a body in this step. */
void PILA_N(sweep_fast_bodies)(pila_world *world);

#endif

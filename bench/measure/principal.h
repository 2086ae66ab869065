/* A body as a solver sees it: from its centre of mass, along its principal axes of inertia. */
#ifndef BENCH_MEASURE_PRINCIPAL_H
#define BENCH_MEASURE_PRINCIPAL_H

#include "scenes/sim.h"

typedef struct principal_body {
    scene_motion motion;
    float mass;
    pila_vec3 inertia; /* about the axes of `motion`; in 2D only z */
} principal_body;

principal_body principal_body_of(const sim *sim, size_t index);

#endif

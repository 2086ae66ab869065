/* A hull as the planes of its faces, which is how it is drawn. */
#ifndef BENCH_PICTURE_FACETS_H
#define BENCH_PICTURE_FACETS_H

#include "measure/vector.h"
#include "scenes/scene.h"

#include <pila/limits.h>

typedef struct plane {
    vec3 normal; /* unit, outward */
    float offset;
} plane;

typedef struct facets {
    const scene_geometry *hull;
    size_t count;
    plane planes[2 * PILA3_MAX_HULL_VERTICES];
} facets;

/* A 2D hull becomes a plate, with this much of its unscaled thickness on each side of z = 0. */
static const float facets_half_depth = 0.25f;

void facets_of_hull(facets *facets, const scene_geometry *hull);

#endif

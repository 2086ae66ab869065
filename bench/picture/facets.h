/* A hull as the planes of its faces, which is how it is drawn. */
#ifndef BENCH_PICTURE_FACETS_H
#define BENCH_PICTURE_FACETS_H

#include "measure/vector.h"
#include "scenes/scene.h"

typedef struct plane {
    vec3 normal; /* unit, outward */
    float offset;
} plane;

typedef struct facets {
    const scene_geometry *hull;
    size_t count;
    plane *planes;
} facets;

/* A 2D hull becomes a plate, with this much of its unscaled thickness on each side of z = 0. */
static const float facets_half_depth = 0.25f;

/* A rounded hull has its faces moved outward, and keeps sharp edges. */
void facets_of_hull(facets *facets, const scene_geometry *hull);
void facets_free(facets *facets);

#endif

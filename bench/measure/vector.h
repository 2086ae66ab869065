/* Vectors and bounds for measuring and drawing. */
#ifndef BENCH_MEASURE_VECTOR_H
#define BENCH_MEASURE_VECTOR_H

#include "scenes/vector.h"

typedef struct bounds {
    vec3 lower, upper;
} bounds;

static inline bounds bounds_empty(void) {
    return (bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool bounds_is_empty(bounds box) { return box.lower.x > box.upper.x; }

static inline bounds bounds_with(bounds box, vec3 p) {
    return (bounds){{fminf(box.lower.x, p.x), fminf(box.lower.y, p.y), fminf(box.lower.z, p.z)},
                    {fmaxf(box.upper.x, p.x), fmaxf(box.upper.y, p.y), fmaxf(box.upper.z, p.z)}};
}

/* Unlike fmax, this keeps a NaN, so that a broken run cannot look good. */
static inline double max_keeping_nan(double a, double b) { return a > b || isnan(a) ? a : b; }

#endif

/* Vector arithmetic for measuring and drawing. None of it feeds a simulation. */
#ifndef BENCH_MEASURE_VECTOR_H
#define BENCH_MEASURE_VECTOR_H

#include <math.h>
#include <pila/common.h>

typedef pila_vec3 vec3;

static inline vec3 plus(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 minus(vec3 a, vec3 b) { return (vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec3 times(vec3 a, float s) { return (vec3){a.x * s, a.y * s, a.z * s}; }
static inline float dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length_of(vec3 a) { return sqrtf(dot(a, a)); }
static inline vec3 unit(vec3 a) { return times(a, 1 / length_of(a)); }

static inline vec3 cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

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

/* Vector arithmetic, with the same bits on every platform. */
#ifndef BENCH_SCENES_VECTOR_H
#define BENCH_SCENES_VECTOR_H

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

#endif

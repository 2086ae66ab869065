/* The public interface in 3D, and plain conversions between its values and those of the tests. */
#ifndef TESTS_SUPPORT_DIMENSION_H
#define TESTS_SUPPORT_DIMENSION_H

#include <pila/pila.h>

#include "support/vector.h"

#define DIMENSIONS 3
#define PILA(name) pila3_##name
#define api_ball pila3_sphere
#define api_cast_ball pila3_world_cast_sphere

enum {
    ALL_TURN_LOCKS = PILA_LOCK_TURN_X | PILA_LOCK_TURN_Y | PILA_LOCK_TURN_Z,
    ALL_LOCKS = PILA_LOCK_X | PILA_LOCK_Y | PILA_LOCK_Z | ALL_TURN_LOCKS
};

typedef pila_vec3 api_vec;
typedef pila_vec3 api_spin;
typedef pila_quat api_rotation;

static inline api_vec pack_vec(vec v) { return (api_vec){(float)v.x, (float)v.y, (float)v.z}; }
static inline vec unpack_vec(api_vec v) { return xyz(v.x, v.y, v.z); }
static inline api_spin pack_spin(vec v) { return pack_vec(v); }
static inline vec unpack_spin(api_spin w) { return unpack_vec(w); }

static inline api_rotation pack_rotation(quat q) {
    return (api_rotation){(float)q.axis.x, (float)q.axis.y, (float)q.axis.z, (float)q.w};
}

static inline quat unpack_rotation(api_rotation q) { return (quat){xyz(q.x, q.y, q.z), q.w}; }
static inline pila3_shape api_box(api_vec half) { return pila3_box(half.x, half.y, half.z); }

#endif

/* The public interface in 2D, and plain conversions between its values and those of the tests. */
#ifndef TESTS_SUPPORT_DIMENSION_H
#define TESTS_SUPPORT_DIMENSION_H

#include <pila/pila.h>

#include "support/vector.h"

#define DIMENSIONS 2
#define PILA(name) pila2_##name
#define api_ball pila2_circle
#define api_cast_ball pila2_world_cast_circle

enum { ALL_TURN_LOCKS = PILA_LOCK_TURN_Z, ALL_LOCKS = PILA_LOCK_X | PILA_LOCK_Y | ALL_TURN_LOCKS };

typedef pila_vec2 api_vec;
typedef float api_spin;
typedef float api_rotation;

static inline api_vec pack_vec(vec v) { return (api_vec){(float)v.x, (float)v.y}; }
static inline vec unpack_vec(api_vec v) { return xyz(v.x, v.y, 0); }
static inline api_spin pack_spin(vec v) { return (float)v.z; }
static inline vec unpack_spin(api_spin w) { return along_z(w); }
static inline api_rotation pack_rotation(quat q) { return (float)(2 * atan2(q.axis.z, q.w)); }
static inline quat unpack_rotation(api_rotation angle) { return turn_z(angle); }
static inline pila2_shape api_box(api_vec half) { return pila2_box(half.x, half.y); }

#endif

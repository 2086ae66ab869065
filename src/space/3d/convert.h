/* Between the public values of 3D and the library's own. Compiled at one lane. */
#ifndef PILA_SPACE_CONVERT_H
#define PILA_SPACE_CONVERT_H

#include "base/call.h"
#include "names.h"
#include "space/space.h"

INLINE vec vec_in(pila_vec3 a) { return (vec){a.x, a.y, a.z}; }
INLINE pila_vec3 vec_out(vec a) { return (pila_vec3){a.x, a.y, a.z}; }
INLINE spin spin_in(pila_vec3 a) { return vec_in(a); }
INLINE pila_vec3 spin_out(spin a) { return vec_out(a); }
INLINE pila_quat rotation_out(rotor q) {
    return (pila_quat){q.sine.x, q.sine.y, q.sine.z, q.cosine};
}

/* A quaternion of unit length but for rounding is not normalised again, so that a pose reads back
 * with the bits that were set. */
INLINE bool check_rotation(pila_call *call, const char *field, pila_quat given, rotor *rotation) {
    if (!pila_check_components(call, field, &given, 4, INFINITY)) return false;
    rotor q = {vec_flush((vec){given.x, given.y, given.z}, 1e-15f), flush(given.w, 1e-15f)};
    float length = real_sqrt(rotor_dot(q, q));
    *rotation = real_abs(length - 1) < 2e-7f ? q : rotor_normalise(q);
    return real_abs(length - 1) <= 0.01f ||
           pila_fail(call, PILA_ERROR_ARGUMENT, "%s has length %g, and must be within 1%% of 1",
                     field, length);
}

#endif

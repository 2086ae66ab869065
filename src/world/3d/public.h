/* What the public calls need that differs in 3D: its types, its shapes and their masses. */
#ifndef PILA_WORLD_PUBLIC_H
#define PILA_WORLD_PUBLIC_H

#include "bodies/columns.h"
#include "names.h"

#define KNOWN_LOCKS 63u

INLINE vec vec_in(pila_vec3 a) { return (vec){a.x, a.y, a.z}; }
INLINE pila_vec3 vec_out(vec a) { return (pila_vec3){a.x, a.y, a.z}; }
INLINE spin spin_in(pila_vec3 a) { return vec_in(a); }
INLINE pila_vec3 spin_out(spin a) { return vec_out(a); }
INLINE pila_quat rotation_out(rotor q) {
    return (pila_quat){q.sine.x, q.sine.y, q.sine.z, q.cosine};
}

/* One that is as near to unit length as floats get is taken as it is, so that a pose reads back. */
INLINE bool check_rotation(pila_call *call, const char *field, pila_quat given, rotor *rotation) {
    if (!pila_check_components(call, field, &given, 4, INFINITY)) return false;
    rotor q = {vec_flush((vec){given.x, given.y, given.z}, 1e-15f), flush(given.w, 1e-15f)};
    float length = real_sqrt(rotor_dot(q, q));
    *rotation = real_abs(length - 1) < 2e-7f ? q : rotor_normalise(q);
    return real_abs(length - 1) <= 0.01f ||
           pila_fail(call, PILA_ERROR_ARGUMENT, "%s has length %g, and must be within 1%% of 1",
                     field, length);
}

INLINE bool is_gyroscopic(const pila3_body_def *def) { return def->gyroscopic; }
INLINE void set_gyroscopic(moments *own, bool on) { own->gyroscopic = on; }
INLINE void describe_gyroscopic(pila3_body_def *def, moments own) {
    def->gyroscopic = is_set(own.gyroscopic);
}

INLINE float outline_volume(rounded_box shape) {
    float r = shape.radius;
    return 8 * shape.half.x * shape.half.y * shape.half.z +
           PI * r * r * (2 * shape.half.y + 4 * r / 3);
}

/* The moments of inertia of unit mass. A capsule is a cylinder and two half balls. */
INLINE spin outline_inertia(rounded_box shape) {
    vec squares = vec_mul(shape.half, shape.half);
    float r = shape.radius, h = shape.half.y;
    if (r == 0)
        return vec_scale((vec){squares.y + squares.z, squares.z + squares.x, squares.x + squares.y},
                         1.0f / 3);
    float cylinder = 2 * h / (2 * h + 4 * r / 3), ball = 1 - cylinder;
    float across =
        cylinder * (h * h / 3 + r * r / 4) + ball * (0.4f * (r * r) + h * h + 0.75f * h * r);
    return (spin){across, (0.5f * cylinder + 0.4f * ball) * (r * r), across};
}

#endif

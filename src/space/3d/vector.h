/* Vectors in 3D. A `spin` is anything angular: velocity, torque, or a turn as axis times angle. */
#ifndef PILA_SPACE_VECTOR_H
#define PILA_SPACE_VECTOR_H

#include "lanes/lanes.h"

#define AXES 3

typedef struct vec {
    real x, y, z;
} vec;

typedef vec spin;

INLINE vec vec_all(real a) { return (vec){a, a, a}; }
INLINE vec vec_add(vec a, vec b) { return (vec){add(a.x, b.x), add(a.y, b.y), add(a.z, b.z)}; }
INLINE vec vec_sub(vec a, vec b) { return (vec){sub(a.x, b.x), sub(a.y, b.y), sub(a.z, b.z)}; }
INLINE vec vec_mul(vec a, vec b) { return (vec){mul(a.x, b.x), mul(a.y, b.y), mul(a.z, b.z)}; }
INLINE vec vec_negate(vec a) { return (vec){negate(a.x), negate(a.y), negate(a.z)}; }
INLINE vec vec_abs(vec a) { return (vec){real_abs(a.x), real_abs(a.y), real_abs(a.z)}; }
INLINE vec vec_signs(vec a) { return (vec){sign_of(a.x), sign_of(a.y), sign_of(a.z)}; }
INLINE vec vec_min(vec a, vec b) {
    return (vec){real_min(a.x, b.x), real_min(a.y, b.y), real_min(a.z, b.z)};
}
INLINE vec vec_max(vec a, vec b) {
    return (vec){real_max(a.x, b.x), real_max(a.y, b.y), real_max(a.z, b.z)};
}
INLINE vec vec_flush(vec a, real least) {
    return (vec){flush(a.x, least), flush(a.y, least), flush(a.z, least)};
}
INLINE vec vec_select(mask where, vec yes, vec no) {
    return (vec){real_select(where, yes.x, no.x), real_select(where, yes.y, no.y),
                 real_select(where, yes.z, no.z)};
}

INLINE real vec_sum(vec a) { return add(add(a.x, a.y), a.z); }
INLINE real vec_min_component(vec a) { return real_min(real_min(a.x, a.y), a.z); }
INLINE real vec_max_component(vec a) { return real_max(real_max(a.x, a.y), a.z); }
INLINE real vec_dot(vec a, vec b) { return vec_sum(vec_mul(a, b)); }
INLINE vec vec_scale(vec a, real factor) { return vec_mul(a, vec_all(factor)); }

INLINE real vec_at(vec a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }
INLINE vec vec_splat(const float *from) {
    return (vec){splat(from[0]), splat(from[1]), splat(from[2])};
}
INLINE vec vec_unit(int axis) {
    return (vec){splat((float)(axis == 0)), splat((float)(axis == 1)), splat((float)(axis == 2))};
}

INLINE spin cross(vec a, vec b) {
    return (spin){sub(mul(a.y, b.z), mul(a.z, b.y)), sub(mul(a.z, b.x), mul(a.x, b.z)),
                  sub(mul(a.x, b.y), mul(a.y, b.x))};
}

/* The velocity that a spin gives to the point at `offset`. */
INLINE vec spin_cross(spin a, vec offset) { return cross(a, offset); }

INLINE spin spin_all(real a) { return vec_all(a); }
INLINE spin spin_add(spin a, spin b) { return vec_add(a, b); }
INLINE spin spin_sub(spin a, spin b) { return vec_sub(a, b); }
INLINE spin spin_mul(spin a, spin b) { return vec_mul(a, b); }
INLINE spin spin_min(spin a, spin b) { return vec_min(a, b); }
INLINE spin spin_max(spin a, spin b) { return vec_max(a, b); }
INLINE spin spin_flush(spin a, real least) { return vec_flush(a, least); }
INLINE spin spin_select(mask where, spin yes, spin no) { return vec_select(where, yes, no); }
INLINE real spin_dot(spin a, spin b) { return vec_dot(a, b); }
INLINE real spin_length(spin a) { return real_sqrt(vec_dot(a, a)); }

#endif

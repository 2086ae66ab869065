/* Vectors in 2D. A `spin` is anything angular: velocity, torque or a turn, each one number. */
#ifndef PILA_SPACE_VECTOR_H
#define PILA_SPACE_VECTOR_H

#include "lanes/lanes.h"

#define AXES 2

typedef struct vec {
    real x, y;
} vec;

typedef real spin;

INLINE vec vec_all(real a) { return (vec){a, a}; }
INLINE vec vec_add(vec a, vec b) { return (vec){add(a.x, b.x), add(a.y, b.y)}; }
INLINE vec vec_sub(vec a, vec b) { return (vec){sub(a.x, b.x), sub(a.y, b.y)}; }
INLINE vec vec_mul(vec a, vec b) { return (vec){mul(a.x, b.x), mul(a.y, b.y)}; }
INLINE vec vec_negate(vec a) { return (vec){negate(a.x), negate(a.y)}; }
INLINE vec vec_abs(vec a) { return (vec){real_abs(a.x), real_abs(a.y)}; }
INLINE vec vec_signs(vec a) { return (vec){sign_of(a.x), sign_of(a.y)}; }
INLINE vec vec_min(vec a, vec b) { return (vec){real_min(a.x, b.x), real_min(a.y, b.y)}; }
INLINE vec vec_max(vec a, vec b) { return (vec){real_max(a.x, b.x), real_max(a.y, b.y)}; }
INLINE vec vec_flush(vec a, real least) { return (vec){flush(a.x, least), flush(a.y, least)}; }
INLINE vec vec_select(mask where, vec yes, vec no) {
    return (vec){real_select(where, yes.x, no.x), real_select(where, yes.y, no.y)};
}

INLINE real vec_sum(vec a) { return add(a.x, a.y); }
INLINE real vec_min_component(vec a) { return real_min(a.x, a.y); }
INLINE real vec_max_component(vec a) { return real_max(a.x, a.y); }
INLINE real vec_dot(vec a, vec b) { return vec_sum(vec_mul(a, b)); }
INLINE vec vec_scale(vec a, real factor) { return vec_mul(a, vec_all(factor)); }

INLINE real vec_at(vec a, int axis) { return axis == 0 ? a.x : a.y; }
INLINE vec vec_splat(const float *from) { return (vec){splat(from[0]), splat(from[1])}; }
INLINE vec vec_unit(int axis) {
    return (vec){splat((float)(axis == 0)), splat((float)(axis == 1))};
}

/* A quarter turn from +x toward +y. */
INLINE vec vec_left(vec a) { return (vec){negate(a.y), a.x}; }

INLINE spin cross(vec a, vec b) { return sub(mul(a.x, b.y), mul(a.y, b.x)); }

/* The velocity that a spin gives to the point at `offset`. */
INLINE vec spin_cross(spin a, vec offset) { return vec_scale(vec_left(offset), a); }

INLINE spin spin_all(real a) { return a; }
INLINE spin spin_add(spin a, spin b) { return add(a, b); }
INLINE spin spin_sub(spin a, spin b) { return sub(a, b); }
INLINE spin spin_mul(spin a, spin b) { return mul(a, b); }
INLINE spin spin_min(spin a, spin b) { return real_min(a, b); }
INLINE spin spin_max(spin a, spin b) { return real_max(a, b); }
INLINE spin spin_flush(spin a, real least) { return flush(a, least); }
INLINE spin spin_select(mask where, spin yes, spin no) { return real_select(where, yes, no); }
INLINE real spin_dot(spin a, spin b) { return mul(a, b); }
INLINE real spin_length(spin a) { return real_abs(a); }

#endif

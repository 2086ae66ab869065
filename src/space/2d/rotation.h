/* Rotations in 2D. A `rotor` holds half the angle, as a quaternion does, so that one slerp serves
 * both; a `basis` is the same rotation as two axes. */
#ifndef PILA_SPACE_ROTATION_H
#define PILA_SPACE_ROTATION_H

#include "space/angles.h"
#include "vector.h"

typedef struct rotor {
    spin sine;
    real cosine;
} rotor;

typedef struct basis {
    vec x, y;
} basis;

INLINE rotor rotor_mul(rotor a, rotor b) {
    return (rotor){add(mul(b.sine, a.cosine), mul(a.sine, b.cosine)),
                   sub(mul(a.cosine, b.cosine), mul(a.sine, b.sine))};
}

INLINE rotor rotor_of_turn(spin turn) {
    half_angle half = half_angle_of(turn);
    return (rotor){half.sine, half.cosine};
}

/* The angle of the rotation, in [-pi, pi]. */
INLINE spin turn_of_rotor(rotor q) { return angle_of_half((half_angle){q.cosine, q.sine}); }

/* `two` is 2 over the rotor's squared length. */
INLINE basis basis_of_scaled(rotor q, real two) {
    real t = mul(q.sine, two);
    vec x = {sub_product(one(), t, q.sine), mul(t, q.cosine)};
    return (basis){x, vec_left(x)};
}

/* The one whose last axis is this unit vector. */
INLINE basis basis_along(vec n) { return (basis){vec_negate(vec_left(n)), n}; }

INLINE vec basis_axis(basis b, int axis) { return axis == 0 ? b.x : b.y; }
INLINE basis basis_abs(basis b) { return (basis){vec_abs(b.x), vec_abs(b.y)}; }

/* From the basis's own coordinates, and into them. */
INLINE vec from_basis(basis b, vec a) { return vec_add(vec_scale(b.x, a.x), vec_scale(b.y, a.y)); }
INLINE vec into_basis(basis b, vec a) { return (vec){vec_dot(b.x, a), vec_dot(b.y, a)}; }

#endif

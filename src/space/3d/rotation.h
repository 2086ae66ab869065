/* Rotations in 3D. A `rotor` is a unit quaternion; a `basis` is the same rotation as three axes. */
#ifndef PILA_SPACE_ROTATION_H
#define PILA_SPACE_ROTATION_H

#include "space/angles.h"
#include "vector.h"

typedef struct rotor {
    spin sine; /* of half the angle, times the axis */
    real cosine;
} rotor;

typedef struct basis {
    vec x, y, z;
} basis;

/* First `b`, then `a`. */
INLINE rotor rotor_mul(rotor a, rotor b) {
    spin straight = vec_add(vec_scale(b.sine, a.cosine), vec_scale(a.sine, b.cosine));
    return (rotor){vec_add(straight, cross(a.sine, b.sine)),
                   sub(mul(a.cosine, b.cosine), vec_dot(a.sine, b.sine))};
}

INLINE rotor rotor_of_turn(spin turn) {
    real angle = spin_length(turn);
    half_angle half = half_angle_of(angle);
    return (rotor){vec_scale(turn, mul(half.sine, reciprocal_above(angle, 1e-18f))), half.cosine};
}

/* The rotation as axis times angle, with an angle of at most pi. */
INLINE spin turn_of_rotor(rotor q) {
    real sine = spin_length(q.sine);
    real angle = angle_of_half((half_angle){q.cosine, sine});
    return vec_scale(q.sine, mul(angle, reciprocal_above(sine, 1e-18f)));
}

/* `two` is 2 over the rotor's squared length. */
INLINE basis basis_of_scaled(rotor q, real two) {
    vec s = q.sine, t = vec_scale(s, two);
    real xx = mul(s.x, t.x), yy = mul(s.y, t.y), zz = mul(s.z, t.z);
    real xy = mul(s.x, t.y), xz = mul(s.x, t.z), yz = mul(s.y, t.z);
    vec w = vec_scale(t, q.cosine);
    return (basis){{sub(one(), add(yy, zz)), add(xy, w.z), sub(xz, w.y)},
                   {sub(xy, w.z), sub(one(), add(xx, zz)), add(yz, w.x)},
                   {add(xz, w.y), sub(yz, w.x), sub(one(), add(xx, yy))}};
}

/* One whose last axis is this unit vector: the branchless basis of Duff and others (2017). */
INLINE basis basis_along(vec n) {
    real sign = sign_of(n.z), a = divide(splat(-1.0f), add(sign, n.z)), b = mul(mul(n.x, n.y), a);
    return (basis){
        {add_product(one(), mul(sign, a), square(n.x)), mul(sign, b), negate(mul(sign, n.x))},
        {b, add_product(sign, a, square(n.y)), negate(n.y)},
        n};
}

INLINE vec basis_axis(basis b, int axis) { return axis == 0 ? b.x : axis == 1 ? b.y : b.z; }
INLINE basis basis_abs(basis b) { return (basis){vec_abs(b.x), vec_abs(b.y), vec_abs(b.z)}; }

/* From the basis's own coordinates, and into them. */
INLINE vec from_basis(basis b, vec a) {
    return vec_add(vec_add(vec_scale(b.x, a.x), vec_scale(b.y, a.y)), vec_scale(b.z, a.z));
}

INLINE vec into_basis(basis b, vec a) {
    return (vec){vec_dot(b.x, a), vec_dot(b.y, a), vec_dot(b.z, a)};
}

#endif

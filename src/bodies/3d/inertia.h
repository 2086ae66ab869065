/* How a body resists turning in 3D. */
#ifndef PILA_BODIES_INERTIA_H
#define PILA_BODIES_INERTIA_H

#include "bodies/locks.h"

/* The inverse moments about the body's own axes. */
typedef struct moments {
    spin inverse;
    real gyroscopic; /* 1 or 0 */
} moments;

/* An inverse inertia in world axes: a symmetric matrix. */
typedef struct inertia {
    real xx, yy, zz, xy, xz, yz;
} inertia;

INLINE spin inertia_apply(inertia m, spin a) {
    return (spin){vec_dot((vec){m.xx, m.xy, m.xz}, a), vec_dot((vec){m.xy, m.yy, m.yz}, a),
                  vec_dot((vec){m.xz, m.yz, m.zz}, a)};
}

/* The spin that a unit impulse along an axis of the world gives, at the end of `arm`. */
INLINE spin spin_for_unit_push(inertia m, vec arm, int axis) {
    const vec columns[3] = {{m.xx, m.xy, m.xz}, {m.xy, m.yy, m.yz}, {m.xz, m.yz, m.zz}};
    int next = (axis + 1) % 3, last = (axis + 2) % 3;
    return vec_sub_scaled(vec_scale(columns[next], vec_at(arm, last)), columns[last],
                          vec_at(arm, next));
}

/* That of a cube or a ball is the same about every axis, and applying it is only a scaling. */
INLINE mask inertia_is_isotropic(inertia m) {
    mask diagonal = both(equal(m.xy, zero()), both(equal(m.xz, zero()), equal(m.yz, zero())));
    return both(diagonal, both(equal(m.xx, m.yy), equal(m.xx, m.zz)));
}

INLINE real isotropic_inertia(inertia m) { return m.xx; }

INLINE inertia inertia_add(inertia a, inertia b) {
    return (inertia){add(a.xx, b.xx), add(a.yy, b.yy), add(a.zz, b.zz),
                     add(a.xy, b.xy), add(a.xz, b.xz), add(a.yz, b.yz)};
}

INLINE inertia inertia_scale(inertia a, real factor) {
    return (inertia){mul(a.xx, factor), mul(a.yy, factor), mul(a.zz, factor),
                     mul(a.xy, factor), mul(a.xz, factor), mul(a.yz, factor)};
}

/* In floats, a turned matrix whose moments differ by more than this is no longer positive, and the
 * solver would diverge on it. So the spin of a needle about its length is seen as that heavy. */
#define MAX_MOMENT_RATIO 1e5f

INLINE vec conditioned(vec inverse) {
    real least = vec_min_component(inverse);
    return vec_select(is_set(least), vec_min(inverse, vec_all(times(least, MAX_MOMENT_RATIO))),
                      inverse);
}

/* R diag(diagonal) R^T. */
INLINE inertia turned_diagonal(basis r, vec diagonal) {
    vec x = {r.x.x, r.y.x, r.z.x}, y = {r.x.y, r.y.y, r.z.y}, z = {r.x.z, r.y.z, r.z.z};
    vec wx = vec_mul(x, diagonal), wy = vec_mul(y, diagonal), wz = vec_mul(z, diagonal);
    return (inertia){vec_dot(wx, x), vec_dot(wy, y), vec_dot(wz, z),
                     vec_dot(wx, y), vec_dot(wx, z), vec_dot(wy, z)};
}

/* The inverse of the part of the inertia that belongs to the `free` axes, with zeros for the rest.
 * That is less than the same part of the inverse: the locks hold the body to a turn that it would
 * not choose. A one on the diagonal of each locked axis lets one formula serve every case. */
INLINE inertia locked_inertia(basis r, vec inverse, spin free) {
    real least = vec_min_component(inverse);
    inertia m = turned_diagonal(
        r, (vec){divide(least, inverse.x), divide(least, inverse.y), divide(least, inverse.z)});
    m = (inertia){
        real_select(is_set(free.x), m.xx, one()), real_select(is_set(free.y), m.yy, one()),
        real_select(is_set(free.z), m.zz, one()), mul(m.xy, mul(free.x, free.y)),
        mul(m.xz, mul(free.x, free.z)),           mul(m.yz, mul(free.y, free.z))};
    vec x = {m.xx, m.xy, m.xz}, y = {m.xy, m.yy, m.yz}, z = {m.xz, m.yz, m.zz};
    vec first = cross(y, z), second = cross(z, x), third = cross(x, y);
    inertia adjugate = {mul(first.x, free.x),
                        mul(second.y, free.y),
                        mul(third.z, free.z),
                        first.y,
                        first.z,
                        second.z};
    return inertia_scale(
        adjugate, divide(least, real_max(vec_dot(x, first), splat(0.5f / MAX_MOMENT_RATIO))));
}

INLINE inertia inertia_in_world(moments own, rotor rotation, real locks) {
    /* Turning an isotropic one would only add rounding. */
    mask isotropic = equal(vec_min_component(own.inverse), vec_max_component(own.inverse));
    basis r = basis_of(rotor_select(isotropic, rotor_identity(), rotation));
    vec inverse = conditioned(own.inverse);
    inertia free = turned_diagonal(r, inverse);
    mask locked = has_turn_lock(locks);
    if (!any(locked)) return free;
    inertia held = locked_inertia(r, inverse, freedom_of(locks).angular);
    return (inertia){real_select(locked, held.xx, free.xx), real_select(locked, held.yy, free.yy),
                     real_select(locked, held.zz, free.zz), real_select(locked, held.xy, free.xy),
                     real_select(locked, held.xz, free.xz), real_select(locked, held.yz, free.yz)};
}

#endif

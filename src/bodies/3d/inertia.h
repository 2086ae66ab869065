/* How a body resists turning in 3D. */
#ifndef PILA_BODIES_INERTIA_H
#define PILA_BODIES_INERTIA_H

#include "space/space.h"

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

/* In floats, a turned matrix whose moments differ by more than this is no longer positive, and the
 * solver would diverge on it. So the spin of a needle about its length is seen as that heavy. */
#define MAX_MOMENT_RATIO 1e5f

INLINE vec conditioned(vec inverse) {
    real least = vec_min_component(inverse);
    return vec_select(is_set(least), vec_min(inverse, vec_all(times(least, MAX_MOMENT_RATIO))),
                      inverse);
}

/* R diag(inverse) R^T, with the rows and columns of the axes that are not `free` zeroed. */
INLINE inertia inertia_in_world(moments own, rotor rotation, spin free) {
    /* Turning an even one would only add rounding. */
    mask isotropic = equal(vec_min_component(own.inverse), vec_max_component(own.inverse));
    basis r = basis_of(rotor_select(isotropic, rotor_identity(), rotation));
    vec x = vec_scale((vec){r.x.x, r.y.x, r.z.x}, free.x);
    vec y = vec_scale((vec){r.x.y, r.y.y, r.z.y}, free.y);
    vec z = vec_scale((vec){r.x.z, r.y.z, r.z.z}, free.z);
    vec inverse = conditioned(own.inverse);
    vec wx = vec_mul(x, inverse), wy = vec_mul(y, inverse), wz = vec_mul(z, inverse);
    return (inertia){vec_dot(wx, x), vec_dot(wy, y), vec_dot(wz, z),
                     vec_dot(wx, y), vec_dot(wx, z), vec_dot(wy, z)};
}

/* The world's three axes, each 1 if free and 0 if locked, as this dimension has them. */
INLINE motion freedom_of_axes(const real move[3], const real turn[3]) {
    return (motion){{move[0], move[1], move[2]}, {turn[0], turn[1], turn[2]}};
}

/* Twice the energy of a spin, over the largest moment. */
INLINE real spin_energy(moments own, rotor rotation, spin world_spin) {
    vec w = into_basis(basis_of(rotation), world_spin), inverse = own.inverse;
    real least = vec_min_component(inverse);
    return vec_dot(vec_mul(w, w), (vec){divide(least, inverse.x), divide(least, inverse.y),
                                        divide(least, inverse.z)});
}

INLINE mask tumbles(moments own, spin world_spin) {
    real least = vec_min_component(own.inverse);
    return both(both(is_set(own.gyroscopic), is_set(least)),
                both(below(least, vec_max_component(own.inverse)),
                     above(vec_length_squared(world_spin), splat(1e-12f))));
}

/* Inertia is frozen through a step. A body that did not turn about its final spin would come out
 * with another energy, so the spin is slowed wherever that would be a gain. */
INLINE spin spin_without_gain(moments own, rotor from, rotor to, spin world_spin) {
    mask anisotropic = tumbles(own, world_spin);
    if (!any(anisotropic)) return world_spin;
    real ratio = divide(spin_energy(own, from, world_spin), spin_energy(own, to, world_spin));
    return vec_scale(world_spin, real_select(both(anisotropic, below(ratio, splat(1 - 2e-6f))),
                                             real_sqrt(ratio), one()));
}

/* Euler's equations, I w' = (I w) x w, by the implicit midpoint rule. Its three rounds of iteration
 * are exact enough below a radian a step, and the last line keeps the energy at any speed. */
INLINE spin precess(moments own, rotor rotation, spin world_spin, real seconds) {
    vec inverse = own.inverse;
    real least = vec_min_component(inverse);
    mask anisotropic = tumbles(own, world_spin);
    if (!any(anisotropic)) return world_spin;

    basis axes = basis_of(rotation);
    vec moment = {divide(least, inverse.x), divide(least, inverse.y), divide(least, inverse.z)};
    vec start = into_basis(axes, world_spin), end = start;
    real time = real_min(seconds, reciprocal(vec_length(start)));
    vec rate = vec_scale(vec_clamp_within((vec){divide(sub(moment.y, moment.z), moment.x),
                                                divide(sub(moment.z, moment.x), moment.y),
                                                divide(sub(moment.x, moment.y), moment.z)},
                                          vec_all(one())),
                         time);
    UNROLL
    for (int round = 0; round < 3; round++) {
        vec w = vec_scale(vec_add(start, end), splat(0.5f));
        end = vec_add(start, vec_mul(rate, (vec){mul(w.y, w.z), mul(w.z, w.x), mul(w.x, w.y)}));
    }
    real energy_ratio =
        divide(vec_dot(vec_mul(moment, start), start), vec_dot(vec_mul(moment, end), end));
    vec change = vec_sub(vec_scale(end, real_sqrt(energy_ratio)), start);
    return vec_select(anisotropic, vec_add(world_spin, from_basis(axes, change)), world_spin);
}

#endif

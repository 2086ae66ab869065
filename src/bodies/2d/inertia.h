/* How a body resists turning in 2D: one number, whichever way it faces. */
#ifndef PILA_BODIES_INERTIA_H
#define PILA_BODIES_INERTIA_H

#include "space/space.h"

typedef struct moments {
    spin inverse;
} moments;

/* An inverse inertia. */
typedef real inertia;

INLINE spin inertia_apply(inertia m, spin a) { return mul(m, a); }
INLINE mask inertia_is_isotropic(inertia m) { return (void)m, everywhere(); }
INLINE real isotropic_inertia(inertia m) { return m; }
INLINE inertia inertia_add(inertia a, inertia b) { return add(a, b); }

INLINE inertia inertia_in_world(moments own, rotor rotation, spin free) {
    (void)rotation;
    return mul(own.inverse, free);
}

/* The world's three axes, each 1 if free and 0 if locked, as this dimension has them. */
INLINE motion freedom_of_axes(const real move[3], const real turn[3]) {
    return (motion){{move[0], move[1]}, turn[2]};
}

/* A flat body's energy does not depend on the way that it faces, and it has no gyroscopic torque.
 */
INLINE spin spin_without_gain(moments own, rotor from, rotor to, spin world_spin) {
    (void)own, (void)from, (void)to;
    return world_spin;
}

INLINE spin precess(moments own, rotor rotation, spin world_spin, real seconds) {
    (void)own, (void)rotation, (void)seconds;
    return world_spin;
}

#endif

/* How a body resists turning in 2D: one number, whichever way it faces. */
#ifndef PILA_BODIES_INERTIA_H
#define PILA_BODIES_INERTIA_H

#include "bodies/locks.h"

typedef struct moments {
    spin inverse;
} moments;

/* An inverse inertia. */
typedef real inertia;

INLINE spin inertia_apply(inertia m, spin a) { return mul(m, a); }

/* The spin that a unit impulse along an axis of the world gives, at the end of `arm`. */
INLINE spin spin_for_unit_push(inertia m, vec arm, int axis) {
    return mul(m, axis == 0 ? negate(arm.y) : arm.x);
}

INLINE mask inertia_is_isotropic(inertia m) { return (void)m, everywhere(); }
INLINE real isotropic_inertia(inertia m) { return m; }
INLINE inertia inertia_add(inertia a, inertia b) { return add(a, b); }

INLINE inertia inertia_scale(inertia a, real factor) { return mul(a, factor); }

INLINE inertia inertia_in_world(moments own, rotor rotation, real locks) {
    (void)rotation;
    return real_select(has_turn_lock(locks), zero(), own.inverse);
}

#endif

/* How a body turns in a step, in 2D. Its inertia does not depend on the way that it faces. */
#ifndef PILA_BODIES_TUMBLING_H
#define PILA_BODIES_TUMBLING_H

#include "inertia.h"

INLINE real core_arc(rotor rotation, vec half, spin turn) {
    (void)rotation;
    return mul(spin_length(turn), vec_length(half));
}

INLINE spin spin_after_turning(moments own, real locks, rotor from, rotor to, spin world_spin) {
    (void)own, (void)locks, (void)from, (void)to;
    return world_spin;
}

INLINE void tumble(moments own, real locks, spin turn, float seconds, rotor *rotation,
                   spin *world_spin) {
    (void)own, (void)locks, (void)seconds, (void)world_spin;
    *rotation = rotor_turned(*rotation, turn);
}

#endif

/* A body's locks, which its columns hold as a number. */
#ifndef PILA_BODIES_LOCKS_H
#define PILA_BODIES_LOCKS_H

#include <pila/body.h>
#include <string.h>

#include "space/space.h"

INLINE mask has_turn_lock(real locks) { return at_most(splat(PILA_LOCK_TURN_X), locks); }

/* 1 for each axis that is free, and 0 for each that is locked. */
INLINE motion freedom_of(real locks) {
    real free[6];
    UNROLL
    for (int bit = 5; bit >= 0; bit--) {
        real value = splat((float)(1 << bit));
        mask locked = at_most(value, locks);
        free[bit] = real_select(locked, zero(), one());
        locks = real_select(locked, sub(locks, value), locks);
    }
    /* The axes that 2D lacks are the last of moving, and the first of turning. */
    motion freedom;
    memcpy(&freedom.linear, free, sizeof freedom.linear);
    memcpy(&freedom.angular, free + 6 - FLOATS(spin), sizeof freedom.angular);
    return freedom;
}

#endif

/* When two shapes get a contact. There is one rule:
 *
 * If they would meet within the step at their present linear velocities, they get the contact that
 * they will have when they meet, with its gap as it is now. If they would close the gap between
 * them and yet pass each other by, they get none. Otherwise they get one if they are within the
 * margin.
 *
 * An open contact lets its gap close and no more. So bodies neither sink into each other nor cross,
 * and a near miss is not deflected. */
#ifndef PILA_COLLIDE_MEETING_H
#define PILA_COLLIDE_MEETING_H

#include "collide/pair.h"

/* After so many rounds, two shapes that still close are taken to meet where the search stands. */
enum { MEETING_ROUNDS = 6 };

typedef struct meeting {
    real separation;      /* now */
    mask touching;        /* they get a contact */
    vec advance;          /* how far the second moves past the first until they meet, or zero */
    separating_axis axis; /* once it has */
} meeting;

/* Moves the pair's second shape on to the meeting. `displacement` is its relative motion in the
 * step, in the first's axes. Under translation the separation is convex in time, so this is
 * Newton's method, and never oversteps. */
INLINE meeting advance_to_meeting(const pair_routines *routines, shape_pair *pair,
                                  vec displacement) {
    meeting found = {.advance = vec_zero()};
    routines->distance(pair, &found.axis);
    found.separation = found.axis.separation;
    real tolerance = pair->tolerance, left = one();
    real closing = negate(vec_dot(displacement, found.axis.normal));
    mask active = both(above(found.separation, tolerance), above(closing, found.separation));
    found.touching = either(active, below(found.separation, pair->margin));
    /* Bodies that hardly slide past each other first meet as they are placed now. */
    real sliding =
        mul(sub(vec_length_squared(displacement), square(closing)), square(found.separation));
    active = both(active, either(above(sliding, square(mul(times(tolerance, 4.0f), closing))),
                                 above(found.separation, pair->margin)));

    vec start = pair->offset;
    for (int round = 0; round < MEETING_ROUNDS && any(active); round++) {
        real time = real_select(active, divide(found.axis.separation, closing), zero());
        left = sub(left, time);
        found.advance = vec_add_scaled(found.advance, displacement, time);
        pair->offset = vec_add(start, found.advance);
        routines->distance(pair, &found.axis);
        closing = negate(vec_dot(displacement, found.axis.normal));
        active = both(active, above(found.axis.separation, tolerance));
        mask misses = both(active, at_most(mul(closing, left), found.axis.separation));
        found.touching = unless(found.touching, misses);
        active = unless(active, misses);
    }
    pair->closing = real_max(closing, zero());
    return found;
}

#endif

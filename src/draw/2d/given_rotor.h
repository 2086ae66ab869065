/* Another engine's 2D rotations as rotors. */
#ifndef PILA_DRAW_GIVEN_ROTOR_H
#define PILA_DRAW_GIVEN_ROTOR_H

#include "draw/kernels.h"
#include "space/space.h"

#define GIVEN_AS_ROTORS false

/* The two columns hold the sine and cosine of the whole angle, or else the first holds the angle.
 * The half's tangent is sine / (1 + cosine), and also (1 - cosine) / sine: each serves on the side
 * where it does not cancel. */
INLINE rotor rotor_of_given(rotor given, const pila_column *columns) {
    if (!columns[1].at) return rotor_of_turn(given.sine);
    real far = add(real_sqrt(rotor_dot(given, given)), real_abs(given.cosine));
    return rotor_normalise(rotor_select(below(given.cosine, zero()), (rotor){far, given.sine},
                                        (rotor){given.sine, far}));
}

#endif

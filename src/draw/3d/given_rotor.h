/* Another engine's 3D rotations, which are rotors already. */
#ifndef PILA_DRAW_GIVEN_ROTOR_H
#define PILA_DRAW_GIVEN_ROTOR_H

#include "draw/kernels.h"
#include "space/space.h"

#define GIVEN_AS_ROTORS true

INLINE rotor rotor_of_given(rotor given, const pila_column *columns) {
    (void)columns;
    return given;
}

#endif

/* Between the public values of 2D and the library's own. Compiled at one lane. */
#ifndef PILA_SPACE_CONVERT_H
#define PILA_SPACE_CONVERT_H

#include <pila/limits.h>

#include "base/call.h"
#include "names.h"
#include "space/space.h"

INLINE vec vec_in(pila_vec2 a) { return (vec){a.x, a.y}; }
INLINE pila_vec2 vec_out(vec a) { return (pila_vec2){a.x, a.y}; }
INLINE spin spin_in(float a) { return a; }
INLINE float spin_out(spin a) { return a; }
INLINE float rotation_out(rotor q) { return turn_of_rotor(q); }

INLINE bool check_rotation(pila_call *call, const char *field, float given, rotor *rotation) {
    if (!pila_check_signed(call, field, given, PILA_MAX_FACTOR)) return false;
    *rotation = rotor_normalise(rotor_of_turn(flush(given, 1e-15f)));
    return true;
}

#endif

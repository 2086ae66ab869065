/* What the public calls need that differs in 2D: its types, its shapes and their masses. */
#ifndef PILA_WORLD_PUBLIC_H
#define PILA_WORLD_PUBLIC_H

#include <pila/limits.h>

#include "bodies/columns.h"
#include "names.h"

#define KNOWN_LOCKS (PILA_LOCK_X | PILA_LOCK_Y | PILA_LOCK_TURN_Z)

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

/* A flat body has no gyroscopic torque. */
INLINE bool is_gyroscopic(const pila2_body_def *def) { return (void)def, false; }
INLINE void set_gyroscopic(moments *own, bool on) { (void)own, (void)on; }
INLINE void describe_gyroscopic(pila2_body_def *def, moments own) { (void)def, (void)own; }

INLINE float outline_volume(rounded_box shape) {
    float r = shape.radius;
    return 4 * shape.half.x * shape.half.y + r * (4 * shape.half.y + PI * r);
}

/* The moment of inertia of unit mass. A capsule is a rectangle and two half discs. */
INLINE spin outline_inertia(rounded_box shape) {
    float r = shape.radius, h = shape.half.y;
    if (r == 0) return vec_length_squared(shape.half) / 3;
    float rectangle = 4 * h / (4 * h + PI * r), disc = 1 - rectangle;
    return rectangle * (h * h + r * r) / 3 + disc * (r * r / 2 + h * h + 8 * h * r / (3 * PI));
}

#endif

/* One drawn instance, and the matrix and TRS forms that every layout is packed from. */
#ifndef PILA_DRAW_INSTANCE_H
#define PILA_DRAW_INSTANCE_H

#include "space/space.h"

typedef struct instance {
    pose at;
    vec scale;
    real two; /* 2 over the rotor's squared length */
} instance;

/* The top three rows of a 4x4 matrix: three scaled axes and the translation, side by side. */
typedef struct affine {
    real rows[3][4];
} affine;

typedef struct trs {
    real translation[3], quaternion[4], scale[3];
} trs;

/* Dividing by the rotor's squared length leaves a pure rotation, whatever that length is. The
 * quotient is slow, so it gets a loop of its own, where nothing waits for it. */
INLINE void measure_rotors(instance *drawn, size_t count) {
    for (size_t first = 0; first < count; first += LANES, drawn++)
        drawn->two = divide(splat(2.0f), rotor_dot(drawn->at.rotation, drawn->at.rotation));
}

#endif

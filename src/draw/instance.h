/* One drawn instance, and the forms in space that layouts are made from. */
#ifndef PILA_DRAW_INSTANCE_H
#define PILA_DRAW_INSTANCE_H

#include "space/space.h"

typedef struct instance {
    pose at;
    vec scale;
} instance;

/* The top three rows of a 4x4 matrix: three scaled axes and the translation, side by side. */
typedef struct affine {
    real rows[3][4];
} affine;

typedef struct trs {
    real translation[3], quaternion[4], scale[3];
} trs;

/* Dividing by the rotor's squared length leaves a pure rotation, whatever that length is. */
INLINE basis drawn_basis(rotor q) {
    return basis_of_scaled(q, divide(splat(2.0f), rotor_dot(q, q)));
}

#endif

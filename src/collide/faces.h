/* The faces of two boxes as separating axes, in either dimension. */
#ifndef PILA_COLLIDE_FACES_H
#define PILA_COLLIDE_FACES_H

#include "collide/pair.h"

/* The first box's faces are preferred, so that a normal does not flicker between near ties. */
INLINE separating_axis widest_face(const shape_pair *pair) {
    basis spread = basis_abs(pair->axes);
    vec reverse = into_basis(pair->axes, pair->offset);
    separating_axis first =
        widest_axis(vec_sub(vec_abs(pair->offset),
                            vec_add(pair->first.half, from_basis(spread, pair->second.half))),
                    pair->offset);
    separating_axis second = widest_axis(
        vec_sub(vec_abs(reverse), vec_add(pair->second.half, into_basis(spread, pair->first.half))),
        reverse);
    second.normal = from_basis(pair->axes, second.normal);
    return axis_select(above(second.separation, add(first.separation, pair->tolerance)), second,
                       first);
}

/* The outward normal of the face of an unturned box that looks most toward `direction`. */
INLINE vec face_toward(vec direction) { return widest_axis(vec_abs(direction), direction).normal; }

#endif

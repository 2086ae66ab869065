/* The one axis across a segment that may part it from a box, in 2D. */
#ifndef PILA_COLLIDE_EDGE_AXES_H
#define PILA_COLLIDE_EDGE_AXES_H

#include "collide/pair.h"

INLINE separating_axis segment_edge_axis(const shape_pair *pair) {
    real distance = vec_dot(pair->offset, pair->axes.x);
    return (separating_axis){
        sub(real_abs(distance), vec_dot(pair->first.half, vec_abs(pair->axes.x))),
        vec_scale(pair->axes.x, sign_of(distance))};
}

#endif

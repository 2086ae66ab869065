/* The one axis across a segment that may part it from a box, in 2D. */
#ifndef PILA_COLLIDE_CROSSING_H
#define PILA_COLLIDE_CROSSING_H

#include "collide/pair.h"

INLINE gap segment_crossing(const shape_pair *pair) {
    real distance = vec_dot(pair->offset, pair->axes.x);
    return (gap){sub(magnitude(distance), vec_dot(pair->first.half, vec_abs(pair->axes.x))),
                 vec_scale(pair->axes.x, sign_of(distance))};
}

#endif

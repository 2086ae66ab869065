/* A box with rounded corners: all that lies within `radius` of a core box. Every body carries the
 * one that encloses its shape. A box, a sphere and a capsule are exactly theirs, with a core that
 * is a box, a point and a segment, and that is the fast path of the wide kernels. */
#ifndef PILA_SHAPES_ROUNDED_BOX_H
#define PILA_SHAPES_ROUNDED_BOX_H

#include "space/space.h"

typedef struct rounded_box {
    vec half; /* of the core */
    real radius;
} rounded_box;

/* The distance from the centre to the nearest and the farthest part of the surface. */
INLINE real least_extent(rounded_box shape) {
    return add(vec_min_component(shape.half), shape.radius);
}
INLINE real greatest_extent(rounded_box shape) { return add(vec_length(shape.half), shape.radius); }

/* The support distance: how far the shape extends from its centre along a unit direction. */
static inline real rounded_box_support(rounded_box shape, vec direction) {
    return add(vec_dot(shape.half, vec_abs(direction)), shape.radius);
}

INLINE rounded_box rounded_box_scaled(rounded_box shape, real factor) {
    return (rounded_box){vec_scale(shape.half, factor), mul(shape.radius, factor)};
}

/* The half sizes of the sharp box that holds it once it is turned to these axes. */
INLINE vec half_sizes_around(rounded_box shape, basis axes) {
    return vec_add(from_basis(basis_abs(axes), shape.half), vec_all(shape.radius));
}

#endif

/* An edge of a surface as the second shape of a pair: a capsule of no radius, which the routines
 * for convex shapes take as it is. */
#ifndef PILA_COLLIDE_SEGMENT_H
#define PILA_COLLIDE_SEGMENT_H

#include "collide/routines.h"
#include "surfaces/triangle.h"

/* `kind` is that of the first shape, as its `convex_side` has it. */
INLINE const pair_routines *routines_for_segment(int kind) {
    return kind == PILA_SHAPE_BOX ? &KERNEL_UNIT(capsules) : &KERNEL_UNIT(convex);
}

/* The ends are in the first's axes. A long edge would cost the routines their precision, so it is
 * cut down to what could be nearest to a first shape that moves by up to `travel`. */
INLINE void set_segment(shape_pair *pair, vec from, vec to, real travel) {
    vec edge = vec_sub(to, from), nearest = nearest_on_line(from, edge, vec_zero());
    real length = vec_length(edge);
    vec along =
        vec_select(above(length, splat(1e-18f)), vec_scale(edge, reciprocal(length)), vec_unit(1));
    real keep = times(add(add(vec_length(pair->first.half), vec_length(nearest)), travel), 2.0f);
    real behind = real_min(vec_dot(vec_sub(nearest, from), along), keep),
         ahead = real_min(vec_dot(vec_sub(to, nearest), along), keep);
    basis axes = basis_along(along);
#if AXES == 3
    axes = (basis){axes.y, axes.z, axes.x};
#endif
    pair->axes = axes;
    pair->offset = vec_add_scaled(nearest, along, halve(sub(ahead, behind)));
    pair->second =
        (rounded_box){vec_scale(vec_unit(1), real_max(halve(add(ahead, behind)), zero())), zero()};
    pair->convex->second.kind = PILA_SHAPE_BOX;
    pair->convex->hint = vec_zero();
}

#endif

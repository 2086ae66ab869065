/* The axes across an edge of the second shape and each edge of the first, in 3D. */
#ifndef PILA_COLLIDE_EDGE_AXES_H
#define PILA_COLLIDE_EDGE_AXES_H

#include "collide/pair.h"

/* The best such axis so far. Separations are held squared, with their sign, to spare square roots.
 */
typedef struct edge_axis {
    real signed_square;
    vec axis; /* of any length, and either sense */
} edge_axis;

INLINE edge_axis no_edge_axis(void) { return (edge_axis){splat(-1e30f), vec_unit(0)}; }

/* Component i is the sum of the terms whose difference is (a x b)_i. */
INLINE vec cross_terms(vec a, vec b) {
    return (vec){add(mul(a.y, b.z), mul(a.z, b.y)), add(mul(a.z, b.x), mul(a.x, b.z)),
                 add(mul(a.x, b.y), mul(a.y, b.x))};
}

/* Tries e_i x edge for each axis e_i of the first shape. `widths` holds the second's half width
 * along each of those, not normalised. Edges within a third of a degree of parallel give no axis.
 */
INLINE edge_axis try_edge_axes(edge_axis best, const shape_pair *pair, vec edge, vec widths) {
    vec apart = vec_sub(vec_abs(cross(edge, pair->offset)),
                        vec_add(cross_terms(pair->first.half, vec_abs(edge)), widths));
    vec squares = vec_mul(edge, edge),
        lengths = {add(squares.y, squares.z), add(squares.z, squares.x), add(squares.x, squares.y)};
    const vec axes[3] = {{zero(), negate(edge.z), edge.y},
                         {edge.z, zero(), negate(edge.x)},
                         {negate(edge.y), edge.x, zero()}};
    UNROLL
    for (int i = 0; i < 3; i++) {
        real signed_square =
            divide(mul(vec_at(apart, i), real_abs(vec_at(apart, i))), vec_at(lengths, i));
        mask better =
            both(above(vec_at(lengths, i), splat(3e-5f)), above(signed_square, best.signed_square));
        best = (edge_axis){real_select(better, signed_square, best.signed_square),
                           vec_select(better, axes[i], best.axis)};
    }
    return best;
}

INLINE separating_axis axis_of_edges(edge_axis best, const shape_pair *pair) {
    real scale = divide(sign_of(vec_dot(best.axis, pair->offset)), vec_length(best.axis));
    return (separating_axis){
        mul(real_sqrt(real_abs(best.signed_square)), sign_of(best.signed_square)),
        vec_scale(best.axis, scale)};
}

INLINE separating_axis segment_edge_axis(const shape_pair *pair) {
    return axis_of_edges(try_edge_axes(no_edge_axis(), pair, pair->axes.y, vec_zero()), pair);
}

#endif

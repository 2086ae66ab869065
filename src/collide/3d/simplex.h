/* One round of the search of Gilbert, Johnson and Keerthi, with no branches: a triangle takes a new
 * corner, and keeps the side of that tetrahedron that is nearest to a target. */
#ifndef PILA_COLLIDE_SIMPLEX_H
#define PILA_COLLIDE_SIMPLEX_H

#include "collide/pair.h"

/* A point of the first core less a point of the second, and the second of those. */
typedef struct corner {
    vec difference, on_second;
} corner;

/* Newest first. Corners may repeat. */
typedef struct simplex {
    corner at[3];
} simplex;

/* A point of a side that has the new corner: that corner, plus u and v times its two edges. */
typedef struct side_point {
    vec to_target;
    real squared, u, v;
} side_point;

typedef struct nearest_side {
    side_point point;
    mask encloses; /* the target is within the tetrahedron */
    mask repeats;  /* the new corner was there already */
} nearest_side;

INLINE corner corner_select(mask where, corner yes, corner no) {
    return (corner){vec_select(where, yes.difference, no.difference),
                    vec_select(where, yes.on_second, no.on_second)};
}

INLINE side_point side_point_select(mask where, side_point yes, side_point no) {
    return (side_point){vec_select(where, yes.to_target, no.to_target),
                        real_select(where, yes.squared, no.squared),
                        real_select(where, yes.u, no.u), real_select(where, yes.v, no.v)};
}

/* Near a long edge, rounding would turn the way to the target along it, and the search would find
 * that edge again. So it is projected twice. */
INLINE side_point nearest_on_edge(vec edge, real length_squared, vec target) {
    real scale = reciprocal(length_squared), free = mul(vec_dot(target, edge), scale),
         along = clamp(free, zero(), one());
    vec to_target = vec_sub_scaled(target, edge, along);
    to_target = vec_sub_scaled(
        to_target, edge,
        real_select(equal(along, free), mul(vec_dot(to_target, edge), scale), zero()));
    return (side_point){to_target, vec_length_squared(to_target), along, zero()};
}

/* The plane of the side with edges x and y. */
typedef struct side_plane {
    vec normal;  /* x cross y */
    real height; /* of the target, times the normal's length */
    mask has_area;
} side_plane;

/* Over a side, the way to the target is the side's normal, which stays exact however near it is. */
INLINE side_point nearest_on_side(side_plane *plane, const vec edges[3], const real squares[3],
                                  const side_point on_edges[3], int x, int y, vec target) {
    vec normal = cross(edges[x], edges[y]), across = cross(normal, target);
    real area = vec_length_squared(normal), scale = reciprocal(area),
         height = vec_dot(normal, target);
    *plane = (side_plane){normal, height, above(area, times(mul(squares[x], squares[y]), 1e-10f))};
    side_point over = {vec_scale(normal, mul(height, scale)), mul(mul(height, scale), height),
                       mul(vec_dot(across, edges[y]), scale),
                       negate(mul(vec_dot(across, edges[x]), scale))};
    mask within =
        both(at_most(zero(), real_min(over.u, over.v)), at_most(add(over.u, over.v), one()));
    side_point on_y = {on_edges[y].to_target, on_edges[y].squared, zero(), on_edges[y].u};
    return side_point_select(
        both(plane->has_area, within), over,
        side_point_select(below(on_y.squared, on_edges[x].squared), on_y, on_edges[x]));
}

/* Each height is the volume times the target's weight on the opposite corner. */
INLINE mask sides_enclose(const side_plane planes[3], vec oldest_edge) {
    real volume = vec_dot(planes[0].normal, oldest_edge), sign = sign_of(volume);
    vec weights =
        vec_scale((vec){planes[0].height, negate(planes[1].height), planes[2].height}, sign);
    return both(
        both(planes[0].has_area, both(planes[1].has_area, planes[2].has_area)),
        both(is_set(vec_min_component(weights)), below(vec_sum(weights), real_abs(volume))));
}

/* In a tie the oldest corner is dropped. */
INLINE nearest_side simplex_add(simplex *held, corner added, vec target) {
    vec edges[3];
    real squares[3];
    side_point on_edges[3];
    side_plane planes[3];
    target = vec_sub(target, added.difference);
    UNROLL
    for (int i = 0; i < 3; i++) {
        edges[i] = vec_sub(held->at[i].difference, added.difference);
        squares[i] = vec_length_squared(edges[i]);
        on_edges[i] = nearest_on_edge(edges[i], squares[i], target);
    }
    side_point best = nearest_on_side(&planes[0], edges, squares, on_edges, 0, 1, target);
    side_point other = nearest_on_side(&planes[1], edges, squares, on_edges, 0, 2, target);
    mask drops_middle = below(other.squared, best.squared);
    best = side_point_select(drops_middle, other, best);
    other = nearest_on_side(&planes[2], edges, squares, on_edges, 1, 2, target);
    mask drops_newest = below(other.squared, best.squared);
    *held =
        (simplex){{added, corner_select(drops_newest, held->at[1], held->at[0]),
                   corner_select(either(drops_middle, drops_newest), held->at[2], held->at[1])}};
    return (nearest_side){side_point_select(drops_newest, other, best),
                          sides_enclose(planes, edges[2]),
                          equal(real_min(real_min(squares[0], squares[1]), squares[2]), zero())};
}

INLINE vec point_on_second(const simplex *held, side_point at) {
    vec newest = held->at[0].on_second;
    return vec_add_scaled(vec_add_scaled(newest, vec_sub(held->at[1].on_second, newest), at.u),
                          vec_sub(held->at[2].on_second, newest), at.v);
}

#endif

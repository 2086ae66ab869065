/* A triangle of a surface, over lanes. In 2D it is a segment, and its two "edges" are its ends. */
#ifndef PILA_SURFACES_TRIANGLE_H
#define PILA_SURFACES_TRIANGLE_H

#include "bodies/bounds.h"

/* Edge i runs from corner i to `edge_end(i)`. */
typedef struct triangle {
    vec corners[AXES];
} triangle;

INLINE int edge_end(int edge) { return AXES == 3 ? (edge + 1) % 3 : edge; }

/* The corner that an edge lacks. */
INLINE int edge_opposite(int edge) { return (edge + AXES - 1) % AXES; }

INLINE vec edge_of(const triangle *face, int edge) {
    return vec_sub(face->corners[edge_end(edge)], face->corners[edge]);
}

/* Zero if it is too short to have a direction. */
INLINE vec vec_normalised(vec a) { return vec_scale(a, reciprocal_above(vec_length(a), 1e-18f)); }

/* The front normal, times twice the area; in 2D, times the length. */
INLINE vec triangle_area(const triangle *face) {
    vec side = vec_sub(face->corners[1], face->corners[0]);
#if AXES == 3
    return cross(side, vec_sub(face->corners[2], face->corners[0]));
#else
    return vec_left(side);
#endif
}

/* Its least altitude; in 2D, its length. */
INLINE real triangle_width(const triangle *face) {
    real area = vec_length_squared(triangle_area(face)), longest = splat(AXES == 3 ? 1e-36f : 1);
    UNROLL
    for (int i = 0; i < AXES; i++)
        longest = real_max(vec_length_squared(edge_of(face, i)), longest);
    return real_sqrt(divide(area, longest));
}

INLINE bounds triangle_bounds(const triangle *face) {
    bounds box = {face->corners[0], face->corners[0]};
    UNROLL
    for (int i = 1; i < AXES; i++)
        box = bounds_union(box, (bounds){face->corners[i], face->corners[i]});
    return box;
}

/* The furthest that it reaches along a direction. */
INLINE real triangle_support(const triangle *face, vec direction) {
    real furthest = vec_dot(face->corners[0], direction);
    UNROLL
    for (int i = 1; i < AXES; i++)
        furthest = real_max(vec_dot(face->corners[i], direction), furthest);
    return furthest;
}

/* The unit vector that points out through an edge, within the plane that has this front normal. */
INLINE vec edge_outward(const triangle *face, vec normal, int edge) {
#if AXES == 3
    return vec_normalised(cross(edge_of(face, edge), normal));
#else
    (void)face;
    return edge == 0 ? vec_left(normal) : vec_negate(vec_left(normal));
#endif
}

/* All that lies straight in front of a triangle, or behind it. */
typedef struct prism {
    vec normal; /* of the front */
    vec outward[AXES];
    real offsets[AXES]; /* of the sides, along `outward` */
} prism;

INLINE prism prism_of(const triangle *face, vec normal) {
    prism sides = {.normal = normal};
    UNROLL
    for (int i = 0; i < AXES; i++) {
        sides.outward[i] = edge_outward(face, normal, i);
        sides.offsets[i] = vec_dot(sides.outward[i], face->corners[i]);
    }
    return sides;
}

/* How far a point lies outside one side, and outside any. */
INLINE real beyond_side(const prism *sides, int edge, vec point) {
    return sub(vec_dot(sides->outward[edge], point), sides->offsets[edge]);
}

INLINE real beyond_prism(const prism *sides, vec point) {
    real furthest = beyond_side(sides, 0, point);
    UNROLL
    for (int i = 1; i < AXES; i++) furthest = real_max(beyond_side(sides, i, point), furthest);
    return furthest;
}

/* Of a point of the plane. A little outside every side can still be far past a sharp corner. */
INLINE real beyond_bounds(bounds box, vec point) {
    return vec_max_component(vec_max(vec_sub(box.lower, point), vec_sub(point, box.upper)));
}

/* The nearest point of the segment from `start` to `start + edge`. */
INLINE vec nearest_on_line(vec start, vec edge, vec point) {
    real along = divide(vec_dot(vec_sub(point, start), edge), vec_length_squared(edge));
    return vec_add_scaled(start, edge, clamp(along, zero(), one()));
}

#endif

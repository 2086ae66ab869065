/* A convex piece that moves in a straight line past a triangle. The plane and the sides of the
 * triangle rule most of them out, before any routine is run. Compiled at one lane. */
#ifndef PILA_COLLIDE_TRIANGLE_PASSAGE_H
#define PILA_COLLIDE_TRIANGLE_PASSAGE_H

#include "collide/single_pair.h"

/* In the axes of the triangle's surface. */
typedef struct triangle_passage {
    vec start, travel; /* of the piece's centre */
    basis axes;        /* the piece's */
    const triangle *face;
    vec normal;
    float height, rise; /* of that centre over the plane, at the start, and its change */
} triangle_passage;

INLINE vec centre_in_frame(const body_transform *frame, const body_transform *of) {
    return into_basis(basis_of(frame->rotation), offset_between(frame, of));
}

INLINE void turn_triangle_over(triangle *face) {
    vec held = face->corners[0];
    face->corners[0] = face->corners[1];
    face->corners[1] = held;
}

/* A two-sided triangle is turned toward the start. */
INLINE triangle_passage passage_of(triangle *face, bool two_sided, vec start, vec travel,
                                   basis axes) {
    vec normal = vec_normalised(triangle_area(face));
    if (two_sided && vec_dot(vec_sub(start, face->corners[0]), normal) < 0) {
        turn_triangle_over(face);
        normal = vec_negate(normal);
    }
    return (triangle_passage){start,
                              travel,
                              axes,
                              face,
                              normal,
                              vec_dot(vec_sub(start, face->corners[0]), normal),
                              vec_dot(travel, normal)};
}

/* Narrows a range of the travel to where a gap is below `within`. */
INLINE span span_within(span range, float gap, float change, float within) {
    if (change == 0) return gap < within ? range : (span){1, 0};
    float time = (within - gap) / change;
    return change < 0 ? (span){real_max(time, range.from), range.to}
                      : (span){range.from, real_min(time, range.to)};
}

/* The part of `range` in which the piece may be closer than `within`, which is negative for an
 * overlap. Turning moves its surface by up to `arcs`. The result is empty if `from` is above `to`.
 */
INLINE span time_near_triangle(const triangle_passage *pass, const piece *part, span range,
                               float within, float arcs) {
    for (int i = -1; i < AXES && range.from <= range.to; i++) {
        vec out = i < 0 ? pass->normal : edge_outward(pass->face, pass->normal, i);
        float reach = real_min(piece_support(part, into_basis(pass->axes, vec_negate(out))) + arcs,
                               core_reach(&part->shape) + part->shape.box.radius);
        range = span_within(
            range,
            (i < 0 ? pass->height : vec_dot(vec_sub(pass->start, pass->face->corners[i]), out)) -
                reach,
            vec_dot(pass->travel, out), within);
    }
    return range;
}

#endif

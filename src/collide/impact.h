/* The time of impact of two moving shapes, by conservative advancement. */
#ifndef PILA_COLLIDE_IMPACT_H
#define PILA_COLLIDE_IMPACT_H

#include "collide/pair.h"

/* At time t a shape is at `transform`, moved by t times `displacement`. */
typedef struct mover {
    const body_transform *transform;
    motion displacement;
} mover;

/* The most that turning can move the shape's surface along `normal`, in unit time. A point r moves
 * along it at r . (normal x turn), and only the part of r across the turn's axis counts. */
INLINE real arc_along(const body_transform *transform, spin turn, vec normal) {
    basis axes = basis_of(transform->rotation);
    real across = zero();
    UNROLL
    for (int axis = 0; axis < AXES; axis++)
        across = add_product(across, vec_at(transform->shape.half, axis),
                             vec_length(spin_cross(turn, basis_axis(axes, axis))));
    real radius = real_min(mul(across, reciprocal_above(spin_length(turn), 1e-18f)),
                           vec_length(transform->shape.half));
    return mul(radius, vec_length(spin_cross(turn, normal)));
}

typedef struct impact_search {
    span times;
    real depth; /* the shapes meet on coming this much closer than touching, or than they start */
    real tolerance; /* of that depth */
    int rounds;     /* after so many, the shapes are taken to meet where the search stands */
} impact_search;

/* Returns the time of meeting, or FAR_APART, in the lanes that are `active`. Each round takes the
 * present gap, and goes on for as long as nothing could close it. */
INLINE real impact_time(const pair_routines *routines, mover first, mover second,
                        impact_search search, mask active, float metre) {
    real time = search.times.from, target = zero();
    mask missed = nowhere();
    for (int round = 0; round < search.rounds && any(active); round++) {
        body_transform a = *first.transform, b = *second.transform;
        transform_move(&a, motion_scale(first.displacement, time));
        transform_move(&b, motion_scale(second.displacement, time));
        shape_pair pair;
        separating_axis now;
        basis axes = pair_place(&pair, &a, &b, metre);
        routines->distance(&pair, &now);
        if (round == 0) target = sub(real_min(now.separation, zero()), search.depth);

        vec normal = from_basis(axes, now.normal);
        real closing =
            add(vec_dot(vec_sub(first.displacement.linear, second.displacement.linear), normal),
                add(arc_along(&a, first.displacement.angular, normal),
                    arc_along(&b, second.displacement.angular, normal)));
        real room = sub(now.separation, target);
        active = both(active, above(room, search.tolerance));
        missed =
            either(missed, both(active, at_most(mul(closing, sub(search.times.to, time)), room)));
        active = unless(active, missed);
        time = real_select(active, add(time, divide(room, closing)), time);
    }
    return real_select(missed, splat(FAR_APART), time);
}

#endif

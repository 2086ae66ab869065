/* The time of impact of two moving shapes, by conservative advancement. Compiled at one lane. */
#ifndef PILA_COLLIDE_IMPACT_H
#define PILA_COLLIDE_IMPACT_H

#include "collide/pair.h"
#include "collide/solid.h"

/* At time t the body of a piece is at `transform`, moved by t times `displacement`. */
typedef struct mover {
    const body_transform *transform;
    const piece *part;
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

/* A piece at one time. */
typedef struct moved_piece {
    body_transform transform;
    vec offset; /* from its body's centre */
} moved_piece;

INLINE moved_piece piece_at(mover moving, float time) {
    body_transform body = *moving.transform;
    transform_move(&body, motion_scale(moving.displacement, time));
    return (moved_piece){transform_of_piece(&body, moving.part),
                         moving.part->placed
                             ? vec_turned(body.rotation, moving.part->record.at.position)
                             : vec_zero()};
}

INLINE float piece_arc(const moved_piece *at, spin turn, vec normal) {
    float radius =
        vec_length(spin_cross(turn, at->offset)) * reciprocal_above(spin_length(turn), 1e-18f);
    return arc_along(&at->transform, turn, normal) + radius * vec_length(spin_cross(turn, normal));
}

/* Enough for a body that turns through ten times its least extent in a step, while it touches.
 * After so many rounds, the shapes are taken to meet where the search stands. */
enum { IMPACT_ROUNDS = 64 };

/* Returns the time from -1 to 0 at which the shapes come `depth` closer than touching, or than they
 * start, to within half of that; or FAR_APART. Each round takes the present gap, and goes on for as
 * long as nothing could close it. */
INLINE float impact_time(const pair_routines *routines, shape_pair *pair, mover first, mover second,
                         float depth, float metre) {
    float time = -1, target = 0;
    for (int round = 0; round < IMPACT_ROUNDS; round++) {
        moved_piece a = piece_at(first, time), b = piece_at(second, time);
        separating_axis now;
        basis axes = pair_place(pair, &a.transform, &b.transform, metre);
        routines->distance(pair, &now);
        if (round == 0) target = real_min(now.separation, 0) - depth;

        vec normal = from_basis(axes, now.normal);
        float closing =
            vec_dot(vec_sub(first.displacement.linear, second.displacement.linear), normal) +
            (piece_arc(&a, first.displacement.angular, normal) +
             piece_arc(&b, second.displacement.angular, normal));
        float room = now.separation - target;
        if (!(room > 0.5f * depth)) break;
        if (closing * -time <= room) return FAR_APART;
        time += room / closing;
    }
    return time;
}

#endif

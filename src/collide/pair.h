/* Two shapes as the narrow phase sees them: in the frame of the first, a pair to a lane. */
#ifndef PILA_COLLIDE_PAIR_H
#define PILA_COLLIDE_PAIR_H

#include "bodies/columns.h"
#include "graph/manifold.h"

/* The first shape is of the later kind: a box before a capsule before a sphere. */
typedef struct shape_pair {
    rounded_box first, second;
    vec offset;  /* of the second's centre */
    basis axes;  /* the second's */
    real margin; /* how far ahead a contact is made */
    float metre;
} shape_pair;

/* The shapes are `separation` apart along `normal`, which points from the first to the second. That
 * is never more than their distance, and is negative just when they overlap. */
typedef struct separating_axis {
    real separation;
    vec normal;
} separating_axis;

/* Points lie midway between the surfaces. Those in use come first; the others are FAR_APART. */
typedef struct contact_points {
    vec normal;
    vec points[POINTS];
    real separations[POINTS];
} contact_points;

/* What a pair of kinds of shape provides. */
typedef struct pair_routines {
    void (*distance)(const shape_pair *pair, separating_axis *found);
    void (*collide)(const shape_pair *pair, contact_points *found);
} pair_routines;

/* Returns the first's axes. */
INLINE basis pair_place(shape_pair *pair, const body_transform *first, const body_transform *second,
                        float metre) {
    basis axes = basis_of(first->rotation);
    pair->first = first->shape;
    pair->second = second->shape;
    pair->offset = into_basis(axes, offset_between(first, second));
    pair->axes = basis_of(rotor_mul(rotor_inverse(first->rotation), second->rotation));
    pair->margin = splat(CONTACT_MARGIN * metre);
    pair->metre = metre;
    return axes;
}

/* A point that is further open than this cannot close before its manifold wears out. */
INLINE real useful_separation(const shape_pair *pair) {
    return add(pair->margin, splat(MAX_MOTION_BUDGET * pair->metre));
}

INLINE real pair_least_extent(const shape_pair *pair) {
    return real_min(least_extent(pair->first), least_extent(pair->second));
}

/* A length that is small beside both shapes, and large beside rounding. */
INLINE real pair_tolerance(const shape_pair *pair) {
    return real_min(times(pair_least_extent(pair), 1e-3f), splat(TOUCHING_DISTANCE * pair->metre));
}

INLINE separating_axis axis_select(mask where, separating_axis yes, separating_axis no) {
    return (separating_axis){real_select(where, yes.separation, no.separation),
                             vec_select(where, yes.normal, no.normal)};
}

/* Of `widths` along each axis, the widest, with that axis turned to the side of `toward`. */
INLINE separating_axis widest_axis(vec widths, vec toward) {
    separating_axis best = {widths.x, vec_unit(0)};
    UNROLL
    for (int axis = 1; axis < AXES; axis++)
        best = axis_select(above(vec_at(widths, axis), best.separation),
                           (separating_axis){vec_at(widths, axis), vec_unit(axis)}, best);
    return (separating_axis){best.separation, vec_mul(best.normal, vec_signs(toward))};
}

/* The normal is `fallback` where `way` is too short to have a direction. */
INLINE separating_axis axis_along(vec delta, real radii, vec fallback) {
    real distance = vec_length(delta);
    mask apart = above(distance, times(radii, 1e-5f));
    return (separating_axis){sub(distance, radii),
                             vec_select(apart, vec_scale(delta, reciprocal(distance)), fallback)};
}

/* `surface` is on the second shape. */
INLINE void set_point(contact_points *found, int i, mask in_use, vec surface, real separation) {
    found->points[i] =
        vec_select(in_use, vec_sub_scaled(surface, found->normal, halve(separation)), vec_zero());
    found->separations[i] = real_select(in_use, separation, splat(FAR_APART));
}

INLINE void clear_points(contact_points *found, vec normal) {
    found->normal = normal;
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        found->points[i] = vec_zero();
        found->separations[i] = splat(FAR_APART);
    }
}

/* A range of the parameter t of a line, empty if `from` is above `to`. */
typedef struct span {
    real from, to;
} span;

/* Narrows the range to where start + t * way is from -half to half. */
INLINE span span_clip(span range, real start, real delta, real half) {
    real rate = divide(sign_of(delta), real_max(real_abs(delta), times(half, 1e-12f)));
    real one_end = mul(sub(negate(half), start), rate), other_end = mul(sub(half, start), rate);
    return (span){real_max(real_min(one_end, other_end), range.from),
                  real_min(real_max(one_end, other_end), range.to)};
}

#endif

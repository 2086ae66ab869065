/* Two shapes as the narrow phase sees them: in the frame of the first, a pair to a lane. */
#ifndef PILA_COLLIDE_PAIR_H
#define PILA_COLLIDE_PAIR_H

#include "bodies/bounds.h"
#include "contacts/motion_budget.h"
#include "lanes/unit.h"
#include "shapes/separating_axis.h"
#include "space/span.h"

/* The first shape is of the later kind: a box before a capsule before a sphere. */
typedef struct shape_pair {
    rounded_box first, second;
    vec offset;   /* of the second's centre */
    basis axes;   /* the second's */
    real margin;  /* within which the two have a contact */
    real closing; /* how much nearer they come in this step */
    float metre;
} shape_pair;

/* Points lie midway between the surfaces. Those in use come first; the others are FAR_APART. */
typedef struct contact_points {
    vec normal;
    vec points[POINTS];
    real separations[POINTS];
} contact_points;

/* What a pair of kinds of shape provides. */
typedef struct pair_routines {
    void (*distance)(const shape_pair *pair, separating_axis *found);
    /* `axis` is what `distance` gave. */
    void (*collide)(const shape_pair *pair, const separating_axis *axis, contact_points *found);
} pair_routines;

/* Returns the first's axes. */
INLINE basis pair_place(shape_pair *pair, const body_transform *first, const body_transform *second,
                        float metre) {
    basis axes = basis_of(first->rotation);
    pair->first = first->shape;
    pair->second = second->shape;
    pair->offset = into_basis(axes, offset_between(first, second));
    pair->axes = basis_of(rotor_mul(rotor_inverse(first->rotation), second->rotation));
    pair->margin =
        real_min(contact_margin(first->shape, metre), contact_margin(second->shape, metre));
    pair->closing = zero();
    pair->metre = metre;
    return axes;
}

INLINE real pair_motion_budget(const shape_pair *pair) {
    return motion_budget(pair->first, pair->second, pair->metre);
}

/* A point that is further open than this cannot close while the manifold is kept. Where one end of
 * a body is stopped, the other comes down up to twice as fast. */
INLINE real useful_separation(const shape_pair *pair) {
    return add(add(pair->margin, pair_motion_budget(pair)), times(pair->closing, 2.0f));
}

INLINE real pair_least_extent(const shape_pair *pair) {
    return real_min(least_extent(pair->first), least_extent(pair->second));
}

/* A length that is small beside both shapes, and large beside rounding. */
INLINE real pair_tolerance(const shape_pair *pair) {
    return real_min(times(pair_least_extent(pair), 1e-3f), splat(TOUCHING_DISTANCE * pair->metre));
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

#endif

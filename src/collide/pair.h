/* Two shapes as the narrow phase sees them: in the frame of the first, a pair to a lane. */
#ifndef PILA_COLLIDE_PAIR_H
#define PILA_COLLIDE_PAIR_H

#include "bodies/bounds.h"
#include "contacts/motion_budget.h"
#include "lanes/unit.h"
#include "shapes/hull.h"
#include "shapes/kind.h"
#include "shapes/separating_axis.h"
#include "space/span.h"

/* What a shape that is not just its rounded box has beside that. */
typedef struct convex_side {
    int kind; /* of every lane. A sphere or a capsule counts as a box. */
    real scale;
    const pila_hull *hulls[LANES];
} convex_side;

/* What collide/convex.c needs of a pair, and what its `distance` leaves for its `collide`. */
typedef struct convex_pair {
    convex_side first, second;
    vec hint;      /* the normal that the two had last, or zero */
    vec nearest;   /* the point of the second's core that is nearest to the first, or deepest */
    real core_gap; /* the separation of the cores there */
    const struct triangle *face; /* if that is the second shape, in its own axes */
} convex_pair;

/* The first shape is of the later kind: a hull, a cylinder, a box, a capsule, a sphere. */
typedef struct shape_pair {
    rounded_box first, second;
    vec offset;     /* of the second's centre */
    basis axes;     /* the second's */
    real margin;    /* within which the two have a contact */
    real closing;   /* how much nearer they come in this step */
    real tolerance; /* a length that is small beside both shapes, and large beside rounding */
    float metre;
    convex_pair *convex; /* if the first is a cylinder or a hull */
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

INLINE real tolerance_for(real least, float metre) {
    return real_min(times(least, 1e-3f), splat(TOUCHING_DISTANCE * metre));
}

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
    pair->tolerance =
        tolerance_for(real_min(least_extent(first->shape), least_extent(second->shape)), metre);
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

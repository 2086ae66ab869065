/* What each kind of shape provides, in the shape's own axes. Compiled at one lane. */
#ifndef PILA_SHAPES_SHAPE_H
#define PILA_SHAPES_SHAPE_H

#include <pila/limits.h>
#include <pila/shape.h>

#include "base/call.h"
#include "shapes/hull.h"
#include "shapes/kind.h"
#include "shapes/pen.h"
#include "shapes/ray.h"

/* A convex shape about its own centre. */
typedef struct convex {
    int kind;
    rounded_box box; /* that encloses it. The radius is the shape's own rounding. */
    const pila_hull *hull;
    float scale; /* of the hull */
} convex;

/* The radius of a ball that holds its core, which is the shape less its rounding. */
INLINE float core_reach(const convex *shape) {
    if (shape->hull) return shape->hull->reach * shape->scale;
    vec half = shape->box.half;
    return shape->kind == PILA_SHAPE_CYLINDER ? real_sqrt(square(half.x) + square(half.y))
                                              : vec_length(half);
}

/* How far a point of contact moves over a shape's core, as the normal into the shape turns a
 * little. Only a cylinder's core is curved. The shape has these axes. */
INLINE vec core_roll(const convex *shape, basis axes, vec from, vec to) {
    if (shape->kind != PILA_SHAPE_CYLINDER || real_abs(vec_dot(to, axes.y)) > 0.9f)
        return vec_zero();
    from = vec_sub_scaled(from, axes.y, vec_dot(from, axes.y));
    to = vec_sub_scaled(to, axes.y, vec_dot(to, axes.y));
    float radius = shape->box.half.x;
    return vec_sub_scaled(vec_scale(from, radius * reciprocal_above(vec_length(from), 1e-3f)), to,
                          radius / vec_length(to));
}

/* What a half size or a radius may be. */
typedef struct size_limits {
    float least, most;
} size_limits;

typedef struct shape_type {
    /* The first four are for primitives, which are the kinds that have no geometry. */

    /* Checks the caller's sizes, and gives the rounded box that encloses the shape. The wide
     * kernels take the shape's bounds and extents from that. */
    bool (*check)(pila_call *call, const float *sizes, size_limits limits, rounded_box *shape);
    /* The inverse of `check`. */
    void (*describe)(rounded_box shape, float *sizes);
    float (*volume)(rounded_box shape);
    spin (*unit_inertia)(rounded_box shape); /* the moments of inertia of unit mass */

    /* How far the shape reaches from its centre along a unit direction. */
    float (*support)(const convex *shape, vec direction);
    /* Called only for a ray that meets the rounded box. */
    local_hit (*cast)(const convex *shape, const local_ray *ray);
    void (*draw)(const convex *shape, const pen *with);
} shape_type;

/* Of a convex kind. */
const shape_type *PILA_N(shape_type_of)(int kind);

/* A primitive as the caller gives it. */
PILA_N(shape) PILA_N(shape_describe)(int kind, rounded_box shape);

/* For the kinds that are exactly their rounded box. */
float PILA_N(support_of_box)(const convex *shape, vec direction);
local_hit PILA_N(cast_at_box)(const convex *shape, const local_ray *ray);

/* For any other: a cast from a function that gives the axis from the shape's core to a point. */
typedef separating_axis axis_function(const convex *shape, vec point);
local_hit PILA_N(cast_by_advancing)(const convex *shape, const local_ray *ray,
                                    axis_function *axis_to);

INLINE size_limits limits_in_world(float metre) {
    return (size_limits){PILA_MIN_HALF_SIZE * metre, PILA_MAX_HALF_SIZE * metre};
}

INLINE bool check_shape_size(pila_call *call, const char *field, float size, size_limits limits) {
    return pila_check_positive(call, field, size, limits.least, limits.most);
}

#endif

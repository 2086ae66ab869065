/* A direction in which two shapes, or a shape and a point, lie apart. */
#ifndef PILA_SHAPES_SEPARATING_AXIS_H
#define PILA_SHAPES_SEPARATING_AXIS_H

#include "shapes/rounded_box.h"

/* The shapes are `separation` apart along `normal`, which points from the first to the second. That
 * is never more than their distance, and is negative just when they overlap. */
typedef struct separating_axis {
    real separation;
    vec normal;
} separating_axis;

INLINE separating_axis axis_select(mask where, separating_axis yes, separating_axis no) {
    return (separating_axis){real_select(where, yes.separation, no.separation),
                             vec_select(where, yes.normal, no.normal)};
}

/* The coordinate axis with the greatest separation in `widths`, signed to agree with `toward`. */
INLINE separating_axis widest_axis(vec widths, vec toward) {
    separating_axis best = {widths.x, vec_unit(0)};
    UNROLL
    for (int axis = 1; axis < AXES; axis++)
        best = axis_select(above(vec_at(widths, axis), best.separation),
                           (separating_axis){vec_at(widths, axis), vec_unit(axis)}, best);
    return (separating_axis){best.separation, vec_mul(best.normal, vec_signs(toward))};
}

/* The axis along `delta`, which joins the nearest points of two cores. The normal is `fallback`
 * where `delta` is too short to have a direction. */
INLINE separating_axis axis_along(vec delta, real radii, vec fallback) {
    real distance = vec_length(delta);
    mask apart = above(distance, times(radii, 1e-5f));
    return (separating_axis){sub(distance, radii),
                             vec_select(apart, vec_scale(delta, reciprocal(distance)), fallback)};
}

/* A point that is inside the core leaves by the nearest face. */
INLINE separating_axis axis_to_point(rounded_box shape, vec point) {
    separating_axis inside = widest_axis(vec_sub(vec_abs(point), shape.half), point);
    separating_axis outside = axis_along(vec_sub(point, vec_clamp_within(point, shape.half)),
                                         shape.radius, inside.normal);
    return (separating_axis){add(outside.separation, real_min(inside.separation, zero())),
                             outside.normal};
}

#if AXES == 3
/* The unit vector from the y axis toward a point, or x if that is within `least` of the axis. */
INLINE vec radial_direction(vec point, real least) {
    real length = real_sqrt(add(square(point.x), square(point.z))), scale = reciprocal(length);
    return vec_select(above(length, least), (vec){mul(point.x, scale), zero(), mul(point.z, scale)},
                      vec_unit(0));
}

/* In the plane through its axis and the point, a cylinder is a rectangle. */
INLINE separating_axis axis_from_cylinder(vec half, vec point) {
    vec outward = radial_direction(point, times(half.x, 1e-6f));
    separating_axis flat = axis_to_point((rounded_box){{half.x, half.y, splat(1e30f)}, zero()},
                                         (vec){vec_dot(point, outward), point.y, zero()});
    return (separating_axis){
        flat.separation,
        {mul(outward.x, flat.normal.x), flat.normal.y, mul(outward.z, flat.normal.x)}};
}
#endif

#endif

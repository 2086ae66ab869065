/* A ray in world axes, and the same ray in the axes of a body. */
#ifndef PILA_QUERY_LOCAL_RAY_H
#define PILA_QUERY_LOCAL_RAY_H

#include "bodies/columns.h"
#include "bodies/tolerances.h"
#include "shapes/ray.h"

/* The path of the centre of a ball, whose radius may be zero. */
typedef struct unit_ray {
    vec origin, direction; /* the second is of unit length */
    real radius;
} unit_ray;

INLINE local_ray local_ray_of(const unit_ray *ray, const body_transform *transform, float metre) {
    rounded_box target = {transform->shape.half, add(transform->shape.radius, ray->radius)};
    real reach = add(vec_sum(target.half), times(target.radius, 1.125f));
    vec offset = vec_sub(vec_sub(ray->origin, transform->position), transform->remainder);
    real skipped = real_max(sub(negate(vec_dot(offset, ray->direction)), reach), zero());
    /* The overlap that still counts as a touch: a hundredth of the ball's radius, plus the rounding
     * error of these coordinates and sizes. */
    real tolerance = add(
        real_min(times(ray->radius, 0.01f), splat(TOUCHING_DISTANCE * metre)),
        times(add(vec_max_component(vec_abs(ray->origin)), add(reach, splat(10 * metre))), 1e-6f));
    basis axes = basis_of(transform->rotation);
    return (local_ray){into_basis(axes, vec_add_scaled(offset, ray->direction, skipped)),
                       into_basis(axes, ray->direction),
                       skipped,
                       target,
                       reach,
                       tolerance};
}

#endif

/* The two ways in which a ray or a ball is cast at one convex shape. */
#include "shapes/shape.h"

/* Only a grazing ray needs more than a few. */
enum { CAST_ROUNDS = 48 };

local_hit PILA_N(cast_at_box)(const convex *shape, const local_ray *ray) {
    return rounded_box_cast(shape->box, ray);
}

/* The distance from a convex shape is convex along a line, so Newton's method never oversteps. */
local_hit PILA_N(cast_by_advancing)(const convex *shape, const local_ray *ray,
                                    axis_function *axis_to) {
    const local_hit miss = {.distance = INFINITY};
    float radii = ray->target.radius, close = 3e-7f * ray->reach;
    float distance = real_max(entry_of(ray) - 0.01f * ray->reach, 0);
    local_hit hit = miss;
    for (int round = 0; round < CAST_ROUNDS; round++) {
        vec point = ray_point(ray, distance);
        separating_axis axis = axis_to(shape, point);
        float gap = axis.separation - radii, closing = -vec_dot(axis.normal, ray->direction);
        if (round == 0 && gap <= close && (gap < -ray->tolerance || closing <= 1e-6f)) return miss;
        if (gap > close && gap > closing * (2 * ray->reach - distance)) return miss;
        /* On a sharp edge, the face that the ray came through is the one that it hit. */
        hit = (local_hit){distance,
                          vec_add_scaled(point, axis.normal, shape->box.radius - axis.separation),
                          closing > 0 ? axis.normal : hit.normal};
        if (gap <= close) break;
        distance += gap / closing;
    }
    return hit;
}

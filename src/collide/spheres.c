/* A sphere against a sphere, a capsule or a box: all are boxes with rounded corners. */
#include "collide/pair.h"

INLINE separating_axis axis_to_sphere(const shape_pair *pair) {
    vec centre = pair->offset, half = pair->first.half;
    real radii = add(pair->first.radius, pair->second.radius);
    /* A centre that is inside leaves by the nearest face. */
    separating_axis inside = widest_axis(vec_sub(vec_abs(centre), half), centre);
    separating_axis outside =
        axis_along(vec_sub(centre, vec_clamp_within(centre, half)), radii, inside.normal);
    return (separating_axis){add(outside.separation, real_min(inside.separation, zero())),
                             outside.normal};
}

static void distance_sphere(const shape_pair *pair, separating_axis *found) {
    *found = axis_to_sphere(pair);
}

static void collide_sphere(const shape_pair *pair, contact_points *found) {
    separating_axis nearest = axis_to_sphere(pair);
    clear_points(found, nearest.normal);
    set_point(found, 0, everywhere(),
              vec_sub_scaled(pair->offset, nearest.normal, pair->second.radius),
              nearest.separation);
}

const pair_routines KERNEL_UNIT(spheres) = {distance_sphere, collide_sphere};

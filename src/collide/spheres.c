/* A sphere against a sphere, a capsule or a box: all are boxes with rounded corners. */
#include "collide/pair.h"

static void distance_sphere(const shape_pair *pair, separating_axis *found) {
    *found =
        axis_to_point((rounded_box){pair->first.half, add(pair->first.radius, pair->second.radius)},
                      pair->offset);
}

static void collide_sphere(const shape_pair *pair, const separating_axis *axis,
                           contact_points *found) {
    separating_axis nearest = *axis;
    clear_points(found, nearest.normal);
    set_point(found, 0, everywhere(),
              vec_sub_scaled(pair->offset, nearest.normal, pair->second.radius),
              nearest.separation);
}

const pair_routines KERNEL_UNIT(spheres) = {distance_sphere, collide_sphere};

/* A sphere against a sphere, a capsule or a box: all are boxes with rounded corners. */
#include "collide/pair.h"

INLINE gap gap_to_sphere(const shape_pair *pair) {
    vec centre = pair->offset, half = pair->first.half;
    real radii = add(pair->first.radius, pair->second.radius);
    /* A centre that is inside leaves by the nearest face. */
    gap inside = widest_axis(vec_sub(vec_abs(centre), half), centre);
    gap outside = gap_along(vec_sub(centre, vec_clamp_within(centre, half)), radii, inside.normal);
    return (gap){add(outside.separation, lesser(inside.separation, zero())), outside.normal};
}

static void measure_sphere(const shape_pair *pair, gap *found) { *found = gap_to_sphere(pair); }

static void touch_sphere(const shape_pair *pair, touch *found) {
    gap nearest = gap_to_sphere(pair);
    touch_clear(found, nearest.normal);
    touch_set(found, 0, everywhere(),
              vec_sub_scaled(pair->offset, nearest.normal, pair->second.radius),
              nearest.separation);
}

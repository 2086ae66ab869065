/* A box against a box in 2D: the widest of four axes, then one edge clipped to another. */
#include "collide/faces.h"

static void distance_boxes(const shape_pair *pair, separating_axis *found) {
    *found = widest_face(pair);
}

static void collide_boxes(const shape_pair *pair, const separating_axis *axis,
                          contact_points *found) {
    vec normal = axis->normal;
    vec up = face_toward(normal), across = vec_left(up);
    vec down = face_toward(into_basis(pair->axes, vec_negate(normal)));
    vec middle = vec_add(pair->offset, from_basis(pair->axes, vec_mul(down, pair->second.half)));
    vec half_edge = from_basis(pair->axes, vec_mul(vec_left(down), pair->second.half));

    /* A point's height over the first's edge, and its place across it, both seen along the normal.
     */
    real steepness = reciprocal(vec_dot(normal, up)), lean = vec_dot(normal, across);
    real height = mul(sub(vec_dot(middle, up), vec_dot(pair->first.half, vec_abs(up))), steepness);
    real rise = mul(vec_dot(half_edge, up), steepness);
    real half_width = add(vec_dot(pair->first.half, vec_abs(across)), times(pair->tolerance, 0.1f));
    span over =
        span_clip((span){splat(-1.0f), one()}, sub_product(vec_dot(middle, across), lean, height),
                  sub_product(vec_dot(half_edge, across), lean, rise), half_width);

    /* The deeper end comes first, unless the two are as good as level. */
    mask to_first = below(mul(rise, sub(over.to, over.from)), negate(pair->tolerance));
    const real ends[2] = {real_select(to_first, over.to, over.from),
                          real_select(to_first, over.from, over.to)};
    mask in_use = at_most(over.from, over.to);
    found->normal = normal;
    UNROLL
    for (int i = 0; i < 2; i++) {
        real separation = add_product(height, rise, ends[i]);
        in_use = both(in_use, below(separation, useful_separation(pair)));
        set_point(found, i, in_use, vec_add_scaled(middle, half_edge, ends[i]), separation);
    }
}

const pair_routines KERNEL_UNIT(boxes) = {distance_boxes, collide_boxes};

/* A capsule against a capsule or a box: a segment against a box, which may be as thin as a segment.
 */
#include "collide/pair.h"
#include "edge_axes.h"

/* From -1 to 1 along the second shape. */
INLINE vec segment_half(const shape_pair *pair) {
    return vec_scale(pair->axes.y, pair->second.half.y);
}
INLINE vec segment_at(const shape_pair *pair, real t) {
    return vec_add_scaled(pair->offset, segment_half(pair), t);
}
INLINE vec beyond_box(const shape_pair *pair, vec point) {
    return vec_sub(point, vec_clamp_within(point, pair->first.half));
}

/* Half the derivative of the squared distance from the box. */
INLINE real distance_slope(const shape_pair *pair, real t) {
    return vec_dot(beyond_box(pair, segment_at(pair, t)), segment_half(pair));
}

/* That slope rises, and is straight between the places where the segment crosses the planes of the
 * box. So those narrow it down to one straight piece, whose zero is the nearest point. */
INLINE real nearest_on_segment(const shape_pair *pair) {
    span range = {splat(-1.0f), one()};
    real low_slope = distance_slope(pair, range.from), high_slope = distance_slope(pair, range.to);
    UNROLL
    for (int plane = 0; plane < 2 * AXES; plane++) {
        real half = vec_at(pair->first.half, plane / 2);
        real t = divide(sub(plane % 2 ? half : negate(half), vec_at(pair->offset, plane / 2)),
                        vec_at(segment_half(pair), plane / 2));
        mask within = both(above(t, range.from), below(t, range.to));
        real slope = distance_slope(pair, real_select(within, t, zero()));
        mask falling = both(within, below(slope, zero())), rising = unless(within, falling);
        range = (span){real_select(falling, t, range.from), real_select(rising, t, range.to)};
        low_slope = real_select(falling, slope, low_slope);
        high_slope = real_select(rising, slope, high_slope);
    }
    real share = real_select(below(high_slope, zero()), one(),
                             divide(low_slope, sub(low_slope, high_slope)));
    return lerp(range.from, range.to, real_select(below(low_slope, zero()), share, zero()));
}

INLINE separating_axis axis_to_capsule(const shape_pair *pair, real nearest) {
    real radii = add(pair->first.radius, pair->second.radius);
    vec delta = beyond_box(pair, segment_at(pair, nearest));
    separating_axis outside = axis_along(delta, radii, vec_unit(0));
    /* Nearer than this, rounding would turn the normal, and the axes below are as good. */
    mask apart = above(vec_length(delta), real_max(times(radii, 0.01f), halve(pair->tolerance)));
    if (all(apart)) return outside;

    vec widths =
        vec_sub(vec_sub(vec_abs(pair->offset), pair->first.half), vec_abs(segment_half(pair)));
    separating_axis face = widest_axis(widths, pair->offset), across = segment_edge_axis(pair);
    separating_axis inside =
        axis_select(above(across.separation, add(face.separation, pair->tolerance)), across, face);
    return axis_select(apart, outside,
                       (separating_axis){sub(inside.separation, radii), inside.normal});
}

static void distance_capsule(const shape_pair *pair, separating_axis *found) {
    *found = axis_to_capsule(pair, nearest_on_segment(pair));
}

/* The separation along the normal at a place on the segment, plus how far that place is from having
 * the first shape under it. */
INLINE real separation_on_segment(const shape_pair *pair, vec normal, real t) {
    vec point = segment_at(pair, t);
    real height = sub(vec_dot(point, normal), vec_dot(pair->first.half, vec_abs(normal)));
    real miss = vec_length(beyond_box(pair, vec_sub_scaled(point, normal, height)));
    return add(sub(height, add(pair->first.radius, pair->second.radius)), miss);
}

/* The part of the segment that lies over the face or edge that the normal leaves from. */
INLINE span segment_over_box(const shape_pair *pair, vec normal) {
    span range = {splat(-1.0f), one()};
    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        real half = vec_at(pair->first.half, axis);
        mask sideways = both(below(real_abs(vec_at(normal, axis)), splat(0.2f)), is_set(half));
        span clipped =
            span_clip(range, vec_at(pair->offset, axis), vec_at(segment_half(pair), axis), half);
        range = (span){real_select(sideways, clipped.from, range.from),
                       real_select(sideways, clipped.to, range.to)};
    }
    return range;
}

/* A capsule that lies flat rests on both ends of that part. One that leans rests on its nearest
 * point, and is kept from dropping by whichever end is further off and still close. */
static void collide_capsule(const shape_pair *pair, const separating_axis *axis,
                            contact_points *found) {
    real nearest = nearest_on_segment(pair);
    separating_axis closest = *axis;
    span over = segment_over_box(pair, closest.normal);
    mask has_span = below(over.from, over.to);
    real at_from = separation_on_segment(pair, closest.normal, over.from);
    real at_to = separation_on_segment(pair, closest.normal, over.to);

    real level = add(closest.separation, pair->tolerance);
    mask from_level = both(has_span, at_most(at_from, level)),
         to_level = both(has_span, at_most(at_to, level));
    real first = real_select(from_level, over.from, real_select(to_level, over.to, nearest));
    real first_separation =
        real_select(from_level, at_from, real_select(to_level, at_to, closest.separation));

    real useful = useful_separation(pair);
    real from_reach = real_select(below(at_from, useful), real_abs(sub(over.from, first)), zero());
    real to_reach = real_select(below(at_to, useful), real_abs(sub(over.to, first)), zero());
    mask use_to = above(to_reach, from_reach);
    mask has_second = both(has_span, above(mul(real_max(from_reach, to_reach), pair->second.half.y),
                                           times(pair->second.radius, 0.05f)));

    vec to_surface = vec_scale(closest.normal, pair->second.radius);
    clear_points(found, closest.normal);
    set_point(found, 0, everywhere(), vec_sub(segment_at(pair, first), to_surface),
              first_separation);
    set_point(found, 1, has_second,
              vec_sub(segment_at(pair, real_select(use_to, over.to, over.from)), to_surface),
              real_select(use_to, at_to, at_from));
}

const pair_routines KERNEL_UNIT(capsules) = {distance_capsule, collide_capsule};

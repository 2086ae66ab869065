/* Ray and sphere casts against a rounded box, a shape to a lane.
 *
 * A moving ball first touches the shape where its centre enters the core box, rounded by both
 * radii. The whole line is tested, so a ball that starts in overlap enters at a negative
 * distance. */
#ifndef PILA_SHAPES_RAY_H
#define PILA_SHAPES_RAY_H

#include <math.h>

#include "shapes/rounded_box.h"
#include "shapes/separating_axis.h"
#include "space/span.h"

/* A ray in a body's local frame. Its start is moved up close to the body, so that the distance from
 * a far origin costs no precision. */
typedef struct local_ray {
    vec start, direction;
    real skipped; /* the distance from the origin to `start` */
    rounded_box target;
    real reach;     /* safely more than the target's greatest extent */
    real tolerance; /* an origin that is no deeper in the target only touches it */
} local_ray;

INLINE vec ray_point(const local_ray *line, real distance) {
    return vec_add_scaled(line->start, line->direction, distance);
}

/* The reciprocal of each component of a direction, for slab tests. It is never infinite. */
INLINE vec inverse_direction(vec direction) {
    vec rates = vec_max(vec_abs(direction), vec_all(splat(1e-20f)));
    UNROLL
    for (int axis = 0; axis < AXES; axis++)
        ((real *)&rates)[axis] = divide(sign_of(vec_at(direction, axis)), vec_at(rates, axis));
    return rates;
}

/* The distances at which the line crosses the near and the far planes of the box. */
typedef struct slab_distances {
    vec in, out;
} slab_distances;

INLINE slab_distances slab_distances_of(const local_ray *line) {
    vec rates = inverse_direction(line->direction);
    vec ahead = vec_mul(line->target.half, vec_signs(rates));
    return (slab_distances){vec_mul(vec_sub(vec_negate(ahead), line->start), rates),
                            vec_mul(vec_sub(ahead, line->start), rates)};
}

INLINE vec outside_box(const local_ray *line, real distance) {
    vec point = ray_point(line, distance);
    return vec_sub(point, vec_clamp_within(point, line->target.half));
}

/* A part of the line that holds the entry, if there is one, or else the nearest approach. */
typedef struct bracket {
    span range;
    mask ends_inside;
} bracket;

/* Narrows the bracket to one side of `at`. Distance from a box is convex along a line, so a point
 * that is outside and still approaching lies before the entry. */
INLINE bracket bracket_cut(bracket part, const local_ray *line, real at) {
    mask within = both(above(at, part.range.from), below(at, part.range.to));
    vec outside = outside_box(line, real_select(within, at, zero()));
    mask inside = at_most(vec_length_squared(outside), square(line->target.radius));
    mask early = unless(both(within, below(vec_dot(outside, line->direction), zero())), inside);
    mask late = unless(within, early);
    return (bracket){
        {real_select(early, at, part.range.from), real_select(late, at, part.range.to)},
        either(both(late, inside), unless(part.ends_inside, late))};
}

/* The entry into a box with a radius. Between two of the box's planes, one face, edge or corner
 * stays nearest to the line. Dropping the axes along that feature makes it a point, which leaves a
 * ray against a sphere. */
INLINE real round_entry(const local_ray *line, slab_distances planes) {
    real to_centre = negate(vec_dot(line->start, line->direction));
    bracket part = {{sub(to_centre, line->reach), add(to_centre, line->reach)}, nowhere()};
    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        part = bracket_cut(part, line, vec_at(planes.in, axis));
        part = bracket_cut(part, line, vec_at(planes.out, axis));
    }
    vec middle = ray_point(line, halve(add(part.range.from, part.range.to)));
    vec across = vec_max(vec_signs(vec_sub(vec_abs(middle), line->target.half)), vec_zero());
    vec start = vec_mul(across, vec_sub(line->start, vec_clamp_within(middle, line->target.half)));
    vec delta = vec_mul(across, line->direction);

    real scale = reciprocal_above(vec_length_squared(delta), 1e-18f);
    real nearest = mul(negate(vec_dot(start, delta)), scale), squared = square(line->target.radius);
    real depth = sub(squared, vec_length_squared(vec_add_scaled(start, delta, nearest)));
    real entry = sub(nearest, real_sqrt(mul(real_max(depth, zero()), scale)));
    vec closest = vec_add_scaled(start, delta, clamp(nearest, part.range.from, part.range.to));
    return real_select(either(part.ends_inside, at_most(vec_length_squared(closest), squared)),
                       clamp(entry, part.range.from, part.range.to), splat(INFINITY));
}

/* The distance from the line's start to its entry into the target; infinite for a miss. */
INLINE real entry_of(const local_ray *line) {
    slab_distances planes = slab_distances_of(line);
    real last_in = vec_max_component(planes.in);
    real sharp =
        real_select(at_most(last_in, vec_min_component(planes.out)), last_in, splat(INFINITY));
    mask round = is_set(line->target.radius);
    return any(round) ? real_select(round, round_entry(line, planes), sharp) : sharp;
}

/* The outward normal at the entry, in the shape's own axes. */
INLINE vec entry_normal(const local_ray *line, real entry) {
    vec face = widest_axis(slab_distances_of(line).in, vec_negate(line->direction)).normal;
    mask round = is_set(line->target.radius);
    if (!any(round)) return face;
    return vec_select(round, axis_along(outside_box(line, entry), line->target.radius, face).normal,
                      face);
}

typedef struct local_hit {
    real distance;     /* from the ray's start; infinite for a miss */
    vec point, normal; /* on the shape's surface, and out of it */
} local_hit;

/* The point is found from the shape's side, so it is on the surface however long the ray is. An
 * origin that only touches the shape, as where a cast has stopped, hits at once if it moves inward.
 */
static inline local_hit rounded_box_cast(rounded_box shape, const local_ray *line) {
    real entry = entry_of(line);
    vec normal = entry_normal(line, entry);
    mask behind = below(add(line->skipped, entry), zero());
    if (any(behind)) {
        separating_axis out = axis_to_point(line->target, line->start);
        mask enters = both(above(out.separation, negate(line->tolerance)),
                           below(vec_dot(out.normal, line->direction), splat(-1e-6f)));
        entry = real_select(behind, real_select(enters, zero(), splat(INFINITY)), entry);
        normal = vec_select(behind, out.normal, normal);
    }
    vec outside = vec_add_scaled(ray_point(line, entry), normal, line->reach);
    return (local_hit){
        entry, vec_add_scaled(vec_clamp_within(outside, shape.half), normal, shape.radius), normal};
}

#endif

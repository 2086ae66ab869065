/* Where a ball that moves along a line first touches a shape, a shape to a lane.
 *
 * That is where its centre enters the shape's box, rounded by both radii. The whole line is tried,
 * so a ball that overlaps the shape from the start has entered it at a negative distance. */
#ifndef PILA_QUERY_ENTRY_H
#define PILA_QUERY_ENTRY_H

#include <math.h>

#include "collide/pair.h"

typedef struct course {
    vec origin, direction; /* the second is of unit length */
    real radius;
} course;

/* A course as one body sees it: in its axes, from its centre, and starting no further off than it
 * must, so that the way there costs no precision. */
typedef struct passage {
    vec start, direction;
    real skipped; /* the distance from the origin to `start` */
    outline target;
    real reach; /* safely more than the target's */
} passage;

INLINE passage passage_of(const course *way, const placement *placed) {
    outline target = {placed->shape.half, add(placed->shape.radius, way->radius)};
    real reach = add(vec_sum(target.half), times(target.radius, 1.125f));
    vec offset = vec_sub(vec_sub(way->origin, placed->position), placed->remainder);
    real skipped = greater(sub(negate(vec_dot(offset, way->direction)), reach), zero());
    basis axes = basis_of(placed->rotation);
    return (passage){into_basis(axes, vec_add_scaled(offset, way->direction, skipped)),
                     into_basis(axes, way->direction), skipped, target, reach};
}

INLINE vec passage_at(const passage *line, real distance) {
    return vec_add_scaled(line->start, line->direction, distance);
}

/* The distance along a direction for each unit along each axis. It is never infinite. */
INLINE vec rates_of(vec direction) {
    vec rates = vec_greater(vec_abs(direction), vec_all(splat(1e-20f)));
    UNROLL
    for (int axis = 0; axis < AXES; axis++)
        ((real *)&rates)[axis] = divide(sign_of(vec_at(direction, axis)), vec_at(rates, axis));
    return rates;
}

/* The distances at which the line crosses the near and the far planes of the box. */
typedef struct crossings {
    vec in, out;
} crossings;

INLINE crossings crossings_of(const passage *line) {
    vec rates = rates_of(line->direction), ahead = vec_mul(line->target.half, vec_signs(rates));
    return (crossings){vec_mul(vec_sub(vec_negate(ahead), line->start), rates),
                       vec_mul(vec_sub(ahead, line->start), rates)};
}

INLINE vec outside_box(const passage *line, real distance) {
    vec point = passage_at(line, distance);
    return vec_sub(point, vec_clamp_within(point, line->target.half));
}

/* A part of the line that holds the entry, if there is one, or else the nearest approach. */
typedef struct stretch {
    span range;
    mask ends_inside;
} stretch;

/* Distance from a box is convex along a line, so what is still outside and closing in comes first.
 */
INLINE stretch stretch_cut(stretch part, const passage *line, real at) {
    mask within = both(above(at, part.range.from), below(at, part.range.to));
    vec outside = outside_box(line, choose(within, at, zero()));
    mask inside = at_most(vec_length_squared(outside), square(line->target.radius));
    mask early = unless(both(within, below(vec_dot(outside, line->direction), zero())), inside);
    mask late = unless(within, early);
    return (stretch){{choose(early, at, part.range.from), choose(late, at, part.range.to)},
                     either(both(late, inside), unless(part.ends_inside, late))};
}

/* Between two crossings one face, edge or corner stays nearest. With the axes along it dropped, it
 * is a point, and the line meets a sphere around that. */
INLINE real round_entry(const passage *line, crossings planes) {
    real abreast = negate(vec_dot(line->start, line->direction));
    stretch part = {{sub(abreast, line->reach), add(abreast, line->reach)}, nowhere()};
    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        part = stretch_cut(part, line, vec_at(planes.in, axis));
        part = stretch_cut(part, line, vec_at(planes.out, axis));
    }
    vec middle = passage_at(line, halve(add(part.range.from, part.range.to)));
    vec across = vec_greater(vec_signs(vec_sub(vec_abs(middle), line->target.half)), vec_zero());
    vec start = vec_mul(across, vec_sub(line->start, vec_clamp_within(middle, line->target.half)));
    vec way = vec_mul(across, line->direction);

    real scale = reciprocal_above(vec_length_squared(way), 1e-18f);
    real nearest = mul(negate(vec_dot(start, way)), scale), squared = square(line->target.radius);
    real depth = sub(squared, vec_length_squared(vec_add_scaled(start, way, nearest)));
    real entry = sub(nearest, root(mul(greater(depth, zero()), scale)));
    vec closest = vec_add_scaled(start, way, clamp(nearest, part.range.from, part.range.to));
    return choose(either(part.ends_inside, at_most(vec_length_squared(closest), squared)),
                  clamp(entry, part.range.from, part.range.to), splat(INFINITY));
}

/* From the line's start. A miss is infinitely far. */
INLINE real entry_of(const passage *line) {
    crossings planes = crossings_of(line);
    real last_in = vec_most(planes.in);
    real sharp = choose(at_most(last_in, vec_least(planes.out)), last_in, splat(INFINITY));
    mask round = is_set(line->target.radius);
    return any(round) ? choose(round, round_entry(line, planes), sharp) : sharp;
}

/* Out of the shape, in its own axes. */
INLINE vec entry_normal(const passage *line, real entry) {
    vec face = widest_axis(crossings_of(line).in, vec_negate(line->direction)).normal;
    mask round = is_set(line->target.radius);
    if (!any(round)) return face;
    return vec_choose(round, gap_along(outside_box(line, entry), line->target.radius, face).normal,
                      face);
}

#endif

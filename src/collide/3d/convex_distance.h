/* The separation of any two convex shapes in 3D, from their support points, a pair to a lane.
 *
 * Take the set of all differences between a point of the first core and one of the second. Its
 * extent h(n) along a unit direction is how deep the cores overlap along n, so the best axis has
 * the least h. While the origin is clear of the set, the search closes in on the origin. Once it is
 * not, the target is a point just outside the best plane so far, (h + lift) n. The normal of the
 * set's nearest point to that has no greater h, so the search descends to a face of least depth. To
 * move the target so is the idea of Ross Nordby's depth refiner. */
#ifndef PILA_COLLIDE_CONVEX_DISTANCE_H
#define PILA_COLLIDE_CONVEX_DISTANCE_H

#include "cores.h"
#include "simplex.h"

/* Polytopes take under ten rounds. Only two curved surfaces come near this. */
enum { SEARCH_ROUNDS = 32 };

/* Shapes that are beyond their margin need their distance only to this share. */
#define FAR_ACCURACY 0.1f

typedef struct convex_search {
    const shape_pair *pair;
    core first, second;
    real far_accuracy;
    mask active;
    vec normal; /* the best so far */
    real depth;
} convex_search;

INLINE corner support_corner(const convex_search *search, vec direction) {
    const shape_pair *pair = search->pair;
    vec own = core_support(&search->second, vec_negate(into_basis(pair->axes, direction)));
    vec on_second = vec_add(pair->offset, from_basis(pair->axes, own));
    return (corner){vec_sub(core_support(&search->first, direction), on_second), on_second};
}

/* The first's centre, in the second's axes. */
INLINE vec first_centre(const shape_pair *pair) {
    return vec_negate(into_basis(pair->axes, pair->offset));
}

/* This is the answer for a body that rests on a large box, and for a ball on a cylinder. */
INLINE vec likely_direction(const shape_pair *pair) {
    const convex_pair *sides = pair->convex;
    real least = times(pair->tolerance, 1e-3f), length = vec_length(pair->offset);
    vec toward =
        vec_select(above(length, least), vec_scale(pair->offset, reciprocal(length)), vec_unit(1));
    if (sides->first.kind == PILA_SHAPE_CYLINDER)
        toward = axis_from_cylinder(pair->first.half, pair->offset).normal;
    vec from_second =
        sides->second.kind == PILA_SHAPE_CYLINDER
            ? axis_from_cylinder(pair->second.half, first_centre(pair)).normal
            : axis_to_point((rounded_box){pair->second.half, least}, first_centre(pair)).normal;
    real size = vec_length_squared(pair->first.half);
    mask larger = above(vec_length_squared(pair->second.half),
                        sides->second.kind == PILA_SHAPE_HULL ? times(size, 9.0f) : size);
    return vec_select(larger, vec_negate(from_basis(pair->axes, from_second)), toward);
}

/* Overlap can have several local least depths, and the true one is that by which it came about. */
INLINE vec first_direction(const shape_pair *pair) {
    vec likely = likely_direction(pair), hint = pair->convex->hint;
    mask differs =
        both(is_set(vec_length_squared(hint)), below(vec_dot(hint, likely), splat(0.9999f)));
    return vec_select(differs, hint, likely);
}

/* The far corners of a large box would cost the search its precision, and only the part near the
 * first shape matters. */
INLINE void trim_box(convex_search *search) {
    const shape_pair *pair = search->pair;
    vec centre = vec_clamp_within(first_centre(pair), pair->second.half);
    real sunk = vec_min_component(vec_sub(pair->second.half, vec_abs(centre)));
    real reach = add(times(vec_length(pair->first.half), 3.0f), sunk);
    search->second.lower = vec_max(vec_sub(centre, vec_all(reach)), search->second.lower);
    search->second.upper = vec_min(vec_add(centre, vec_all(reach)), search->second.upper);
    /* An axis that is only nearly right would not clear what was trimmed. */
    search->far_accuracy =
        real_select(above(times(vec_max_component(pair->second.half), 2.0f), reach), zero(),
                    search->far_accuracy);
}

/* The first direction is final if the first's deepest point lies straight over the box. */
INLINE mask settles_on_box(const convex_search *search, corner deepest) {
    const shape_pair *pair = search->pair;
    vec half = pair->second.half, normal = into_basis(pair->axes, search->normal);
    vec point = into_basis(pair->axes,
                           vec_sub(vec_add(deepest.difference, deepest.on_second), pair->offset));
    vec beyond = vec_sub(vec_abs(vec_sub_scaled(point, normal, search->depth)), half);
    mask over = both(below(vec_max_component(beyond), times(pair->tolerance, 0.1f)),
                     below(vec_sum(vec_abs(normal)), splat(1.00001f)));
    return both(over, below(search->depth, halve(least_extent(pair->first))));
}

INLINE void descend(convex_search *search, corner start) {
    const shape_pair *pair = search->pair;
    convex_pair *out = pair->convex;
    real least_lift = times(pair->tolerance, 2.0f);
    real size = add(vec_length(pair->first.half),
                    vec_length(vec_sub(search->second.upper, search->second.lower)));
    real tolerance = real_max(times(least_lift, 0.01f), times(size, 3e-7f));
    real near = add(add(pair->first.radius, pair->second.radius), pair->margin);
    simplex held = {{start, start, start}};
    corner added = start;
    mask lifted = nowhere();
    real last_distance = splat(-1.0f);
    for (int round = 0; round < SEARCH_ROUNDS; round++) {
        real lift = real_max(times(search->depth, 0.25f), least_lift);
        lifted = either(lifted, below(search->depth, least_lift));
        real height = real_select(lifted, real_max(add(search->depth, lift), zero()), zero());
        vec target = vec_scale(search->normal, height);
        nearest_side side = simplex_add(&held, added, target);
        real distance = real_sqrt(side.point.squared);
        out->nearest = vec_select(search->active, point_on_second(&held, side.point), out->nearest);
        out->core_gap =
            real_select(search->active, sub(vec_dot(side.point.to_target, search->normal), height),
                        out->core_gap);

        /* The target's distance from the set lies between these two. */
        real gap = sub(distance, sub(height, search->depth));
        real leeway = mul(search->far_accuracy, real_max(negate(add(search->depth, near)), zero()));
        /* Between round shapes the cores are far apart, and a small gap can hide a normal that
         * would put the contact well to one side. */
        vec aside = vec_sub_scaled(side.point.to_target, search->normal,
                                   vec_dot(side.point.to_target, search->normal));
        mask aligned =
            either(is_set(leeway), below(vec_length_squared(aside),
                                         square(add(least_lift, times(tolerance, 10.0f)))));
        search->active =
            unless(search->active, both(both(lifted, aligned), below(gap, add(tolerance, leeway))));
        mask stalled = both(
            side.repeats, at_most(real_abs(sub(distance, last_distance)), times(distance, 1e-6f)));
        search->active = unless(search->active, stalled);
        last_distance = distance;
        if (!any(search->active)) break;

        /* From within the set, the way on is out through the nearest side. */
        mask inside = unless(side.encloses, lifted),
             lost = below(distance, times(least_lift, 1e-3f));
        lifted = either(lifted, either(inside, below(distance, least_lift)));
        real scale = divide(real_select(inside, splat(-1.0f), one()), distance);
        vec direction = vec_select(lost, search->normal, vec_scale(side.point.to_target, scale));
        added = support_corner(search, direction);
        real depth = vec_dot(added.difference, direction);
        mask better =
            both(search->active, below(depth, add(search->depth, times(real_abs(depth), 1e-6f))));
        search->normal = vec_select(better, direction, search->normal);
        search->depth = real_select(better, depth, search->depth);
    }
}

static void distance_convex(const shape_pair *pair, separating_axis *found) {
    convex_pair *sides = pair->convex;
    convex_search search;
    search.pair = pair;
    search.far_accuracy = splat(FAR_ACCURACY);
    core_open(&search.first, &sides->first, pair->first.half);
    core_open(&search.second, &sides->second, pair->second.half);
    bool on_box = sides->second.kind == PILA_SHAPE_BOX;
    if (on_box) trim_box(&search);
    search.normal = first_direction(pair);
    corner start = support_corner(&search, search.normal);
    search.depth = vec_dot(start.difference, search.normal);
    search.active = on_box ? unless(everywhere(), settles_on_box(&search, start)) : everywhere();
    sides->nearest =
        vec_sub_scaled(vec_add(start.difference, start.on_second), search.normal, search.depth);
    sides->core_gap = negate(search.depth);
    if (any(search.active)) descend(&search, start);
    *found = (separating_axis){
        negate(add(search.depth, add(pair->first.radius, pair->second.radius))), search.normal};
}

#endif

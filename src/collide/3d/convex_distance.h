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
INLINE vec first_direction(const shape_pair *pair) {
    const convex_pair *sides = pair->convex;
    real least = times(pair_tolerance(pair), 1e-3f), length = vec_length(pair->offset);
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
    mask over = both(below(vec_max_component(beyond), times(pair_tolerance(pair), 0.1f)),
                     above(vec_max_component(vec_abs(normal)), splat(0.999999f)));
    return both(over, below(search->depth, halve(least_extent(pair->first))));
}

INLINE void descend(convex_search *search, corner start) {
    const shape_pair *pair = search->pair;
    convex_pair *out = pair->convex;
    real least_lift = times(pair_tolerance(pair), 2.0f);
    real size = add(vec_length(pair->first.half),
                    vec_length(vec_sub(search->second.upper, search->second.lower)));
    real tolerance = real_max(times(least_lift, 0.01f), times(size, 3e-7f));
    real near = add(add(pair->first.radius, pair->second.radius), pair->margin);
    simplex held = {{start, start, start}};
    corner added = start;
    mask lifted = nowhere();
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
        real allowed = add_product(tolerance, search->far_accuracy,
                                   real_max(negate(add(search->depth, near)), zero()));
        search->active = unless(search->active, both(lifted, below(gap, allowed)));
        if (!any(search->active)) break;

        mask restarts = either(unless(either(side.encloses, below(distance, least_lift)), lifted),
                               below(distance, times(least_lift, 1e-3f)));
        lifted = either(lifted, restarts);
        vec direction = vec_select(restarts, search->normal,
                                   vec_scale(side.point.to_target, reciprocal(distance)));
        added = support_corner(search, direction);
        real depth = vec_dot(added.difference, direction);
        mask better = both(search->active, below(depth, search->depth));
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

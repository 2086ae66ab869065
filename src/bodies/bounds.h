/* Axis-aligned bounds, and the padding that lets a body move without troubling the broad phase. */
#ifndef PILA_BODIES_BOUNDS_H
#define PILA_BODIES_BOUNDS_H

#include "bodies/columns.h"
#include "bodies/tolerances.h"

INLINE bounds bounds_around(vec centre, vec extent) {
    return (bounds){vec_sub(centre, extent), vec_add(centre, extent)};
}

INLINE bounds bounds_grown(bounds box, real by) {
    return (bounds){vec_sub(box.lower, vec_all(by)), vec_add(box.upper, vec_all(by))};
}

/* Everything that the box passes through as it is displaced. */
INLINE bounds bounds_swept(bounds box, vec displacement) {
    return (bounds){vec_add(box.lower, vec_min(displacement, vec_zero())),
                    vec_add(box.upper, vec_max(displacement, vec_zero()))};
}

INLINE bounds bounds_union(bounds a, bounds b) {
    return (bounds){vec_min(a.lower, b.lower), vec_max(a.upper, b.upper)};
}

/* Overlaps nothing, and adds nothing to a union. */
INLINE bounds bounds_empty(void) { return (bounds){vec_all(splat(1e37f)), vec_all(splat(-1e37f))}; }

INLINE real bounds_half_perimeter(bounds box) { return vec_sum(vec_sub(box.upper, box.lower)); }

INLINE mask vec_at_most(vec a, vec b) {
    mask result = at_most(a.x, b.x);
    UNROLL
    for (int axis = 1; axis < AXES; axis++)
        result = both(result, at_most(vec_at(a, axis), vec_at(b, axis)));
    return result;
}

INLINE mask bounds_overlap(bounds a, bounds b) {
    return both(vec_at_most(a.lower, b.upper), vec_at_most(b.lower, a.upper));
}

INLINE mask bounds_contain(bounds outer, bounds inner) {
    return both(vec_at_most(outer.lower, inner.lower), vec_at_most(inner.upper, outer.upper));
}

INLINE real contact_margin(rounded_box shape, float metre) {
    return real_min(times(greatest_extent(shape), MARGIN_SHARE), splat(CONTACT_MARGIN * metre));
}

/* Two bodies within the margin of each other have these bounds overlapping, rounding and all. */
INLINE bounds contact_bounds(const body_transform *transform, float metre) {
    vec core = from_basis(basis_abs(basis_of(transform->rotation)), transform->shape.half);
    vec rounding = vec_scale(vec_add(vec_abs(transform->position), core), splat(4e-7f));
    real skin = add(transform->shape.radius, halve(contact_margin(transform->shape, metre)));
    return bounds_around(transform->position, vec_add(vec_add(core, rounding), vec_all(skin)));
}

/* `displacement` is how far the body is expected to go in a step. */
INLINE bounds padded_bounds(bounds tight, rounded_box shape, vec displacement, float metre) {
    real padding =
        real_min(times(greatest_extent(shape), PADDING_SHARE), splat(MAX_PADDING * metre));
    real steps =
        real_min(divide(greatest_extent(shape), vec_length(displacement)), splat(PADDING_STEPS));
    return bounds_swept(bounds_grown(tight, padding), vec_scale(displacement, steps));
}

#endif

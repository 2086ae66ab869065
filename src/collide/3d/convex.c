/* A hull or a cylinder against any convex shape in 3D.
 *
 * Each core turns a facet toward the other. Seen along the normal the two overlap in a polygon, and
 * up to four of its corners are kept, as for boxes. */
#include "convex_distance.h"
#include "facets.h"

/* A normal within so many radians of a facet's is taken to be that one, which is exact. */
#define SNAP_ANGLE 0.01f

/* A facet that is steeper than this cosine gives no heights that can be trusted. */
#define LEAST_SLANT 0.02f

/* One that is flatter than this cosine is the face that the other shape lies on. */
#define FLAT_COSINE 0.9999f

/* The limit is less where turning the normal would carry the contact far round a rounded shape. */
INLINE vec snapped_normal(const shape_pair *pair, vec normal, vec of_first, vec of_second) {
    real limit =
        real_min(divide(times(pair->tolerance, 2.0f), add(pair->first.radius, pair->second.radius)),
                 splat(SNAP_ANGLE));
    real to_first = vec_length_squared(vec_sub(normal, of_first)),
         to_second = vec_length_squared(vec_sub(normal, of_second));
    return vec_select(below(real_min(to_first, to_second), square(limit)),
                      vec_select(at_most(to_first, to_second), of_first, of_second), normal);
}

/* The side of the first cylinder becomes a strip, so that it can be clipped to. It is a hair wide,
 * unless a segment lies along it, which rounding would otherwise take off the strip. */
INLINE void widen_side(facet *side, mask lanes, const shape_pair *pair, const facet *other) {
    mask parallel =
        both(equal(other->count, splat(2.0f)), above(real_abs(pair->axes.y.y), splat(0.998f)));
    real width = real_select(parallel, real_sqrt(mul(pair->first.half.x, pair->tolerance)),
                             times(vec_max_component(pair->first.half), 2e-5f));
    vec top = side->corners[0], bottom = side->corners[1];
    vec across = vec_scale(cross(side->normal, (vec){zero(), sign_of(top.y), zero()}), width);
    const vec strip[4] = {vec_sub(top, across), vec_add(top, across), vec_add(bottom, across),
                          vec_sub(bottom, across)};
    for (uint32_t i = 0; i < side->most; i++)
        side->corners[i] = vec_select(lanes, strip[i < 4 ? i : 0], side->corners[i]);
    side->count = real_select(lanes, splat(4.0f), side->count);
}

/* Takes a facet to the frame whose z is the normal, and closes its outline. */
INLINE void view_facet(facet *seen, basis axes, vec origin) {
    seen->normal = from_basis(axes, seen->normal);
    for (uint32_t i = 0; i < seen->most; i++)
        seen->corners[i] = vec_add(origin, from_basis(axes, seen->corners[i]));
    seen->corners[seen->most] = seen->corners[0];
}

INLINE real height_of(const facet *plane, vec over) {
    vec from = vec_sub(over, plane->corners[0]);
    return sub(
        plane->corners[0].z,
        divide(add(mul(plane->normal.x, from.x), mul(plane->normal.y, from.y)), plane->normal.z));
}

/* Where each edge of the second facet enters and leaves the first. */
INLINE void clip_edges(vec *found, const facet *first, const facet *second, real slack) {
    span ranges[MAX_OUTLINE];
    for (uint32_t j = 0; j < second->most; j++)
        ranges[j] =
            (span){zero(), real_select(below(splat((float)j), second->count), one(), splat(-1.0f))};
    for (uint32_t i = 0; i < first->most; i++) {
        vec start = first->corners[i], edge = vec_sub(first->corners[i + 1], start);
        real leeway = mul(add(real_abs(edge.x), real_abs(edge.y)), slack);
        real inside = add(area(edge, vec_sub(second->corners[0], start)), leeway);
        for (uint32_t j = 0; j < second->most; j++) {
            real next = add(area(edge, vec_sub(second->corners[j + 1], start)), leeway);
            real crossing = divide(inside, sub(inside, next));
            mask enters = below(inside, zero()), leaves = below(next, zero());
            ranges[j].from =
                real_max(real_select(enters, real_select(leaves, splat(2.0f), crossing), zero()),
                         ranges[j].from);
            ranges[j].to = real_min(real_select(leaves, crossing, one()), ranges[j].to);
            inside = next;
        }
    }
    mask slanted = above(first->normal.z, splat(LEAST_SLANT));
    for (uint32_t j = 0; j < second->most; j++) {
        UNROLL
        for (uint32_t end = 0; end < 2; end++) {
            vec point = vec_lerp(second->corners[j], second->corners[j + 1],
                                 end ? ranges[j].to : ranges[j].from);
            point.z = sub(point.z, height_of(first, point));
            found[2 * j + end] =
                candidate(point, both(slanted, at_most(ranges[j].from, ranges[j].to)));
        }
    }
}

/* The candidate at a point of one core, if it lies over the other's facet. The second facet is seen
 * from behind, so its outline runs clockwise. */
INLINE vec covered_point(vec point, const facet *other, bool other_is_second, mask valid) {
    real sense = splat(other_is_second ? -1.0f : 1.0f);
    valid = both(valid, both(above(other->count, splat(2.0f)),
                             above(mul(other->normal.z, sense), splat(LEAST_SLANT))));
    for (uint32_t j = 0; j < other->most; j++) {
        real side = area(vec_sub(other->corners[j + 1], other->corners[j]),
                         vec_sub(point, other->corners[j]));
        valid = both(valid, other_is_second ? at_most(side, zero()) : at_most(zero(), side));
    }
    return candidate((vec){point.x, point.y, mul(sub(point.z, height_of(other, point)), sense)},
                     valid);
}

/* A hull that lies on a face may have a vertex just clear of it, beyond its own facet. With no
 * point there it would sink in as it rocks, and being pushed out would keep it rocking. `own` is
 * not yet viewed. Returns how many candidates there are. */
INLINE uint32_t find_neighbours(vec *found, const facet *own, const convex_side *side, basis axes,
                                bool is_second, mask on_face, real tolerance) {
    if (side->kind != PILA_SHAPE_HULL || !any(on_face)) return 0;
    facet_neighbours(found, own, side,
                     into_basis(axes, (vec){zero(), zero(), splat(is_second ? -1.0f : 1.0f)}),
                     times(tolerance, 0.1f));
    return NEIGHBOURS;
}

/* Facets that meet at a corner, or on a curve, may miss the nearest point. It then stands in. */
INLINE vec nearest_if_missed(const vec *corners, uint32_t count, vec nearest, real tolerance) {
    real least = splat(FAR_APART);
    for (uint32_t i = 0; i < count; i++) least = real_min(corners[i].z, least);
    return candidate(nearest, above(least, add(nearest.z, tolerance)));
}

/* A neighbour takes the place of the highest point, if it is lower. A spare place is the highest.
 * To compete by area would let one that is well clear drive out a corner that is about to touch. */
INLINE void admit_neighbour(vec kept[POINTS], vec neighbour, real useful) {
    real highest = real_max(real_max(kept[0].z, kept[1].z), real_max(kept[2].z, kept[3].z));
    mask waiting = below(neighbour.z, real_min(highest, useful));
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        mask takes = both(waiting, equal(kept[i].z, highest));
        kept[i] = vec_select(takes, neighbour, kept[i]);
        waiting = unless(waiting, takes);
    }
}

/* `corners` starts with the neighbours, and has room for one more. */
INLINE void keep_points(contact_points *found, const shape_pair *pair, basis view, vec *corners,
                        uint32_t neighbours, uint32_t count, const facet *first,
                        const facet *second) {
    vec kept[POINTS], nearest = into_basis(view, pair->convex->nearest);
    real tolerance = pair->tolerance, radii = add(pair->first.radius, pair->second.radius);
    corners[count] = nearest_if_missed(
        corners, count, (vec){nearest.x, nearest.y, pair->convex->core_gap}, tolerance);
    real useful = add(useful_separation(pair), radii);
    keep_four(kept, corners + neighbours, count + 1 - neighbours, useful, tolerance);
    for (uint32_t i = 0; i < neighbours; i++) admit_neighbour(kept, corners[i], useful);

    /* The better of the two planes gives each point its height. */
    mask on_first = above(first->normal.z, real_max(negate(second->normal.z), splat(LEAST_SLANT)));
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        real height = real_select(on_first, add(height_of(first, kept[i]), kept[i].z),
                                  height_of(second, kept[i]));
        height = real_select(both(equal(kept[i].x, nearest.x), equal(kept[i].y, nearest.y)),
                             nearest.z, height);
        set_point(found, i, point_in_use(kept[i].z),
                  from_basis(view, (vec){kept[i].x, kept[i].y, sub(height, pair->second.radius)}),
                  sub(kept[i].z, radii));
    }
}

static void collide_convex(const shape_pair *pair, const separating_axis *axis,
                           contact_points *found) {
    const convex_pair *sides = pair->convex;
    real tolerance = pair->tolerance;
    facet first, second;
    mask on_side =
        facet_toward(&first, &sides->first, pair->first.half, axis->normal,
                     vec_sub_scaled(sides->nearest, axis->normal, sides->core_gap), tolerance);
    facet_toward(&second, &sides->second, pair->second.half,
                 vec_negate(into_basis(pair->axes, axis->normal)),
                 into_basis(pair->axes, vec_sub(sides->nearest, pair->offset)), tolerance);
    if (any(on_side)) widen_side(&first, on_side, pair, &second);
    found->normal = snapped_normal(pair, axis->normal, first.normal,
                                   vec_negate(from_basis(pair->axes, second.normal)));

    frame f = frame_of(found->normal);
    basis view = {f.tangent, f.bitangent, f.normal};
    basis first_axes = {into_basis(view, vec_unit(0)), into_basis(view, vec_unit(1)),
                        into_basis(view, vec_unit(2))};
    basis second_axes = {into_basis(view, pair->axes.x), into_basis(view, pair->axes.y),
                         into_basis(view, pair->axes.z)};
    vec origin = into_basis(view, pair->offset), corners[3 * MAX_OUTLINE + 2 * NEIGHBOURS + 1];
    mask on_second = below(from_basis(second_axes, second.normal).z, splat(-FLAT_COSINE));
    mask on_first = above(from_basis(first_axes, first.normal).z, splat(FLAT_COSINE));
    uint32_t of_first =
        find_neighbours(corners, &first, &sides->first, first_axes, false, on_second, tolerance);
    uint32_t neighbours = of_first + find_neighbours(corners + of_first, &second, &sides->second,
                                                     second_axes, true, on_first, tolerance);
    view_facet(&first, first_axes, vec_zero());
    view_facet(&second, second_axes, origin);

    for (uint32_t i = 0; i < of_first; i++)
        corners[i] = covered_point(from_basis(first_axes, corners[i]), &second, true, on_second);
    for (uint32_t i = of_first; i < neighbours; i++)
        corners[i] = covered_point(vec_add(origin, from_basis(second_axes, corners[i])), &first,
                                   false, on_first);
    uint32_t count = neighbours;
    for (uint32_t i = 0; i < first.most; i++)
        corners[count++] =
            covered_point(first.corners[i], &second, true, below(splat((float)i), first.count));
    clip_edges(corners + count, &first, &second, times(tolerance, 0.1f));
    keep_points(found, pair, view, corners, neighbours, count + 2 * second.most, &first, &second);
}

const pair_routines KERNEL_UNIT(convex) = {distance_convex, collide_convex};

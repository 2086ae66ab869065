/* A polygon against any convex shape in 2D. A box, a capsule's segment and a circle's centre are
 * polygons of four corners too, some of which coincide. */
#include <pila/limits.h>

#include "collide/hull_lanes.h"

/* Edge i runs from corner i to the next. Past a lane's count they start again. */
typedef struct polygon {
    uint32_t count; /* the most of any lane */
    vec corners[PILA2_MAX_HULL_VERTICES + 1], normals[PILA2_MAX_HULL_VERTICES];
} polygon;

INLINE void load_box(polygon *shape, vec half) {
    shape->count = 4;
    vec normal = vec_unit(0);
    UNROLL
    for (int i = 0; i < 4; i++) {
        shape->corners[i] = vec_mul(vec_sub(normal, vec_left(normal)), half);
        shape->normals[i] = normal;
        normal = vec_left(normal);
    }
}

INLINE void load_hull(polygon *shape, const convex_side *side) {
    hull_list list;
    hull_list_open(&list, side, false);
    ASSERT(list.most > 0);
    shape->count = list.most;
    for (uint32_t first = 0; first < list.most; first += HULL_CHUNK) {
        hull_chunk chunk;
        UNROLL
        for (uint32_t lane = 0; lane < LANES; lane++)
            chunk.at[lane] =
                list.starts[lane] + (first <= list.lasts[lane] ? HULL_RECORD * first : 0);
        UNROLL
        for (uint32_t i = 0; i < HULL_CHUNK; i++) {
            hull_record record = hull_chunk_item(&chunk, i);
            shape->corners[first + i] = vec_scale(record.as_vec, side->scale);
            shape->normals[first + i] = (vec){record.floats[2], record.floats[3]};
        }
    }
}

/* Both in the first's frame. */
static void load_polygons(polygon *first, polygon *second, const shape_pair *pair) {
    load_hull(first, &pair->convex->first);
    if (pair->convex->second.kind == PILA_SHAPE_HULL)
        load_hull(second, &pair->convex->second);
    else
        load_box(second, pair->second.half);
    for (uint32_t i = 0; i < second->count; i++) {
        second->corners[i] = vec_add(pair->offset, from_basis(pair->axes, second->corners[i]));
        second->normals[i] = from_basis(pair->axes, second->normals[i]);
    }
    first->corners[first->count] = first->corners[0];
    second->corners[second->count] = second->corners[0];
}

INLINE real least_along(const polygon *shape, vec direction) {
    real least =
        real_min(vec_dot(shape->corners[0], direction), vec_dot(shape->corners[1], direction));
    for (uint32_t i = 2; i < shape->count; i++)
        least = real_min(vec_dot(shape->corners[i], direction), least);
    return least;
}

INLINE separating_axis widest_edge(const polygon *own, const polygon *other) {
    separating_axis best = {splat(-INFINITY), vec_unit(0)};
    for (uint32_t i = 0; i < own->count; i++) {
        vec normal = own->normals[i];
        real separation = sub(least_along(other, normal), vec_dot(own->corners[i], normal));
        best = axis_select(above(separation, best.separation),
                           (separating_axis){separation, normal}, best);
    }
    return best;
}

/* If no edge's normal gives the true distance, the nearest two corners do. */
RARE separating_axis axis_between_corners(const polygon *first, const polygon *second) {
    vec nearest = vec_zero();
    real least = splat(INFINITY);
    for (uint32_t i = 0; i < first->count; i++) {
        for (uint32_t j = 0; j < second->count; j++) {
            vec delta = vec_sub(second->corners[j], first->corners[i]);
            nearest = vec_select(below(vec_length_squared(delta), least), delta, nearest);
            least = real_min(vec_length_squared(delta), least);
        }
    }
    vec normal = axis_along(nearest, zero(), vec_unit(0)).normal;
    return (separating_axis){
        add(least_along(second, normal), least_along(first, vec_negate(normal))), normal};
}

/* The first's edges are preferred, so that a normal does not flicker between near ties. */
static void distance_convex(const shape_pair *pair, separating_axis *found) {
    polygon first, second;
    load_polygons(&first, &second, pair);
    separating_axis own = widest_edge(&first, &second), other = widest_edge(&second, &first);
    other.normal = vec_negate(other.normal);
    real radii = add(pair->first.radius, pair->second.radius);
    mask rounded = both(is_set(radii), is_set(real_max(own.separation, other.separation)));
    real bias = real_select(rounded, zero(), pair->tolerance);
    separating_axis best =
        axis_select(above(other.separation, add(own.separation, bias)), other, own);
    if (any(rounded)) {
        separating_axis corners = axis_between_corners(&first, &second);
        best =
            axis_select(both(rounded, above(corners.separation, best.separation)), corners, best);
    }
    *found = (separating_axis){sub(best.separation, radii), best.normal};
}

/* An edge seen along the normal: x runs across it and rises from `low` to `high`, and y along it.
 */
typedef struct seen_edge {
    vec low, high;
} seen_edge;

INLINE seen_edge edge_toward(const polygon *shape, vec normal, bool backward) {
    vec from = shape->corners[0], to = shape->corners[1],
        direction = backward ? vec_negate(normal) : normal;
    real best = vec_dot(shape->normals[0], direction);
    for (uint32_t i = 1; i < shape->count; i++) {
        real score = vec_dot(shape->normals[i], direction);
        from = vec_select(above(score, best), shape->corners[i], from);
        to = vec_select(above(score, best), shape->corners[i + 1], to);
        best = real_max(score, best);
    }
    basis view = {vec_left(normal), normal};
    return (seen_edge){into_basis(view, backward ? to : from),
                       into_basis(view, backward ? from : to)};
}

/* The point of an edge at a place across, or its nearest end. One with no width gives a set end. */
INLINE vec point_across(seen_edge edge, real x, mask high_in_tie) {
    real width = sub(edge.high.x, edge.low.x);
    real along = real_select(above(width, times(real_abs(sub(edge.high.y, edge.low.y)), 1e-4f)),
                             clamp(divide(sub(x, edge.low.x), width), zero(), one()),
                             real_select(high_in_tie, one(), zero()));
    return vec_lerp(edge.low, edge.high, along);
}

static void collide_convex(const shape_pair *pair, const separating_axis *axis,
                           contact_points *found) {
    polygon first, second;
    load_polygons(&first, &second, pair);
    seen_edge own = edge_toward(&first, axis->normal, false),
              other = edge_toward(&second, axis->normal, true);
    const real ends[2] = {real_max(own.low.x, other.low.x), real_min(own.high.x, other.high.x)};
    real radii = add(pair->first.radius, pair->second.radius), tolerance = pair->tolerance,
         separations[2];
    vec points[2];
    UNROLL
    for (int i = 0; i < 2; i++) {
        vec on_first = point_across(own, ends[i], above(own.high.y, own.low.y));
        points[i] = point_across(other, ends[i], below(other.high.y, other.low.y));
        /* Edges that do not overlap meet only at their ends, across what lies between those. */
        real missed = real_max(sub(real_abs(sub(points[i].x, on_first.x)), tolerance), zero());
        separations[i] = add(sub(sub(points[i].y, on_first.y), radii), missed);
    }
    /* The deeper end comes first, unless the two are as good as level. */
    mask swapped = below(separations[1], sub(separations[0], tolerance)), in_use = everywhere();
    found->normal = axis->normal;
    UNROLL
    for (int i = 0; i < 2; i++) {
        real separation = real_select(swapped, separations[1 - i], separations[i]);
        vec point = vec_select(swapped, points[1 - i], points[i]);
        point.y = sub(point.y, pair->second.radius);
        in_use = both(in_use, below(separation, useful_separation(pair)));
        set_point(found, i, in_use,
                  from_basis((basis){vec_left(axis->normal), axis->normal}, point), separation);
        in_use = both(in_use, above(sub(ends[1], ends[0]), tolerance));
    }
}

const pair_routines KERNEL_UNIT(convex) = {distance_convex, collide_convex};

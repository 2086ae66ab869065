/* A capsule against triangles, one to a lane. The capsule's centre starts at the origin. */
#include "query/capsule.h"

#include "lanes/columns.h"
#include "lanes/unit.h"

/* Nearer to its plane than this sine, a one-sided triangle is met edge on, and does not count. */
#define LEAST_FRONTAL 0.01f

typedef struct capsule_lanes {
    triangle face;
    prism sides;
    vec front, half_axis;
    vec low_end; /* of the axis, from the centre: that which is lower over the plane */
    real drop;   /* how much lower than the centre it is */
    real radius;
} capsule_lanes;

/* From an edge to the capsule's axis, between their nearest points (Ericson 2005, 5.1.9). */
INLINE vec offset_from_edge(vec start, vec edge, vec half_axis, vec *point) {
    real axis_scale = reciprocal_above(vec_length_squared(half_axis), 1e-30f), along = zero();
#if AXES == 3
    vec across = vec_sub_scaled(edge, half_axis, mul(vec_dot(edge, half_axis), axis_scale));
    along =
        clamp(divide(negate(vec_dot(start, across)), vec_length_squared(across)), zero(), one());
    along = clamp_within(mul(vec_dot(vec_add_scaled(start, edge, along), half_axis), axis_scale),
                         one());
    *point = nearest_on_line(start, edge, vec_scale(half_axis, along));
#else
    (void)edge;
    *point = start;
#endif
    along = clamp_within(mul(vec_dot(*point, half_axis), axis_scale), one());
    return vec_sub(vec_scale(half_axis, along), *point);
}

/* An axis that goes through the triangle leaves by its front. `point` is on the triangle. */
INLINE separating_axis axis_to_capsule(const capsule_lanes *at, vec centre, mask active,
                                       vec *point) {
    real height = vec_dot(vec_sub(centre, at->face.corners[0]), at->front),
         lowest = sub(height, at->drop);
    real share =
        real_select(below(lowest, zero()), clamp_within(divide(height, at->drop), one()), one());
    *point = vec_add_scaled(centre, at->low_end, share);
    mask over = at_most(beyond_prism(&at->sides, *point), zero());
    *point = vec_sub_scaled(*point, at->front, real_max(lowest, zero()));
    separating_axis face = {sub(lowest, at->radius), at->front};
    if (!any(unless(active, over))) return face;

    vec offset = vec_zero(), nearest = vec_zero();
    real least = splat(INFINITY);
    UNROLL
    for (int i = 0; i < AXES; i++) {
        vec on_edge, own = offset_from_edge(vec_sub(at->face.corners[i], centre),
                                            edge_of(&at->face, i), at->half_axis, &on_edge);
        mask nearer = below(vec_length_squared(own), least);
        offset = vec_select(nearer, own, offset);
        nearest = vec_select(nearer, on_edge, nearest);
        least = real_min(vec_length_squared(own), least);
    }
    *point = vec_select(over, *point, vec_add(centre, nearest));
    mask on_axis = below(least, square(times(at->radius, 1e-3f)));
    return axis_select(either(over, on_axis), face, axis_along(offset, at->radius, at->front));
}

INLINE void meet_lanes(capsule_task *task, const surface_view *view, const triangle_batch *batch,
                       uint32_t lane) {
    static const float numbers[BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    capsule_lanes at = {triangle_in_view(triangles_load(&batch->block, lane), view),
                        .half_axis = vec_splat(task->half_axis), .radius = splat(task->radius)};
    UNROLL
    for (int i = 0; i < AXES; i++)
        at.face.corners[i] = vec_sub(at.face.corners[i], vec_splat(task->centre));
    vec normal = vec_normalised(triangle_area(&at.face)), travel = vec_splat(task->travel);
    real height = negate(vec_dot(normal, at.face.corners[0])), skin = splat(task->skin);
    real side = view->surface->two_sided ? sign_of(height) : one();
    at.front = vec_scale(normal, side);
    height = mul(height, side);
    real tilt = vec_dot(at.half_axis, at.front), rise = vec_dot(travel, at.front);
    at.drop = real_abs(tilt);
    at.low_end = vec_scale(at.half_axis, negate(sign_of(tilt)));

    /* Most triangles are ruled out by their planes, or by their bounds. */
    real least_gap = add(sub(sub(height, at.drop), at.radius), real_min(rise, zero()));
    mask hits = both(below(load(numbers + lane), splat((float)batch->count)),
                     below(least_gap, times(skin, task->moves ? 0.5f : 2.0f)));
    bounds reach = bounds_around(
        vec_zero(), vec_add(vec_abs(at.half_axis), vec_all(splat(task->radius + 2 * task->skin))));
    hits = both(hits, both(is_set(add(height, real_max(rise, zero()))),
                           bounds_overlap(bounds_swept(reach, travel), triangle_bounds(&at.face))));
    if (!any(hits)) return;

    at.sides = prism_of(&at.face, normal);
    real time = zero();
    vec point;
    separating_axis axis = axis_to_capsule(&at, vec_zero(), hits, &point);
    mask active = task->moves ? hits : nowhere();
    for (int round = 0; round < CAPSULE_ROUNDS; round++) {
        active = approach_obstacle(active, axis,
                                   above(vec_dot(axis.normal, at.front), splat(FACE_COSINE)),
                                   travel, skin, &time, &hits);
        if (!any(active)) break;
        vec nearest;
        axis = axis_select(active, axis_to_capsule(&at, vec_scale(travel, time), active, &nearest),
                           axis);
        point = vec_select(active, nearest, point);
    }
    if (!task->moves) hits = both(hits, below(axis.separation, times(skin, 2.0f)));
    if (!view->surface->two_sided)
        hits = both(hits, both(is_set(add_product(height, rise, time)),
                               above(vec_dot(axis.normal, at.front), splat(LEAST_FRONTAL))));

    task->lanes |= mask_bits(hits) << lane;
    point = vec_add(point, vec_splat(task->centre));
    store(task->times + lane, time);
    store(task->gaps + lane, axis.separation);
    store_columns(task->normals[0] + lane, &axis.normal, AXES);
    store_columns(task->points[0] + lane, &point, AXES);
}

static void meet_triangles(capsule_task *task, const surface_view *view,
                           const triangle_batch *batch) {
    task->lanes = 0;
    for (uint32_t lane = 0; lane < batch->count; lane += LANES) meet_lanes(task, view, batch, lane);
}

const pila_capsule_kernels KERNEL_UNIT(capsule) = {meet_triangles};

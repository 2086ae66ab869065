/* A capsule against triangles, one to a lane. */
#include "query/capsule.h"

#include "lanes/columns.h"
#include "lanes/unit.h"

/* Nearer to its plane than this sine, a one-sided triangle is met edge on, and does not count. */
#define LEAST_FRONTAL 0.01f

typedef struct prepared_lanes {
    triangle face;
    prism sides;
} prepared_lanes;

_Static_assert(FLOATS(prepared_lanes) == PREPARED_FLOATS, "capsule.h makes room for this");

static void prepare(prepared_batch *prepared, const surface_view *view,
                    const triangle_batch *batch) {
    memcpy(prepared->places, batch->places, sizeof batch->places);
    prepared->count = batch->count;
    prepared->two_sided = view->surface->two_sided;
    for (uint32_t lane = 0; lane < batch->count; lane += LANES) {
        prepared_lanes own = {.face = triangle_in_view(triangles_load(&batch->block, lane), view)};
        own.sides = prism_of(&own.face, vec_normalised(triangle_area(&own.face)));
        store_columns(prepared->columns[0] + lane, &own, PREPARED_FLOATS);
    }
}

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
    real axis_scale = reciprocal_above(vec_length_squared(half_axis), 1e-30f);
#if AXES == 3
    vec across = vec_sub_scaled(edge, half_axis, mul(vec_dot(edge, half_axis), axis_scale));
    real along =
        clamp(divide(negate(vec_dot(start, across)), vec_length_squared(across)), zero(), one());
    along = clamp_within(mul(vec_dot(vec_add_scaled(start, edge, along), half_axis), axis_scale),
                         one());
    *point = nearest_on_line(start, edge, vec_scale(half_axis, along));
#else
    (void)edge;
    *point = start;
#endif
    real on_axis = clamp_within(mul(vec_dot(*point, half_axis), axis_scale), one());
    return vec_sub(vec_scale(half_axis, on_axis), *point);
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

/* Most triangles are ruled out by their planes, or by their sides. */
INLINE mask may_meet(const capsule_task *task, const capsule_lanes *at, real height, real rise) {
    vec start = vec_splat(task->centre),
        end = vec_add_scaled(start, vec_splat(task->travel), splat(task->limit));
    real gap = sub(sub(height, at->drop), at->radius), sink = real_min(rise, zero()),
         skin = splat(task->skin);
    mask near = both(below(add(gap, sink), times(skin, task->moves ? 0.5f : 2.0f)),
                     below(add_product(gap, sink, splat(task->limit)), times(skin, 2.0f)));
    real reach = add_product(at->radius, skin, splat(2.0f));
    UNROLL
    for (int i = 0; i < AXES; i++)
        near =
            both(near,
                 below(real_min(beyond_side(&at->sides, i, start), beyond_side(&at->sides, i, end)),
                       add(reach, real_abs(vec_dot(at->half_axis, at->sides.outward[i])))));
    return both(near, is_set(add(height, real_max(rise, zero()))));
}

INLINE void lower_limit(capsule_task *task, real time, mask met) {
    float times[LANES];
    store(times, time);
    for (uint32_t lanes = mask_bits(met); lanes;) {
        float own = times[take_bit(&lanes)];
        task->limit = own < task->limit ? own : task->limit;
    }
}

INLINE void meet_lanes(capsule_task *task, const prepared_batch *batch, uint32_t lane) {
    static const float numbers[BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    capsule_lanes at;
    load_columns(&at, batch->columns[0] + lane, PREPARED_FLOATS);
    at.half_axis = vec_splat(task->half_axis);
    at.radius = splat(task->radius);
    vec start = vec_splat(task->centre), travel = vec_splat(task->travel);
    real height = vec_dot(at.sides.normal, vec_sub(start, at.face.corners[0])),
         skin = splat(task->skin);
    real side = batch->two_sided ? sign_of(height) : one();
    at.front = vec_scale(at.sides.normal, side);
    height = mul(height, side);
    real tilt = vec_dot(at.half_axis, at.front), rise = vec_dot(travel, at.front), time = zero();
    at.drop = real_abs(tilt);
    at.low_end = vec_scale(at.half_axis, negate(sign_of(tilt)));
    mask active = both(below(load(numbers + lane), splat((float)batch->count)),
                       may_meet(task, &at, height, rise)),
         hits = nowhere();
    if (!any(active)) return;

    separating_axis axis = {0};
    vec point = vec_zero();
    for (int round = 0; any(active); round++) {
        vec nearest;
        axis = axis_select(
            active, axis_to_capsule(&at, vec_add_scaled(start, travel, time), active, &nearest),
            axis);
        point = vec_select(active, nearest, point);
        real cosine = vec_dot(axis.normal, at.front);
        mask met = active;
        if (task->moves)
            active = approach_obstacle(active, axis, above(cosine, splat(FACE_COSINE)), travel,
                                       skin, &time, &met);
        else
            met = both(met, below(axis.separation, times(skin, 2.0f)));
        if (!task->moves || round == CAPSULE_ROUNDS) active = nowhere();
        met = unless(met, active);
        if (!batch->two_sided)
            met = both(met, both(is_set(add_product(height, rise, time)),
                                 both(above(cosine, splat(LEAST_FRONTAL)),
                                      above(axis.separation, splat(-task->deepest)))));
        hits = either(hits, met);
        lower_limit(task, time, met);
        active = both(active, at_most(time, splat(task->limit)));
    }
    task->lanes |= mask_bits(both(hits, at_most(time, splat(task->limit)))) << lane;
    store(task->times + lane, time);
    store(task->gaps + lane, axis.separation);
    store_columns(task->normals[0] + lane, &axis.normal, AXES);
    store_columns(task->points[0] + lane, &point, AXES);
}

static void meet_triangles(capsule_task *task, const prepared_batch *batch) {
    task->lanes = 0;
    for (uint32_t lane = 0; lane < batch->count; lane += LANES) meet_lanes(task, batch, lane);
}

const pila_capsule_kernels KERNEL_UNIT(capsule) = {prepare, meet_triangles};

/* Finding a surface's triangles, 16 at a time, and casting rays at them. */
#include "lanes/unit.h"
#include "surfaces/cells.h"
#include "surfaces/walk.h"

typedef struct collector {
    triangle_search *search;
    walk_probe probe;
    float radius; /* unscaled */
    triangle_batch batch;
} collector;

static bool hand_in(collector *found) {
    bool goes_on = found->batch.count == 0 || found->search->visit(found->search, &found->batch);
    found->batch.count = 0;
    return goes_on;
}

/* The corners are in the batch's next lane. */
INLINE bool add_triangle(collector *found, uint32_t place, uint32_t flags) {
    triangle_batch *batch = &found->batch;
    batch->places[batch->count] = place;
    batch->block.flags[batch->count] = (uint16_t)flags;
    return ++batch->count < BLOCK || hand_in(found);
}

INLINE uint32_t triangles_in_block(const pila_surface *surface, uint32_t block) {
    return min_u32(surface->triangle_count - block * BLOCK, BLOCK);
}

INLINE mask is_within_ball(const collector *found, bounds box) {
    vec centre = vec_splat(found->probe.centre);
    return at_most(
        vec_length_squared(vec_sub(vec_min(vec_max(centre, box.lower), box.upper), centre)),
        splat(found->radius * found->radius));
}

INLINE bool collect_block(collector *found, search_kind kind, uint32_t index) {
    const pila_surface *surface = found->search->view.surface;
    const triangle_block *block = &surface->blocks[index];
    float boxes[NODE_FLOATS], distances[BLOCK];
    uint32_t met = 0;
    UNROLL
    for (uint32_t lane = 0; lane < BLOCK; lane += LANES) {
        triangle face = triangles_load(block, lane);
        bounds box = triangle_bounds(&face);
        store_columns(boxes + lane, &box, FLOATS(bounds));
        mask meets =
            probe_meets(&found->probe, kind, boxes + lane, found->search->limit, distances + lane);
        if (kind == SEARCH_BOX) meets = both(meets, is_within_ball(found, box));
        met |= mask_bits(meets) << lane;
    }
    for (met &= first_bits(triangles_in_block(surface, index)); met;) {
        uint32_t lane = take_bit(&met), to = found->batch.count;
        UNROLL
        for (int i = 0; i < AXES * AXES; i++)
            found->batch.block.columns[i][to] = block->columns[i][lane];
        if (!add_triangle(found, index * BLOCK + lane, block->flags[lane])) return false;
    }
    return true;
}

#if AXES == 3

typedef struct interval {
    float from, to;
} interval;

INLINE float least(float a, float b) { return a < b ? a : b; }
INLINE float most(float a, float b) { return a > b ? a : b; }

/* What a probe covers along an axis, during some of its travel. */
INLINE interval covered(const walk_probe *probe, int axis, interval time, float grown) {
    float a = probe->travel[axis] * time.from, b = probe->travel[axis] * time.to;
    float half = probe->half[axis] + grown + 1e-6f * fabsf(b);
    return (interval){probe->centre[axis] + least(a, b) - half,
                      probe->centre[axis] + most(a, b) + half};
}

/* The part of its travel in which it overlaps a slab. */
INLINE interval time_within(const walk_probe *probe, int axis, interval slab, interval time) {
    if (fabsf(probe->travel[axis]) < 1e-18f) return time;
    float rate = 1 / probe->travel[axis];
    float a = (slab.from - probe->half[axis] - probe->centre[axis]) * rate,
          b = (slab.to + probe->half[axis] - probe->centre[axis]) * rate;
    return (interval){most(least(a, b) * 0.999998f, time.from),
                      least(most(a, b) * 1.000002f, time.to)};
}

typedef struct cell_range {
    uint32_t first, end;
} cell_range;

/* Those of a patch's row or column that overlap an interval. */
INLINE cell_range cells_within(interval range, float spacing, uint32_t first, uint32_t samples) {
    float low = (float)first, high = (float)min_u32(first + PATCH_CELLS, samples - 1);
    return (cell_range){(uint32_t)least(most(range.from / spacing, low), high),
                        (uint32_t)least(most(range.to / spacing + 1, low), high)};
}

INLINE bool collect_cell(collector *found, uint32_t i, uint32_t k, interval heights) {
    const pila_surface *surface = found->search->view.surface;
    const float *near = cell_heights(&surface->field, i, k), *far = near + surface->field.count_x;
    interval own = {least(least(near[0], near[1]), least(far[0], far[1])),
                    most(most(near[0], near[1]), most(far[0], far[1]))};
    if (own.from > heights.to || own.to < heights.from || !has_cell(surface, i, k)) return true;
    float spacing = surface->field.spacing;
    bounds box = {
        {splat((float)i * spacing), splat(own.from), splat((float)k * spacing)},
        {splat((float)(i + 1) * spacing), splat(own.to), splat((float)(k + 1) * spacing)}};
    if (found->search->kind == SEARCH_BOX && !any(is_within_ball(found, box))) return true;
    uint32_t flags[2];
    cell_flags(surface, i, k, flags);
    UNROLL
    for (uint32_t second = 0; second < 2; second++) {
        write_cell_triangle(&surface->field, i, k, second,
                            &found->batch.block.columns[0][found->batch.count], BLOCK);
        if (!add_triangle(found, 2 * (k * (surface->field.count_x - 1) + i) + second,
                          flags[second]))
            return false;
    }
    return true;
}

/* Row by row, so that a sweep takes only the cells along its way. */
static bool collect_patch(collector *found, uint32_t leaf) {
    const triangle_search *search = found->search;
    const height_field *field = &search->view.surface->field;
    const walk_probe *probe = &found->probe;
    uint32_t first_i = field->patches[leaf] % field->count_x,
             first_k = field->patches[leaf] / field->count_x;
    float spacing = field->spacing,
          grown = search->kind == SEARCH_NEAREST ? search->limit / search->view.scale : 0;
    interval time = {0, search->kind == SEARCH_SWEEP ? search->limit : 0};
    time = time_within(
        probe, 0, (interval){(float)first_i * spacing, (float)(first_i + PATCH_CELLS) * spacing},
        time);

    cell_range rows =
        cells_within(covered(probe, 2, time, grown), spacing, first_k, field->count_z);
    for (uint32_t k = rows.first; k < rows.end; k++) {
        interval own =
            time_within(probe, 2, (interval){(float)k * spacing, (float)(k + 1) * spacing}, time);
        if (own.from > own.to) continue;
        cell_range cells =
            cells_within(covered(probe, 0, own, grown), spacing, first_i, field->count_x);
        for (uint32_t i = cells.first; i < cells.end; i++)
            if (!collect_cell(found, i, k, covered(probe, 1, own, grown))) return false;
    }
    return true;
}

#endif

INLINE bool collect_leaf(collector *found, search_kind kind, uint32_t leaf) {
#if AXES == 3
    if (!found->search->view.surface->blocks) return collect_patch(found, leaf);
#endif
    return collect_block(found, kind, leaf);
}

/* A search that has a limit hands in each leaf's triangles at once, since they may lower it. */
INLINE bool collect(collector *found, search_kind kind) {
    const triangle_search *search = found->search;
    tree_walk walk;
    tree_walk_begin(&walk);
    if (kind == SEARCH_SWEEP) walk_probe_aim(&found->probe);
    for (uint32_t leaf; (leaf = next_leaf(&walk, search->view.surface, &found->probe, kind,
                                          search->limit)) != NONE;)
        if (!collect_leaf(found, kind, leaf) || (kind != SEARCH_BOX && !hand_in(found)))
            return false;
    return hand_in(found);
}

static bool search_surface(triangle_search *search) {
    collector found;
    found.search = search;
    found.batch.count = 0;
    UNROLL
    for (int i = 0; i < AXES * AXES; i++) UNROLL
    for (uint32_t lane = 0; lane < BLOCK; lane += LANES)
        store(found.batch.block.columns[i] + lane, zero());
    walk_probe_init(&found.probe, &search->view, search->centre, search->half, search->travel);
    found.radius = search->radius / search->view.scale + 2 * found.probe.rounding;
    return search->kind == SEARCH_BOX     ? collect(&found, SEARCH_BOX)
           : search->kind == SEARCH_SWEEP ? collect(&found, SEARCH_SWEEP)
                                          : collect(&found, SEARCH_NEAREST);
}

/* ---- Rays ---- */

typedef struct ray_search {
    triangle_search search;
    surface_ray *ray;
    basis axes;  /* the last is the ray's direction */
    vec origin;  /* unscaled */
    real leeway; /* likewise: more than any rounding and tolerance */
} ray_search;

/* Most triangles lie wholly to one side of the ray. */
INLINE mask ray_may_cross(const ray_search *at, const triangle *face) {
    mask spans = everywhere();
    UNROLL
    for (int axis = 0; axis < AXES - 1; axis++) {
        vec across = basis_axis(at->axes, axis);
        real centre = vec_dot(at->origin, across), least = vec_dot(face->corners[0], across),
             most = least;
        UNROLL
        for (int i = 1; i < AXES; i++) {
            least = real_min(vec_dot(face->corners[i], across), least);
            most = real_max(vec_dot(face->corners[i], across), most);
        }
        spans = both(spans, both(below(least, add(centre, at->leeway)),
                                 above(most, sub(centre, at->leeway))));
    }
    return spans;
}

/* Seen along the ray, which is at the origin. Two triangles work out the side of their common edge
 * from the same numbers, so no ray passes between them (Woop, Benthin and Wald 2013). The
 * tolerance closes T-junctions too. Returns the lanes that are hit from the front. */
INLINE mask ray_crosses(const triangle *seen, real sense, real tolerance) {
    bounds box = triangle_bounds(seen);
    mask inside = everywhere();
    UNROLL
    for (int axis = 0; axis < AXES - 1; axis++)
        inside =
            both(inside, at_most(real_max(vec_at(box.lower, axis), negate(vec_at(box.upper, axis))),
                                 tolerance));
#if AXES == 3
    UNROLL
    for (int i = 0; i < 3; i++) {
        vec a = seen->corners[i], b = seen->corners[edge_end(i)];
        real side = mul(sub(mul(a.x, b.y), mul(a.y, b.x)), sense);
        inside = both(
            inside,
            at_most(side, mul(add(real_abs(sub(b.x, a.x)), real_abs(sub(b.y, a.y))), tolerance)));
    }
#else
    (void)sense;
#endif
    return inside;
}

/* Of equally near triangles, that with the lowest place wins. */
INLINE void cast_at_triangles(ray_search *at, const triangle_block *block, uint32_t count,
                              const uint32_t *places, uint32_t first_place) {
    surface_ray *ray = at->ray;
    for (uint32_t lane = 0; lane < count; lane += LANES) {
        triangle seen = triangles_load(block, lane);
        if (!live_bits(ray_may_cross(at, &seen), count - lane)) continue;
        seen = triangle_in_view(seen, &ray->view);
        real size = zero();
        UNROLL
        for (int i = 0; i < AXES; i++) {
            seen.corners[i] = into_basis(at->axes, seen.corners[i]);
            size = real_max(vec_sum(vec_abs(seen.corners[i])), size);
        }
        vec area = triangle_area(&seen);
        real facing = vec_at(area, AXES - 1),
             sense = ray->view.surface->two_sided ? negate(sign_of(facing)) : one();
        mask hits =
            ray_crosses(&seen, sense, add_product(splat(ray->tolerance), size, splat(3e-7f)));
        if (!live_bits(hits, count - lane)) continue;

        bounds box = triangle_bounds(&seen);
        real distance = clamp(divide(vec_dot(area, seen.corners[0]), facing),
                              vec_at(box.lower, AXES - 1), vec_at(box.upper, AXES - 1));
        hits = both(hits, below(mul(facing, sense), times(vec_sum(vec_abs(area)), -1e-6f)));
        float distances[LANES];
        store(distances, distance);
        for (uint32_t lanes =
                 live_bits(both(hits, at_most(splat(ray->from), distance)), count - lane);
             lanes;) {
            uint32_t own = take_bit(&lanes),
                     place = places ? places[lane + own] : first_place + lane + own;
            if (distances[own] > ray->to || (distances[own] == ray->to && place > ray->place))
                continue;
            ray->to = distances[own];
            ray->place = place;
        }
    }
    at->search.limit = ray->to - ray->from;
}

static bool cast_at_batch(triangle_search *search, const triangle_batch *batch) {
    cast_at_triangles((ray_search *)search, &batch->block, batch->count, batch->places, 0);
    return true;
}

/* A mesh's blocks are tried where they lie. */
static void cast_ray(surface_ray *ray) {
    const pila_surface *surface = ray->view.surface;
    ray_search at = {
        {ray->view, SEARCH_SWEEP, .limit = ray->to - ray->from, .visit = cast_at_batch},
        ray,
        basis_along(vec_splat(ray->direction)),
        vec_add_scaled(vec_splat(ray->view.origin), vec_splat(ray->view.rest),
                       splat(1 / ray->view.scale)),
        splat(4 * ray->tolerance / ray->view.scale + 1e-5f * surface->reach)};
    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        at.search.centre[axis] = ray->direction[axis] * ray->from;
        at.search.half[axis] = ray->tolerance;
        at.search.travel[axis] = ray->direction[axis];
    }
    if (!surface->blocks) {
        search_surface(&at.search);
        return;
    }
    walk_probe probe;
    tree_walk walk;
    walk_probe_init(&probe, &ray->view, at.search.centre, at.search.half, at.search.travel);
    walk_probe_aim(&probe);
    tree_walk_begin(&walk);
    for (uint32_t leaf;
         (leaf = next_leaf(&walk, surface, &probe, SEARCH_SWEEP, at.search.limit)) != NONE;)
        cast_at_triangles(&at, &surface->blocks[leaf], triangles_in_block(surface, leaf), NULL,
                          leaf * BLOCK);
}

const pila_surface_kernels KERNEL_UNIT(surfaces) = {search_surface, cast_ray};

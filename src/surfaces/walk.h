/* Walking a surface's tree, 16 boxes at a time, in the surface's own unscaled coordinates. */
#ifndef PILA_SURFACES_WALK_H
#define PILA_SURFACES_WALK_H

#include "lanes/columns.h"
#include "shapes/ray.h"
#include "surfaces/kernels.h"

/* What is sought, with room for rounding. It is given in plain floats and in every lane. */
typedef struct walk_probe {
    float centre[AXES], half[AXES], travel[AXES], rounding;
    bounds box;
    real scale;
    uint32_t slab_count;
    slab slabs[AXES];

    /* Of a sweep: the reciprocals of its travel, its corners that lead and trail, and the columns
     * of a node that those meet and leave. */
    vec rates, leading, trailing;
    uint32_t near[AXES], far[AXES];
} walk_probe;

INLINE void walk_probe_init(walk_probe *probe, const surface_view *view, const float *centre,
                            const float *half, const float *travel) {
    float unscale = 1 / view->scale, size = 0;
    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        probe->centre[axis] = view->origin[axis] + (centre[axis] + view->rest[axis]) * unscale;
        probe->half[axis] = half[axis] * unscale;
        probe->travel[axis] = travel[axis] * unscale;
        size += fabsf(probe->centre[axis]) + probe->half[axis];
    }
    probe->rounding = 2e-7f * size;
    UNROLL
    for (int axis = 0; axis < AXES; axis++) probe->half[axis] += probe->rounding;
    probe->box = bounds_around(vec_splat(probe->centre), vec_splat(probe->half));
    probe->scale = splat(view->scale);
    probe->slab_count = 0;
}

INLINE void walk_probe_aim(walk_probe *probe) {
    probe->rates = inverse_direction(vec_splat(probe->travel));
    vec ahead = vec_mul(vec_splat(probe->half), vec_signs(probe->rates));
    probe->leading = vec_add(vec_splat(probe->centre), ahead);
    probe->trailing = vec_sub(vec_splat(probe->centre), ahead);
    UNROLL
    for (uint32_t axis = 0; axis < AXES; axis++) {
        uint32_t backward = probe->travel[axis] < 0;
        probe->near[axis] = (axis + AXES * backward) * BLOCK;
        probe->far[axis] = (axis + AXES * (1 - backward)) * BLOCK;
    }
}

/* Those of `boxes` that lie beyond none of its slabs. */
INLINE mask within_slabs(const walk_probe *probe, bounds box, mask boxes) {
    for (uint32_t i = 0; i < probe->slab_count; i++) {
        vec normal = vec_splat(probe->slabs[i].normal);
        vec low = vec_mul(vec_sub(box.lower, vec_splat(probe->centre)), normal),
            high = vec_mul(vec_sub(box.upper, vec_splat(probe->centre)), normal);
        real gap = real_max(vec_sum(vec_min(low, high)), negate(vec_sum(vec_max(low, high))));
        boxes = both(boxes, at_most(gap, splat(probe->slabs[i].half)));
    }
    return boxes;
}

/* Of LANES boxes in columns of 16: those that are met within `limit`, and for a kind that has one,
 * the distance to each. That is rounded down, so that no box hides a hit. */
INLINE mask probe_meets(const walk_probe *probe, search_kind kind, const float *boxes, float limit,
                        float *distances) {
    bounds box;
    load_columns(&box, boxes, FLOATS(bounds));
    if (kind == SEARCH_BOX) return within_slabs(probe, box, bounds_overlap(probe->box, box));
    real from = zero(), to = splat(limit);
    if (kind == SEARCH_NEAREST) {
        vec apart =
            vec_max(vec_sub(box.lower, probe->box.upper), vec_sub(probe->box.lower, box.upper));
        from = vec_length(vec_scale(vec_max(apart, vec_zero()), probe->scale));
    } else {
        UNROLL
        for (int axis = 0; axis < AXES; axis++) {
            real rate = vec_at(probe->rates, axis);
            from = real_max(
                mul(sub(load(boxes + probe->near[axis]), vec_at(probe->leading, axis)), rate),
                from);
            to = real_min(
                mul(sub(load(boxes + probe->far[axis]), vec_at(probe->trailing, axis)), rate), to);
        }
    }
    from = times(from, 0.999998f);
    store(distances, from);
    return at_most(from, to);
}

typedef struct waiting_child {
    uint32_t level, index;
    float distance;
} waiting_child;

typedef struct tree_walk {
    uint32_t height;
    waiting_child stack[SURFACE_MAX_LEVELS * BLOCK];
} tree_walk;

INLINE void tree_walk_begin(tree_walk *walk) {
    walk->height = 1;
    walk->stack[0] = (waiting_child){0};
}

INLINE void prefetch_child(const pila_surface *surface, uint32_t level, uint32_t index) {
    const surface_tree *tree = &surface->tree;
    if (level < tree->levels)
        prefetch_record(tree->boxes, tree->starts[level] + index, NODE_FLOATS);
    else if (!is_height_field(surface))
        prefetch_record(surface->blocks[index].columns[0], 0,
                        sizeof(triangle_block) / sizeof(float));
}

/* Returns the next leaf that the probe meets, or NONE. */
INLINE uint32_t next_leaf(tree_walk *walk, const pila_surface *surface, const walk_probe *probe,
                          search_kind kind, float limit) {
    const surface_tree *tree = &surface->tree;
    while (walk->height) {
        waiting_child next = walk->stack[--walk->height];
        if (kind != SEARCH_BOX && next.distance > limit) continue;
        if (next.level == tree->levels) return next.index;

        const float *boxes =
            tree->boxes + (size_t)(tree->starts[next.level] + next.index) * NODE_FLOATS;
        float distances[BLOCK];
        uint32_t met = 0;
        UNROLL
        for (uint32_t lane = 0; lane < BLOCK; lane += LANES)
            met |= mask_bits(probe_meets(probe, kind, boxes + lane, limit, distances + lane))
                   << lane;
        for (uint32_t floor = walk->height; met;) {
            uint32_t lane = take_bit(&met), at = walk->height++;
            float distance = kind == SEARCH_BOX ? 0 : distances[lane];
            for (; kind != SEARCH_BOX && at > floor && walk->stack[at - 1].distance < distance;
                 at--)
                walk->stack[at] = walk->stack[at - 1];
            walk->stack[at] = (waiting_child){next.level + 1, next.index * BLOCK + lane, distance};
            prefetch_child(surface, next.level + 1, next.index * BLOCK + lane);
        }
    }
    return NONE;
}

#endif

/* Walking a surface's tree, 16 boxes at a time, in the surface's own unscaled coordinates. */
#ifndef PILA_SURFACES_WALK_H
#define PILA_SURFACES_WALK_H

#include "lanes/columns.h"
#include "shapes/ray.h"
#include "surfaces/kernels.h"

/* What is sought, with room for rounding. It is given in plain floats and in every lane. */
typedef struct walk_probe {
    float centre[AXES], half[AXES], travel[AXES];
    bounds box;
    vec rates; /* of a sweep: the reciprocals of its travel */
    real scale;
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
    UNROLL
    for (int axis = 0; axis < AXES; axis++) probe->half[axis] += 2e-7f * size;
    probe->box = bounds_around(vec_splat(probe->centre), vec_splat(probe->half));
    probe->scale = splat(view->scale);
}

INLINE void walk_probe_aim(walk_probe *probe) {
    probe->rates = inverse_direction(vec_splat(probe->travel));
}

/* The boxes that are met within `limit`, and for a kind that has one, the distance to each. */
INLINE mask probe_meets(const walk_probe *probe, search_kind kind, bounds box, float limit,
                        float *distances) {
    if (kind == SEARCH_BOX) return bounds_overlap(probe->box, box);
    vec to_lower = vec_sub(box.lower, probe->box.upper),
        to_upper = vec_sub(box.upper, probe->box.lower);
    real from, to = splat(limit);
    if (kind == SEARCH_NEAREST) {
        from = vec_length(
            vec_scale(vec_max(vec_max(to_lower, vec_negate(to_upper)), vec_zero()), probe->scale));
    } else {
        from = zero();
        UNROLL
        for (int axis = 0; axis < AXES; axis++) {
            real rate = vec_at(probe->rates, axis), a = mul(vec_at(to_lower, axis), rate),
                 b = mul(vec_at(to_upper, axis), rate);
            from = real_max(real_select(is_set(rate), a, b), from);
            to = real_min(real_select(is_set(rate), b, a), to);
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

/* Returns the next leaf that the probe meets, or NONE. */
INLINE uint32_t next_leaf(tree_walk *walk, const surface_tree *tree, const walk_probe *probe,
                          search_kind kind, float limit) {
    while (walk->height) {
        waiting_child next = walk->stack[--walk->height];
        if (kind != SEARCH_BOX && next.distance > limit) continue;
        if (next.level == tree->levels) return next.index;

        const float *boxes =
            tree->boxes + (size_t)(tree->starts[next.level] + next.index) * NODE_FLOATS;
        float distances[BLOCK];
        uint32_t met = 0;
        UNROLL
        for (uint32_t lane = 0; lane < BLOCK; lane += LANES) {
            bounds box;
            load_columns(&box, boxes + lane, FLOATS(bounds));
            met |= mask_bits(probe_meets(probe, kind, box, limit, distances + lane)) << lane;
        }
        for (uint32_t floor = walk->height; met;) {
            uint32_t lane = take_bit(&met), at = walk->height++;
            float distance = kind == SEARCH_BOX ? 0 : distances[lane];
            for (; kind != SEARCH_BOX && at > floor && walk->stack[at - 1].distance < distance;
                 at--)
                walk->stack[at] = walk->stack[at - 1];
            walk->stack[at] = (waiting_child){next.level + 1, next.index * BLOCK + lane, distance};
        }
    }
    return NONE;
}

#endif

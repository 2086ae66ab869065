/* The core of a convex shape, which is the shape less its rounding, as a search sees it: by its
 * support point, the furthest along a direction. All is in the shape's own axes. */
#ifndef PILA_COLLIDE_CORES_H
#define PILA_COLLIDE_CORES_H

#include "collide/hull_lanes.h"

/* So many of a hull's vertices are transposed once. Any others are gathered in each round. */
enum { HELD_VERTICES = 32 };

typedef struct core {
    int kind;
    vec lower, upper; /* of a box or a cylinder */
    real scale;
    hull_list list;
    vec held[HELD_VERTICES];
} core;

static inline void core_open(core *shape, const convex_side *side, vec half) {
    shape->kind = side->kind;
    shape->lower = vec_negate(half);
    shape->upper = half;
    if (side->kind != PILA_SHAPE_HULL) return;
    shape->scale = side->scale;
    hull_list_open(&shape->list, side, false);
    for (uint32_t first = 0; first < min_u32(shape->list.most, HELD_VERTICES);
         first += HULL_CHUNK) {
        hull_chunk chunk = hull_chunk_at(&shape->list, first);
        UNROLL
        for (uint32_t i = 0; i < HULL_CHUNK; i++)
            shape->held[first + i] = hull_chunk_item(&chunk, i).as_vec;
    }
}

/* Within a chunk the scores meet in pairs, which keeps the chain of comparisons short. */
INLINE best_item best_of_chunk(best_item best, const vec vertices[HULL_CHUNK], vec direction,
                               real first) {
    real scores[HULL_CHUNK];
    UNROLL
    for (int i = 0; i < HULL_CHUNK; i++) scores[i] = vec_dot(vertices[i], direction);
    best_item low = better_item((best_item){scores[0], zero()}, scores[1], one());
    best_item high = better_item((best_item){scores[2], splat(2.0f)}, scores[3], splat(3.0f));
    best_item own = better_item(low, high.score, high.index);
    return better_item(best, own.score, add(first, own.index));
}

INLINE vec hull_support(const core *shape, vec direction) {
    best_item best = no_item();
    real index = zero();
    uint32_t first = 0;
    for (; first < min_u32(shape->list.most, HELD_VERTICES); first += HULL_CHUNK) {
        best = best_of_chunk(best, shape->held + first, direction, index);
        index = add(index, splat(HULL_CHUNK));
    }
    for (; first < shape->list.most; first += HULL_CHUNK) {
        hull_chunk chunk = hull_chunk_at(&shape->list, first);
        vec vertices[HULL_CHUNK];
        UNROLL
        for (uint32_t i = 0; i < HULL_CHUNK; i++) vertices[i] = hull_chunk_item(&chunk, i).as_vec;
        best = best_of_chunk(best, vertices, direction, index);
        index = add(index, splat(HULL_CHUNK));
    }
    return vec_scale(hull_list_item(&shape->list, best.index).as_vec, shape->scale);
}

INLINE vec core_support(const core *shape, vec direction) {
    if (shape->kind == PILA_SHAPE_HULL) return hull_support(shape, direction);
    vec corner = {real_select(below(direction.x, zero()), shape->lower.x, shape->upper.x),
                  real_select(below(direction.y, zero()), shape->lower.y, shape->upper.y),
                  real_select(below(direction.z, zero()), shape->lower.z, shape->upper.z)};
    if (shape->kind == PILA_SHAPE_BOX) return corner;
    vec rim = vec_scale(radial_direction(direction, splat(1e-12f)), shape->upper.x);
    return (vec){rim.x, corner.y, rim.z};
}

#endif

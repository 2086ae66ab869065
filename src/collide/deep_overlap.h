/* Deep overlap in a crowd. Each contact pushes its own two bodies apart, and along a chain of them
 * those speeds add up, so chains must be short and their links gentle. */
#ifndef PILA_COLLIDE_DEEP_OVERLAP_H
#define PILA_COLLIDE_DEEP_OVERLAP_H

#include "collide/pair.h"
#include "graph/edges.h"

/* The more bodies overlap, the less deep each contact is told that it is. */
INLINE real overlap_depth_limit(const pila_edges *pairs, const uint32_t *firsts,
                                const uint32_t *seconds, float metre) {
    float neighbours[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        neighbours[lane] = (float)min_u32(pila_edges_degree(pairs, firsts[lane]),
                                          pila_edges_degree(pairs, seconds[lane]));
    return real_select(
        above(load(neighbours), splat(DEEP_OVERLAP_PAIRS)),
        divide(splat(DEEP_OVERLAP_PAIRS * DEEP_OVERLAP_DEPTH * metre), load(neighbours)),
        splat(FAR_APART));
}

/* A point of the unit cube for each id, spread evenly by multiples of irrational steps. */
static inline vec scattered(const uint32_t *ids) {
    static const uint32_t steps[3] = {0xd1b54a33, 0xabc98389, 0x8cb92ba7};
    vec point;
    for (int axis = 0; axis < AXES; axis++) {
        float places[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++)
            places[lane] = (float)(ids[lane] * steps[axis] >> 8) * 0x1p-24f;
        ((real *)&point)[axis] = load(places);
    }
    return point;
}

/* Bodies at one point would all part along one axis, as a single chain. Seen a hair apart, they
 * part every way. */
INLINE void nudge_if_concentric(shape_pair *pair, const uint32_t *firsts, const uint32_t *seconds) {
    real hair = pair_tolerance(pair);
    mask concentric = below(vec_length_squared(pair->offset), square(times(hair, 0.01f)));
    if (any(concentric))
        pair->offset =
            vec_select(concentric, vec_scale(vec_sub(scattered(seconds), scattered(firsts)), hair),
                       pair->offset);
}

#endif

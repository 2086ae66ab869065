/* Many bodies deep in each other. Each contact pushes its own two bodies apart, and along a line of
 * them those speeds add up, so such lines must be short and their contacts gentle. */
#ifndef PILA_COLLIDE_DEEP_OVERLAP_H
#define PILA_COLLIDE_DEEP_OVERLAP_H

#include "collide/pair.h"
#include "graph/graph.h"

/* Two dynamic bodies in deep overlap, that each have more contacts than this, are pushed apart more
 * slowly in proportion, down to this share of the usual limit. */
#define MANY_CONTACTS 32.0f
#define LEAST_PUSH_SHARE 0.1f

INLINE real push_share_of(const pila_graph *graph, const uint32_t *firsts, const uint32_t *seconds,
                          const real separations[POINTS], const shape_pair *pair) {
    uint32_t deep = mask_bits(below(min_of_points(separations), negate(pair->margin)));
    float contacts[LANES] = {0};
    if (!deep) return one();
    while (deep) {
        uint32_t lane = take_bit(&deep), a = firsts[lane], b = seconds[lane];
        if (pila_info_is_dynamic(pila_graph_info(graph, a)) &&
            pila_info_is_dynamic(pila_graph_info(graph, b)))
            contacts[lane] = (float)min_u32(pila_edges_degree(&graph->constraints, a),
                                            pila_edges_degree(&graph->constraints, b));
    }
    return clamp(divide(splat(MANY_CONTACTS), load(contacts)), splat(LEAST_PUSH_SHARE), one());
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

/* Bodies at one point would all part along one axis, in a single line. Seen as a tiny distance
 * apart, they part in every direction. */
INLINE void nudge_if_concentric(shape_pair *pair, const uint32_t *firsts, const uint32_t *seconds) {
    real hair = pair->tolerance;
    mask concentric = below(vec_length_squared(pair->offset), square(times(hair, 0.01f)));
    if (any(concentric))
        pair->offset =
            vec_select(concentric, vec_scale(vec_sub(scattered(seconds), scattered(firsts)), hair),
                       pair->offset);
}

#endif

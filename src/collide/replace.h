/* Putting a queue's new manifolds in the places of the old ones. */
#ifndef PILA_COLLIDE_REPLACE_H
#define PILA_COLLIDE_REPLACE_H

#include "collide/manifolds.h"
#include "collide/queue.h"

/* Whether a queue's manifolds are those of LANES consecutive lanes of one bundle. */
INLINE bool fills_lanes(const pair_queue *queue, uint32_t count) {
    uint32_t first = queue->places[0], differences = first % LANES | (count ^ LANES);
    UNROLL
    for (uint32_t lane = 1; lane < LANES; lane++)
        differences |= queue->places[lane] ^ (first + lane);
    return differences == 0;
}

/* The lanes that are not `touching` are contacts that end, and need not be written. */
INLINE void replace_manifolds(float *manifolds, const pair_queue *queue, uint32_t count,
                              uint32_t touching, manifold *made, bool inherits) {
    bool in_place = fills_lanes(queue, count);
    if (inherits) {
        manifold old;
        if (in_place)
            load_columns(&old, manifold_at(manifolds, queue->places[0]), INHERITED_FLOATS);
        else
            for (uint32_t lane = 0; lane < LANES; lane++)
                load_lane(&old, lane, manifold_at(manifolds, queue->places[lane]),
                          INHERITED_FLOATS);
        inherit_forces(made, &old);
    }
    if (in_place) {
        manifold_store(manifold_at(manifolds, queue->places[0]), made);
        return;
    }
    while (touching) {
        uint32_t lane = take_bit(&touching);
        store_lane(manifold_at(manifolds, queue->places[lane]), made, lane, FLOATS(manifold));
    }
}

#endif

/* From a bundle's bodies to their records in a tile's scratch. */
#ifndef PILA_SOLVE_FIND_RECORDS_H
#define PILA_SOLVE_FIND_RECORDS_H

#include "solve/records.h"
#include "solve/task.h"

RARE void redirect_to_copies(lane_indices *locals, const uint32_t *redirects, uint32_t count) {
    lane_indices copies = indices_padded(redirects, count);
    for (uint32_t lane = 0; lane < LANES; lane++)
        if (copies.at[lane]) locals->at[lane] = copies.at[lane] * RECORD_FLOATS;
}

/* Finds the records of one side of `count` constraints, from a place on. */
INLINE void find_own_records(lane_indices *locals, const pila_tile_task *task, uint32_t place,
                             int side, uint32_t count) {
    const pila_bundle *bundle = &task->bundles[place / BLOCK];
    lane_indices ids = indices_padded((side ? bundle->b : bundle->a) + place % BLOCK, count);
    UNROLL
    for (uint32_t lane = 0; lane < LANES; lane++)
        locals->at[lane] = task->locals[ids.at[lane]] * RECORD_FLOATS;
}

/* The same, but for a hub those of its copies. */
INLINE void find_records(lane_indices *locals, const pila_tile_task *task, uint32_t place, int side,
                         uint32_t count) {
    find_own_records(locals, task, place, side, count);
    if (task->hubs.copy_count)
        redirect_to_copies(locals, task->hubs.redirects[place / BLOCK].locals[side] + place % BLOCK,
                           count);
}

#endif

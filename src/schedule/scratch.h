/* The memory in which a worker solves a tile: a prefetch list, the lists of blocks, bundles and
 * hubs, and then the solver's own scratch. It is measured in cache lines. */
#ifndef PILA_SCHEDULE_SCRATCH_H
#define PILA_SCHEDULE_SCRATCH_H

#include "world/world.h"

size_t pila_tile_scratch_lines(const pila_world *world, const pila_tile *tile);

/* The first worker's is larger, since it also serves the tiles that all solve together. */
static inline size_t pila_tile_scratch_start(const pila_step_scratch *scratch, int worker) {
    return worker ? scratch->first_worker_lines + (size_t)(worker - 1) * scratch->worker_lines : 0;
}

/* Fills in the task's lists and scratch, and returns the room for its prefetch list. */
pila_memory_range *pila_tile_scratch_lay_out(pila_tile_task *task, const pila_world *world,
                                             const pila_tile *tile, int worker,
                                             pila_assemblies *assemblies);

#endif

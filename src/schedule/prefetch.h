/* What a small tile's solve should prefetch: the records that its own finish will write, and all
 * that the next tile will read. A large world is otherwise spent waiting for memory. */
#ifndef PILA_SCHEDULE_PREFETCH_H
#define PILA_SCHEDULE_PREFETCH_H

#include "world/world.h"

/* Enough for the blocks and bundles of a tile that fits in cache. What does not fit is not
 * prefetched. */
enum { PREFETCH_RANGES = 4 * TILE_BODIES };

/* Gives the task a prefetch list, or has it stream, or neither. `next` may be NONE. */
void pila_tile_choose_prefetches(pila_tile_task *task, const pila_world *world, uint32_t index,
                                 uint32_t next, pila_memory_range room[PREFETCH_RANGES]);

#endif

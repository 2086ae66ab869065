/* What a small tile's solve should prefetch: the records that its own finish will write, and all
 * that the next tile will read. A large world is otherwise spent waiting for memory. */
#ifndef PILA_SCHEDULE_PREFETCH_H
#define PILA_SCHEDULE_PREFETCH_H

#include "world/world.h"

/* Enough for two full tiles whose records lie scattered. What does not fit is not prefetched. */
enum { PREFETCH_RANGES = 12 * TILE_BODIES };

/* `next` may be NULL. */
pila_prefetch_list pila_tile_prefetches(const pila_world *world, const pila_tile *tile,
                                        const pila_tile *next,
                                        pila_memory_range room[PREFETCH_RANGES]);

#endif

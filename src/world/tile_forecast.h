/* What a small tile's solve should prefetch: the records that its own finish will write, and all
 * that the next tile will read. A large world is otherwise spent waiting for memory. */
#ifndef PILA_WORLD_TILE_FORECAST_H
#define PILA_WORLD_TILE_FORECAST_H

#include "world/world.h"

/* Enough for two full tiles whose records lie scattered. What does not fit is not prefetched. */
enum { FORECAST_STRETCHES = 12 * TILE_BODIES };

/* `next` may be NULL. */
pila_forecast pila_tile_forecast(const pila_world *world, const pila_tile *tile,
                                 const pila_tile *next, pila_stretch room[FORECAST_STRETCHES]);

#endif

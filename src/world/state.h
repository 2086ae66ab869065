/* The arrays of a world: setting them up, making room in them, copying them and freeing them. */
#ifndef PILA_WORLD_STATE_H
#define PILA_WORLD_STATE_H

#include <pila/snapshot.h>

#include "world/world.h"

/* The world's `memory` and `kernels` are set, and the rest is zero. Even on failure it can be
 * released. */
bool pila_world_init(pila_world *world);
void pila_world_release(pila_world *world);

/* Makes room for one more body in all that is indexed by id or row. */
bool pila_world_reserve_body(pila_world *world);

/* After a bulk load: gives back the room that only that step needed. */
void pila_world_trim(pila_world *world);

bool pila_snapshot_capture(pila_call *call, const pila_world *world, pila_snapshot **snapshot);
bool pila_snapshot_restore(pila_call *call, pila_world *world, const pila_snapshot *snapshot);

#endif

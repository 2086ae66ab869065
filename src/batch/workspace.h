/* The memory of a batch, kept from one solve to the next. */
#ifndef PILA_BATCH_WORKSPACE_H
#define PILA_BATCH_WORKSPACE_H

#include <pila/solve.h>

#include "base/memory.h"

/* Each is taken once its size is known, and holds several arrays one after another. */
typedef enum pila_room { ROOM_ISLANDS, ROOM_BUNDLES, ROOM_TILE, ROOM_JOINTS, ROOMS } pila_room;

struct pila_workspace {
    pila_memory memory;
    pila_array rooms[ROOMS];
};

/* An empty one, which uses the C library's memory. */
pila_workspace pila_workspace_empty(void);
void pila_workspace_release(pila_workspace *workspace);

/* Points `parts` at arrays of these sizes in bytes, each aligned to a cache line. What the room
 * held before is lost. */
bool pila_workspace_take(pila_workspace *workspace, pila_room room, int count,
                         const uint64_t *sizes, void **parts);

#endif

/* Marking what a step's kernels write, which they do not do themselves. See base/stamps.h. */
#ifndef PILA_WORLD_DIRT_H
#define PILA_WORLD_DIRT_H

#include "world/world.h"

void pila_world_mark_all_dirty(pila_world *world);

/* The contacts that a step is about to remake, some of which may be asleep. */
void pila_world_mark_stale_dirty(const pila_world *world);

/* After a step: the tiles that moved, with their contacts and joints, and the pairs that it
 * watched.
 */
void pila_world_mark_step_dirty(pila_world *world);

#endif

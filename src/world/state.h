/* The arrays of a world: setting them up, making room in them, copying them and freeing them. */
#ifndef PILA_WORLD_STATE_H
#define PILA_WORLD_STATE_H

#include "world/world.h"

void pila_state_init(pila_state *state, pila_groups *groups, const pila_kernels *kernels);
void pila_state_release(pila_state *state, pila_groups *groups, pila_memory *memory);

/* `to` keeps its own arrays, in which the first makes room for the second. */
bool pila_state_reserve_copy(pila_state *to, pila_memory *memory, const pila_state *from);
void pila_state_copy(pila_state *to, const pila_state *from);

/* The world's `memory` and `kernels` are set, and the rest is zero. Even on failure it can be
 * released. */
bool pila_world_init(pila_world *world);
void pila_world_release(pila_world *world);

/* Makes room for one more body in all that is indexed by id or row. */
bool pila_world_reserve_body(pila_world *world);

/* Takes an id for a new body, which is in the still tile and has no edges. */
uint32_t pila_world_add_id(pila_world *world);

/* After a bulk load of bodies, or a burst of pairs: gives back the room that only it needed. */
void pila_world_trim(pila_world *world);

/* From now on, trimming leaves room to restore the state as it is. */
void pila_world_note_capture(pila_world *world);

#endif

/* The arrays of a world: setting them up, making room in them, and freeing them. */
#ifndef PILA_WORLD_STATE_H
#define PILA_WORLD_STATE_H

#include "world/world.h"

typedef struct pila_state_array {
    pila_array *array;
    size_t item_size;
    pila_domain domain;
    bool by_row; /* it has 16 items to a stamp */
} pila_state_array;

/* Those of one domain stand together. */
typedef struct pila_state_arrays {
    pila_state_array at[STATE_ARRAYS];
} pila_state_arrays;

/* With no `sizes`, the sizes are not to be read: each array knows its own. */
pila_state_arrays pila_state_arrays_of(const pila_state *state, const pila_record_sizes *sizes);

void pila_state_init(pila_state *state, pila_groups *groups, const pila_kernels *kernels);
void pila_state_release(pila_state *state, pila_groups *groups, pila_memory *memory);

/* The world's `memory` and `kernels` are set, and the rest is zero. Even on failure it can be
 * released. */
bool pila_world_init(pila_world *world);
void pila_world_release(pila_world *world);

/* Makes room for so many more bodies in all that is indexed by id or row. */
bool pila_world_reserve_bodies(pila_world *world, uint32_t count);

/* Takes an id for a new body, which is in the still tile and has no edges. */
uint32_t pila_world_add_id(pila_world *world);

/* After a bulk load of bodies, or a burst of pairs: gives back the room that only it needed. */
void pila_world_trim(pila_world *world);

#endif

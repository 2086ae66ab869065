/* The stages of a step that make manifolds and edit the graph. */
#ifndef PILA_WORLD_CONTACTS_H
#define PILA_WORLD_CONTACTS_H

#include "world/world.h"

/* Planning. Measures the near pairs that are due, and leaves in `scratch.keyed`, in order of ids,
 * those that begin to touch. */
bool pila_contacts_find_begun(pila_world *world);

/* Planning. Seats the islands, and makes room for all that follows. */
bool pila_contacts_reserve(pila_world *world);

/* Takes back what planning left half done. */
void pila_contacts_cancel(pila_world *world);

/* Makes the stale manifolds afresh. */
void pila_contacts_remake(pila_world *world);

/* Ends contacts, moves islands to their tiles, and begins contacts. */
void pila_contacts_edit(pila_world *world);

#endif

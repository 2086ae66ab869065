/* The stages of a step that make manifolds and edit the graph. */
#ifndef PILA_STEP_CONTACTS_H
#define PILA_STEP_CONTACTS_H

#include "world/world.h"

/* Planning. Collides the non-touching pairs that are due, and lists in `scratch.changed` those that
 * begin to touch or need some other attention. Meanwhile the chore creates so many new pairs. */
bool pila_contacts_find_begun(pila_world *world, uint32_t new_pairs, pila_chore *creation);

/* Planning. The same for these new pairs. */
bool pila_contacts_measure(pila_world *world, const pila_indices *pairs);

/* Lists in `scratch.keyed`, with their bodies as keys, the changed pairs that have all of some
 * flags and none of others. False if memory runs out. */
bool pila_contacts_key_changed(pila_world *world, unsigned with, unsigned without);

/* Planning. Those that begin to touch, and the joints that wait, get planned constraints, which are
 * listed in `scratch.begun`.
 */
bool pila_contacts_plan_begun(pila_world *world);

/* Planning. Assigns islands to tiles, and makes room for all that follows. */
bool pila_contacts_reserve(pila_world *world);

/* Undoes a plan that could not be finished. */
void pila_contacts_cancel(pila_world *world);

/* Remakes the stale manifolds. */
void pila_contacts_remake(pila_world *world);

/* Ends contacts, moves islands to their tiles, and begins contacts. */
void pila_contacts_edit(pila_world *world);

/* Makes the manifolds of the contacts that began. */
void pila_contacts_make_begun(pila_world *world);

/* A chore, whose context is the world: drops the pairs that have parted, and notes sensors' events.
 * None of those has a contact, so the solver touches nothing that it does. */
pila_loop pila_contacts_drop_parted;

#endif

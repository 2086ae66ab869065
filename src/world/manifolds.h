/* One manifold at a time. For code compiled at one lane. */
#ifndef PILA_WORLD_MANIFOLDS_H
#define PILA_WORLD_MANIFOLDS_H

#include "contacts/manifold.h"
#include "world/world.h"

/* Where the manifold of a constraint is stored. */
INLINE float *stored_manifold(const pila_world *world, uint32_t constraint) {
    const pila_graph *graph = &world->state.graph;
    return manifold_at(graph->records.at, pila_graph_constraint(graph, constraint)->place);
}

/* A contact counts as a touch once it bears a load or closes, and until it has clearly opened. */
INLINE bool manifold_touches(const manifold *contact, bool touched, float metre) {
    return sum_of_points(contact->cached.impulses) > 0 ||
           min_of_points(contact->cached.separations) <
               (touched ? PARTED_DISTANCE : TOUCHING_DISTANCE) * metre;
}

/* False unless the pair is a contact that counts as a touch. */
INLINE bool read_touching_manifold(const pila_world *world, uint32_t index, manifold *contact) {
    const pila_pair *pair = pila_pair_at(&world->state.pairs, index);
    if (!(pair->flags & PAIR_CONTACT)) return false;
    *contact = manifold_load(stored_manifold(world, pair->constraint));
    return manifold_touches(contact, pair->flags & PAIR_REPORTED, world->metre);
}

#endif

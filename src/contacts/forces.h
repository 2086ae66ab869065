/* Keeping a body's manifolds true as its mass changes. Compiled at one lane. */
#ifndef PILA_CONTACTS_FORCES_H
#define PILA_CONTACTS_FORCES_H

#include "contacts/manifold.h"
#include "graph/graph.h"

/* After a body has become lighter by this factor. The forces that suited its old mass would throw
 * it. */
static inline void scale_contact_forces(const pila_graph *graph, uint32_t id, float factor) {
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         pila_edges_next(&graph->constraints, &edge);) {
        float *stored =
            manifold_at(graph->records.at, pila_graph_constraint(graph, edge.index)->place);
        manifold held = manifold_load(stored);
        held.cached.friction = friction_scale(held.cached.friction, factor);
        for (int i = 0; i < POINTS; i++) held.cached.forces[i] *= factor;
        if (has_surface(held.budget)) held.surface.torque = spin_scale(held.surface.torque, factor);
        manifold_store(stored, &held);
        pila_constraint_mark_dirty(graph, edge.index);
    }
}

/* After a body's frame has moved by `shift`, while its shape stayed. */
static inline void shift_contact_anchors(const pila_graph *graph, uint32_t id, vec shift) {
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         pila_edges_next(&graph->constraints, &edge);) {
        float *stored =
            manifold_at(graph->records.at, pila_graph_constraint(graph, edge.index)->place);
        if (pila_constraint_is_joint(pila_graph_constraint(graph, edge.index))) continue;
        manifold held = manifold_load(stored);
        vec *anchor = edge.is_b ? &held.geometry.anchor_b : &held.geometry.anchor_a;
        *anchor = vec_sub(*anchor, shift);
        manifold_store(stored, &held);
        pila_constraint_mark_dirty(graph, edge.index);
    }
}

#endif

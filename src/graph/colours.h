/* Colouring the constraint graph.
 *
 * A constraint takes a colour that neither of its bodies has. If there is none, it takes one that a
 * body has already, and that body is a hub: the solver splits its mass among as many copies as it
 * has constraints of one colour (solve/hubs.inc). So every constraint is solved in lanes. */
#ifndef PILA_GRAPH_COLOURS_H
#define PILA_GRAPH_COLOURS_H

#include "graph/graph.h"

/* The colour for a new constraint. Body b is dynamic. */
uint32_t pila_colour_choose(const pila_graph *graph, uint32_t a, uint32_t b);

/* Gives it to the two bodies. False if there is no memory for a hub. */
bool pila_colour_take(pila_graph *graph, pila_memory *memory, uint32_t a, uint32_t b,
                      uint32_t colour);

/* Exactly undoes that. */
void pila_colour_release(pila_graph *graph, const pila_constraint *constraint);

/* How many copies the solver makes of a body. */
static inline uint32_t pila_node_copies(const pila_graph *graph, const pila_node *node) {
    if (node->hub == NONE) return 0;
    const pila_hub *hub = &graph->hubs.at[node->hub];
    return hub->copies[PHASE_DYNAMIC] + hub->copies[PHASE_GROUND];
}

#endif

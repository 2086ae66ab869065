/* Finding an island by search, and waking it. */
#ifndef PILA_GRAPH_ISLANDS_H
#define PILA_GRAPH_ISLANDS_H

#include "graph/graph.h"

/* Leaves in `graph->found` the dynamic bodies that contacts, begun or planned, join to `seed`
 * within its planned tile. Gives up, and returns false, rather than look at more than `limit`
 * edges. */
bool pila_island_find(pila_graph *graph, uint32_t seed, uint32_t limit);

/* Wakes a dynamic body's island, and starts the body's time of rest again. Never allocates. */
void pila_island_wake(pila_graph *graph, uint32_t id);

/* Wakes the body if it is dynamic, and whatever touches it. */
void pila_island_wake_around(pila_graph *graph, uint32_t id);

#endif

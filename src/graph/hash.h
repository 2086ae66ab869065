/* The hash of a world: the exclusive or of a hash of each body's pose and velocity, and of one more
 * for each that is awake. That of the still tile is kept, so only the other tiles are read. */
#ifndef PILA_GRAPH_HASH_H
#define PILA_GRAPH_HASH_H

#include "graph/graph.h"

uint64_t pila_body_hash(const pila_graph *graph, uint32_t id);
uint64_t pila_graph_hash(const pila_graph *graph);

/* Takes a body of the still tile out of that tile's hash, or puts it in. So it is called before and
 * after any change to the body's pose, velocity or tile. */
static inline void pila_graph_toggle_hash(pila_graph *graph, uint32_t id) {
    if (pila_graph_node(graph, id)->tile == STILL_TILE)
        graph->still_hash ^= pila_body_hash(graph, id);
}

#endif

/* Sorting a tile's bodies by a key, and its constraints by their bodies. No result depends on it.
 */
#ifndef PILA_GRAPH_ORDER_H
#define PILA_GRAPH_ORDER_H

#include "base/team.h"
#include "graph/graph.h"

typedef struct pila_tile_order {
    pila_graph *graph;
    pila_tile *tile;
    const uint32_t *keys; /* by id */
    void *scratch;
} pila_tile_order;

/* Of scratch. */
size_t pila_tile_sort_bytes(const pila_graph *graph, uint32_t bodies, uint32_t constraints);

/* Every worker of a team makes the same call. */
void pila_tile_sort(pila_tile_order *order, pila_worker *worker);

#endif

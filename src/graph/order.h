/* Sorting a tile's bodies and constraints. */
#ifndef PILA_GRAPH_ORDER_H
#define PILA_GRAPH_ORDER_H

#include "graph/graph.h"

/* Each has room for all that is sorted at once: the tile's bodies, or one of its lists. */
typedef struct pila_sort_scratch {
    pila_keyed *items, *spare;
    float *records;
} pila_sort_scratch;

/* Sorts the bodies by `keys`, which are by id, and every list by body. No result depends on
 * this. With keys that follow space, each pass goes through the bodies in order. */
void pila_tile_sort(pila_graph *graph, pila_tile *tile, const uint32_t *keys,
                    pila_sort_scratch scratch);

#endif

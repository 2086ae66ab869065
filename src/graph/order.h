/* Putting a tile's rows and contacts in order. The two lists are scratch, with room for all that is
 * sorted at once: the tile's bodies, or one of its colours. */
#ifndef PILA_GRAPH_ORDER_H
#define PILA_GRAPH_ORDER_H

#include "graph/graph.h"

/* Overflow runs one contact after another, so its order is part of the result: that of ids. */
void pila_tile_sort_overflow(pila_graph *graph, pila_tile *tile, pila_keyed *items,
                             pila_keyed *spare);

/* Sorts the rows by `keys`, which are by id, and each other colour by row. No result depends on
 * this. With keys that follow space, every pass sweeps the bodies once instead of leaping among
 * them. */
void pila_tile_tidy(pila_graph *graph, pila_tile *tile, const uint32_t *keys, pila_keyed *items,
                    pila_keyed *spare);

#endif

/* Pairs coming and going, and moving between the list of near pairs and the colours of a tile. */
#ifndef PILA_GRAPH_PAIRS_H
#define PILA_GRAPH_PAIRS_H

#include "graph/graph.h"

/* Whether types, sensors and filters allow a pair. */
bool pila_pair_allowed(const pila_graph *graph, uint32_t a, uint32_t b);
bool pila_pair_exists(const pila_graph *graph, uint32_t a, uint32_t b);

bool pila_pairs_reserve(pila_graph *graph, pila_memory *memory, size_t extra);
bool pila_non_touching_reserve(pila_graph *graph, pila_memory *memory, size_t extra);

/* The new pair is near, and due to be measured. */
void pila_pair_create(pila_graph *graph, uint32_t a, uint32_t b);
void pila_pair_destroy(pila_graph *graph, uint32_t index);

/* Brings PAIR_WATCHED up to date with the pair's bodies. */
void pila_pair_update_reporting(pila_graph *graph, pila_pair *pair);

/* A pair goes in the list where it belongs, if any, and out of the one that it is in. The second
 * returns the slack that it had. */
void pila_pair_list(pila_graph *graph, uint32_t index, float budget);
float pila_pair_unlist(pila_graph *graph, uint32_t index);

/* Writes a pair into a place of a list. */
void pila_pair_put(pila_graph *graph, pila_bundles *list, uint32_t place, uint32_t index,
                   float budget);

void pila_contact_begin(pila_graph *graph, uint32_t index);
void pila_contact_end(pila_graph *graph, uint32_t index);

#endif

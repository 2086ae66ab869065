/* The pass over a tile's islands after its step: which may sleep, and which should look for another
 * tile because this one has grown too full or too empty. */
#ifndef PILA_GRAPH_ISLAND_PASS_H
#define PILA_GRAPH_ISLAND_PASS_H

#include "graph/graph.h"

enum { REQUEST_NONE, REQUEST_SLEEP, REQUEST_REASSIGN };

/* Scratch, one for each body of the tile. */
typedef struct pila_island {
    uint32_t parent, size;
    bool restless;
} pila_island;

typedef struct pila_island_pass {
    pila_graph *graph;
    uint64_t step;
    float sleep_seconds; /* 0 if sleep is off */
} pila_island_pass;

/* Sleep is looked at every few steps, on the same steps in every tile. */
static inline bool pila_sleep_is_due(uint64_t step) { return step % 4 == 0; }

/* Sets the `request` of each body that has one, and then the tile's `has_requests`. `sleepy` says
 * whether some body of the tile has rested long enough. */
void pila_island_pass_run(const pila_island_pass *pass, uint32_t index, bool sleepy,
                          pila_island *islands);

#endif

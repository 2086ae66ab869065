/* Reviewing the islands of a tile after its step: which may sleep, which need more or fewer
 * substeps, and which should look for another tile. */
#ifndef PILA_GRAPH_ISLAND_PASS_H
#define PILA_GRAPH_ISLAND_PASS_H

#include "graph/graph.h"

/* A contact is strained when it presses a body with this many times that body's weight on Earth,
 * and the island has a body as many times heavier. It then sags about 2 cm at 30 Hz. Each level
 * doubles the frequency of the springs, and so bears four times as much. */
#define MAX_LOAD_RATIO 48.0f
#define EARTH_GRAVITY 10.0f

enum { REQUEST_NONE, REQUEST_SLEEP, REQUEST_LEVEL /* plus the level of the tile that is wanted */ };

/* Scratch, one for each body of the tile. */
typedef struct pila_island {
    uint32_t parent, size;
    float heaviest, load_ratio;
    bool restless;
} pila_island;

typedef struct pila_island_pass {
    pila_graph *graph;
    uint64_t step;
    float metre;
    float sleep_seconds;                        /* 0 if sleep is off */
    float (*normal_force)(const float *record); /* that a constraint bears */
} pila_island_pass;

/* Sleep is looked at every few steps, on the same steps in every tile. */
static inline bool pila_sleep_is_due(uint64_t step) { return step % 4 == 0; }

/* Sets the `wish` of each body that has one, and then the tile's `has_wishes`. `sleepy` and
 * `strained` say whether the step saw any such body or contact in the tile. */
void pila_island_pass_run(const pila_island_pass *pass, uint32_t index, bool sleepy,
                          bool overloaded, pila_island *islands);

#endif

/* Constraints coming and going, and their places in the lists of a tile. */
#ifndef PILA_GRAPH_CONSTRAINTS_H
#define PILA_GRAPH_CONSTRAINTS_H

#include "graph/graph.h"

/* A planned constraint already joins two islands, and has its colour, but has no place yet. Body b
 * is dynamic. There must be room in `graph->constraints`. The colour is NONE to have one chosen.
 * Returns NONE if memory runs out. */
uint32_t pila_constraint_plan(pila_graph *graph, pila_memory *memory, uint32_t a, uint32_t b,
                              uint32_t owner, pila_row_class row_class, uint32_t colour);

/* Gives a planned constraint its place. Its record is zero. */
void pila_constraint_place(pila_graph *graph, uint32_t index);

/* Moves a constraint with its record, from its list in the tile of its body b to that of another
 * tile or class. */
void pila_constraint_move(pila_graph *graph, uint32_t index, uint32_t tile,
                          pila_row_class row_class);

/* Returns the motion budget that it had. It may be only planned. */
float pila_constraint_destroy(pila_graph *graph, uint32_t index);

/* Writes a constraint into a lane of a bundle, but not its record. */
void pila_constraint_put(pila_graph *graph, uint32_t place, uint32_t index, float budget);

#endif

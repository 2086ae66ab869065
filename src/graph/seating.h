/* Seating islands in tiles. A step first plans who goes where, which it can take back, and learns
 * what room it needs; then it moves them, which cannot fail. */
#ifndef PILA_GRAPH_SEATING_H
#define PILA_GRAPH_SEATING_H

#include "graph/graph.h"

/* `begun` holds, as values, the pairs that are about to become contacts. The bodies that will move
 * join `graph->pending`. Makes room for those moves and contacts, and for `ending` contacts to end.
 */
bool pila_assignment_plan(pila_graph *graph, pila_memory *memory, const pila_keyed_list *begun,
                          uint32_t ending);

/* The caller clears PAIR_BEGINS. */
void pila_assignment_cancel(pila_graph *graph);

/* Moves a pending body, with its contacts, to its planned tile, and wakes it if that is solved. */
void pila_assignment_move(pila_graph *graph, uint32_t id);

/* After the moves: lets empty tiles be used again. */
void pila_assignment_finish(pila_graph *graph);

#endif

/* Assigning islands to tiles. A step first plans which island goes where, which it can cancel, and
 * reserves the room for that. Then it moves them, which cannot fail. */
#ifndef PILA_GRAPH_TILE_ASSIGNMENT_H
#define PILA_GRAPH_TILE_ASSIGNMENT_H

#include "graph/graph.h"

/* `planned` lists the planned constraints. The bodies that will move join `graph->pending`. Makes
 * room for those moves and constraints, and for `changing` constraints to change their class. */
bool pila_assignment_plan(pila_graph *graph, pila_memory *memory, const pila_indices *planned,
                          uint32_t changing);

/* The caller destroys the planned constraints. */
void pila_assignment_cancel(pila_graph *graph);

/* Moves a pending body, with its constraints, to its planned tile, and wakes it if that tile is
 * solved. */
void pila_assignment_move(pila_graph *graph, uint32_t id);

/* After the moves: lets empty tiles be used again. */
void pila_assignment_finish(pila_graph *graph);

/* In a world that is being loaded, every body starts in the still tile and every constraint is only
 * planned. This moves each body to its planned tile, and makes room to place the constraints. The
 * bodies of an island have one planned tile, which is ANY_SOLVED_TILE to have one chosen. */
#define ANY_SOLVED_TILE (NONE - 1)
bool pila_assignment_seat_all(pila_graph *graph, pila_memory *memory);

#endif

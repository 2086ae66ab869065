/* Giving a tile's hubs their copies, and each copy its share of the mass. */
#ifndef PILA_LOADS_HUB_SHARES_H
#define PILA_LOADS_HUB_SHARES_H

#include "loads/loans.h"
#include "solve/task.h"

/* Fills in the task's hubs, which have room for the tile's copies. */
void pila3_share_hubs(const pila_load_task *loads, pila_tile_task *task);
void pila2_share_hubs(const pila_load_task *loads, pila_tile_task *task);

#endif

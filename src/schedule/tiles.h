/* Solving every tile: small ones a thread each, and a giant one by all threads together. */
#ifndef PILA_SCHEDULE_TILES_H
#define PILA_SCHEDULE_TILES_H

#include "world/world.h"

/* Makes room to solve the tiles as they are planned. */
bool pila_tiles_reserve(pila_world *world);

/* Moves every awake body, and fills the scratch lists of what needs looking at afterwards. */
void pila_tiles_solve(pila_world *world);

#endif

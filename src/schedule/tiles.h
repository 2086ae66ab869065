/* Solving every tile: small ones a thread each, and large ones a team each. */
#ifndef PILA_SCHEDULE_TILES_H
#define PILA_SCHEDULE_TILES_H

#include "world/world.h"

/* Moves every awake body, and fills the scratch lists of what needs looking at afterwards. The
 * chore is done meanwhile. */
void pila_tiles_solve(pila_world *world, pila_chore *chore);

#endif

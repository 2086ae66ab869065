/* Which workers solve which tiles, by what each will cost. */
#ifndef PILA_SCHEDULE_PLAN_H
#define PILA_SCHEDULE_PLAN_H

#include "world/world.h"

/* Makes `scratch.plan` for the tiles as they are planned, and the room to solve them. */
bool pila_tiles_plan(pila_world *world);

#endif

/* The job that one tile is, for a worker or for a team. */
#ifndef PILA_SCHEDULE_TILE_JOB_H
#define PILA_SCHEDULE_TILE_JOB_H

#include "graph/island_pass.h"
#include "world/world.h"

/* What the tiles of one step have in common. */
typedef struct pila_tiles_run {
    pila_world *world;
    pila_step_context step;
    pila_island_pass pass;
    _Atomic uint32_t pressed_bodies, bounce_passes, strained_joints; /* for the statistics */
} pila_tiles_run;

/* `next` is the tile that the worker is likely to solve after this one, or NONE. */
void pila_tile_work_alone(pila_tiles_run *run, uint32_t index, uint32_t next, int worker);

/* The routine of a team. Its context is a pila_large_tile. */
pila_routine pila_tile_work_together;

#endif

/* One tile's part of a step: its solve, then all that follows while it is still in cache. */
#ifndef PILA_PUBLISH_TILE_JOB_H
#define PILA_PUBLISH_TILE_JOB_H

#include "draw/groups.h"
#include "graph/graph.h"
#include "loads/assemblies.h"

typedef struct pila_tile_job {
    pila_tile_task task;
    pila_assemblies assemblies;
    pila_graph *graph;
    pila_tile *tile;
    const pila_groups *groups;
    bool kinematic;
    float sleep_speed, sleep_seconds;
    float sweep_distance;             /* a body that goes further is swept, however thick it is */
    pila_shared_list *escaped, *fast; /* out: bodies */
    pila_shared_list *stale;          /* out: constraints */
    atomic_bool pressed;              /* out: some body asks for a loan */
    atomic_bool sleepy;               /* out: some body has rested long enough */
} pila_tile_job;

typedef struct pila_publish_kernels {
    pila_loop *bodies;   /* over blocks: moves them, and publishes where they are */
    pila_loop *contacts; /* over bundles, after that: lists those whose motion budget is spent */
} pila_publish_kernels;

#endif

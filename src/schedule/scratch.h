/* The memory in which tiles are solved. Each worker has room for the direct solver, a prefetch list
 * and any tile that is dealt to it. After those, each tile with a team has its own. */
#ifndef PILA_SCHEDULE_SCRATCH_H
#define PILA_SCHEDULE_SCRATCH_H

#include "schedule/prefetch.h"

/* Once the plan has its tiles. */
bool pila_tile_scratch_reserve(pila_world *world);

static inline char *pila_worker_tile_scratch(const pila_step_scratch *scratch, int worker) {
    return (char *)scratch->lines.at +
           ((size_t)worker * scratch->plan.worker_lines + scratch->plan.lines_before_tile) *
               CACHE_LINE;
}

static inline pila_memory_range *pila_worker_ranges(const pila_step_scratch *scratch, int worker) {
    return (pila_memory_range *)pila_worker_tile_scratch(scratch, worker) - PREFETCH_RANGES;
}

/* Puts there the lists of the job's blocks, bundles, hubs and links, and then the solver's own
 * scratch. */
void pila_tile_scratch_lay_out(pila_tile_job *job, const pila_world *world, char *memory);

#endif

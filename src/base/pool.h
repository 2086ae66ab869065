/* The built-in thread pool. A thread joins a job only if it wakes in time; nobody waits for it. */
#ifndef PILA_BASE_POOL_H
#define PILA_BASE_POOL_H

#include <pila/settings.h>

#include "base/memory.h"

typedef struct pila_pool pila_pool;

/* `threads` counts the caller. NULL if memory or the system's threads ran out. */
pila_pool *pila_pool_create(pila_memory *memory, int threads);
void pila_pool_destroy(pila_memory *memory, pila_pool *pool);

/* Between these two the threads spin for jobs. */
void pila_pool_wake(pila_pool *pool);
void pila_pool_rest(pila_pool *pool);

/* Wakes them. Runs the job with index 0 here, and with other indices on whichever threads join
 * before that returns. */
void pila_pool_run(pila_pool *pool, pila_job *job, void *argument);

/* One turn of a busy wait: a CPU pause at first, and later a yield. `*turns` starts at 0. */
void pila_spin(uint32_t *turns);

#endif

/* A world's workers: the threads of the built-in pool, or of the caller's job system. */
#ifndef PILA_BASE_WORKERS_H
#define PILA_BASE_WORKERS_H

#include "base/pool.h"
#include "base/shared_list.h"
#include "base/team.h"

typedef struct pila_workers {
    int count;
    pila_job_system host;
    pila_pool *pool;
    atomic_bool taken;     /* by one of the calls that may run on several threads at once */
    bool awake;            /* in this call, so that small loops are worth sharing too */
    double shared_seconds; /* spent in work that more threads would divide */
    pila_tracer tracer;    /* set only by pila-bench */
} pila_workers;

/* On failure nothing changes. */
bool pila_workers_resize(pila_workers *workers, pila_memory *memory, int count);

/* The loops below run between these two. If `take` fails, another thread has the workers: pass NULL
 * in their place, and the loop runs here. Once they are released, no thread spins. */
bool pila_workers_take(pila_workers *workers);
void pila_workers_release(pila_workers *workers);

/* A thread takes tens of microseconds to wake, so a call that will need them says so early. */
void pila_workers_wake(pila_workers *workers);

/* Runs the loop over [0, count) in pieces that start at multiples of `grain`, which should be a few
 * microseconds' work. */
void pila_workers_share(pila_workers *workers, uint32_t count, uint32_t grain, pila_loop *loop,
                        void *context);

/* Work that cannot be split, and that may run beside some that can. */
typedef struct pila_chore {
    pila_loop *run; /* over [0, 1) */
    void *context;
} pila_chore;

/* The same, and a chore beside it. */
void pila_workers_share_beside(pila_workers *workers, uint32_t count, uint32_t grain,
                               pila_loop *loop, void *context, pila_chore *chore);

/* Makes a team of one worker, for a chore. */
void pila_chore_assign(pila_chore *chore, pila_team *team, uint32_t worker, pila_team *next);

/* Runs a list of teams side by side. */
void pila_workers_run(pila_workers *workers, pila_team *teams);

static inline pila_seats pila_workers_all(const pila_workers *workers) {
    return (pila_seats){0, (uint32_t)workers->count, (uint32_t)workers->count};
}

#endif

/* Parallel loops, on the threads of the built-in pool or of the caller's job system.
 *
 * Every worker of a group runs the same routine, and each loop in it is split among them in pieces.
 * A worker waits only for pieces that another has already taken, so one worker alone can finish the
 * routine, and those that start late find nothing left. That is why a job system may run them one
 * after another. */
#ifndef PILA_BASE_WORKERS_H
#define PILA_BASE_WORKERS_H

#include <pila/limits.h>
#include <stdatomic.h>

#include "base/pool.h"

typedef struct pila_workers {
    int count;
    pila_job_system host;
    pila_pool *pool;
    atomic_bool taken;     /* by one of the calls that may run on several threads at once */
    double shared_seconds; /* spent in work that more threads would divide */
} pila_workers;

typedef struct pila_worker_group pila_worker_group;

/* One thread's view of its worker group. A zeroed worker runs every loop alone. */
typedef struct pila_worker {
    pila_worker_group *group;
    int index;
    uint32_t loops, pieces; /* so far */
    bool others_stalled;    /* it last did all of another's share, so it steals without spinning */
} pila_worker;

typedef void pila_loop(void *context, uint32_t first, uint32_t end, int worker);
typedef void pila_routine(void *context, pila_worker *worker);

/* On failure nothing changes. */
bool pila_workers_resize(pila_workers *workers, pila_memory *memory, int count);

/* The loops below run between these two. If `take` fails, another thread has the workers: pass NULL
 * in their place, and the loop runs here. Once they are released, no thread spins. */
bool pila_workers_take(pila_workers *workers);
void pila_workers_release(pila_workers *workers);

/* Runs the loop over [0, count) in pieces that start at multiples of `grain`. */
void pila_workers_share(pila_workers *workers, uint32_t count, uint32_t grain, pila_loop *loop,
                        void *context);

/* The routine must run the same sequence of loops in every worker. */
void pila_workers_run_together(pila_workers *workers, pila_routine *routine, void *context);

/* Splits [first, end) among the group, and returns when all of it is done. A worker starts with the
 * same fraction of every loop, so that spatially sorted data stays in one core's cache. */
void pila_worker_share(pila_worker *worker, uint32_t first, uint32_t end, uint32_t grain,
                       pila_loop *loop, void *context);

/* A list that several threads append to, in no set order. It must have room. */
typedef struct pila_shared_list {
    pila_indices items; /* its count is right only once the list is closed */
    _Atomic uint32_t count;
} pila_shared_list;

/* Appends values[i] for each set bit i. */
static inline void pila_shared_append(pila_shared_list *list, const uint32_t *values,
                                      uint32_t bits) {
    if (!bits) return;
    uint32_t count = count_bits(bits);
    uint32_t place = atomic_fetch_add_explicit(&list->count, count, memory_order_relaxed);
    ASSERT(place + count <= list->items.capacity);
    while (bits) list->items.at[place++] = values[take_bit(&bits)];
}

static inline void pila_shared_open(pila_shared_list *list) {
    list->items.count = 0;
    atomic_store_explicit(&list->count, 0, memory_order_relaxed);
}

/* Opens the list empty, with room for `capacity` items. */
static inline bool pila_shared_reserve(pila_memory *memory, pila_shared_list *list,
                                       size_t capacity) {
    pila_shared_open(list);
    return pila_array_reserve(memory, &list->items.raw, capacity);
}

static inline pila_indices *pila_shared_close(pila_shared_list *list) {
    list->items.count = atomic_load_explicit(&list->count, memory_order_relaxed);
    return &list->items;
}

#endif

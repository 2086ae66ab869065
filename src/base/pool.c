/* Threads that sleep between steps, and during one spin on an atomic word, the gate, for jobs. */
#include "base/pool.h"

#include <pila/limits.h>
#include <stdatomic.h>

#include "base/system.h"

/* The gate packs the job's number, whether it may be joined, and how many threads are running
 * it. */
enum { GATE_INSIDE = 0x7f, GATE_OPEN = 0x80, GATE_JOB = 0x100 };

typedef struct helper {
    pila_thread thread;
    pila_pool *pool;
    int index;
} helper;

struct pila_pool {
    _Atomic uint32_t gate;
    atomic_bool alert, closing;
    pila_job *job;
    void *argument;
    pila_condition condition;
    int helper_count;
    helper helpers[PILA_MAX_THREADS - 1];
};

void pila_spin(uint32_t *turns) {
    *turns += *turns < 512;
    if (*turns < 512)
        pila_cpu_pause();
    else
        pila_thread_yield();
}

static void help_while_alert(const helper *self) {
    pila_pool *pool = self->pool;
    uint32_t last_job = NONE, turns = 0;
    while (atomic_load(&pool->alert)) {
        uint32_t gate = atomic_load(&pool->gate);
        if (!(gate & GATE_OPEN) || gate / GATE_JOB == last_job) {
            pila_spin(&turns);
        } else if (atomic_compare_exchange_weak(&pool->gate, &gate, gate + 1)) {
            pool->job(pool->argument, self->index);
            atomic_fetch_sub(&pool->gate, 1);
            last_job = gate / GATE_JOB;
            turns = 0;
        }
    }
}

static void helper_main(void *argument) {
    const helper *self = argument;
    uint64_t seen = 0;
    while (!atomic_load(&self->pool->closing)) {
        pila_condition_wait(&self->pool->condition, &seen);
        help_while_alert(self);
    }
}

pila_pool *pila_pool_create(pila_memory *memory, int threads) {
    pila_pool *pool = pila_allocate(memory, sizeof *pool);
    if (!pool) return NULL;
    *pool = (pila_pool){0};
    if (!pila_condition_create(&pool->condition)) {
        pila_release(memory, pool, sizeof *pool);
        return NULL;
    }
    for (; pool->helper_count < threads - 1; pool->helper_count++) {
        helper *next = &pool->helpers[pool->helper_count];
        *next = (helper){{.main = helper_main, .argument = next}, pool, pool->helper_count + 1};
        if (pila_thread_start(&next->thread)) continue;
        pila_pool_destroy(memory, pool);
        return NULL;
    }
    return pool;
}

void pila_pool_destroy(pila_memory *memory, pila_pool *pool) {
    if (!pool) return;
    atomic_store(&pool->closing, true);
    pila_condition_signal(&pool->condition);
    for (int i = 0; i < pool->helper_count; i++) pila_thread_join(&pool->helpers[i].thread);
    pila_condition_destroy(&pool->condition);
    pila_release(memory, pool, sizeof *pool);
}

void pila_pool_wake(pila_pool *pool) {
    if (atomic_load(&pool->alert)) return;
    atomic_store(&pool->alert, true);
    pila_condition_signal(&pool->condition);
}

void pila_pool_run(pila_pool *pool, pila_job *job, void *argument) {
    pool->job = job;
    pool->argument = argument;
    atomic_fetch_add(&pool->gate, GATE_JOB + GATE_OPEN);
    pila_pool_wake(pool);
    job(argument, 0);
    atomic_fetch_sub(&pool->gate, GATE_OPEN);
    for (uint32_t turns = 0; atomic_load(&pool->gate) & GATE_INSIDE;) pila_spin(&turns);
}

void pila_pool_rest(pila_pool *pool) { atomic_store(&pool->alert, false); }

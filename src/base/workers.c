/* Starting workers on their teams. */
#include "base/workers.h"

#include "base/system.h"

/* A loop of fewer grains is not worth waking the workers for. */
enum { WAKING_GRAINS = 16, LEAST_GRAINS = 3 };

/* The most pieces of a loop for each worker. */
enum { WORKER_PIECES = 8 };

bool pila_workers_resize(pila_workers *workers, pila_memory *memory, int count) {
    if (!workers->host.run && !pila_system_has_threads()) count = 1;
    if (count == workers->count) return true;
    pila_pool *pool = NULL;
    if (count > 1 && !workers->host.run) {
        pool = pila_pool_create(memory, count);
        if (!pool) return false;
    }
    pila_pool_destroy(memory, workers->pool);
    workers->pool = pool;
    workers->count = count;
    return true;
}

bool pila_workers_take(pila_workers *workers) { return !atomic_exchange(&workers->taken, true); }

void pila_workers_release(pila_workers *workers) {
    if (workers->pool) pila_pool_rest(workers->pool);
    workers->awake = false;
    atomic_store(&workers->taken, false);
}

void pila_workers_wake(pila_workers *workers) {
    workers->awake = true;
    if (workers->pool) pila_pool_wake(workers->pool);
}

static void join_teams(void *teams, int index) {
    pila_float_modes host_modes = pila_float_modes_enter();
    pila_teams_work(teams, index);
    pila_float_modes_leave(host_modes);
}

static void fork_and_join(pila_workers *workers, pila_team *teams) {
    uint32_t number = 0;
    for (pila_team *team = teams; team; team = team->next)
        pila_team_open(team, number++, workers->count,
                       workers->tracer.record ? &workers->tracer : NULL);
    if (workers->pool)
        pila_pool_run(workers->pool, join_teams, teams);
    else
        workers->host.run(workers->host.context, join_teams, teams, workers->count);
}

void pila_workers_run(pila_workers *workers, pila_team *teams) {
    pila_span span = {SPAN_FORK, .start = pila_seconds_now()};
    workers->awake = true;
    if (workers->count > 1)
        fork_and_join(workers, teams);
    else
        for (; teams; teams = teams->next) teams->routine(teams->context, &(pila_worker){0});
    span.end = pila_seconds_now();
    workers->shared_seconds += span.end - span.start;
    if (workers->tracer.record) workers->tracer.record(workers->tracer.context, &span);
}

typedef struct single_loop {
    uint32_t count, grain;
    pila_loop *loop;
    void *context;
} single_loop;

static void deal_single_loop(void *context, pila_worker *worker) {
    const single_loop *job = context;
    pila_worker_deal(worker, job->count, job->grain, job->loop, job->context);
}

static void do_chore(void *context, pila_worker *worker) {
    const pila_chore *chore = context;
    pila_worker_deal(worker, 1, 1, chore->run, chore->context);
}

void pila_chore_assign(pila_chore *chore, pila_team *team, uint32_t worker, pila_team *next) {
    team->routine = do_chore;
    team->context = chore;
    team->seats = (pila_seats){worker, 1, 1};
    team->next = next;
}

void pila_workers_share_beside(pila_workers *workers, uint32_t count, uint32_t grain,
                               pila_loop *loop, void *context, pila_chore *chore) {
    if (!workers || count / grain < (workers->awake ? LEAST_GRAINS : WAKING_GRAINS)) {
        if (chore) chore->run(chore->context, 0, 1, 0);
        if (count) loop(context, 0, count, 0);
        return;
    }
    grain *= count / grain / (WORKER_PIECES * (uint32_t)workers->count) + 1;
    pila_team everyone, one;
    everyone.routine = deal_single_loop;
    everyone.context = &(single_loop){count, grain, loop, context};
    everyone.seats = pila_workers_all(workers);
    everyone.next = NULL;
    if (chore) pila_chore_assign(chore, &one, 0, &everyone);
    pila_workers_run(workers, chore ? &one : &everyone);
}

void pila_workers_share(pila_workers *workers, uint32_t count, uint32_t grain, pila_loop *loop,
                        void *context) {
    pila_workers_share_beside(workers, count, grain, loop, context, NULL);
}

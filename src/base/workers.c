/* Worker groups: how each worker takes the pieces of a loop, and waits for the rest. */
#include "base/workers.h"

#include "base/system.h"

/* On many CPUs a cache line takes a quarter of a microsecond to pass between cores, and a step has
 * a hundred loops. So each worker writes to cache lines of its own, and reads the others' only when
 * it must. */
typedef struct worker_slot {
    /* For this worker's share: the current loop's number, then how many pieces are taken. */
    _Alignas(CACHE_LINE) _Atomic uint64_t taken;
    _Alignas(CACHE_LINE) _Atomic uint32_t finished; /* pieces of any share, in all loops */
} worker_slot;

/* A worker that has spun this many times steals pieces that the others have not begun. Stealing
 * sooner would not pay, since a piece's data then moves to another core and back. */
enum { SPIN_COUNT = 400 };

struct pila_worker_group {
    pila_routine *routine;
    void *context;
    uint32_t size;
    worker_slot slots[PILA_MAX_THREADS];
};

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
    atomic_store(&workers->taken, false);
}

/* The next piece of a share, or NONE. The first worker to arrive resets the count for this loop. */
static uint32_t take_piece(worker_slot *from, uint32_t loop, uint32_t pieces) {
    uint64_t opened = (uint64_t)loop << 32;
    uint64_t seen = atomic_load_explicit(&from->taken, memory_order_relaxed);
    for (;;) {
        uint64_t piece = seen < opened ? 0 : seen - opened;
        if (piece >= pieces) return NONE;
        if (atomic_compare_exchange_weak(&from->taken, &seen, opened + piece + 1))
            return (uint32_t)piece;
    }
}

typedef struct shared_loop {
    uint32_t first, end, grain, pieces;
    pila_loop *loop;
    void *context;
} shared_loop;

/* Returns whether this worker did all of the share. */
static bool work_through_share(const pila_worker *worker, uint32_t owner, const shared_loop *job) {
    pila_worker_group *group = worker->group;
    uint32_t start = (uint32_t)((uint64_t)job->pieces * owner / group->size);
    uint32_t size = (uint32_t)((uint64_t)job->pieces * (owner + 1) / group->size) - start;
    uint32_t finished = 0;
    for (uint32_t piece; (piece = take_piece(&group->slots[owner], worker->loops, size)) != NONE;
         finished++) {
        uint32_t from = job->first + (start + piece) * job->grain;
        job->loop(job->context, from, min_u32(from + job->grain, job->end), worker->index);
    }
    if (finished)
        atomic_fetch_add_explicit(&group->slots[worker->index].finished, finished,
                                  memory_order_release);
    return finished > 0 && finished == size;
}

static void help_the_others(pila_worker *worker, const shared_loop *job) {
    uint32_t size = worker->group->size;
    worker->others_stalled = false;
    for (uint32_t other = 1; other < size; other++)
        worker->others_stalled |=
            work_through_share(worker, ((uint32_t)worker->index + other) % size, job);
}

static bool group_has_caught_up(const pila_worker *worker) {
    uint32_t finished = 0;
    for (uint32_t i = 0; i < worker->group->size; i++)
        finished += atomic_load_explicit(&worker->group->slots[i].finished, memory_order_acquire);
    return finished >= worker->pieces;
}

void pila_worker_share(pila_worker *worker, uint32_t first, uint32_t end, uint32_t grain,
                       pila_loop *loop, void *context) {
    if (first == end) return;
    if (!worker->group) {
        loop(context, first, end, worker->index);
        return;
    }
    shared_loop job = {first, end, grain, (end - first + grain - 1) / grain, loop, context};
    worker->loops++;
    worker->pieces += job.pieces;
    work_through_share(worker, (uint32_t)worker->index, &job);
    uint32_t spin_count = worker->others_stalled ? 0 : SPIN_COUNT;
    for (uint32_t turns = 0; !group_has_caught_up(worker); pila_spin(&turns))
        if (turns == spin_count) help_the_others(worker, &job);
}

static void join_group(void *argument, int index) {
    pila_worker_group *group = argument;
    pila_worker worker = {.group = group, .index = index};
    pila_float_modes host_modes = pila_float_modes_enter();
    group->routine(group->context, &worker);
    pila_float_modes_leave(host_modes);
}

static void run_group(pila_workers *workers, pila_routine *routine, void *context) {
    pila_worker_group group;
    group.routine = routine;
    group.context = context;
    group.size = (uint32_t)workers->count;
    for (uint32_t i = 0; i < group.size; i++) {
        atomic_init(&group.slots[i].taken, 0);
        atomic_init(&group.slots[i].finished, 0);
    }
    if (workers->pool)
        pila_pool_run(workers->pool, join_group, &group);
    else
        workers->host.run(workers->host.context, join_group, &group, workers->count);
}

void pila_workers_run_together(pila_workers *workers, pila_routine *routine, void *context) {
    double start = pila_seconds_now();
    if (workers->count > 1)
        run_group(workers, routine, context);
    else
        routine(context, &(pila_worker){0});
    workers->shared_seconds += pila_seconds_now() - start;
}

typedef struct single_loop {
    uint32_t count, grain;
    pila_loop *loop;
    void *context;
} single_loop;

static void share_single_loop(void *context, pila_worker *worker) {
    const single_loop *job = context;
    pila_worker_share(worker, 0, job->count, job->grain, job->loop, job->context);
}

void pila_workers_share(pila_workers *workers, uint32_t count, uint32_t grain, pila_loop *loop,
                        void *context) {
    if (workers && count > grain)
        pila_workers_run_together(workers, share_single_loop,
                                  &(single_loop){count, grain, loop, context});
    else if (count)
        loop(context, 0, count, 0);
}

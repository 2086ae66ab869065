/* Teams: how members take the pieces of a loop, and wait for the rest. */
#include "base/workers.h"

#include "base/system.h"

/* On many CPUs a cache line takes a quarter of a microsecond to pass between cores, and a step has
 * a hundred loops. So each member writes to lines of its own, and looks at others' only when it
 * must. */
typedef struct seat {
    /* Of its share of the current loop: the loop's number, then how many pieces are taken. */
    _Alignas(CACHE_LINE) _Atomic uint64_t taken;
    _Alignas(CACHE_LINE) _Atomic uint32_t finished; /* pieces of any share, in all loops */
} seat;

/* A member that has waited this many turns takes over pieces that the others have not begun. Sooner
 * would not pay, since a piece's data then moves to another core and back. */
enum { PATIENCE = 400 };

struct pila_team {
    pila_routine *routine;
    void *context;
    uint32_t size;
    seat seats[PILA_MAX_THREADS];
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

/* The next piece of a share, or NONE. The first to come to a share opens it for this loop. */
static uint32_t take_piece(seat *from, uint32_t loop, uint32_t pieces) {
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

/* Returns whether this member did all of the share. */
static bool work_through_share(const pila_member *member, uint32_t owner, const shared_loop *job) {
    pila_team *team = member->team;
    uint32_t start = (uint32_t)((uint64_t)job->pieces * owner / team->size);
    uint32_t size = (uint32_t)((uint64_t)job->pieces * (owner + 1) / team->size) - start;
    uint32_t finished = 0;
    for (uint32_t piece; (piece = take_piece(&team->seats[owner], member->loops, size)) != NONE;
         finished++) {
        uint32_t from = job->first + (start + piece) * job->grain;
        job->loop(job->context, from, fewer(from + job->grain, job->end), member->index);
    }
    if (finished)
        atomic_fetch_add_explicit(&team->seats[member->index].finished, finished,
                                  memory_order_release);
    return finished > 0 && finished == size;
}

static void help_the_others(pila_member *member, const shared_loop *job) {
    uint32_t size = member->team->size;
    member->deserted = false;
    for (uint32_t other = 1; other < size; other++)
        member->deserted |=
            work_through_share(member, ((uint32_t)member->index + other) % size, job);
}

static bool team_has_caught_up(const pila_member *member) {
    uint32_t finished = 0;
    for (uint32_t i = 0; i < member->team->size; i++)
        finished += atomic_load_explicit(&member->team->seats[i].finished, memory_order_acquire);
    return finished >= member->pieces;
}

void pila_member_share(pila_member *member, uint32_t first, uint32_t end, uint32_t grain,
                       pila_loop *loop, void *context) {
    if (first == end) return;
    if (!member->team) {
        loop(context, first, end, member->index);
        return;
    }
    shared_loop job = {first, end, grain, (end - first + grain - 1) / grain, loop, context};
    member->loops++;
    member->pieces += job.pieces;
    work_through_share(member, (uint32_t)member->index, &job);
    uint32_t patience = member->deserted ? 0 : PATIENCE;
    for (uint32_t turns = 0; !team_has_caught_up(member); pila_spin(&turns))
        if (turns == patience) help_the_others(member, &job);
}

static void join_team(void *argument, int index) {
    pila_team *team = argument;
    pila_member member = {.team = team, .index = index};
    pila_float_modes host_modes = pila_float_modes_enter();
    team->routine(team->context, &member);
    pila_float_modes_leave(host_modes);
}

static void run_team(pila_workers *workers, pila_routine *routine, void *context) {
    pila_team team;
    team.routine = routine;
    team.context = context;
    team.size = (uint32_t)workers->count;
    for (uint32_t i = 0; i < team.size; i++) {
        atomic_init(&team.seats[i].taken, 0);
        atomic_init(&team.seats[i].finished, 0);
    }
    if (workers->pool)
        pila_pool_run(workers->pool, join_team, &team);
    else
        workers->host.run(workers->host.context, join_team, &team, workers->count);
}

void pila_workers_team_up(pila_workers *workers, pila_routine *routine, void *context) {
    double start = pila_seconds_now();
    if (workers->count > 1)
        run_team(workers, routine, context);
    else
        routine(context, &(pila_member){0});
    workers->shared_seconds += pila_seconds_now() - start;
}

typedef struct single_loop {
    uint32_t count, grain;
    pila_loop *loop;
    void *context;
} single_loop;

static void share_single_loop(void *context, pila_member *member) {
    const single_loop *job = context;
    pila_member_share(member, 0, job->count, job->grain, job->loop, job->context);
}

void pila_workers_share(pila_workers *workers, uint32_t count, uint32_t grain, pila_loop *loop,
                        void *context) {
    if (workers && count > grain)
        pila_workers_team_up(workers, share_single_loop,
                             &(single_loop){count, grain, loop, context});
    else if (count)
        loop(context, 0, count, 0);
}

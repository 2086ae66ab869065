/* How each worker of a team takes the pieces of a loop, and waits for the rest. */
#include "base/team.h"

#include "base/pool.h"
#include "base/system.h"

/* A worker that has spun this many times steals pieces that the others have not begun. Stealing
 * sooner would not pay, since a piece's data then moves to another core and back. */
enum { SPIN_COUNT = 20 };

/* More pieces to a share would even out the work, but each costs a little to start. */
enum { SHARE_PIECES = 15, MAX_SHARE_PIECES = 0x7fff };

void pila_team_open(pila_team *team, uint32_t number, int workers, const pila_tracer *tracer) {
    team->number = number;
    team->tally_count = min_u32((uint32_t)workers, TEAM_TALLIES);
    team->tracer = tracer;
    atomic_init(&team->joined, 0);
    atomic_init(&team->done, false);
    for (uint32_t i = 0; i < team->tally_count; i++) atomic_init(&team->tallies[i].pieces, 0);
    for (uint32_t i = 0; i < team->seats.count; i++) atomic_init(&team->shares[i].taken, 0);
}

/* It is no member if this is not below their count. */
static uint32_t seat_of(const pila_team *team, int worker) {
    return (uint32_t)worker - team->seats.first;
}

static void run_routine(pila_team *team, int worker) {
    team->routine(team->context, &(pila_worker){.team = team, .index = worker, .behind = true});
    atomic_store_explicit(&team->done, true, memory_order_relaxed);
}

void pila_teams_work(pila_team *teams, int worker) {
    for (pila_team *team = teams; team; team = team->next)
        if (seat_of(team, worker) < team->seats.count && !atomic_load(&team->done)) {
            atomic_fetch_add(&team->joined, 1);
            run_routine(team, worker);
        }
    for (pila_team *team = teams; team; team = team->next)
        if (seat_of(team, worker) >= team->seats.count && !atomic_load(&team->done) &&
            atomic_fetch_add(&team->joined, 1) < team->seats.most)
            run_routine(team, worker);
}

static double begin_span(const pila_worker *worker) {
    return worker->team->tracer ? pila_seconds_now() : 0;
}

static void end_span(const pila_worker *worker, pila_span_kind kind, double start) {
    const pila_team *team = worker->team;
    if (team->tracer)
        team->tracer->record(team->tracer->context,
                             &(pila_span){kind, worker->index, team->number, worker->loops,
                                          team->seats, start, pila_seconds_now()});
}

typedef struct piece_run {
    uint32_t first, count;
} piece_run;

/* A share's owner takes pieces from the front, and any other worker from the back. Each takes half
 * of what is left, unless `singly`. The first to arrive resets the counts for this loop. */
static piece_run take_pieces(_Atomic uint64_t *taken, uint32_t loop, uint32_t pieces, bool owned,
                             bool singly) {
    uint64_t opened = (uint64_t)loop << 32,
             seen = atomic_load_explicit(taken, memory_order_relaxed);
    for (;;) {
        if (seen >> 32 > loop) return (piece_run){0};
        uint64_t now = seen < opened ? opened : seen;
        uint32_t front = now & 0xffff, end = pieces - (now >> 16 & 0xffff);
        if (front == end) return (piece_run){0};
        uint32_t count = singly ? 1 : (end - front + 1) / 2;
        if (atomic_compare_exchange_weak(taken, &seen, now + (owned ? count : count << 16)))
            return (piece_run){owned ? front : end - count, count};
    }
}

typedef struct shared_loop {
    uint32_t first, end, pieces;
    uint32_t grain, grains; /* a piece is a whole number of grains */
    pila_loop *loop;
    void *context;
    bool dealt; /* its pieces may differ widely */
} shared_loop;

static uint32_t piece_start(const shared_loop *job, uint32_t piece) {
    return piece == job->pieces
               ? job->end
               : job->first + (uint32_t)((uint64_t)job->grains * piece / job->pieces) * job->grain;
}

/* A trace has each piece by itself, since other counts of cores would take them otherwise. */
static void run_pieces(const pila_worker *worker, const shared_loop *job, uint32_t first,
                       uint32_t end) {
    for (uint32_t next; first < end; first = next) {
        double began = begin_span(worker);
        next = worker->team->tracer ? first + 1 : end;
        job->loop(job->context, piece_start(job, first), piece_start(job, next), worker->index);
        end_span(worker, SPAN_JOB, began);
    }
}

/* Returns whether this worker did all of the share. */
static bool work_through_share(const pila_worker *worker, uint32_t seat, const shared_loop *job) {
    pila_team *team = worker->team;
    uint32_t start = pila_share_start(job->pieces, team->seats.count, seat),
             size = pila_share_start(job->pieces, team->seats.count, seat + 1) - start,
             finished = 0;
    while (finished < size) {
        bool owned = seat == seat_of(team, worker->index);
        piece_run run =
            take_pieces(&team->shares[seat].taken, worker->loops, size, owned, owned && job->dealt);
        if (run.count == 0) break;
        run_pieces(worker, job, start + run.first, start + run.first + run.count);
        finished += run.count;
    }
    if (finished)
        atomic_fetch_add_explicit(&team->tallies[worker->index % TEAM_TALLIES].pieces, finished,
                                  memory_order_release);
    return finished > 0 && finished == size;
}

static void help_the_others(pila_worker *worker, const shared_loop *job) {
    uint32_t members = worker->team->seats.count, own = seat_of(worker->team, worker->index);
    worker->others_stalled = false;
    for (uint32_t other = own < members; other < members; other++)
        worker->others_stalled |=
            work_through_share(worker, (own % members + other) % members, job);
}

static bool team_has_caught_up(const pila_worker *worker) {
    uint32_t finished = 0;
    for (uint32_t i = 0; i < worker->team->tally_count; i++)
        finished += atomic_load_explicit(&worker->team->tallies[i].pieces, memory_order_acquire);
    return finished - worker->pieces < 1u << 31; /* both may wrap */
}

/* Returns whether it did, before it had spun so many times. */
static bool wait_for_team(const pila_worker *worker, uint32_t most) {
    double began = begin_span(worker);
    uint32_t turns = 0;
    bool caught_up;
    while (!(caught_up = team_has_caught_up(worker)) && turns <= most) pila_spin(&turns);
    end_span(worker, SPAN_WAIT, began);
    return caught_up;
}

static void begin_loop(pila_worker *worker, const shared_loop *job) {
    worker->loops++;
    worker->pieces += job->pieces;
}

/* Every member gets as many, if there are enough to go round. */
static uint32_t count_pieces(uint32_t most, uint32_t members) {
    return most < members ? max_u32(most, 1) : min_u32(most / members, SHARE_PIECES) * members;
}

void pila_worker_share(pila_worker *worker, uint32_t first, uint32_t end, uint32_t least,
                       pila_loop *loop, void *context) {
    if (first == end) return;
    if (!worker->team) {
        loop(context, first, end, worker->index);
        return;
    }
    shared_loop job = {
        first,   end,         count_pieces((end - first) / least, worker->team->seats.count),
        1,       end - first, loop,
        context, false};
    begin_loop(worker, &job);
    worker->behind = worker->behind && team_has_caught_up(worker);
    if (worker->behind) return;
    uint32_t seat = seat_of(worker->team, worker->index);
    if (seat < worker->team->seats.count) {
        work_through_share(worker, seat, &job);
        if (wait_for_team(worker, worker->others_stalled ? 0 : SPIN_COUNT)) return;
    }
    help_the_others(worker, &job);
    wait_for_team(worker, NONE);
}

void pila_worker_deal(pila_worker *worker, uint32_t count, uint32_t grain, pila_loop *loop,
                      void *context) {
    if (!worker->team || count == 0) {
        pila_worker_share(worker, 0, count, grain, loop, context);
        return;
    }
    uint32_t grains = (count - 1) / grain + 1;
    shared_loop job = {
        0,       count,  min_u32(grains, MAX_SHARE_PIECES * worker->team->seats.count),
        grain,   grains, loop,
        context, true};
    begin_loop(worker, &job);
    uint32_t seat = seat_of(worker->team, worker->index);
    if (seat < worker->team->seats.count) work_through_share(worker, seat, &job);
    help_the_others(worker, &job);
}

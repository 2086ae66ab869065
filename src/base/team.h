/* Teams: workers that run one routine together, and split each of its loops in pieces.
 *
 * A worker waits only for pieces that another has already taken, so one worker alone can finish the
 * routine, and those that start late find nothing left. That is why a job system may run them one
 * after another. */
#ifndef PILA_BASE_TEAM_H
#define PILA_BASE_TEAM_H

#include <pila/limits.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "base/index.h"
#include "base/trace.h"

typedef struct pila_team pila_team;

/* One thread's view of its team. With no team, it runs every loop alone. */
typedef struct pila_worker {
    pila_team *team;
    int index;
    uint32_t loops, pieces; /* so far */
    bool behind;            /* the others may have finished its next loop already */
    bool others_stalled;    /* it last did all of another's share, so it steals without spinning */
} pila_worker;

typedef void pila_loop(void *context, uint32_t first, uint32_t end, int worker);

/* It must run the same sequence of loops in every worker. */
typedef void pila_routine(void *context, pila_worker *worker);

/* A cache line takes up to a quarter of a microsecond to pass between cores, and a step has a
 * hundred loops. So each member has a line for its share, and a waiter reads only so many others.
 */
enum { TEAM_TALLIES = 8 };

struct pila_team {
    pila_routine *routine;
    void *context;
    pila_seats seats;
    pila_team *next; /* that runs beside it */

    uint32_t number, tally_count;
    const pila_tracer *tracer; /* or NULL */
    _Alignas(CACHE_LINE) _Atomic uint32_t joined;
    atomic_bool done;
    struct {
        _Alignas(CACHE_LINE) _Atomic uint32_t pieces; /* finished, in all loops */
    } tallies[TEAM_TALLIES];
    struct {
        /* The current loop's number, then how many pieces are taken from the back, and the front.
         */
        _Alignas(CACHE_LINE) _Atomic uint64_t taken;
    } shares[PILA_MAX_THREADS];
};

/* Readies a team whose first four fields are set. */
void pila_team_open(pila_team *team, uint32_t number, int workers, const pila_tracer *tracer);

/* Runs the teams that this worker is a member of, and then helps those that have room for it. */
void pila_teams_work(pila_team *teams, int worker);

/* Splits [first, end) among the team, in pieces of at least `least`, and returns
 * when all of it is done. A member has the same fraction of every loop, so that spatially sorted
 * data stays in one core's cache. */
void pila_worker_share(pila_worker *worker, uint32_t first, uint32_t end, uint32_t least,
                       pila_loop *loop, void *context);

/* The same for a routine's last loop, in pieces of `grain`. It returns once all are taken. */
void pila_worker_deal(pila_worker *worker, uint32_t count, uint32_t grain, pila_loop *loop,
                      void *context);

/* Where a member's share starts. The first members have the odd pieces. */
static inline uint32_t pila_share_start(uint32_t pieces, uint32_t members, uint32_t member) {
    return pieces / members * member + min_u32(member, pieces % members);
}

#endif

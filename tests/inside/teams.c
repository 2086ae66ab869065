/* Teams run every index of every loop once, and loop after loop, whoever turns up. */
#include <string.h>

#include "base/workers.h"
#include "support/check.h"
#include "support/random.h"

enum { TEAMS = 5, LOOPS = 12, MOST = 300 };

typedef struct tally {
    uint32_t counts[LOOPS], grains[LOOPS];
    uint32_t visits[MOST]; /* by the loops so far. Plain, so that a missed meeting is a race. */
    _Atomic uint32_t faults;
} tally;

typedef struct one_loop {
    tally *of;
    int number;
} one_loop;

static uint32_t loops_reaching(const tally *of, int loops, uint32_t index) {
    uint32_t count = 0;
    for (int i = 0; i < loops; i++) count += index < of->counts[i];
    return count;
}

static void visit(void *context, uint32_t first, uint32_t end, int worker) {
    const one_loop *loop = context;
    tally *of = loop->of;
    (void)worker;
    if (first >= end || (loop->number == LOOPS - 1 && first % of->grains[LOOPS - 1])) of->faults++;
    for (uint32_t i = first; i < end; i++)
        if (of->visits[i]++ != loops_reaching(of, loop->number, i)) of->faults++;
}

static void run_loops(void *context, pila_worker *worker) {
    tally *of = context;
    for (int i = 0; i < LOOPS - 1; i++)
        pila_worker_share(worker, 0, of->counts[i], of->grains[i], visit, &(one_loop){of, i});
    pila_worker_deal(worker, of->counts[LOOPS - 1], of->grains[LOOPS - 1], visit,
                     &(one_loop){of, LOOPS - 1});
}

static void run_random_teams(pila_workers *workers, rng *random) {
    static pila_team teams[TEAMS];
    static tally tallies[TEAMS];
    for (int t = 0; t < TEAMS; t++) {
        memset(&tallies[t], 0, sizeof tallies[t]);
        for (int i = 0; i < LOOPS; i++) {
            tallies[t].counts[i] = (uint32_t)random_magnitude(random, 0.5, MOST);
            tallies[t].grains[i] = 1 + (uint32_t)random_below(random, 8);
        }
        int first = random_below(random, workers->count);
        int count = 1 + random_below(random, workers->count - first);
        teams[t].routine = run_loops;
        teams[t].context = &tallies[t];
        teams[t].seats = (pila_seats){(uint32_t)first, (uint32_t)count,
                                      (uint32_t)(count + random_below(random, 3))};
        teams[t].next = t + 1 < TEAMS ? &teams[t + 1] : NULL;
    }
    pila_workers_run(workers, teams);
    for (int t = 0; t < TEAMS; t++) {
        assert_count(tallies[t].faults, 0);
        for (uint32_t i = 0; i < MOST; i++)
            assert_count(tallies[t].visits[i], loops_reaching(&tallies[t], LOOPS, i));
    }
}

static void run_from_a_random_job(void *context, pila_job *job, void *argument, int count) {
    int first = random_below(context, count);
    for (int i = 0; i < count; i++) job(argument, (first + i) % count);
}

TEST(any_teams_finish_on_any_workers) {
    const int counts[] = {1, 2, 3, 9, PILA_MAX_THREADS};
    for (int trial = 0; trial < 2 * COUNT_OF(counts); trial++) {
        rng random = begin_trial(trial);
        pila_memory memory = {0};
        pila_workers workers = {.host = {trial % 2 ? run_from_a_random_job : NULL, &random}};
        assert_that(pila_workers_resize(&workers, &memory, counts[trial / 2]) &&
                    pila_workers_take(&workers));
        for (int round = 0; round < 20; round++) run_random_teams(&workers, &random);
        pila_workers_release(&workers);
        pila_pool_destroy(&memory, workers.pool);
    }
}

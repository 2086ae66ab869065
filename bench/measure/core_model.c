/* Replaying a trace on imagined cores. */
#include "measure/core_model.h"

#include "cli/fail.h"
#include "measure/samples.h"

#include <math.h>
#include <stdlib.h>

/* A fork stands alone. */
static const pila_span *end_of_loop(const pila_span *first, const pila_span *end) {
    const pila_span *span = first + 1;
    while (first->kind != SPAN_FORK && span < end && span->kind != SPAN_FORK &&
           span->team == first->team && span->loop == first->loop)
        span++;
    return span;
}

typedef struct replay {
    double free_at[PILA_MAX_THREADS]; /* for each core, from the start of the fork */
    double meeting, working;
} replay;

/* Returns when the loop ends.  */
static double replay_loop(replay *cores, const pila_span *first, const pila_span *end,
                          double start) {
    double *members = cores->free_at + first->seats.first, last = start;
    for (const pila_span *span = first; span < end; span++) {
        if (span->kind != SPAN_JOB) continue;
        double *taker = members;
        for (double *member = members; member < members + span->seats.count; member++)
            if (*member < *taker) taker = member;
        *taker = fmax(*taker, start) + (span->end - span->start);
        last = fmax(last, *taker);
        cores->working += span->end - span->start;
    }
    return last + cores->meeting * log2(first->seats.count);
}

/* Returns its length. The team's members are busy until its last loop ends. */
static double replay_fork(replay *cores, const pila_span *span, const pila_span *end) {
    double longest = 0;
    while (span < end) {
        const pila_span *team = span;
        double now = 0;
        for (const pila_span *next; span < end && span->team == team->team; span = next) {
            next = end_of_loop(span, end);
            now = replay_loop(cores, span, next, now);
        }
        for (uint32_t i = team->seats.first; i < team->seats.first + team->seats.count; i++)
            cores->free_at[i] = fmax(cores->free_at[i], now);
        longest = fmax(longest, now);
    }
    return longest;
}

modelled_step model_step(const span_list *spans, double step_seconds, int cores,
                         double meeting_seconds) {
    modelled_step step = {.serial = step_seconds};
    for (size_t fork = 0, end; fork < spans->count; fork = end) {
        for (end = fork + 1; end < spans->count && spans->at[end].kind != SPAN_FORK;) end++;
        replay replay = {.meeting = meeting_seconds};
        step.whole += meeting_seconds * log2(cores) +
                      replay_fork(&replay, spans->at + fork + 1, spans->at + end);
        step.serial -= spans->at[fork].end - spans->at[fork].start;
        step.working += replay.working / cores;
    }
    step.whole += step.serial;
    return step;
}

double measure_meeting(const span_list *spans) {
    double *samples = allocate(spans->count, sizeof *samples);
    size_t count = 0;
    for (size_t i = 0; i < spans->count;) {
        const pila_span *first = &spans->at[i], *end = end_of_loop(first, spans->at + spans->count);
        double ends[] = {[SPAN_JOB] = 0, [SPAN_WAIT] = 0, [SPAN_FORK] = 0};
        uint64_t workers = 0;
        for (const pila_span *span = first; span < end; span++, i++) {
            ends[span->kind] = fmax(ends[span->kind], span->end);
            workers |= (uint64_t)(span->kind == SPAN_JOB) << span->worker;
        }
        if (workers & (workers - 1) && ends[SPAN_WAIT] >= ends[SPAN_JOB])
            samples[count++] = ends[SPAN_WAIT] - ends[SPAN_JOB];
    }
    double median = count ? summarise(samples, count).median : NAN;
    free(samples);
    return median;
}

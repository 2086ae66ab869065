/* Collecting spans from the workers, and putting them in order. */
#include "measure/job_trace.h"

#include "cli/fail.h"
#include "world/world.h"

#include <stdlib.h>

static pila_workers *workers_of(sim *sim) {
    return sim->flat ? &sim->flat->core.workers : &sim->solid->core.workers;
}

static void append(span_list *list, const pila_span *span) {
    list->at = grow(list->at, list->count, &list->capacity, sizeof *span);
    list->at[list->count++] = *span;
}

static void record(void *context, const pila_span *span) {
    append(&((job_trace *)context)->of_workers[span->worker], span);
}

void job_trace_attach(job_trace *trace, sim *sim) {
    workers_of(sim)->tracer = (pila_tracer){record, trace};
}

static void run_in_turn(void *context, pila_job *job, void *argument, int count) {
    (void)context;
    for (int i = 0; i < count; i++) job(argument, i);
}

void pretend_threads(sim *sim, int threads) {
    pila_settings settings;
    must(SIM_CALL(sim, world_get_settings, &settings));
    settings.threads = threads;
    workers_of(sim)->host.run = run_in_turn;
    must(SIM_CALL(sim, world_set_settings, &settings));
}

static int by_start(const void *first, const void *second) {
    const pila_span *a = first, *b = second;
    if (a->start != b->start) return a->start < b->start ? -1 : 1;
    return (b->kind == SPAN_FORK) - (a->kind == SPAN_FORK);
}

static int by_loop(const void *first, const void *second) {
    const pila_span *a = first, *b = second;
    if (a->team != b->team) return a->team < b->team ? -1 : 1;
    return a->loop != b->loop ? (a->loop < b->loop ? -1 : 1) : by_start(a, b);
}

const span_list *job_trace_take(job_trace *trace) {
    span_list *all = &trace->merged;
    all->count = 0;
    for (span_list *own = trace->of_workers; own < trace->of_workers + PILA_MAX_THREADS; own++) {
        for (size_t i = 0; i < own->count; i++) append(all, &own->at[i]);
        own->count = 0;
    }
    if (all->count) qsort(all->at, all->count, sizeof *all->at, by_start);
    for (size_t first = 1, end; first < all->count; first = end + 1) {
        for (end = first; end < all->count && all->at[end].kind != SPAN_FORK;) end++;
        qsort(all->at + first, end - first, sizeof *all->at, by_loop);
    }
    return all;
}

void job_trace_free(job_trace *trace) {
    for (int i = 0; i < PILA_MAX_THREADS; i++) free(trace->of_workers[i].at);
    free(trace->merged.at);
}

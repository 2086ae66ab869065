/* The jobs and waits of a world's steps. This alone in pila-bench reaches behind the public calls.
 */
#ifndef BENCH_MEASURE_JOB_TRACE_H
#define BENCH_MEASURE_JOB_TRACE_H

#include "base/trace.h"
#include "scenes/sim.h"

typedef struct span_list {
    _Alignas(64) pila_span *at;
    size_t count, capacity;
} span_list;

/* Start it zeroed. */
typedef struct job_trace {
    span_list of_workers[PILA_MAX_THREADS], merged;
} job_trace;

/* Has the world record into the trace, which must outlive it. */
void job_trace_attach(job_trace *trace, sim *sim);

/* Has a world of one thread cut its work as it would for so many, and yet do every piece on the
 * calling thread, so that each is timed undisturbed. */
void pretend_threads(sim *sim, int threads);

/* The spans since the last call. Each fork comes before its own, which are in order of team and of
 * loop. They last until the next call. */
const span_list *job_trace_take(job_trace *trace);

void job_trace_free(job_trace *trace);

#endif

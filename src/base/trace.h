/* A record of what each worker did and when, from which pila-bench models other counts of cores. */
#ifndef PILA_BASE_TRACE_H
#define PILA_BASE_TRACE_H

#include <stdint.h>

/* A team's members are `count` workers from `first` on. Idle ones help, up to `most` in all. */
typedef struct pila_seats {
    uint32_t first, count, most;
} pila_seats;

typedef enum pila_span_kind {
    SPAN_JOB,  /* a piece of a loop */
    SPAN_WAIT, /* for the other pieces of that loop */
    SPAN_FORK  /* all the teams that ran together, on the calling thread; it follows their spans */
} pila_span_kind;

typedef struct pila_span {
    pila_span_kind kind;
    int worker;
    uint32_t team, loop; /* counted within the fork, and within the team */
    pila_seats seats;
    double start, end; /* in seconds */
} pila_span;

/* `record` is called by the worker whose span has just ended. */
typedef struct pila_tracer {
    void (*record)(void *context, const pila_span *span);
    void *context;
} pila_tracer;

#endif

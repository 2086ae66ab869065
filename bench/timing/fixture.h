/* The world that a benchmark starts from. The last one is kept, as many benchmarks share it. */
#ifndef BENCH_TIMING_FIXTURE_H
#define BENCH_TIMING_FIXTURE_H

#include "scenes/sim.h"

typedef enum ending {
    ENDING_NONE,
    ENDING_SPINNERS,      /* 20 bodies are added that spin in the air for ever */
    ENDING_SPINNERS_ALONE /* likewise, with sleep on, once everything else has fallen asleep */
} ending;

typedef struct subject {
    const char *name;   /* of a built-in scene, unless one is given */
    const scene *given; /* the user's, or NULL */
    int dimension;
    size_t size;
    int steps; /* taken before the state is kept */
    ending ending;
    bool has_offset_centres; /* each dynamic body is given a centre of mass off its origin */
} subject;

typedef struct fixture {
    subject subject;
    scene built;
    const scene *scene;
    sim sim;
    pila_settings settings; /* with which it took its steps */
    pila_snapshot *start;
} fixture;

/* The subject's world in its kept state, set to step with `settings`. Good until the next call. */
fixture *fixture_get(const subject *subject, const pila_settings *settings);

void fixture_rewind(fixture *fixture, const pila_settings *settings);
void fixture_release(void);

#endif

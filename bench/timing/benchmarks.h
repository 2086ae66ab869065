/* The benchmarks. Each takes a `job` as its context. */
#ifndef BENCH_TIMING_BENCHMARKS_H
#define BENCH_TIMING_BENCHMARKS_H

#include "scenes/twins.h"
#include "timing/fixture.h"
#include "timing/shim.h"

typedef struct job {
    subject subject; /* with no world, only its dimension and size count */
    pila_settings settings;
    int period;           /* steps after which a world goes back to its first state */
    int fixed_iterations; /* or 0 */
    pila_layout layout;
    const twin_recipe *twins;
    struct job *next; /* in the list that owns them */
} job;

/* The solver by itself, on the subject's contacts. */
timed_function time_solve;

/* A world's step: its collision stages; all of it; and with the instances that changed written. */
timed_function time_collision, time_step, time_frame;

/* Every instance of a world written. */
timed_function time_write;

timed_function time_capture, time_restore;

/* A world saved into room that is just large enough, and loaded. */
timed_function time_save, time_load;

/* A batch of 10,000 rays through a world's dynamic bodies. */
timed_function time_rays;

/* Building a hull from random points, and a compound of boxes at random places. */
timed_function time_hull_in_cube, time_hull_on_sphere, time_compound;

/* Building hills of about so many triangles, as a mesh or a chain, and as a mesh whose triangles
 * share no vertex and come in a random order; and a height field of about so many samples. */
timed_function time_mesh, time_soup, time_height_field;

/* 10,000 boxes cast at the subject's ground, and 10,000 characters that each take a step on it. */
timed_function time_shape_casts, time_characters;

/* 1,000 bodies destroyed and 1,000 made before each of 10,000 steps. Its label sets the last
 * thousand steps beside the second. */
timed_function time_churn;

/* A step of the untidy one of `twins`. Its label sets that beside the tidy one's. */
timed_function time_twins;

/* The interpolation pass with no world; a loop that moves the same bytes and computes nothing; one
 * call of memcpy for the bytes written; and the same matrices from cglm. */
timed_function time_interpolate, time_copy, time_memcpy, time_cglm;

/* Frees what the benchmarks of the interpolation pass keep between runs. */
void matrices_release(void);

/* The counters that every benchmark shows, since a CSV file needs the same on each row. */
typedef struct work {
    double bodies, contacts, bytes; /* over all iterations */
} work;

static inline void count_step(work *work, const pila_stats *stats, size_t bytes) {
    work->bodies += (double)stats->awake_bodies;
    work->contacts += (double)stats->solved_contacts;
    work->bytes += (double)bytes;
}

static inline void report_work(timer *timer, work work) {
    timer_set_rate(timer, "bodies", work.bodies);
    timer_set_rate(timer, "contacts", work.contacts);
    timer_set_rate(timer, "bytes", work.bytes);
}

#endif

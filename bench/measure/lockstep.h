/* Compares what two back ends made of the same calls, bit for bit. */
#ifndef BENCH_MEASURE_LOCKSTEP_H
#define BENCH_MEASURE_LOCKSTEP_H

#include "measure/batch.h"
#include "measure/instances.h"

/* The parts whose output is compared: each pila_stage, and then these. */
enum {
    PART_STEP = PILA_STAGE_COUNT, /* the state hash */
    PART_INSTANCES,
    PART_BATCH,
    PART_INTERPOLATE,
    PART_COUNT
};

const char *part_name(int part);

#define NO_BODY SIZE_MAX

typedef struct mismatch {
    int step; /* from 1; 0 if there is no mismatch */
    int part;
    size_t body; /* its index in the scene, or NO_BODY */
    const char *field;
    double expected, got;
} mismatch;

/* Start it zeroed, and set `step` before each comparison. */
typedef struct findings {
    int step;
    mismatch first;
    bool differs[PART_COUNT]; /* even by the sign of a zero */
    double greatest[PART_COUNT];
} findings;

/* Bodies first, then contacts and joints, then counts, so that the first mismatch names a body if
 * it can. */
void compare_worlds(findings *findings, const sim *expected, const sim *got);

/* `sim` is the world that wrote `expected`. */
void compare_instances(findings *findings, const sim *sim, const instances *expected,
                       const instances *got);

void compare_batches(findings *findings, const batch *expected, const batch *got);

/* The 4 x 4 matrices of `count` bodies, in their order. */
void compare_interpolations(findings *findings, const float *expected, const float *got,
                            size_t count);

#endif

/* Summary statistics of a list of times. */
#ifndef BENCH_MEASURE_SAMPLES_H
#define BENCH_MEASURE_SAMPLES_H

#include <stddef.h>

typedef struct summary {
    double least, median, mean, most;
} summary;

/* Sorts the samples, of which there is at least one. */
summary summarise(double *samples, size_t count);

#endif

/* Summary statistics of a list of times. */
#include "measure/samples.h"

#include <stdlib.h>

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

summary summarise(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, ascending);
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += samples[i];
    return (summary){.least = samples[0],
                     .median = 0.5 * (samples[(count - 1) / 2] + samples[count / 2]),
                     .mean = sum / (double)count,
                     .most = samples[count - 1]};
}

/* Steps that take far longer than their neighbours, and whether their contacts account for it. */
#ifndef BENCH_MEASURE_HITCHES_H
#define BENCH_MEASURE_HITCHES_H

#include "cli/report.h"

/* A step's neighbours are this many on each side, where the run has them. */
enum { HITCH_NEIGHBOURS = 5 };

/* Each ratio is a step's figure over the median of its neighbours'. With fewer than two steps they
 * are NaN. */
typedef struct hitch {
    size_t index;                     /* of the step whose ratio of time is greatest */
    double time_ratio, contact_ratio; /* of that step */
    /* The greatest ratio of time in any step, once divided by any rise in its contacts. */
    double unexplained_ratio;
} hitch;

/* `contacts` is NULL for an engine that does not count them. */
hitch hitch_find(const double *seconds, const double *contacts, size_t count);

/* Index 0 is reported as step 2, since the first step is never timed with the others. */
void hitch_report(report *report, const hitch *hitch);

#endif

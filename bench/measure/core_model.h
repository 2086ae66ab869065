/* How long a step would take on many cores, from the times of its jobs on one.
 *
 * What lies outside the forks stays serial. Each job goes to the member of its team that is free
 * first, and a loop ends when its last job has and the members have met. A meeting of n takes log2
 * n times one of two, and a fork costs two meetings. Jobs keep their times, so caches and memory
 * bandwidth are left out, and so is the help that idle workers give to other teams. */
#ifndef BENCH_MEASURE_CORE_MODEL_H
#define BENCH_MEASURE_CORE_MODEL_H

#include "measure/job_trace.h"

/* In seconds. */
typedef struct modelled_step {
    double whole;
    double serial;  /* outside the forks */
    double working; /* in jobs, for the mean core */
} modelled_step;

modelled_step model_step(const span_list *spans, double step_seconds, int cores,
                         double meeting_seconds);

/* In a step that several threads really took: the median time from the last job of a loop to the
 * end of the last wait for it. NaN if no loop had jobs on two threads. */
double measure_meeting(const span_list *spans);

#endif

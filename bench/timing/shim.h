/* Google Benchmark, for benchmarks that are written in C. */
#ifndef BENCH_TIMING_SHIM_H
#define BENCH_TIMING_SHIM_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct timer timer;
typedef void timed_function(timer *timer, const void *context);

/* The name is copied; the context must last until `timing_run` returns. With `iterations` of 0,
 * Google Benchmark picks their number. */
void timing_register(const char *name, timed_function *function, const void *context,
                     int iterations);

/* Takes Google Benchmark's flags, after a program name, and runs what they select. */
void timing_run(int argc, char **argv);

/* A benchmark does `iterations` more each time that this is true, and gives their time itself. */
bool timer_wants(timer *timer, int iterations);
void timer_add_seconds(timer *timer, double seconds);

/* Keeps the work between them out of the CPU time too. */
void timer_pause(timer *timer);
void timer_resume(timer *timer);

/* After the last iteration: a remark, and a total that is shown for each second. */
void timer_set_label(timer *timer, const char *label);
void timer_set_rate(timer *timer, const char *name, double total);

#ifdef __cplusplus
}
#endif

#endif

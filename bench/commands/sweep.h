/* What a sweep finds, for the report and for the picture. */
#ifndef BENCH_COMMANDS_SWEEP_H
#define BENCH_COMMANDS_SWEEP_H

#include "commands/commands.h"
#include "measure/errors.h"

typedef struct trial {
    pila_settings settings;
    int steps;                  /* after the first: all trials cover the same time */
    double step_seconds;        /* the mean step of its best round */
    double errors[ERROR_COUNT]; /* lengths at their worst; speed and energy at the end */
    double *sinking;            /* after each step, the first included */
} trial;

typedef struct sweep {
    chosen_scene chosen;
    trial *trials;
    size_t count, capacity;
    sweep_error judged;
    double tolerance;      /* NaN if none was given */
    const trial *cheapest; /* of those within the tolerance, or NULL */
} sweep;

/* The time that it takes to simulate a second. */
static inline double trial_cost(const trial *trial) {
    return trial->step_seconds / trial->settings.step_seconds;
}

void sweep_draw(const sweep *sweep, const char *path);

#endif

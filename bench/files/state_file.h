/* A running world's bodies as CSV: all of each at one time, or their motions at many. */
#ifndef BENCH_FILES_STATE_FILE_H
#define BENCH_FILES_STATE_FILE_H

#include "files/output.h"
#include "scenes/sim.h"

/* The columns of a scene file, after each body's index. */
void state_file_save(const scene *scene, const sim *sim, const char *path);

typedef struct trajectory {
    const scene *scene;
    double step_seconds;
    int every;         /* it has the steps that this divides, and the scene's last */
    const int *bodies; /* indices; with a count of 0, all that are not static */
    size_t body_count;
    output output;
} trajectory;

/* The caller has set every field but `output`, and ends by closing that. */
void trajectory_open(trajectory *trajectory, const char *path);

/* Call it at the start, and after each step. */
void trajectory_add(const trajectory *trajectory, const sim *sim);

#endif

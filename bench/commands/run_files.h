/* The files that `run` writes beside its report. */
#ifndef BENCH_COMMANDS_RUN_FILES_H
#define BENCH_COMMANDS_RUN_FILES_H

#include "commands/commands.h"
#include "files/state_file.h"
#include "measure/instances.h"

typedef struct run_files {
    const options *options;
    const char *picture;      /* or NULL */
    const char *scene_format; /* "csv" or "world", once the scene is saved */
    trajectory trajectory;
} run_files;

run_files run_files_choose(const options *options);

/* Before the world's first step. Fails now if any file could not be written later. */
void run_files_begin(run_files *files, const scene *scene, const sim *sim);

void run_files_add_step(const run_files *files, const sim *sim);
void run_files_end(run_files *files, scene *scene, const sim *sim, const instances *instances);

void run_files_report(const run_files *files, report *report);

#endif

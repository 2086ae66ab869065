/* The commands, each of which returns the exit status, and what they share. */
#ifndef BENCH_COMMANDS_COMMANDS_H
#define BENCH_COMMANDS_COMMANDS_H

#include "cli/options.h"
#include "scenes/scene.h"

int command_run(const options *options);
int command_time(const options *options);
int command_sweep(const options *options);
int command_compare(const options *options);
int command_peers(const options *options);
int command_cores(const options *options);

/* A scene as the command line asks for it, with its `steps` set. */
typedef struct chosen_scene {
    const char *name;
    scene scene;
} chosen_scene;

chosen_scene choose_scene(const options *options, const char *default_name);

/* The scene's own settings, but for those that the options give. */
pila_settings choose_settings(const options *options, const scene *scene);

/* Fails unless this CPU runs the back end. Never returns AUTO. */
pila_backend choose_backend(pila_backend backend);

/* NULL if no picture is wanted. Fails now if it could not be written later. */
const char *choose_picture(const options *options, const char *default_path);

void report_scene(report *report, const chosen_scene *chosen);
void report_solver(report *report, const pila_settings *settings);

#endif

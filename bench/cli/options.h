/* The command line. */
#ifndef BENCH_CLI_OPTIONS_H
#define BENCH_CLI_OPTIONS_H

#include "cli/report.h"

#include <pila/settings.h>

typedef enum command_bit {
    COMMAND_RUN = 1,
    COMMAND_TIME = 2,
    COMMAND_SWEEP = 4,
    COMMAND_COMPARE = 8,
    COMMAND_PEERS = 16,
    COMMAND_CORES = 32
} command_bit;

enum { LIST_MAX = 16, NOT_GIVEN = -1 };

typedef struct int_list {
    int values[LIST_MAX];
    int count;
} int_list;

typedef struct real_list {
    double values[LIST_MAX];
    int count;
} real_list;

/* What was not given is NULL, an empty list, NOT_GIVEN or NaN. */
typedef struct options {
    const char *scene;
    int dimension, size, steps, seed;
    double gravity;
    bool shuffle, continuous;
    int sleep; /* true or false */
    int_list backends, solvers, iterations, substeps;
    int threads;
    real_list contact_hertz, step_rates;

    int format; /* a report_format */
    const char *picture, *saved_scene, *saved_world, *final_state, *trajectory, *trace;
    bool no_picture;
    int every;
    int_list bodies;

    int_list peers; /* places in `engine_names` */
    int rounds, rays;
    double tolerance;
    int error; /* a sweep_error */
    int plant_step;

    char **benchmark_flags; /* for `free`; ends with NULL */
} options;

/* Reads the arguments that follow the command's name, or fails naming the one at fault. */
options options_parse(command_bit command, const char *command_name, int count, char **arguments);

void options_print_help(command_bit command);

/* `settings`, with the first value of each option that was given. The threads and the back end are
 * always the options'. */
pila_settings options_settings(const options *options, pila_settings settings);

/* `list`, or if that is empty a list of `fallback` alone. */
int_list list_or(int_list list, int fallback);
bool list_holds(const int_list *list, int value);

/* Names in the order of their enumerations, each list ended by NULL. */
extern const char *const solver_names[];

#endif

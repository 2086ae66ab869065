/* One table of options, which both the parser and the help read. */
#include "cli/options.h"

#include "cli/fail.h"
#include "engines/engine.h"
#include "measure/errors.h"

#include <math.h>
#include <pila/limits.h>
#include <stdlib.h>
#include <string.h>

const char *const solver_names[] = {"soft", "plain", NULL};
static const char *const backend_names[] = {"auto", "scalar", "simd128", "avx2", "avx512", NULL};
static const char *const format_names[] = {"table", "json", "csv", NULL};

typedef enum option_kind { FLAG, CONSTANT, TEXT, REAL, INTEGER, LIST, REAL_LIST } option_kind;

typedef struct option {
    const char *name, *placeholder, *help;
    unsigned commands;
    option_kind kind;
    size_t offset;
    double low, high;         /* a CONSTANT's value is `low` */
    const char *const *words; /* if not NULL, integers are given as these */
    unsigned many;            /* the commands in which a list may have several values */
} option;

enum {
    RUN = COMMAND_RUN,
    TIME = COMMAND_TIME,
    SWEEP = COMMAND_SWEEP,
    COMPARE = COMMAND_COMPARE,
    PEERS = COMMAND_PEERS,
    CORES = COMMAND_CORES,
    ALL = RUN | TIME | SWEEP | COMPARE | PEERS | CORES
};

#define AT(field) .offset = offsetof(options, field)

static const option table[] = {
    {"--2d", "", "the scene in two dimensions", ALL, CONSTANT, AT(dimension), .low = 2},
    {"--3d", "", "the scene in three dimensions", ALL, CONSTANT, AT(dimension), .low = 3},
    {"--size", "N", "the size of a built-in scene", ALL, INTEGER, AT(size), 0, 1e9},
    {"--seed", "N", "the seed of a built-in scene's random choices (1)", ALL, INTEGER, AT(seed), 0,
     1e9},
    {"--shuffle", "", "create the bodies in a random order", ALL, FLAG, AT(shuffle)},
    {"--gravity", "G", "downward, in m/s^2 (10)", ALL, REAL, AT(gravity), -PILA_MAX_ACCELERATION,
     PILA_MAX_ACCELERATION},
    {"--steps", "N", "steps after the first (the scene's own)", ALL & ~TIME, INTEGER, AT(steps), 1,
     1e7},
    {"--steps", "N", "steps that SCENE takes before its state is kept (60; a saved world: 1)", TIME,
     INTEGER, AT(steps), 1, 1e7},
    {"--step-rate", "HZ", "steps in a second (60)", ALL, REAL_LIST, AT(step_rates), 1, 1e5,
     .many = SWEEP},
    {"--sleep", "", "let bodies fall asleep", ALL, CONSTANT, AT(sleep), .low = true},
    {"--no-sleep", "", "keep bodies awake", ALL, CONSTANT, AT(sleep), .low = false},
    {"--backend", "NAME", "the back end", ALL, LIST, AT(backends), .words = backend_names,
     .many = TIME | SWEEP | COMPARE},
    {"--solver", "NAME", "the solver", ALL, LIST, AT(solvers), .words = solver_names,
     .many = TIME | SWEEP},
    {"--iterations", "N", "solver passes in a substep", ALL, LIST, AT(iterations), 1,
     PILA_MAX_ITERATIONS, .many = TIME | SWEEP},
    {"--substeps", "N", "substeps in a step (4)", ALL, LIST, AT(substeps), 1, PILA_MAX_SUBSTEPS,
     .many = SWEEP},
    {"--contact-hertz", "HZ", "contact stiffness (30)", ALL, REAL_LIST, AT(contact_hertz), 0.001,
     1e6, .many = SWEEP},
    {"--threads", "N", "threads (1)", ALL & ~(PEERS | CORES), INTEGER, AT(threads), 1,
     PILA_MAX_THREADS},
    {"--peers", "NAME", "the engines to run (all that are built in)", PEERS, LIST, AT(peers),
     .words = engine_names, .many = PEERS},
    {"--continuous", "", "give the peers continuous collision, which Pila always has", PEERS, FLAG,
     AT(continuous)},
    {"--rounds", "N", "runs of each, in turn (5)", PEERS | SWEEP | CORES, INTEGER, AT(rounds), 1,
     1000},
    {"--rays", "N", "rays cast when the steps are done (10000)", PEERS, INTEGER, AT(rays), 0, 1e7},
    {"--tolerance", "X", "mark the cheapest setting whose error is at most X", SWEEP, REAL,
     AT(tolerance), 0, 1e30},
    {"--error", "NAME", "the error to judge and plot (sinking)", SWEEP, INTEGER, AT(error),
     .words = error_names},
    {"--tolerance", "X", "fail if a velocity is over X m/s from the reference", COMPARE, REAL,
     AT(tolerance), 0, 1e30},
    {"--plant-error", "STEP", "flip one bit after this step, to see it caught", COMPARE, INTEGER,
     AT(plant_step), 1, 1e7},
    {"--picture", "FILE", "where the PNG goes (pila-COMMAND.png)", RUN | SWEEP, TEXT, AT(picture)},
    {"--no-picture", "", "draw nothing", RUN | SWEEP, FLAG, AT(no_picture)},
    {"--save-scene", "FILE",
     "save the scene as it starts: as CSV if that holds it, else as a world", RUN, TEXT,
     AT(saved_scene)},
    {"--save-world", "FILE", "save the world as it ends, to go on from there", RUN, TEXT,
     AT(saved_world)},
    {"--final-state", "FILE", "write every body as it ends to a CSV file", RUN, TEXT,
     AT(final_state)},
    {"--trajectory", "FILE", "write poses and velocities at each step to a CSV file", RUN, TEXT,
     AT(trajectory)},
    {"--every", "N", "the trajectory has every Nth step (1)", RUN, INTEGER, AT(every), 1, 1e7},
    {"--bodies", "N", "the trajectory's bodies, counted from 0 (all that can move)", RUN, LIST,
     AT(bodies), 0, PILA_MAX_BODIES, .many = RUN},
    {"--trace", "FILE", "write the jobs and waits of two threads to a CSV file", CORES, TEXT,
     AT(trace)},
    {"--format", "NAME", "the form of the output", ALL, INTEGER, AT(format), .words = format_names},
    {0}};

static const char *join_words(const char *const *words, char *text, size_t size) {
    size_t used = 0;
    for (int i = 0; words[i] && used < size; i++)
        used += (size_t)snprintf(text + used, size - used, "%s%s", i ? ", " : "", words[i]);
    return text;
}

static double parse_number(const option *option, const char *text, int length) {
    char *end;
    double number = strtod(text, &end);
    bool is_real = option->kind == REAL || option->kind == REAL_LIST;
    bool is_whole = is_real || number == floor(number);
    if (length == 0 || end != text + length || !is_whole ||
        !(number >= option->low && number <= option->high))
        fail("%s takes a %s from %.10g to %.10g, not '%.*s'", option->name,
             is_real ? "number" : "whole number", option->low, option->high, length, text);
    return number;
}

static int parse_integer(const option *option, const char *text, size_t length) {
    if (!option->words) return (int)parse_number(option, text, (int)length);
    for (int i = 0; option->words[i]; i++)
        if (strlen(option->words[i]) == length && strncmp(option->words[i], text, length) == 0)
            return i;
    char words[128];
    fail("%s takes one of %s, not '%.*s'", option->name,
         join_words(option->words, words, sizeof words), (int)length, text);
}

static void add_if_new(real_list *list, double value) {
    for (int i = 0; i < list->count; i++)
        if (list->values[i] == value) return;
    list->values[list->count++] = value;
}

static int_list to_integers(real_list reals) {
    int_list list = {.count = reals.count};
    for (int i = 0; i < list.count; i++) list.values[i] = (int)reals.values[i];
    return list;
}

static real_list parse_list(const option *option, command_bit command, const char *text) {
    real_list list = {0};
    int most = option->many & command ? LIST_MAX : 1;
    for (const char *item = text;; item++) {
        size_t length = strcspn(item, ",");
        if (list.count == most)
            fail("%s takes at most %d value%s here, not '%s'", option->name, most,
                 most > 1 ? "s" : "", text);
        add_if_new(&list, option->kind == LIST ? parse_integer(option, item, length)
                                               : parse_number(option, item, (int)length));
        item += length;
        if (!*item) return list;
    }
}

static void store(options *options, const option *option, command_bit command, const char *value) {
    void *field = (char *)options + option->offset;
    switch (option->kind) {
    case FLAG: *(bool *)field = true; break;
    case CONSTANT: *(int *)field = (int)option->low; break;
    case TEXT: *(const char **)field = value; break;
    case REAL: *(double *)field = parse_number(option, value, (int)strlen(value)); break;
    case INTEGER: *(int *)field = parse_integer(option, value, strlen(value)); break;
    case LIST: *(int_list *)field = to_integers(parse_list(option, command, value)); break;
    case REAL_LIST: *(real_list *)field = parse_list(option, command, value); break;
    }
}

static const option *find_option(command_bit command, const char *name, size_t length) {
    for (const option *option = table; option->name; option++)
        if ((option->commands & command) && strlen(option->name) == length &&
            strncmp(option->name, name, length) == 0)
            return option;
    return NULL;
}

/* Returns how many arguments it took: `next`, which may be NULL, can be the value. */
static int parse_option(options *options, command_bit command, const char *command_name,
                        const char *argument, const char *next) {
    size_t length = strcspn(argument, "=");
    const option *option = find_option(command, argument, length);
    if (!option)
        fail("%s has no option %.*s; see pila-bench %s --help", command_name, (int)length, argument,
             command_name);
    bool takes_value = *option->placeholder, is_joined = argument[length];
    if (!takes_value && is_joined) fail("%s takes no value", option->name);
    const char *value = !takes_value ? "" : is_joined ? argument + length + 1 : next;
    if (!value || (takes_value && (!*value || strncmp(value, "--", 2) == 0)))
        fail("%s needs a value: %s %s", option->name, option->name, option->placeholder);
    store(options, option, command, value);
    return takes_value && !is_joined ? 2 : 1;
}

options options_parse(command_bit command, const char *command_name, int count, char **arguments) {
    options options = {.dimension = NOT_GIVEN,
                       .size = NOT_GIVEN,
                       .steps = NOT_GIVEN,
                       .seed = NOT_GIVEN,
                       .gravity = NAN,
                       .threads = 1,
                       .sleep = NOT_GIVEN,
                       .every = NOT_GIVEN,
                       .rounds = 5,
                       .rays = 10000,
                       .tolerance = NAN,
                       .plant_step = NOT_GIVEN,
                       .benchmark_flags = allocate((size_t)count + 1, sizeof(char *))};
    for (int i = 0, flags = 0; i < count;) {
        char *argument = arguments[i];
        if (command == COMMAND_TIME && strncmp(argument, "--benchmark_", 12) == 0)
            options.benchmark_flags[flags++] = arguments[i++];
        else if (argument[0] == '-' && argument[1])
            i += parse_option(&options, command, command_name, argument,
                              i + 1 < count ? arguments[i + 1] : NULL);
        else if (options.scene)
            fail("%s takes one scene, not both '%s' and '%s'", command_name, options.scene,
                 argument);
        else
            options.scene = arguments[i++];
    }
    return options;
}

void options_print_help(command_bit command) {
    for (const option *option = table; option->name; option++) {
        if (!(option->commands & command)) continue;
        char usage[64], words[128];
        snprintf(usage, sizeof usage, "%s %s%s", option->name, option->placeholder,
                 option->many & command ? ",..." : "");
        printf("  %-22s  %s", usage, option->help);
        if (option->words) printf(": %s", join_words(option->words, words, sizeof words));
        putchar('\n');
    }
}

int_list list_or(int_list list, int fallback) {
    return list.count ? list : (int_list){{fallback}, 1};
}

bool list_holds(const int_list *list, int value) {
    for (int i = 0; i < list->count; i++)
        if (list->values[i] == value) return true;
    return false;
}

pila_settings options_settings(const options *options, pila_settings settings) {
    settings.backend = (pila_backend)list_or(options->backends, PILA_BACKEND_AUTO).values[0];
    if (options->solvers.count) settings.solver = (pila_solver)options->solvers.values[0];
    if (options->iterations.count) settings.iterations = options->iterations.values[0];
    if (options->substeps.count) settings.substeps = options->substeps.values[0];
    if (options->contact_hertz.count)
        settings.contact_hertz = (float)options->contact_hertz.values[0];
    if (options->step_rates.count) settings.step_seconds = 1 / options->step_rates.values[0];
    settings.threads = options->threads;
    if (options->sleep != NOT_GIVEN) settings.sleep = options->sleep;
    return settings;
}

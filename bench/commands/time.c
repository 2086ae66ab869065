/* `time`: names the benchmarks, and hands them to Google Benchmark. */
#include "cli/fail.h"
#include "commands/commands.h"
#include "timing/benchmarks.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct plan {
    const options *options;
    pila_settings settings;
    int_list backends;
    job *jobs;
} plan;

__attribute__((format(printf, 5, 6))) static void
add(plan *plan, const char *family, timed_function *function, job job, const char *format, ...) {
    char name[256];
    int used = snprintf(name, sizeof name, "%s/%dd/", family, job.subject.dimension);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name + used, sizeof name - (size_t)used, format, arguments);
    va_end(arguments);
    job.next = plan->jobs;
    plan->jobs = memcpy(allocate(1, sizeof job), &job, sizeof job);
    timing_register(name, function, plan->jobs, job.fixed_iterations);
}

static void add_for_backends(plan *plan, const char *family, timed_function *function, job job,
                             const char *name) {
    for (int i = 0; i < plan->backends.count; i++) {
        job.settings.backend = (pila_backend)plan->backends.values[i];
        add(plan, family, function, job, "%s/%s", name, pila_backend_name(job.settings.backend));
    }
}

/* Google Benchmark goes on until the timed part has had its time. Where that part may be next to
 * nothing beside the rest, as in a world at rest, the iterations are fixed. */
enum { PERIOD = 10, FIXED_ITERATIONS = 3 * PERIOD };

static job job_on(const plan *plan, subject subject) {
    return (job){.subject = subject,
                 .settings = plan->settings,
                 .period = PERIOD,
                 .fixed_iterations = plan->settings.sleep ? FIXED_ITERATIONS : 0};
}

/* A subject's part of a name. A file's is kept to plain characters, which suit every format. */
typedef struct label {
    char text[96];
} label;

static label label_of(const subject *subject) {
    label label;
    const char *slash = strrchr(subject->name, '/');
    snprintf(label.text, sizeof label.text, "%.60s", slash ? slash + 1 : subject->name);
    for (char *c = label.text; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("._-", *c)) *c = '_';
    if (!subject->given)
        snprintf(label.text, sizeof label.text, "%s:%zu", subject->name, subject->size);
    return label;
}

/* The lists that were given, or else the family's own. */
static void add_for_solvers(plan *plan, const char *family, timed_function *function,
                            subject subject, int_list solvers, int_list iterations) {
    if (plan->options->solvers.count) solvers = plan->options->solvers;
    if (plan->options->iterations.count) iterations = plan->options->iterations;
    job job = job_on(plan, subject);
    for (int s = 0; s < solvers.count; s++)
        for (int i = 0; i < iterations.count; i++) {
            job.settings.solver = (pila_solver)solvers.values[s];
            job.settings.iterations = iterations.values[i];
            char name[160];
            snprintf(name, sizeof name, "%s/%s:%d", label_of(&subject).text,
                     solver_names[job.settings.solver], job.settings.iterations);
            add_for_backends(plan, family, function, job, name);
        }
}

static void add_solves(plan *plan, subject subject) {
    add_for_solvers(plan, "solve", time_solve, subject,
                    (int_list){{PILA_SOLVER_SOFT, PILA_SOLVER_PLAIN}, 2},
                    (int_list){{1, 3, 10, 50}, 4});
}

static void add_collisions(plan *plan, subject subject) {
    job job = job_on(plan, subject);
    job.fixed_iterations = FIXED_ITERATIONS;
    add_for_backends(plan, "collide", time_collision, job, label_of(&subject).text);
}

static void add_steps(plan *plan, subject subject) {
    job job = job_on(plan, subject);
    label label = label_of(&subject);
    add_for_solvers(plan, "step", time_step, subject, (int_list){{(int)job.settings.solver}, 1},
                    (int_list){{job.settings.iterations}, 1});
    add(plan, "snapshot", time_capture, job, "%s/capture", label.text);
    add(plan, "snapshot", time_restore, job, "%s/restore", label.text);
    add(plan, "snapshot", time_step, job, "%s/step", label.text);
}

static void add_saves(plan *plan, subject subject) {
    job job = job_on(plan, subject);
    job.fixed_iterations = 7;
    add(plan, "save", time_save, job, "%s/save", label_of(&subject).text);
    add(plan, "save", time_load, job, "%s/load", label_of(&subject).text);
}

static void add_writes(plan *plan, subject subject) {
    add_for_backends(plan, "write", time_write, job_on(plan, subject), label_of(&subject).text);
}

static void add_offset_writes(plan *plan, subject subject) {
    subject.has_offset_centres = true;
    char name[128];
    snprintf(name, sizeof name, "%s/offset", label_of(&subject).text);
    add_for_backends(plan, "write", time_write, job_on(plan, subject), name);
}

static void add_rays(plan *plan, subject subject) {
    add_for_backends(plan, "rays", time_rays, job_on(plan, subject), label_of(&subject).text);
}

static void add_geometry(plan *plan, int dimension) {
    static const size_t points[] = {12, 100, 10000}, parts[] = {5, PILA_MAX_PARTS};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        job job = job_on(plan, (subject){.dimension = dimension, .size = points[i]});
        add(plan, "hull", time_hull_in_cube, job, "cube:%zu", points[i]);
        add(plan, "hull", time_hull_on_sphere, job, "sphere:%zu", points[i]);
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        add(plan, "compound", time_compound,
            job_on(plan, (subject){.dimension = dimension, .size = parts[i]}), "%zu", parts[i]);
}

static void add_interpolations(plan *plan, int dimension, size_t count) {
    static const char *const layouts[] = {"mat4_columns",   "mat4_rows",   "mat3x4_rows",
                                          "mat3x4_columns", "mat2x4_rows", "trs"};
    job job = job_on(plan, (subject){.dimension = dimension, .size = count});
    for (job.layout = 0; job.layout < COUNT_OF(layouts); job.layout++) {
        char name[64];
        snprintf(name, sizeof name, "%zu/%s", count, layouts[job.layout]);
        add_for_backends(plan, "interpolate", time_interpolate, job, name);
        add(plan, "interpolate", time_copy, job, "%s/copy", name);
        add(plan, "interpolate", time_memcpy, job, "%s/memcpy", name);
        if (job.layout == PILA_LAYOUT_MAT4_COLUMNS)
            add(plan, "interpolate", time_cglm, job, "%s/cglm", name);
    }
}

static subject built_in(const char *name, int dimension, size_t size, int steps) {
    return (subject){.name = name, .dimension = dimension, .size = size, .steps = steps};
}

static void add_levels(plan *plan, int dimension) {
    for (size_t size = 10000; size <= 10000000; size *= size < 1000000 ? 100 : 10) {
        job job = job_on(plan, (subject){.dimension = dimension, .size = size});
        add(plan, "surface", time_mesh, job, dimension == 2 ? "chain:%zu" : "mesh:%zu", size);
        if (dimension == 2) continue;
        add(plan, "surface", time_soup, job, "soup:%zu", size);
        add(plan, "surface", time_height_field, job, "field:%zu", size);
    }
    subject hills = built_in("hills", dimension, 256, 100);
    add_rays(plan, hills);
    add_for_backends(plan, "casts", time_shape_casts, job_on(plan, hills), "hills:256");
    add_for_backends(plan, "characters", time_characters, job_on(plan, hills), "hills:256");
    add_collisions(plan, built_in("terrain", dimension, 10000, 120));
}

/* Bodies that stand still should cost nothing. Where a step is tiny beside a rewind, the period is
 * long. */
static void add_idle_bodies(plan *plan, int dimension) {
    job job = job_on(plan, built_in("city", dimension, scene_find("city")->size, 1));
    job.subject.ending = ENDING_SPINNERS;
    job.settings.sleep = false;
    add(plan, "sleep", time_frame, job, "city/awake");
    job.subject.ending = ENDING_SPINNERS_ALONE;
    job.settings.sleep = true;
    job.period = 10000;
    add(plan, "sleep", time_frame, job, "city/asleep");

    job = job_on(plan, built_in("field", dimension, 0, 1));
    job.period = 1000;
    add(plan, "static", time_frame, job, "field:0");
    job.subject.size = scene_find("field")->size;
    add(plan, "static", time_frame, job, "field:%zu", job.subject.size);
}

/* The back end is the first that was given, or else the widest. */
static void add_twins(plan *plan, int dimension) {
    job job = job_on(plan, (subject){.dimension = dimension});
    const char *backend = pila_backend_name(choose_backend(job.settings.backend));
    for (job.twins = twin_recipes; job.twins->name; job.twins++) {
        const char *name = job.twins->name;
        size_t length = strcspn(name, "/");
        char family[32];
        snprintf(family, sizeof family, "%.*s", (int)length, name);
        job.fixed_iterations = job.twins->measured_steps;
        if (name[length])
            add(plan, family, time_twins, job, "%s/%s", name + length + 1, backend);
        else
            add(plan, family, time_twins, job, "%s", backend);
    }
}

static void add_standard_set(plan *plan, int dimension) {
    static const size_t sides[] = {1, 4, 14}, counts[] = {2048, 100000, 1000000};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        add_solves(plan, built_in("pyramids", dimension, sides[i], 30));
    add_steps(plan, built_in("pyramids", dimension, 14, 30));
    /* After 120 steps a pile is still in upheaval. */
    add_steps(plan, built_in("pile", dimension, 10000, 120));
    add_collisions(plan, built_in("pile", dimension, 10000, 120));
    add_rays(plan, built_in("pile", dimension, 10000, 120));
    add_rays(plan, built_in("rocks", dimension, 10000, 120));
    add_collisions(plan, built_in("mixed", dimension, 10000, 120));
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        add_interpolations(plan, dimension, counts[i]);
        add_writes(plan, built_in("pile", dimension, counts[i], 2));
        add_offset_writes(plan, built_in("pile", dimension, counts[i], 2));
    }
    add_saves(plan, built_in("pile", dimension, 10000, 300));
    add_saves(plan, built_in("city", dimension, scene_find("city")->size, 5));
    add_saves(plan, built_in("million", dimension, scene_find("million")->size, 2));
    add_geometry(plan, dimension);
    add_levels(plan, dimension);
    add_idle_bodies(plan, dimension);
    add(plan, "churn", time_churn, job_on(plan, built_in("pyramids", dimension, 7, 1)),
        "pyramids:7");
    add_twins(plan, dimension);
}

/* A saved world is already at the moment that its author wants timed. */
static void add_given_scene(plan *plan, const chosen_scene *chosen) {
    int steps = chosen->scene.saved ? 1 : 60;
    subject subject = {.name = chosen->name,
                       .given = &chosen->scene,
                       .dimension = chosen->scene.dimension,
                       .steps = plan->options->steps == NOT_GIVEN ? steps : plan->options->steps};
    add_solves(plan, subject);
    add_steps(plan, subject);
    add_collisions(plan, subject);
    add_writes(plan, subject);
    add_rays(plan, subject);
    add_saves(plan, subject);
}

static int_list choose_backends(const int_list *asked) {
    int_list backends = {0};
    for (int i = 0; i < asked->count; i++)
        backends.values[backends.count++] = (int)choose_backend((pila_backend)asked->values[i]);
    for (int backend = PILA_BACKEND_SCALAR; asked->count == 0 && backend <= PILA_BACKEND_AVX512;
         backend++)
        if (pila_backend_available((pila_backend)backend))
            backends.values[backends.count++] = backend;
    return backends;
}

/* The user's flags come last, so they override ours. */
static void run_benchmarks(const options *options) {
    static char *const formats[] = {"--benchmark_format=console", "--benchmark_format=json",
                                    "--benchmark_format=csv"};
    char *const ours[] = {"pila-bench", "--benchmark_min_time=0.1", formats[options->format]};
    size_t count = COUNT_OF(ours), given = 0;
    while (options->benchmark_flags[given]) given++;
    char **arguments = allocate(count + given + 1, sizeof *arguments);
    memcpy(arguments, ours, sizeof ours);
    memcpy(arguments + count, options->benchmark_flags, given * sizeof *arguments);
    timing_run((int)(count + given), arguments);
    free(arguments);
}

int command_time(const options *options) {
    plan plan = {.options = options,
                 .settings = options_settings(options, sim_settings_default()),
                 .backends = choose_backends(&options->backends)};
    chosen_scene chosen = {0};
    if (options->scene) {
        chosen = choose_scene(options, NULL);
        plan.settings = choose_settings(options, &chosen.scene);
        add_given_scene(&plan, &chosen);
    } else if (options->size != NOT_GIVEN || options->steps != NOT_GIVEN || options->shuffle ||
               options->seed != NOT_GIVEN || !isnan(options->gravity)) {
        fail("--size, --steps, --seed, --shuffle and --gravity need a SCENE");
    }
    for (int dimension = 3; dimension >= 2 && !options->scene; dimension--)
        if (options->dimension == NOT_GIVEN || options->dimension == dimension)
            add_standard_set(&plan, dimension);
    run_benchmarks(options);

    fixture_release();
    matrices_release();
    scene_free(&chosen.scene);
    for (job *next; plan.jobs; plan.jobs = next) {
        next = plan.jobs->next;
        free(plan.jobs);
    }
    return EXIT_SUCCESS;
}

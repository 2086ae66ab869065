/* `sweep`: what each setting of the solver costs, and what it buys. */
#include "commands/sweep.h"

#include "cli/fail.h"
#include "cli/progress.h"
#include "measure/stopwatch.h"
#include "measure/vector.h"

#include <stdlib.h>

static void add_backends(sweep *sweep, pila_settings settings, const options *options) {
    int_list backends = list_or(options->backends, PILA_BACKEND_AUTO);
    for (int i = 0; i < backends.count; i++) {
        settings.backend = choose_backend((pila_backend)backends.values[i]);
        sweep->trials = grow(sweep->trials, sweep->count, &sweep->capacity, sizeof(trial));
        sweep->trials[sweep->count++] = (trial){.settings = settings, .step_seconds = INFINITY};
    }
}

/* The plain solver has no springs. */
static void add_stiffnesses(sweep *sweep, pila_settings settings, const options *options) {
    add_backends(sweep, settings, options);
    for (int i = 1; i < options->contact_hertz.count && settings.solver == PILA_SOLVER_SOFT; i++) {
        settings.contact_hertz = (float)options->contact_hertz.values[i];
        add_backends(sweep, settings, options);
    }
}

/* The plain solver has no substeps, and needs many iterations where the soft one needs one. */
static void add_solver(sweep *sweep, pila_settings settings, const options *options) {
    int_list iterations = list_or(options->iterations, settings.iterations);
    int_list substeps = list_or(options->substeps, settings.substeps);
    if (settings.solver == PILA_SOLVER_PLAIN) substeps.count = 1;
    if (settings.solver == PILA_SOLVER_PLAIN && options->iterations.count == 0)
        iterations = (int_list){{3, 10, 50}, 3};
    for (int s = 0; s < substeps.count; s++)
        for (int i = 0; i < iterations.count; i++) {
            settings.substeps = substeps.values[s];
            settings.iterations = iterations.values[i];
            add_stiffnesses(sweep, settings, options);
        }
}

static void add_trials(sweep *sweep, const options *options) {
    pila_settings settings = choose_settings(options, &sweep->chosen.scene);
    int_list solvers = options->solvers;
    if (solvers.count == 0) solvers = (int_list){{PILA_SOLVER_PLAIN, PILA_SOLVER_SOFT}, 2};
    for (int rate = 0; rate == 0 || rate < options->step_rates.count; rate++)
        for (int i = 0; i < solvers.count; i++) {
            if (rate > 0) settings.step_seconds = 1 / options->step_rates.values[rate];
            settings.solver = (pila_solver)solvers.values[i];
            add_solver(sweep, settings, options);
        }
}

/* Otherwise rows that differ only in their stiffness could be the same, with no word why. */
static void warn_of_capped_stiffness(const sweep *sweep) {
    for (const trial *trial = sweep->trials; trial < sweep->trials + sweep->count; trial++) {
        float in_force = pila_settings_contact_hertz(&trial->settings);
        if (in_force == 0 || in_force >= trial->settings.contact_hertz) continue;
        complain(
            "--contact-hertz %g acts as %g in row %td, since stiffness is at most an eighth of the "
            "substep rate; raise --substeps or --step-rate",
            trial->settings.contact_hertz, in_force, trial - sweep->trials + 1);
        return;
    }
}

/* The scene at the trial's step rate. It owns only its list of bodies. */
static scene scene_for(const sweep *sweep, const trial *trial) {
    const scene *original = &sweep->chosen.scene;
    scene scene = *original;
    scene.bodies = allocate(scene.count, sizeof(scene_body));
    for (size_t i = 0; i < scene.count; i++) scene.bodies[i] = original->bodies[i];
    scene_change_rate(&scene,
                      sweep->trials[0].settings.step_seconds / trial->settings.step_seconds);
    return scene;
}

static void measure_errors(trial *trial, const scene *scene, const char *task) {
    sim sim;
    must(sim_create(&sim, scene, &trial->settings));
    double first_energy = energy_of_sim(scene, &sim), now[ERROR_COUNT];
    trial->steps = scene->steps;
    trial->sinking = allocate((size_t)scene->steps + 1, sizeof(double));
    for (int step = 0; step <= scene->steps; step++) {
        progress_show(task, step, scene->steps);
        must(sim_step(&sim));
        errors_measure(scene, &sim, first_energy, now);
        trial->sinking[step] = now[ERROR_SINKING];
        for (int e = 0; e < ERROR_COUNT; e++)
            trial->errors[e] = e == ERROR_SPEED || e == ERROR_ENERGY
                                   ? now[e]
                                   : max_keeping_nan(now[e], trial->errors[e]);
    }
    sim_destroy(&sim);
}

/* A run of its own, since reading the errors between steps would empty the caches. */
static void measure_time(trial *trial, const scene *scene) {
    sim sim;
    must(sim_create(&sim, scene, &trial->settings));
    must(sim_step(&sim));
    double began = seconds_now();
    for (int step = 0; step < scene->steps; step++) must(sim_step(&sim));
    trial->step_seconds = fmin(trial->step_seconds, (seconds_now() - began) / scene->steps);
    sim_destroy(&sim);
}

static void measure(sweep *sweep, int rounds) {
    int count = (int)sweep->count;
    for (int i = 0; i < count; i++) {
        char task[64];
        snprintf(task, sizeof task, "setting %d of %d, step", i + 1, count);
        scene scene = scene_for(sweep, &sweep->trials[i]);
        measure_errors(&sweep->trials[i], &scene, task);
        free(scene.bodies);
    }
    for (int turn = 0; turn < rounds * count; turn++) {
        progress_show("timed run", turn + 1, rounds * count);
        scene scene = scene_for(sweep, &sweep->trials[turn % count]);
        measure_time(&sweep->trials[turn % count], &scene);
        free(scene.bodies);
    }
}

static bool is_within_tolerance(const sweep *sweep, const trial *trial) {
    return fabs(trial->errors[sweep->judged]) <= sweep->tolerance;
}

static const trial *find_cheapest(const sweep *sweep) {
    const trial *cheapest = NULL;
    for (const trial *trial = sweep->trials; trial < sweep->trials + sweep->count; trial++)
        if (is_within_tolerance(sweep, trial) &&
            (!cheapest || trial_cost(trial) < trial_cost(cheapest)))
            cheapest = trial;
    return cheapest;
}

static void report_trial(report *report, const sweep *sweep, const trial *trial) {
    static const char *const keys[ERROR_COUNT] = {"sinking_m", "penetration_m", "drift_m",
                                                  "speed_m_s", "energy_j_kg",   "gap_m"};
    report_row(report);
    report_count(report, "row", (size_t)(trial - sweep->trials) + 1);
    report_solver(report, &trial->settings);
    report_text(report, "backend", pila_backend_name(trial->settings.backend));
    report_number(report, "step_ms", 1e3 * trial->step_seconds);
    report_number(report, "simulated_second_ms", 1e3 * trial_cost(trial));
    for (int e = 0; e < ERROR_COUNT; e++)
        if (e != ERROR_GAP || sweep->chosen.scene.joint_count > 0)
            report_number(report, keys[e], trial->errors[e]);
    if (isnan(sweep->tolerance)) return;
    report_text(report, "verdict",
                trial == sweep->cheapest            ? "cheapest"
                : is_within_tolerance(sweep, trial) ? "within"
                                                    : "over");
}

int command_sweep(const options *options) {
    const char *picture = choose_picture(options, "pila-sweep.png");
    sweep sweep = {.judged = (sweep_error)options->error, .tolerance = options->tolerance};
    sweep.chosen = choose_scene(options, "stack");
    if (sweep.judged == ERROR_GAP && sweep.chosen.scene.joint_count == 0)
        fail("--error gap needs a scene with joints, and %s has none", sweep.chosen.name);
    add_trials(&sweep, options);
    if (options->contact_hertz.count) warn_of_capped_stiffness(&sweep);
    measure(&sweep, options->rounds);
    sweep.cheapest = find_cheapest(&sweep);
    if (picture) sweep_draw(&sweep, picture);

    report report = {.table_name = "settings"};
    report_scene(&report, &sweep.chosen);
    report_text(&report, "error", error_names[sweep.judged]);
    report_number(&report, "tolerance", sweep.tolerance);
    report_text(&report, "picture", picture);
    for (size_t i = 0; i < sweep.count; i++) report_trial(&report, &sweep, &sweep.trials[i]);
    report_print(&report, (report_format)options->format, stdout);

    bool is_met = sweep.cheapest || isnan(sweep.tolerance);
    if (!is_met)
        complain("no setting keeps %s within %g", error_names[sweep.judged], sweep.tolerance);
    for (size_t i = 0; i < sweep.count; i++) free(sweep.trials[i].sinking);
    free(sweep.trials);
    scene_free(&sweep.chosen.scene);
    return is_met ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
}

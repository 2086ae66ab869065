/* `compare`: every back end in lockstep with scalar, and all of them against the reference. */
#include "cli/fail.h"
#include "cli/progress.h"
#include "commands/commands.h"
#include "measure/lockstep.h"
#include "measure/reference.h"
#include "measure/stopwatch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RUNNERS = PILA_BACKEND_AVX512, REFERENCE_SAMPLES = 10 };

static const float alpha = 0.37f; /* any that is not a round binary fraction */

/* One back end's world. One that this CPU lacks has none. */
typedef struct runner {
    pila_settings settings;
    bool is_available;
    sim sim;
    instances instances;
    double seconds[PART_COUNT];
    findings findings;
} runner;

typedef struct race {
    const scene *scene;
    runner runners[MOST_RUNNERS]; /* scalar is the first */
    int count;
    int samples;
    reference_errors errors;
} race;

static bool is_wanted(const int_list *asked, pila_backend backend) {
    return asked->count == 0 || backend == PILA_BACKEND_SCALAR || list_holds(asked, (int)backend) ||
           (backend == pila_backend_widest() && list_holds(asked, PILA_BACKEND_AUTO));
}

static void enter_runner(race *race, pila_settings settings) {
    runner *runner = &race->runners[race->count++];
    runner->settings = settings;
    runner->is_available = pila_backend_available(settings.backend);
    if (!runner->is_available) return;
    must(sim_create(&runner->sim, race->scene, &settings));
    runner->instances = instances_create(&runner->sim);
    for (size_t i = 0; i < runner->sim.count; i++) /* or the last stage would have nothing to do */
        if (sim_has_body(&runner->sim, i))
            must(
                SIM_CALL(&runner->sim, body_set_reports, runner->sim.bodies[i], PILA_REPORT_TOUCH));
}

static void step_runner(runner *runner, int step) {
    must(sim_step(&runner->sim));
    double began = seconds_now();
    instances_write(&runner->instances, &runner->sim, alpha);
    double write_seconds = seconds_now() - began;
    runner->findings.step = step;
    if (step == 1) return;
    pila_stats stats;
    must(SIM_CALL(&runner->sim, world_get_stats, &stats));
    for (int stage = 0; stage < PILA_STAGE_COUNT; stage++)
        runner->seconds[stage] += stats.stage_seconds[stage];
    runner->seconds[PART_STEP] += stats.step_seconds;
    runner->seconds[PART_INSTANCES] += write_seconds;
}

/* Flips the lowest bit of the last dynamic body's vertical velocity. In a zero that would give a
 * subnormal, which a world flushes, so a zero gets a small speed instead. */
static void plant_error(const scene *scene, sim *sim) {
    size_t body = scene->count - 1;
    while (scene->bodies[body].type != PILA_BODY_DYNAMIC || !sim_has_body(sim, body))
        if (body-- == 0) fail("--plant-error needs a dynamic body in that step");
    scene_motion motion;
    must(sim_get_motion(sim, body, &motion));
    uint32_t bits;
    memcpy(&bits, &motion.velocity.y, sizeof bits);
    bits ^= 1;
    memcpy(&motion.velocity.y, &bits, sizeof bits);
    if (!isnormal(motion.velocity.y)) motion.velocity.y = 1e-6f;
    must(sim_set_velocity(sim, body, motion.velocity, motion.spin));
}

static void take_step(race *race, int step, bool plants_error) {
    runner *scalar = &race->runners[0];
    step_runner(scalar, step);
    for (runner *runner = scalar + 1; runner < scalar + race->count; runner++) {
        if (!runner->is_available) continue;
        step_runner(runner, step);
        if (plants_error) plant_error(race->scene, &runner->sim);
        compare_worlds(&runner->findings, &scalar->sim, &runner->sim);
        compare_instances(&runner->findings, &scalar->sim, &scalar->instances, &runner->instances);
    }
}

/* ---- The solver and the interpolation by themselves, from the scalar world's present state ----
 */

typedef struct outcome {
    batch solved;
    float *matrices;
    double solve_seconds, blend_seconds;
} outcome;

/* All interpolate between the same poses: the input's, and `target` or else their own result. */
static outcome solve_and_blend(const batch *input, const motions *target,
                               const pila_settings *settings, bool by_reference) {
    size_t count = input->motions.count;
    outcome outcome = {.solved = batch_clone(input),
                       .matrices = allocate_lines(16 * count * sizeof(float))};
    blend blend = {
        &input->motions, target ? target : &outcome.solved.motions, NULL, alpha, settings->backend,
        by_reference};
    pila_instance_buffer buffer = {.data = outcome.matrices, .capacity = count};
    double began = seconds_now();
    must(batch_solve(&outcome.solved, settings, NULL, by_reference));
    double solved = seconds_now();
    must(blend_write(&blend, &buffer));
    outcome.blend_seconds = seconds_now() - solved;
    outcome.solve_seconds = solved - began;
    return outcome;
}

static void outcome_free(outcome *outcome) {
    batch_free(&outcome->solved);
    free(outcome->matrices);
}

static void judge_outcome(race *race, runner *runner, const outcome *got, const outcome *scalar,
                          const outcome *reference) {
    size_t count = race->scene->count;
    runner->seconds[PART_BATCH] += got->solve_seconds;
    runner->seconds[PART_INTERPOLATE] += got->blend_seconds;
    compare_batches(&runner->findings, &scalar->solved, &got->solved);
    compare_interpolations(&runner->findings, scalar->matrices, got->matrices, count);
    add_solve_errors(&race->errors, &reference->solved, &got->solved);
    add_matrix_errors(&race->errors, reference->matrices, got->matrices, count);
}

static void take_sample(race *race) {
    runner *first = &race->runners[0];
    batch input = batch_from_sim(race->scene, &first->sim, &first->settings);
    outcome reference = solve_and_blend(&input, NULL, &first->settings, true);
    const motions *target = &reference.solved.motions;
    outcome scalar = solve_and_blend(&input, target, &first->settings, false);
    judge_outcome(race, first, &scalar, &scalar, &reference);
    for (runner *runner = first + 1; runner < first + race->count; runner++) {
        if (!runner->is_available) continue;
        outcome got = solve_and_blend(&input, target, &runner->settings, false);
        judge_outcome(race, runner, &got, &scalar, &reference);
        outcome_free(&got);
    }
    outcome_free(&scalar);
    outcome_free(&reference);
    batch_free(&input);
    race->samples++;
}

/* ---- The verdict ---- */

static const runner *find_first_to_differ(const race *race) {
    const runner *first = NULL;
    for (const runner *runner = race->runners; runner < race->runners + race->count; runner++) {
        int step = runner->findings.first.step;
        if (step > 0 && (!first || step < first->findings.first.step)) first = runner;
    }
    return first;
}

static void describe_mismatch(const runner *runner, char *text, size_t size) {
    const mismatch *first = &runner->findings.first;
    char body[32] = "";
    if (first->body != NO_BODY) snprintf(body, sizeof body, "body %zu, ", first->body);
    snprintf(text, size, "step %d, %sfield %s (%s): scalar has %.9g and %s has %.9g", first->step,
             body, first->field, part_name(first->part), first->expected,
             pila_backend_name(runner->settings.backend), first->got);
}

static void report_errors(report *report, const race *race) {
    const reference_errors *errors = &race->errors;
    double units = race->scene->units_per_metre;
    report_count(report, "reference_samples", (size_t)race->samples);
    report_number(report, "position_error_m", errors->position / units);
    report_number(report, "rotation_error", errors->rotation);
    report_number(report, "velocity_error_m_s", errors->velocity / units);
    report_number(report, "spin_error_rad_s", errors->spin);
    report_number(report, "relative_impulse_error", errors->impulse);
    if (race->scene->joint_count > 0)
        report_number(report, "relative_joint_force_error",
                      errors->joint_force / errors->largest_joint_force);
    report_number(report, "matrix_rotation_error", errors->matrix_rotation);
    report_number(report, "matrix_translation_error_m", errors->matrix_translation / units);
}

static void report_part(report *report, const race *race, const runner *runner, int part) {
    bool is_scalar = runner == race->runners;
    double seconds = runner->is_available ? runner->seconds[part] : NAN;
    int calls = part >= PART_BATCH ? race->samples : race->scene->steps;
    report_row(report);
    report_text(report, "backend", pila_backend_name(runner->settings.backend));
    report_text(report, "part", part_name(part));
    report_number(report, "mean_ms", 1e3 * seconds / calls);
    report_number(report, "speedup", race->runners[0].seconds[part] / seconds);
    report_number(report, "greatest_difference",
                  runner->is_available && !is_scalar ? runner->findings.greatest[part] : NAN);
    report_text(report, "result",
                is_scalar                        ? "baseline"
                : !runner->is_available          ? "skipped"
                : runner->findings.differs[part] ? "mismatch"
                                                 : "identical");
}

static void report_runner(report *report, const race *race, const runner *runner) {
    for (int part = 0; part < PART_COUNT; part++)
        if (runner->is_available || part == PART_STEP) report_part(report, race, runner, part);
}

static int give_verdict(const race *race, const chosen_scene *chosen, const options *options) {
    const runner *wrong = find_first_to_differ(race);
    char mismatch[256];
    if (wrong) describe_mismatch(wrong, mismatch, sizeof mismatch);
    report report = {.table_name = "parts"};
    report_scene(&report, chosen);
    report_solver(&report, &race->runners[0].settings);
    report_errors(&report, race);
    report_text(&report, "first_mismatch", wrong ? mismatch : NULL);
    for (int i = 0; i < race->count; i++) report_runner(&report, race, &race->runners[i]);
    report_print(&report, (report_format)options->format, stdout);

    double error = race->errors.velocity / race->scene->units_per_metre;
    bool is_too_far = isnan(error) || error > options->tolerance;
    if (wrong) complain("the back ends differ, first at %s", mismatch);
    if (is_too_far) complain("a velocity is %g m/s from the reference, over the tolerance", error);
    return wrong || is_too_far ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}

static void check_plant(const race *race, int step) {
    if (step == NOT_GIVEN) return;
    if (step > race->scene->steps + 1)
        fail("--plant-error %d is past the last step, %d", step, race->scene->steps + 1);
    if (scene_count_dynamic(race->scene) == 0) fail("--plant-error needs a dynamic body");
    if (race->count < 2 || !race->runners[1].is_available)
        fail("--plant-error needs a back end to compare with scalar");
}

static chosen_scene choose_scene_or_small_heap(options options) {
    if (!options.scene && options.size == NOT_GIVEN) options.size = 1000;
    return choose_scene(&options, "mixed");
}

int command_compare(const options *options) {
    chosen_scene chosen = choose_scene_or_small_heap(*options);
    race race = {.scene = &chosen.scene};
    pila_settings settings = choose_settings(options, &chosen.scene);
    for (settings.backend = PILA_BACKEND_SCALAR; settings.backend <= PILA_BACKEND_AVX512;
         settings.backend++)
        if (is_wanted(&options->backends, settings.backend)) enter_runner(&race, settings);
    check_plant(&race, options->plant_step);

    int last = chosen.scene.steps + 1, gap = (last + REFERENCE_SAMPLES - 1) / REFERENCE_SAMPLES;
    for (int step = 1; step <= last; step++) {
        progress_show("step", step, last);
        take_step(&race, step, step == options->plant_step);
        if ((last - step) % gap == 0) take_sample(&race);
    }
    int status = give_verdict(&race, &chosen, options);

    for (int i = 0; i < race.count; i++) {
        instances_free(&race.runners[i].instances);
        sim_destroy(&race.runners[i].sim);
    }
    scene_free(&chosen.scene);
    return status;
}

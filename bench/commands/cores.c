/* `cores`: a scene measured on one thread and on two, and modelled on up to 64. */
#include "cli/fail.h"
#include "cli/progress.h"
#include "commands/commands.h"
#include "files/output.h"
#include "measure/core_model.h"
#include "measure/samples.h"
#include "measure/stopwatch.h"

#include <math.h>
#include <stdlib.h>

enum { MODELS = 6 }; /* of 2, 4, ... 64 cores */

/* For a scene in which no two threads ever meet, and which therefore hardly depends on it. */
static const double usual_meeting_seconds = 2e-7;

typedef struct study {
    const scene *scene;
    pila_settings settings;
    double meeting_seconds;
    /* For each step, the best of all rounds. */
    modelled_step *measured[2], *modelled[MODELS];
} study;

static sim start(const study *study, int threads) {
    pila_settings settings = study->settings;
    settings.threads = threads;
    sim sim;
    must(sim_create(&sim, study->scene, &settings));
    must(sim_step(&sim));
    return sim;
}

static pila_stats take_step(const study *study, sim *sim, int step) {
    pila_stats stats;
    progress_show("step", step + 1, study->scene->steps);
    must(sim_step(sim));
    must(SIM_CALL(sim, world_get_stats, &stats));
    return stats;
}

static void keep_best(modelled_step *best, modelled_step step) {
    if (best->whole == 0 || step.whole < best->whole) *best = step;
}

static void write_spans(FILE *file, const span_list *spans, int step, double zero) {
    static const char *const kinds[] = {
        [SPAN_JOB] = "job", [SPAN_WAIT] = "wait", [SPAN_FORK] = "fork"};
    for (size_t i = 0; i < spans->count; i++) {
        const pila_span *span = &spans->at[i];
        fprintf(file, "%d,%s,%d,%u,%u,%.3f,%.3f\n", step, kinds[span->kind], span->worker,
                (unsigned)span->team, (unsigned)span->loop, 1e6 * (span->start - zero),
                1e6 * (span->end - zero));
    }
}

/* Traces two threads, to find how long they take to meet. */
static void calibrate(study *study, const char *path) {
    output output = path ? output_open(path) : (struct output){0};
    job_trace trace = {0};
    sim sim = start(study, 2);
    job_trace_attach(&trace, &sim);
    double *meetings = allocate((size_t)study->scene->steps, sizeof *meetings);
    size_t count = 0;
    if (path) fputs("step,kind,thread,team,loop,start_us,end_us\n", output.file);
    for (int step = 0; step < study->scene->steps; step++) {
        double began = seconds_now();
        take_step(study, &sim, step);
        const span_list *spans = job_trace_take(&trace);
        meetings[count] = measure_meeting(spans);
        if (!isnan(meetings[count])) count++;
        if (path) write_spans(output.file, spans, step + 2, began);
    }
    study->meeting_seconds = count ? summarise(meetings, count).median : usual_meeting_seconds;
    if (path) output_close(&output);
    free(meetings);
    sim_destroy(&sim);
    job_trace_free(&trace);
}

static void measure(const study *study, int threads, modelled_step *best) {
    sim sim = start(study, threads);
    for (int step = 0; step < study->scene->steps; step++) {
        pila_stats stats = take_step(study, &sim, step);
        keep_best(&best[step], (modelled_step){stats.step_seconds, stats.serial_seconds, 0});
    }
    sim_destroy(&sim);
}

static void model(const study *study, int cores, modelled_step *best) {
    job_trace trace = {0};
    sim sim = start(study, 1);
    pretend_threads(&sim, cores);
    job_trace_attach(&trace, &sim);
    for (int step = 0; step < study->scene->steps; step++) {
        double seconds = take_step(study, &sim, step).step_seconds;
        keep_best(&best[step],
                  model_step(job_trace_take(&trace), seconds, cores, study->meeting_seconds));
    }
    sim_destroy(&sim);
    job_trace_free(&trace);
}

/* Frees the steps. */
static modelled_step take_mean(modelled_step *steps, int count) {
    modelled_step mean = {0};
    for (int i = 0; i < count; i++) {
        mean.whole += steps[i].whole / count;
        mean.serial += steps[i].serial / count;
        mean.working += steps[i].working / count;
    }
    free(steps);
    return mean;
}

static void report_study(report *report, const study *study) {
    int steps = study->scene->steps;
    modelled_step one = take_mean(study->measured[0], steps),
                  two = take_mean(study->measured[1], steps);
    report_number(report, "one_thread_ms", 1e3 * one.whole);
    report_number(report, "serial_percent", 100 * one.serial / one.whole);
    report_number(report, "two_threads_ms", 1e3 * two.whole);
    report_number(report, "measured_speed_up", one.whole / two.whole);
    report_number(report, "meeting_us", 1e6 * study->meeting_seconds);
    for (int i = 0; i < MODELS; i++) {
        modelled_step step = take_mean(study->modelled[i], steps);
        report_row(report);
        report_count(report, "cores", (size_t)2 << i);
        report_number(report, "modelled_ms", 1e3 * step.whole);
        report_number(report, "modelled_speed_up", one.whole / step.whole);
        report_number(report, "serial_ms", 1e3 * step.serial);
        report_number(report, "working_ms", 1e3 * step.working);
        report_number(report, "waiting_ms", 1e3 * (step.whole - step.serial - step.working));
    }
}

int command_cores(const options *options) {
    chosen_scene chosen = choose_scene(options, "pile");
    study study = {.scene = &chosen.scene, .settings = choose_settings(options, &chosen.scene)};
    study.settings.backend = choose_backend(study.settings.backend);
    size_t steps = (size_t)chosen.scene.steps;
    for (int i = 0; i < 2; i++) study.measured[i] = allocate(steps, sizeof(modelled_step));
    for (int i = 0; i < MODELS; i++) study.modelled[i] = allocate(steps, sizeof(modelled_step));

    calibrate(&study, options->trace);
    for (int round = 0; round < options->rounds; round++) {
        for (int i = 0; i < 2; i++) measure(&study, i + 1, study.measured[i]);
        for (int i = 0; i < MODELS; i++) model(&study, 2 << i, study.modelled[i]);
    }

    report report = {.table_name = "model"};
    report_scene(&report, &chosen);
    report_text(&report, "backend", pila_backend_name(study.settings.backend));
    report_solver(&report, &study.settings);
    report_flag(&report, "sleep", study.settings.sleep);
    report_count(&report, "rounds", (size_t)options->rounds);
    report_study(&report, &study);
    report_print(&report, (report_format)options->format, stdout);
    scene_free(&chosen.scene);
    return EXIT_SUCCESS;
}

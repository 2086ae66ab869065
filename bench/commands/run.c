/* `run`: a scene driven as a game would drive it, with the cost of each stage. */
#include "cli/fail.h"
#include "cli/progress.h"
#include "commands/run_files.h"
#include "measure/hitches.h"
#include "measure/overlap.h"
#include "measure/quality.h"
#include "measure/samples.h"
#include "measure/stopwatch.h"

#include <inttypes.h>
#include <stdlib.h>

static const double frame_seconds = 1.0 / 144;

typedef struct run {
    sim sim;
    instances instances;
    run_files files;
    double creation_seconds, first_step_seconds;
    int steps, frames;                    /* after the first step */
    double *step_seconds, *step_contacts; /* of each */
    pila_stats last, slowest, total;
    int slowest_step; /* counted from 1, whatever steps a loaded world had taken */
    double write_seconds;
    size_t written;
} run;

static void add_stats(pila_stats *total, const pila_stats *step) {
    total->tiles += step->tiles;
    total->solved_contacts += step->solved_contacts;
    total->solved_joints += step->solved_joints;
    total->strained_joints += step->strained_joints;
    total->overflow_contacts += step->overflow_contacts;
    total->solver_lanes += step->solver_lanes;
    total->measured_pairs += step->measured_pairs;
    total->made_manifolds += step->made_manifolds;
    total->escaped_bodies += step->escaped_bodies;
    total->swept_bodies += step->swept_bodies;
    total->new_pairs += step->new_pairs;
    total->rebuilt_bodies += step->rebuilt_bodies;
    total->tracked_pairs += step->tracked_pairs;
    total->begun_contacts += step->begun_contacts;
    total->ended_contacts += step->ended_contacts;
    total->reassigned_bodies += step->reassigned_bodies;
    total->hub_copies += step->hub_copies;
    total->pressed_bodies += step->pressed_bodies;
    total->bounce_passes += step->bounce_passes;
    total->step_seconds += step->step_seconds;
    total->serial_seconds += step->serial_seconds;
    for (int stage = 0; stage < PILA_STAGE_COUNT; stage++)
        total->stage_seconds[stage] += step->stage_seconds[stage];
}

static void start(run *run, const scene *scene, const pila_settings *settings) {
    double began = seconds_now();
    must(sim_create(&run->sim, scene, settings));
    run->creation_seconds = seconds_now() - began;
    run_files_begin(&run->files, scene, &run->sim);
    began = seconds_now();
    must(sim_step(&run->sim));
    run->first_step_seconds = seconds_now() - began;
    run_files_add_step(&run->files, &run->sim);
    run->step_seconds = allocate((size_t)scene->steps, sizeof(double));
    run->step_contacts = allocate((size_t)scene->steps, sizeof(double));
    run->instances = instances_create(&run->sim);
    instances_write(&run->instances, &run->sim, 0);
}

static void take_frame(run *run) {
    pila_frame frame;
    double began = seconds_now();
    must(sim_advance(&run->sim, frame_seconds, &frame));
    double stepped = seconds_now();
    run->written += instances_write(&run->instances, &run->sim, frame.alpha);
    run->write_seconds += seconds_now() - stepped;
    run->frames++;
    if (frame.steps == 0) return;

    must(SIM_CALL(&run->sim, world_get_stats, &run->last));
    run->step_contacts[run->steps] = (double)(run->last.solved_contacts + run->last.solved_joints);
    run->step_seconds[run->steps++] = stepped - began;
    add_stats(&run->total, &run->last);
    if (run->last.step_seconds >= run->slowest.step_seconds) {
        run->slowest = run->last;
        run->slowest_step = run->steps + 1;
    }
    run_files_add_step(&run->files, &run->sim);
}

/* No frame may take two steps, or the statistics of the first would be lost. */
static void take_frames(run *run, int steps, const pila_settings *settings) {
    pila_settings one_at_a_time = *settings;
    one_at_a_time.max_steps_per_frame = 1;
    must(SIM_CALL(&run->sim, world_set_settings, &one_at_a_time));
    while (run->steps < steps) {
        progress_show("step", run->steps + 1, steps);
        take_frame(run);
    }
    must(SIM_CALL(&run->sim, world_set_settings, settings));
}

static void report_times(report *report, run *run) {
    hitch hitch = hitch_find(run->step_seconds, run->step_contacts, (size_t)run->steps);
    summary step = summarise(run->step_seconds, (size_t)run->steps);
    report_number(report, "creation_ms", 1e3 * run->creation_seconds);
    report_number(report, "first_step_ms", 1e3 * run->first_step_seconds);
    report_number(report, "mean_step_ms", 1e3 * step.mean);
    report_number(report, "median_step_ms", 1e3 * step.median);
    report_number(report, "slowest_step_ms", 1e3 * step.most);
    report_count(report, "slowest_step", (size_t)run->slowest_step);
    report_number(report, "slowest_over_median", step.most / step.median);
    hitch_report(report, &hitch);
    report_number(report, "serial_percent",
                  100 * run->total.serial_seconds / run->total.step_seconds);
    report_count(report, "frames", (size_t)run->frames);
    report_number(report, "write_ms_per_frame", 1e3 * run->write_seconds / run->frames);
    report_number(report, "instances_per_frame", (double)run->written / run->frames);
}

static void report_counts(report *report, const run *run) {
    const pila_stats *last = &run->last, *total = &run->total;
    double steps = run->steps;
    report_count(report, "bodies", last->bodies);
    report_count(report, "awake_bodies", last->awake_bodies);
    report_count(report, "pairs", last->pairs);
    report_count(report, "contacts", last->contacts);
    report_number(report, "bytes_per_body",
                  (double)(last->bytes + run->sim.geometry_bytes) / (double)last->bodies);
    report_number(report, "peak_bytes_per_body",
                  (double)(last->peak_bytes + run->sim.geometry_bytes) / (double)last->bodies);
    report_number(report, "mean_tiles", (double)total->tiles / steps);
    report_number(report, "mean_solved_contacts", (double)total->solved_contacts / steps);
    report_number(report, "mean_overflow_contacts", (double)total->overflow_contacts / steps);
    report_number(report, "mean_measured_pairs", (double)total->measured_pairs / steps);
    report_number(report, "mean_made_manifolds", (double)total->made_manifolds / steps);
    report_number(report, "mean_escaped_bodies", (double)total->escaped_bodies / steps);
    report_number(report, "mean_swept_bodies", (double)total->swept_bodies / steps);
    report_number(report, "lane_occupancy_percent",
                  100 * (double)(total->solved_contacts + total->solved_joints) /
                      (double)total->solver_lanes);
    report_number(report, "mean_new_pairs", (double)total->new_pairs / steps);
    report_number(report, "mean_rebuilt_bodies", (double)total->rebuilt_bodies / steps);
    report_number(report, "mean_tracked_pairs", (double)total->tracked_pairs / steps);
    report_number(report, "mean_begun_contacts", (double)total->begun_contacts / steps);
    report_number(report, "mean_ended_contacts", (double)total->ended_contacts / steps);
    report_number(report, "mean_reassigned_bodies", (double)total->reassigned_bodies / steps);
    report_number(report, "mean_hub_copies", (double)total->hub_copies / steps);
    report_number(report, "mean_pressed_bodies", (double)total->pressed_bodies / steps);
    report_number(report, "mean_bounce_passes", (double)total->bounce_passes / steps);
}

static void report_outcome(report *report, const run *run, const scene *scene) {
    quality quality = quality_of_sim(scene, &run->sim);
    quality_report(report, &quality);
    report_number(report, "deepest_penetration_m", overlap_of_sim(scene, &run->sim).deepest);
    uint64_t hash;
    char text[24];
    must(SIM_CALL(&run->sim, world_get_hash, &hash));
    snprintf(text, sizeof text, "0x%016" PRIx64, hash);
    report_text(report, "state_hash", text);
}

static void report_joints(report *report, const run *run) {
    sim_gaps gaps;
    must(sim_get_gaps(&run->sim, &gaps));
    report_count(report, "joints", run->last.joints);
    report_number(report, "mean_solved_joints", (double)run->total.solved_joints / run->steps);
    report_number(report, "mean_strained_joints", (double)run->total.strained_joints / run->steps);
    report_number(report, "mean_gap_m", gaps.mean);
    report_number(report, "widest_gap_m", gaps.widest);
}

static void report_stages(report *report, const run *run) {
    for (int stage = 0; stage < PILA_STAGE_COUNT; stage++) {
        double seconds = run->total.stage_seconds[stage];
        report_row(report);
        report_text(report, "stage", pila_stage_name((pila_stage)stage));
        report_number(report, "stage_ms", 1e3 * seconds / run->steps);
        report_number(report, "stage_percent", 100 * seconds / run->total.step_seconds);
        report_number(report, "ms_in_slowest_step", 1e3 * run->slowest.stage_seconds[stage]);
    }
}

int command_run(const options *options) {
    run run = {.files = run_files_choose(options)};
    chosen_scene chosen = choose_scene(options, "pyramids");
    scene *scene = &chosen.scene;
    pila_settings settings = choose_settings(options, scene);
    settings.backend = choose_backend(settings.backend);
    start(&run, scene, &settings);
    take_frames(&run, scene->steps, &settings);
    run_files_end(&run.files, scene, &run.sim, &run.instances);

    report report = {.table_name = "stages"};
    report_scene(&report, &chosen);
    report_text(&report, "backend", pila_backend_name(run.last.backend));
    report_count(&report, "threads", (size_t)settings.threads);
    report_solver(&report, &settings);
    report_flag(&report, "sleep", settings.sleep);
    report_counts(&report, &run);
    report_times(&report, &run);
    report_outcome(&report, &run, scene);
    if (scene->joint_count > 0) report_joints(&report, &run);
    run_files_report(&run.files, &report);
    report_stages(&report, &run);
    report_print(&report, (report_format)options->format, stdout);

    free(run.step_seconds);
    free(run.step_contacts);
    instances_free(&run.instances);
    sim_destroy(&run.sim);
    scene_free(scene);
    return EXIT_SUCCESS;
}

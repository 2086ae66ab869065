/* The benchmarks that save a world to bytes, and load it. */
#include "cli/fail.h"
#include "measure/stopwatch.h"
#include "timing/benchmarks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double time_one_save(const sim *sim, void *bytes, size_t size) {
    double began = seconds_now();
    must(SIM_CALL(sim, world_save, bytes, size, &size));
    return seconds_now() - began;
}

static double time_one_load(const sim *original, const pila_settings *settings, const void *bytes,
                            size_t size) {
    pila2_world_def flat = pila2_world_def_default();
    pila3_world_def solid = pila3_world_def_default();
    flat.settings = solid.settings = *settings;
    sim loaded = {0};
    double began = seconds_now();
    must(original->flat ? pila2_world_load(&flat, bytes, size, &loaded.flat)
                        : pila3_world_load(&solid, bytes, size, &loaded.solid));
    double seconds = seconds_now() - began;
    sim_destroy(&loaded);
    return seconds;
}

/* Each comes after a step, as in a game, and the label sets the best of them beside the best step.
 */
static void time_saving(timer *timer, const job *job, bool loads) {
    fixture *fixture = fixture_get(&job->subject, &job->settings);
    sim *sim = &fixture->sim;
    double best = INFINITY, best_step = INFINITY;
    work work = {0};
    while (timer_wants(timer, 1)) {
        timer_pause(timer);
        void *bytes;
        size_t size;
        pila_stats stats;
        must(sim_step(sim));
        must(SIM_CALL(sim, world_get_stats, &stats));
        must(sim_save(sim, &bytes, &size));
        timer_resume(timer);
        double seconds = loads ? time_one_load(sim, &job->settings, bytes, size)
                               : time_one_save(sim, bytes, size);
        timer_add_seconds(timer, seconds);
        free(bytes);
        best = fmin(best, seconds);
        best_step = fmin(best_step, stats.step_seconds);
        work.bodies += (double)stats.bodies;
        work.contacts += (double)stats.contacts;
        work.bytes += (double)size;
    }
    char label[96];
    snprintf(label, sizeof label, "%.1f steps of %.3g ms; %.0f bytes a body", best / best_step,
             1e3 * best_step, work.bytes / work.bodies);
    timer_set_label(timer, label);
    report_work(timer, work);
}

void time_save(timer *timer, const void *context) { time_saving(timer, context, false); }
void time_load(timer *timer, const void *context) { time_saving(timer, context, true); }

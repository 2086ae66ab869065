/* The benchmarks that run an untidy scene and its tidy twin in turn. */
#include "cli/fail.h"
#include "cli/progress.h"
#include "measure/stopwatch.h"
#include "timing/benchmarks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The twins take turns this often, so that a change in the machine's speed falls on both. */
enum { TURNS = 10, RAYS = 10000 };

/* One twin, and what its measured steps came to. */
typedef struct side {
    twin twin;
    pila3_ray *rays; /* NULL unless a batch of rays stands for a step */
    float *fractions;
    int steps;
    double seconds, first_seconds, worst_seconds;
    double events, last_bytes;
    work work;
} side;

static void prepare(side *side, const job *job, bool is_untidy) {
    const twin_recipe *recipe = job->twins;
    *side = (struct side){0};
    progress_show("preparing, twin", 1 + is_untidy, 2);
    must(twin_create(&side->twin, recipe, job->subject.dimension, recipe->size, is_untidy,
                     &job->settings));
    must(twin_settle(&side->twin));
    progress_clear();
    if (recipe->figure != TWIN_RAYS) return;
    side->rays = allocate(RAYS, sizeof *side->rays);
    side->fractions = allocate(RAYS, sizeof *side->fractions);
    twin_aim_rays(&side->twin, side->rays, RAYS);
}

static void release(side *side) {
    twin_destroy(&side->twin);
    free(side->rays);
    free(side->fractions);
}

static void count_work(side *side) {
    pila_stats stats;
    size_t events;
    must(SIM_CALL(&side->twin.sim, world_get_stats, &stats));
    must(sim_count_events(&side->twin.sim, &events));
    side->events += (double)events;
    side->last_bytes = (double)stats.bytes;
    count_step(&side->work, &stats, stats.bytes);
}

static void take_step(side *side) {
    double began = seconds_now();
    must(side->rays ? sim_cast_rays(&side->twin.sim, side->rays, RAYS, side->fractions)
                    : twin_step(&side->twin));
    double seconds = seconds_now() - began;
    if (side->steps++ == 0) side->first_seconds = seconds;
    side->seconds += seconds;
    side->worst_seconds = fmax(side->worst_seconds, seconds);
    count_work(side);
}

static void take_turns(side *untidy, side *tidy, int steps) {
    for (int turn = 1; turn <= TURNS; turn++) {
        while (untidy->steps < steps * turn / TURNS) take_step(untidy);
        while (tidy->steps < untidy->steps) take_step(tidy);
    }
}

/* What the twins are judged by, besides their times. */
static void describe_figure(const side *untidy, const side *tidy, char *text, size_t size) {
    switch (untidy->twin.recipe->figure) {
    case TWIN_MEAN_STEP:
        snprintf(text, size, "; contacts %.2fx", untidy->work.contacts / tidy->work.contacts);
        break;
    case TWIN_WORST_STEP:
        snprintf(text, size, "; worst step %.3f ms (tidy %.3f)", 1e3 * untidy->worst_seconds,
                 1e3 * tidy->worst_seconds);
        break;
    case TWIN_STEP_AND_EVENTS:
        snprintf(text, size, "; events a step %.1f (tidy %.1f)", untidy->events / untidy->steps,
                 tidy->events / tidy->steps);
        break;
    case TWIN_RAYS: snprintf(text, size, "; for %d rays", RAYS); break;
    case TWIN_MEMORY:
        snprintf(text, size, "; held %.1f MB (tidy %.1f); first step %.1f ms",
                 1e-6 * untidy->last_bytes, 1e-6 * tidy->last_bytes, 1e3 * untidy->first_seconds);
        break;
    }
}

static void report_twins(timer *timer, const side *untidy, const side *tidy) {
    char figure[96] = "", label[192];
    describe_figure(untidy, tidy, figure, sizeof figure);
    snprintf(label, sizeof label, "%.2fx the tidy twin's %.1f us%s",
             untidy->seconds / tidy->seconds, 1e6 * tidy->seconds / tidy->steps, figure);
    timer_set_label(timer, label);
    report_work(timer, untidy->work);
}

/* The job's iterations are fixed at the measured steps, so the loop runs once. */
void time_twins(timer *timer, const void *context) {
    const job *job = context;
    side untidy, tidy;
    fixture_release();
    prepare(&tidy, job, false);
    prepare(&untidy, job, true);
    while (timer_wants(timer, job->fixed_iterations)) {
        take_turns(&untidy, &tidy, job->fixed_iterations);
        timer_add_seconds(timer, untidy.seconds);
    }
    report_twins(timer, &untidy, &tidy);
    release(&untidy);
    release(&tidy);
}

/* The benchmarks that start from a world. */
#include "cli/fail.h"
#include "measure/batch.h"
#include "measure/instances.h"
#include "measure/rays.h"
#include "measure/stopwatch.h"
#include "timing/benchmarks.h"

#include <stdio.h>
#include <stdlib.h>

static const size_t matrix_bytes = 16 * sizeof(float);

static pila_stats stats_of(const sim *sim) {
    pila_stats stats;
    must(SIM_CALL(sim, world_get_stats, &stats));
    return stats;
}

void time_solve(timer *timer, const void *context) {
    const job *job = context;
    const fixture *fixture = fixture_get(&job->subject, &job->settings);
    batch input = batch_from_sim(fixture->scene, &fixture->sim, &job->settings);
    batch batch = batch_clone(&input);
    pila_workspace *workspace;
    must(pila_workspace_create(NULL, &workspace));
    must(batch_solve(&batch, &job->settings, workspace, false)); /* which gives it its memory */
    work work = {0};
    while (timer_wants(timer, 1)) {
        timer_pause(timer);
        batch_reset(&batch, &input);
        timer_resume(timer);
        double began = seconds_now();
        must(batch_solve(&batch, &job->settings, workspace, false));
        timer_add_seconds(timer, seconds_now() - began);
        work.bodies += (double)input.motions.count;
        work.contacts += (double)input.manifold_count;
        work.bytes += (double)batch_bytes(&input);
    }
    report_work(timer, work);
    pila_workspace_destroy(workspace);
    batch_free(&batch);
    batch_free(&input);
}

typedef enum timed_part { TIMED_COLLISION, TIMED_STEP, TIMED_FRAME } timed_part;

static double take_timed_step(sim *sim, timed_part part, instances *instances, work *work) {
    double began = seconds_now();
    must(sim_step(sim));
    size_t written = part == TIMED_FRAME ? instances_write(instances, sim, 0.5f) : 0;
    double seconds = seconds_now() - began;
    pila_stats stats = stats_of(sim);
    if (part != TIMED_COLLISION) {
        count_step(work, &stats, part == TIMED_FRAME ? written * matrix_bytes : stats.bytes);
        return seconds;
    }
    work->bodies += (double)stats.awake_bodies;
    work->contacts += (double)(stats.made_manifolds + stats.measured_pairs);
    const double *stages = stats.stage_seconds;
    return stages[PILA_STAGE_PAIRS] + stages[PILA_STAGE_COLLIDE] + stages[PILA_STAGE_BOUNDS];
}

/* Each period starts with a step that is not timed, which refills the caches after the rewind. */
static void time_steps(timer *timer, const job *job, timed_part part) {
    fixture *fixture = fixture_get(&job->subject, &job->settings);
    instances instances = instances_create(&fixture->sim);
    work work = {0}, untimed = {0};
    while (timer_wants(timer, job->period)) {
        timer_pause(timer);
        fixture_rewind(fixture, &job->settings);
        take_timed_step(&fixture->sim, part, &instances, &untimed);
        timer_resume(timer);
        for (int step = 0; step < job->period; step++)
            timer_add_seconds(timer, take_timed_step(&fixture->sim, part, &instances, &work));
    }
    report_work(timer, work);
    instances_free(&instances);
}

void time_collision(timer *timer, const void *context) {
    time_steps(timer, context, TIMED_COLLISION);
}
void time_step(timer *timer, const void *context) { time_steps(timer, context, TIMED_STEP); }
void time_frame(timer *timer, const void *context) { time_steps(timer, context, TIMED_FRAME); }

void time_write(timer *timer, const void *context) {
    const job *job = context;
    const sim *sim = &fixture_get(&job->subject, &job->settings)->sim;
    instances instances = instances_create(sim);
    for (uint32_t group = 0; group < sim->group_count; group++)
        instances.groups[group].keeps_contents = false;
    double written = 0;
    while (timer_wants(timer, 1)) {
        double began = seconds_now();
        written += (double)instances_write(&instances, sim, 0.37f);
        timer_add_seconds(timer, seconds_now() - began);
    }
    report_work(timer, (work){.bodies = written, .bytes = written * (double)matrix_bytes});
    instances_free(&instances);
}

void time_rays(timer *timer, const void *context) {
    enum { RAYS = 10000 };
    const job *job = context;
    const fixture *fixture = fixture_get(&job->subject, &job->settings);
    const sim *sim = &fixture->sim;
    scene_motion *motions = allocate(sim->count, sizeof *motions);
    pila3_ray *rays = allocate(RAYS, sizeof *rays);
    float *fractions = allocate(RAYS, sizeof *fractions);
    for (size_t i = 0; i < sim->count; i++) must(sim_get_centre_motion(sim, i, &motions[i]));
    rays_aim(fixture->scene, motions, job->subject.steps, rays, RAYS);
    while (timer_wants(timer, 1)) {
        double began = seconds_now();
        must(sim_cast_rays(sim, rays, RAYS, fractions));
        timer_add_seconds(timer, seconds_now() - began);
    }
    int hits = 0;
    for (size_t i = 0; i < RAYS; i++) hits += fractions[i] < 1;
    char label[64];
    snprintf(label, sizeof label, "%d of %d rays hit", hits, RAYS);
    timer_set_label(timer, label);
    report_work(timer, (work){0});
    free(motions);
    free(rays);
    free(fractions);
}

/* A step comes before each copy, as in a game, so that the copy finds the caches as it would. */
static void time_snapshot(timer *timer, const job *job, bool restores) {
    fixture *fixture = fixture_get(&job->subject, &job->settings);
    sim *sim = &fixture->sim;
    pila_snapshot *snapshot = NULL;
    must(SIM_CALL(sim, world_capture, &snapshot));
    work work = {0};
    while (timer_wants(timer, 1)) {
        timer_pause(timer);
        if (!restores) fixture_rewind(fixture, &job->settings);
        must(sim_step(sim));
        pila_stats stats = stats_of(sim);
        count_step(&work, &stats, stats.bytes);
        timer_resume(timer);
        double began = seconds_now();
        must(restores ? SIM_CALL(sim, world_restore, snapshot)
                      : SIM_CALL(sim, world_capture, &snapshot));
        timer_add_seconds(timer, seconds_now() - began);
    }
    report_work(timer, work);
    pila_snapshot_destroy(snapshot);
}

void time_capture(timer *timer, const void *context) { time_snapshot(timer, context, false); }
void time_restore(timer *timer, const void *context) { time_snapshot(timer, context, true); }

/* ---- Churn ---- */

enum { CHURNED = 1000, SPELL_STEPS = 1000, SPELLS = 10 };

/* The scene's first dynamic bodies, in two halves that are replaced in turn. */
typedef struct churn {
    scene_body bodies[2 * CHURNED];
    pila_body handles[2 * CHURNED];
} churn;

static void choose_churned(churn *churn, const fixture *fixture) {
    size_t count = 0;
    for (size_t i = 0; i < fixture->scene->count && count < 2 * CHURNED; i++) {
        if (fixture->scene->bodies[i].type != PILA_BODY_DYNAMIC) continue;
        churn->bodies[count] = fixture->scene->bodies[i];
        churn->handles[count++] = fixture->sim.bodies[i];
    }
}

static double churn_for_a_spell(churn *churn, sim *sim, work *work) {
    double began = seconds_now();
    for (size_t step = 0; step < SPELL_STEPS; step++) {
        size_t first = step % 2 * CHURNED;
        must(SIM_CALL(sim, body_destroy_many, churn->handles + first, CHURNED));
        must(sim_spawn(sim, churn->bodies + first, CHURNED, sim->count, churn->handles + first));
        must(sim_step(sim));
        pila_stats stats = stats_of(sim);
        count_step(work, &stats, stats.bytes);
    }
    return seconds_now() - began;
}

void time_churn(timer *timer, const void *context) {
    const job *job = context;
    churn *churn = allocate(1, sizeof *churn);
    double seconds[SPELLS] = {0}, bytes[SPELLS] = {0};
    work work = {0};
    while (timer_wants(timer, SPELLS * SPELL_STEPS)) {
        fixture_release(); /* a new world, since a rewound one keeps the memory that it grew */
        fixture *fixture = fixture_get(&job->subject, &job->settings);
        choose_churned(churn, fixture);
        for (int spell = 0; spell < SPELLS; spell++) {
            seconds[spell] = churn_for_a_spell(churn, &fixture->sim, &work);
            bytes[spell] = (double)stats_of(&fixture->sim).bytes;
            timer_add_seconds(timer, seconds[spell]);
        }
    }
    char label[96];
    snprintf(label, sizeof label, "late over early: time %.2f memory %.2f",
             seconds[SPELLS - 1] / seconds[1], bytes[SPELLS - 1] / bytes[1]);
    timer_set_label(timer, label);
    report_work(timer, work);
    free(churn);
}

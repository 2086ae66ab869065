/* Builds a benchmark's world, steps it to its starting state, and keeps a snapshot of that. */
#include "timing/fixture.h"

#include "cli/fail.h"
#include "cli/progress.h"

#include <string.h>

enum { SPINNERS = 20, MOST_STEPS_TO_SLEEP = 600 };

static fixture kept;

static bool is_same_subject(const subject *a, const subject *b) {
    return strcmp(a->name, b->name) == 0 && a->given == b->given && a->dimension == b->dimension &&
           a->size == b->size && a->steps == b->steps && a->ending == b->ending &&
           a->has_offset_centres == b->has_offset_centres;
}

static void step_until_asleep(sim *sim) {
    for (int step = 0; step < MOST_STEPS_TO_SLEEP; step++) {
        progress_show("falling asleep, step", step, MOST_STEPS_TO_SLEEP);
        pila_stats stats;
        must(sim_step(sim));
        must(SIM_CALL(sim, world_get_stats, &stats));
        if (stats.awake_bodies == 0) return;
    }
    fail("%s is still awake after %d steps", kept.subject.name, MOST_STEPS_TO_SLEEP);
}

static void add_spinners(sim *sim) {
    scene_body spinners[SPINNERS];
    pila_body handles[SPINNERS];
    for (int i = 0; i < SPINNERS; i++) {
        spinners[i] = scene_body_default();
        spinners[i].motion.position = (pila_vec3){3 * (float)i, -10, 0};
        spinners[i].motion.spin.z = 2;
        spinners[i].gravity_scale = 0;
    }
    must(sim_spawn(sim, spinners, SPINNERS, sim->count, handles));
    must(sim_step(sim));
}

static void offset_centres(const scene *scene, sim *sim) {
    const pila_vec2 flat = {0.1f, 0.05f};
    const pila_vec3 solid = {0.1f, 0.05f, 0.02f};
    for (size_t i = 0; i < scene->count; i++)
        if (scene->bodies[i].type == PILA_BODY_DYNAMIC)
            must(sim->flat ? pila2_body_set_centre_of_mass(sim->flat, sim->bodies[i], &flat)
                           : pila3_body_set_centre_of_mass(sim->solid, sim->bodies[i], &solid));
}

/* The steps use the scene's own solver, so that every setting is timed from one and the same state.
 */
static void prepare(const subject *subject, const pila_settings *settings) {
    kept = (fixture){.subject = *subject, .settings = sim_settings_default()};
    if (subject->given && subject->given->saved) kept.settings = subject->given->saved->settings;
    kept.settings.sleep = settings->sleep;
    kept.settings.step_seconds = settings->step_seconds;
    kept.scene = subject->given ? subject->given : &kept.built;
    if (!subject->given &&
        !scene_build(&kept.built, scene_find(subject->name), subject->dimension, subject->size))
        fail("out of memory");
    must(sim_create(&kept.sim, kept.scene, &kept.settings));
    if (subject->has_offset_centres) offset_centres(kept.scene, &kept.sim);
    for (int step = 0; step < subject->steps; step++) {
        progress_show("preparing, step", step, subject->steps);
        must(sim_step(&kept.sim));
    }
    schedule_free(&kept.sim.schedule); /* a rewind would not bring back the handles */
    if (subject->ending == ENDING_SPINNERS_ALONE) step_until_asleep(&kept.sim);
    if (subject->ending != ENDING_NONE) add_spinners(&kept.sim);
    must(SIM_CALL(&kept.sim, world_capture, &kept.start));
    progress_clear();
}

fixture *fixture_get(const subject *subject, const pila_settings *settings) {
    if (!kept.start || !is_same_subject(&kept.subject, subject)) {
        fixture_release();
        prepare(subject, settings);
    }
    fixture_rewind(&kept, settings);
    return &kept;
}

void fixture_rewind(fixture *fixture, const pila_settings *settings) {
    must(SIM_CALL(&fixture->sim, world_restore, fixture->start));
    must(SIM_CALL(&fixture->sim, world_set_settings, settings));
}

void fixture_release(void) {
    pila_snapshot_destroy(kept.start);
    sim_destroy(&kept.sim);
    scene_free(&kept.built);
    kept.start = NULL;
}

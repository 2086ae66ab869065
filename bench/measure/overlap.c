/* Reading the depths of a world's contacts. */
#include "measure/overlap.h"

#include "cli/fail.h"
#include "measure/vector.h"

#include <limits.h>
#include <stdlib.h>

overlap overlap_of_sim(const scene *scene, const sim *sim) {
    double sum = 0, count = 0, deepest = 0;
    sim_contacts contacts = {0};
    for (size_t i = 0; i < scene->count; i++) {
        if (scene->bodies[i].type != PILA_BODY_DYNAMIC || !sim_has_body(sim, i)) continue;
        must(sim_get_contacts(sim, i, &contacts));
        double own = 0;
        for (size_t c = 0; c < contacts.count; c++)
            for (int p = 0; p < contacts.items[c].point_count; p++)
                own = max_keeping_nan(-contacts.items[c].points[p].separation, own);
        own /= scene->units_per_metre;
        deepest = max_keeping_nan(own, deepest);
        sum += own;
        count++;
    }
    free(contacts.items);
    return (overlap){count > 0 ? sum / count : 0, deepest};
}

/* At rest. */
static scene_body body_posed_as(scene_body body, const scene_motion *centre) {
    body.first_step = body.last_step = 0;
    body.motion = (scene_motion){.rotation = centre->rotation, .angle = centre->angle};
    body.motion.position = body.type == PILA_BODY_DYNAMIC
                               ? minus(centre->position, scene_body_centre(&body))
                               : centre->position;
    return body;
}

/* The shortest step finds the contacts, and moves nothing that matters. */
overlap overlap_measure(const scene *scene, const scene_motion *motions, int steps) {
    struct scene posed = *scene;
    posed.saved = NULL;
    posed.bodies = allocate(scene->count, sizeof *posed.bodies);
    for (size_t i = 0; i < scene->count; i++) {
        bool exists = scene_body_exists(&scene->bodies[i], steps);
        posed.bodies[i] = exists ? body_posed_as(scene->bodies[i], &motions[i]) : scene->bodies[i];
        if (!exists) posed.bodies[i].first_step = posed.bodies[i].last_step = INT_MAX - 1;
    }
    pila_settings settings = sim_settings_default();
    settings.step_seconds = PILA_MIN_STEP_SECONDS;
    overlap found = {NAN, NAN};
    sim sim;
    if (sim_create(&sim, &posed, &settings) == PILA_OK) {
        if (sim_step(&sim) == PILA_OK) found = overlap_of_sim(&posed, &sim);
        sim_destroy(&sim);
    }
    free(posed.bodies);
    return found;
}

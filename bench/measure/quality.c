/* How well a scene held or settled. */
#include "measure/quality.h"

#include "cli/fail.h"
#include "measure/vector.h"

#include <stdlib.h>

static bool is_measured(const scene_body *body, int steps) {
    return body->type == PILA_BODY_DYNAMIC && scene_body_exists(body, steps);
}

quality quality_measure(const scene *scene, const scene_motion *motions, int steps) {
    quality quality = {.lowest_height = INFINITY};
    double count = 0;
    for (size_t i = 0; i < scene->count; i++) count += is_measured(&scene->bodies[i], steps);
    for (size_t i = 0; i < scene->count; i++) {
        if (!is_measured(&scene->bodies[i], steps)) continue;
        float unit = 1 / scene->units_per_metre;
        vec3 move = times(minus(motions[i].position, scene_body_centre(&scene->bodies[i])), unit);
        double speed = unit * length_of(motions[i].velocity);
        double height = unit * dot(motions[i].position, scene->up);
        quality.furthest_move = max_keeping_nan(quality.furthest_move, length_of(move));
        quality.sinking = max_keeping_nan(-dot(move, scene->up), quality.sinking);
        quality.drift = max_keeping_nan(quality.drift, length_of(cross(move, scene->up)));
        quality.top_speed = max_keeping_nan(quality.top_speed, speed);
        quality.lowest_height = -max_keeping_nan(-quality.lowest_height, -height);
        quality.mean_height += height / count;
        quality.mean_speed += speed / count;
    }
    return quality;
}

quality quality_of_sim(const scene *scene, const sim *sim) {
    scene_motion *motions = allocate(scene->count, sizeof *motions);
    for (size_t i = 0; i < scene->count; i++) must(sim_get_centre_motion(sim, i, &motions[i]));
    quality quality = quality_measure(scene, motions, sim->schedule.steps);
    free(motions);
    return quality;
}

void quality_report(report *report, const quality *quality) {
    report_number(report, "furthest_move_m", quality->furthest_move);
    report_number(report, "mean_height_m", quality->mean_height);
    report_number(report, "lowest_height_m", quality->lowest_height);
    report_number(report, "mean_speed_m_s", quality->mean_speed);
}

/* A scene advanced by frames, drawn in every layout, and then searched by rays. */
#include "probe.h"

#include "scenes/sim.h"

#include <stdlib.h>

enum { RAYS = 40, LAYOUTS = PILA_LAYOUT_TRS + 1 };

static uint64_t draw(const sim *sim, float alpha, pila_instance_buffer *buffer, uint64_t so_far) {
    for (uint32_t group = 0; group < SIM_GROUP_COUNT; group++) {
        require(SIM_CALL(sim, world_write_instances, group, alpha, buffer));
        so_far = digest(so_far, buffer->data, buffer->count * pila_layout_size(buffer->layout));
        so_far = digest(so_far, &buffer->lower, sizeof buffer->lower);
        so_far = digest(so_far, &buffer->upper, sizeof buffer->upper);
    }
    return so_far;
}

/* A fan from above. Its numbers are exact, whatever the rounding. */
static uint64_t cast_rays(const sim *sim) {
    pila3_ray rays[RAYS];
    for (int i = 0; i < RAYS; i++)
        rays[i] = (pila3_ray){{0.125f, 20, 0.25f}, {0.25f * (float)i - 5, -25, -0.125f}};
    float fractions[RAYS];
    require(sim_cast_rays(sim, rays, RAYS, fractions));
    return digest(0, fractions, sizeof fractions);
}

outcome run_world(const trial *trial, int dimension, conditions conditions) {
    scene scene;
    if (!scene_build(&scene, scene_find(trial->name), dimension, trial->size)) abort();
    pila_settings settings = pila_settings_default();
    settings.backend = conditions.backend;
    settings.threads = conditions.threads;
    sim sim;
    require(sim_create(&sim, &scene, &settings));
    pila_instance_buffer buffer = {.capacity = scene.count, .mesh_radius = 1.75f};
    buffer.data = allocate(scene.count, 16 * sizeof(float));

    outcome outcome = {0};
    enter_conditions(conditions);
    for (int steps = 0, frames = 0; steps < trial->steps; frames++) {
        pila_frame frame;
        require(SIM_CALL(&sim, world_advance, 0.0234375, &frame));
        steps += frame.steps;
        buffer.layout = (pila_layout)(frames % LAYOUTS);
        outcome.matrices = draw(&sim, frame.alpha, &buffer, outcome.matrices);
    }
    require(SIM_CALL(&sim, world_get_hash, &outcome.state));
    outcome.rays = cast_rays(&sim);
    outcome.saved = sim.flat ? save_and_go_on_2d(sim.flat) : save_and_go_on_3d(sim.solid);
    leave_conditions(conditions);

    free(buffer.data);
    sim_destroy(&sim);
    scene_free(&scene);
    return outcome;
}

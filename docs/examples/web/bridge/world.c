/* The world: its settings, its steps and its figures. */
#include "bridge.h"

pila3_world *world;
static pila_settings settings;

OPTION(settings, stepSeconds, settings.step_seconds, double)
OPTION(settings, maxStepsPerFrame, settings.max_steps_per_frame, int)
OPTION(settings, substeps, settings.substeps, int)
OPTION(settings, iterations, settings.iterations, int)
OPTION(settings, sleep, settings.sleep, bool)
OPTION(settings, contactHertz, settings.contact_hertz, float)
OPTION(settings, minHitSpeed, settings.min_hit_speed, float)

__attribute__((import_module("pila"), import_name("beforeStep"))) void host_before_step(double);

static void before_step(void *context, uint64_t step) {
    (void)context;
    host_before_step((double)step);
}

EXPORT("createWorld") pila_status create_world(void) {
    pila3_world_def def = pila3_world_def_default();
    return pila3_world_create(&def, &world);
}

EXPORT("announceSteps") pila_status announce_steps(void) {
    return pila3_world_set_step_callback(world, before_step, NULL);
}

EXPORT("beginSettings") pila_status begin_settings(void) {
    return pila3_world_get_settings(world, &settings);
}

EXPORT("applySettings") pila_status apply_settings(void) {
    return pila3_world_set_settings(world, &settings);
}

EXPORT("readSettings") pila_status read_settings(void) {
    pila_settings now = {0};
    pila_status status = pila3_world_get_settings(world, &now);
    put_number(now.step_seconds);
    put_number(now.max_steps_per_frame);
    put_number(now.substeps);
    put_number(now.iterations);
    put_number(now.sleep);
    put_number(now.contact_hertz);
    put_number(now.min_hit_speed);
    return status;
}

EXPORT("setGravity") pila_status set_gravity(XYZ(gravity)) {
    return pila3_world_set_gravity(world, VECTOR(gravity));
}

EXPORT("step") pila_status step(void) { return pila3_world_step(world); }

EXPORT("advance") pila_status advance(double seconds) {
    pila_frame frame = {0};
    pila_status status = pila3_world_advance(world, seconds, &frame);
    put_number(frame.steps);
    put_number(frame.alpha);
    put_number(frame.dropped_seconds);
    return status;
}

EXPORT("readStats") pila_status read_stats(void) {
    pila_stats stats = {0};
    pila_status status = pila3_world_get_stats(world, &stats);
    put_number(stats.bodies);
    put_number(stats.awake_bodies);
    put_number(stats.contacts);
    put_number(stats.joints);
    put_number(stats.step_seconds);
    return status;
}

EXPORT("readHash") pila_status read_hash(void) {
    uint64_t hash = 0;
    pila_status status = pila3_world_get_hash(world, &hash);
    put_bits(hash);
    return status;
}

/* Worlds: making them, stepping them, and what holds for all their bodies. */
#ifndef PILA_WORLD_H
#define PILA_WORLD_H

#include <pila/clock.h>
#include <pila/common.h>
#include <pila/settings.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pila3_world_def {
    pila_vec3 gravity; /* (0, -9.81, 0) */
    pila_settings settings;
    uint32_t cookie;
    /* 1. Lengths, velocities, gravity and forces are in the world's units; every tolerance follows
     * this, and density stays for each cubic (2D: square) metre. */
    float units_per_metre;
    pila_allocator allocator;
    pila_job_system jobs; /* zeroed: the built-in pool */
} pila3_world_def;

typedef struct pila2_world_def {
    pila_vec2 gravity; /* (0, -9.81) */
    pila_settings settings;
    uint32_t cookie;
    float units_per_metre;
    pila_allocator allocator;
    pila_job_system jobs;
} pila2_world_def;

PILA_API pila3_world_def pila3_world_def_default(void);
PILA_API pila2_world_def pila2_world_def_default(void);

/* On failure `*world` is NULL. */
PILA_API pila_status pila3_world_create(const pila3_world_def *def, pila3_world **world);
PILA_API pila_status pila2_world_create(const pila2_world_def *def, pila2_world **world);

/* Frees the world and its bodies. NULL is ignored. */
PILA_API void pila3_world_destroy(pila3_world *world);
PILA_API void pila2_world_destroy(pila2_world *world);

/* One fixed step, which is a frame of its own for events and `list_moved`. Fails with
 * PILA_ERROR_MEMORY, or PILA_ERROR_LIMIT past `max_contacts`, and may then be tried again. */
PILA_API pila_status pila3_world_step(pila3_world *world);
PILA_API pila_status pila2_world_step(pila2_world *world);

/* Adds real time to the accumulator and takes the fixed steps that are due. If one fails,
 * `frame` counts those that finished and the rest of the time stays: retry with 0 seconds. */
PILA_API pila_status pila3_world_advance(pila3_world *world, double seconds, pila_frame *frame);
PILA_API pila_status pila2_world_advance(pila2_world *world, double seconds, pila_frame *frame);

/* Runs once before each step, even one that fails and is tried again; `step` counts from 1. It may
 * read and change bodies, but not step, advance, restore or destroy its world. NULL removes it. */
typedef void pila_step_callback(void *context, uint64_t step);
PILA_API pila_status pila3_world_set_step_callback(pila3_world *world, pila_step_callback *callback,
                                                   void *context);
PILA_API pila_status pila2_world_set_step_callback(pila2_world *world, pila_step_callback *callback,
                                                   void *context);

PILA_API pila_status pila3_world_get_settings(const pila3_world *world, pila_settings *settings);
PILA_API pila_status pila2_world_get_settings(const pila2_world *world, pila_settings *settings);

/* Any field may change between steps. Turning `sleep` off wakes every body. */
PILA_API pila_status pila3_world_set_settings(pila3_world *world, const pila_settings *settings);
PILA_API pila_status pila2_world_set_settings(pila2_world *world, const pila_settings *settings);

/* As the world was defined, or saved. It never changes. */
PILA_API pila_status pila3_world_get_units_per_metre(const pila3_world *world, float *units);
PILA_API pila_status pila2_world_get_units_per_metre(const pila2_world *world, float *units);

PILA_API pila_status pila3_world_get_gravity(const pila3_world *world, pila_vec3 *gravity);
PILA_API pila_status pila2_world_get_gravity(const pila2_world *world, pila_vec2 *gravity);

/* A change of gravity wakes every body. */
PILA_API pila_status pila3_world_set_gravity(pila3_world *world, pila_vec3 gravity);
PILA_API pila_status pila2_world_set_gravity(pila2_world *world, pila_vec2 gravity);

/* Makes `origin` the new zero, by subtracting it from every position. Contacts, sleep and
 * interpolation carry on as they were. */
PILA_API pila_status pila3_world_shift_origin(pila3_world *world, pila_vec3 origin);
PILA_API pila_status pila2_world_shift_origin(pila2_world *world, pila_vec2 origin);

/* The dynamic bodies that are awake and the kinematic ones that have a velocity. Like every list
 * of bodies, it has the same order on every run. */
PILA_API pila_status pila3_world_list_awake(const pila3_world *world, pila_body_list *list);
PILA_API pila_status pila2_world_list_awake(const pila2_world *world, pila_body_list *list);

/* The bodies whose drawn pose the last frame changed: those that its steps moved
 * or brought to rest, those whose last two poses differ, so that a new alpha moves them even in a
 * frame with no step, and those created or teleported since the frame before. */
PILA_API pila_status pila3_world_list_moved(const pila3_world *world, pila_body_list *list);
PILA_API pila_status pila2_world_list_moved(const pila2_world *world, pila_body_list *list);

/* The poses of `count` bodies between their last two states, as `write_instances` draws them. An
 * alpha of 1 gives the current poses. One bad handle fails the call before anything is written. */
PILA_API pila_status pila3_world_read_poses(const pila3_world *world, const pila_body *bodies,
                                            size_t count, float alpha, pila3_pose *poses);
PILA_API pila_status pila2_world_read_poses(const pila2_world *world, const pila_body *bodies,
                                            size_t count, float alpha, pila2_pose *poses);

#ifdef __cplusplus
}
#endif

#endif

/* What `peers` needs of a physics engine. */
#ifndef BENCH_ENGINES_ENGINE_H
#define BENCH_ENGINES_ENGINE_H

#include "engines/traits.h"

#include <pila/query.h>
#include <pila/settings.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A peer runs on one thread. Of the settings it takes the step and
 * sleep, and substeps and stiffness if it has them. Failure stops the tool. */
typedef struct engine {
    bool has_2d, has_3d;
    unsigned traits; /* that it takes */
    void (*get_version)(char *text, size_t size);
    void *(*create)(const scene *scene, const pila_settings *settings);
    void (*step)(void *world);
    /* Sets at least the rotation of a body that exists, and the position and velocity of its centre
     * of mass. For a body that is not dynamic, the position is its origin's. */
    void (*get_motion)(void *world, size_t index, scene_motion *motion);
    /* The fraction of each ray at which it first hits, or 1. */
    void (*cast_rays)(void *world, const pila3_ray *rays, size_t count, float *fractions);
    void (*destroy)(void *world);
    /* Those that the last step solved, and the joints. NULL if the engine does not say. */
    size_t (*count_contacts)(void *world);
    /* All that it holds for this world, geometry included. NULL if the engine does not say. */
    size_t (*count_bytes)(void *world);
    /* The mean gap of the joints, in metres. NULL if `create` takes no joints. */
    double (*measure_gap)(void *world);
} engine;

enum { ENGINE_PILA, ENGINE_BOX3D, ENGINE_BOX2D, ENGINE_JOLT, ENGINE_BULLET, ENGINE_COUNT };

/* Ends with NULL. */
extern const char *const engine_names[];

/* NULL for one that was not installed when the tool was built. */
extern const engine *const engines[ENGINE_COUNT];

extern const engine pila_engine, box3d_engine, box2d_engine, jolt_engine, bullet_engine;

#ifdef __cplusplus
}
#endif

#endif

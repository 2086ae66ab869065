/* Pila, behind the same interface as its peers. */
#include "cli/fail.h"
#include "engines/engine.h"
#include "scenes/sim.h"

#include <stdio.h>
#include <stdlib.h>

static void get_version(char *text, size_t size) { snprintf(text, size, "%s", pila_version()); }

/* A pointer to this is one to its sim too. */
typedef struct scene_world {
    sim sim;
    const scene *scene;
} scene_world;

static void *create(const scene *scene, const pila_settings *settings) {
    scene_world *world = allocate(1, sizeof *world);
    world->scene = scene;
    must(sim_create(&world->sim, scene, settings));
    return world;
}

static void step(void *world) { must(sim_step(world)); }

static void get_motion(void *world, size_t index, scene_motion *motion) {
    bool is_dynamic = ((scene_world *)world)->scene->bodies[index].type == PILA_BODY_DYNAMIC;
    must((is_dynamic ? sim_get_centre_motion : sim_get_motion)(world, index, motion));
}

static void cast_rays(void *world, const pila3_ray *rays, size_t count, float *fractions) {
    must(sim_cast_rays(world, rays, count, fractions));
}

static size_t count_contacts(void *world) {
    pila_stats stats;
    must(SIM_CALL((sim *)world, world_get_stats, &stats));
    return stats.solved_contacts + stats.solved_joints;
}

static size_t count_bytes(void *opaque) {
    const sim *world = opaque;
    pila_stats stats;
    must(SIM_CALL(world, world_get_stats, &stats));
    return stats.bytes + world->geometry_bytes;
}

static double measure_gap(void *world) {
    sim_gaps gaps;
    must(sim_get_gaps(world, &gaps));
    return gaps.mean;
}

static void destroy(void *world) {
    sim_destroy(world);
    free(world);
}

const engine pila_engine = {true,    true,           TRAITS_ALL,  get_version,
                            create,  step,           get_motion,  cast_rays,
                            destroy, count_contacts, count_bytes, measure_gap};

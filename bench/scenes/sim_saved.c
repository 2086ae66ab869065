/* Saving a sim's world, and making a sim of a saved one. */
#include "scenes/sim.h"

#include "scenes/sim_convert.h"

#include <stdlib.h>

pila_status sim_save(const sim *sim, void **bytes, size_t *size) {
    *bytes = NULL;
    pila_status status = SIM_CALL(sim, world_save, NULL, 0, size);
    if (status != PILA_ERROR_CAPACITY) return status;
    *bytes = malloc(*size);
    return *bytes ? SIM_CALL(sim, world_save, *bytes, *size, size) : PILA_ERROR_MEMORY;
}

static pila_status load_world(sim *sim, int dimension, const scene_origin *saved) {
    if (dimension == 2) {
        pila2_world_def def = pila2_world_def_default();
        return pila2_world_load(&def, saved->bytes, saved->size, &sim->flat);
    }
    pila3_world_def def = pila3_world_def_default();
    return pila3_world_load(&def, saved->bytes, saved->size, &sim->solid);
}

static pila_status list_handles(sim *sim) {
    pila_stats stats;
    pila_status status = SIM_CALL(sim, world_get_stats, &stats);
    if (status != PILA_OK) return status;
    sim->bodies = calloc(stats.bodies + 1, sizeof(pila_body));
    sim->joints = calloc(stats.joints + 1, sizeof(pila_joint));
    if (!sim->bodies || !sim->joints) return PILA_ERROR_MEMORY;
    pila_body_list list = {sim->bodies, stats.bodies, 0};
    status = SIM_CALL(sim, world_list_bodies, &list);
    sim->count = list.count;
    if (status != PILA_OK) return status;
    pila_joint_list joints = {sim->joints, stats.joints, 0};
    status = SIM_CALL(sim, world_list_joints, &joints);
    sim->joint_count = joints.count;
    return status;
}

pila_status sim_load(sim *sim, int dimension, const scene_origin *saved) {
    pila_status status = load_world(sim, dimension, saved);
    return status == PILA_OK ? list_handles(sim) : status;
}

static int by_id(const void *first, const void *second) {
    const sim_entry *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

pila_status sim_keep_bodies(sim *sim, const size_t *places, size_t count) {
    sim->directory = calloc(count + 1, sizeof(sim_entry));
    if (!sim->directory) return PILA_ERROR_MEMORY;
    for (sim->count = 0; sim->count < count; sim->count++) {
        sim->bodies[sim->count] = sim->bodies[places[sim->count]];
        sim->directory[sim->count] = (sim_entry){sim->bodies[sim->count].id, sim->count};
    }
    qsort(sim->directory, count, sizeof(sim_entry), by_id);
    return PILA_OK;
}

pila_status sim_find_body(const sim *sim, pila_body body, size_t *index) {
    if (sim->directory) {
        const sim_entry key = {body.id, 0},
                        *found = bsearch(&key, sim->directory, sim->count, sizeof key, by_id);
        *index = found ? found->index : 0;
        return found ? PILA_OK : PILA_ERROR_HANDLE;
    }
    uint64_t user = 0;
    pila_status status = SIM_CALL(sim, body_get_user, body, &user);
    *index = (size_t)user;
    return status;
}

pila_status sim_resume(sim *sim, const scene *scene, const pila_settings *settings) {
    const scene_origin *saved = scene->saved;
    pila_status status = sim_load(sim, scene->dimension, saved);
    if (status == PILA_OK) status = sim_keep_bodies(sim, saved->body_places, scene->count);
    if (status != PILA_OK) return status;
    for (sim->joint_count = 0; sim->joint_count < scene->joint_count; sim->joint_count++)
        sim->joints[sim->joint_count] = sim->joints[saved->joint_places[sim->joint_count]];
    sim->group_count = saved->group_count;
    status = SIM_CALL(sim, world_set_settings, settings);
    if (status != PILA_OK) return status;
    return sim->flat ? pila2_world_set_gravity(sim->flat, drop_z(scene->gravity))
                     : pila3_world_set_gravity(sim->solid, scene->gravity);
}

/* A scene in a Pila world of either dimension. */
#include "scenes/sim.h"

#include "scenes/sim_convert.h"

#include <stdlib.h>

/* Definitions and rays are converted this many at a time, in memory that stays in the cache. */
enum { CHUNK = 1024 };

static size_t chunk_size(size_t left) { return left < CHUNK ? left : CHUNK; }

pila_settings sim_settings_default(void) {
    pila_settings settings = pila_settings_default();
    settings.sleep = false;
    return settings;
}

static pila_status create_world(sim *sim, const scene *scene, const pila_settings *settings) {
    if (scene->dimension == 2) {
        pila2_world_def def = pila2_world_def_default();
        def.gravity = drop_z(scene->gravity);
        def.units_per_metre = scene->units_per_metre;
        def.settings = *settings;
        return pila2_world_create(&def, &sim->flat);
    }
    pila3_world_def def = pila3_world_def_default();
    def.gravity = scene->gravity;
    def.units_per_metre = scene->units_per_metre;
    def.settings = *settings;
    return pila3_world_create(&def, &sim->solid);
}

/* Makes each run of bodies that are there from the start. */
static pila_status create_bodies(sim *sim, const scene *scene) {
    pila_status status = PILA_OK;
    for (size_t first = 0, end; first < scene->count && status == PILA_OK; first = end + 1) {
        for (end = first; end < scene->count && scene_body_exists(&scene->bodies[end], 0);) end++;
        if (end > first)
            status = sim_spawn(sim, scene->bodies + first, end - first, first, sim->bodies + first);
    }
    return status;
}

static size_t count_geometry_bytes(const scene *scene) {
    size_t bytes = 0;
    for (size_t i = 0; i < scene->geometry_count; i++) {
        const scene_geometry *geometry = scene->geometries[i];
        pila2_geometry_info flat = {0};
        pila3_geometry_info solid = {0};
        pila_status status = geometry->flat ? pila2_geometry_get_info(geometry->flat, &flat)
                                            : pila3_geometry_get_info(geometry->solid, &solid);
        if (status == PILA_OK) bytes += flat.bytes + solid.bytes;
    }
    return bytes;
}

static pila_status build(sim *sim, const scene *scene, const pila_settings *settings) {
    size_t groups = 2 * (SCENE_HULL + scene->geometry_count);
    sim->group_count = groups < SIM_GROUP_COUNT ? (uint32_t)groups : SIM_GROUP_COUNT;
    sim->bodies = calloc(scene->count + 1, sizeof(pila_body));
    sim->count = scene->count;
    bool has_memory = sim->bodies && schedule_create(&sim->schedule, scene);
    pila_status status = has_memory ? create_world(sim, scene, settings) : PILA_ERROR_MEMORY;
    if (status == PILA_OK) status = create_bodies(sim, scene);
    return status == PILA_OK ? sim_create_joints(sim, scene) : status;
}

pila_status sim_create(sim *sim, const scene *scene, const pila_settings *settings) {
    *sim = (struct sim){.units_per_metre = scene->units_per_metre,
                        .geometry_bytes = count_geometry_bytes(scene)};
    pila_status status = (scene->saved ? sim_resume : build)(sim, scene, settings);
    if (status != PILA_OK) sim_destroy(sim);
    return status;
}

void sim_destroy(sim *sim) {
    pila2_world_destroy(sim->flat);
    pila3_world_destroy(sim->solid);
    free(sim->bodies);
    free(sim->directory);
    free(sim->joints);
    schedule_free(&sim->schedule);
    *sim = (struct sim){0};
}

static pila_status make_change(sim *sim, const scene_change *change) {
    if (change->joint) return sim_create_joint(sim, change->joint, change->index);
    pila_body *handle = &sim->bodies[change->index];
    if (change->is_removal) {
        pila_body removed = *handle;
        handle->id = 0;
        return SIM_CALL(sim, body_destroy, removed);
    }
    if (sim->flat) {
        pila2_body_def def = sim_flat_def(change->body, change->index);
        return pila2_body_create(sim->flat, &def, handle);
    }
    pila3_body_def def = sim_solid_def(change->body, change->index);
    return pila3_body_create(sim->solid, &def, handle);
}

static pila_status make_due_changes(sim *sim) {
    pila_status status = PILA_OK;
    for (const scene_change *change; status == PILA_OK && (change = schedule_take(&sim->schedule));)
        status = make_change(sim, change);
    return status;
}

pila_status sim_step(sim *sim) {
    pila_status status = make_due_changes(sim);
    if (status != PILA_OK) return status;
    status = sim->flat ? pila2_world_step(sim->flat) : pila3_world_step(sim->solid);
    sim->schedule.steps += status == PILA_OK;
    return status;
}

pila_status sim_advance(sim *sim, double seconds, pila_frame *frame) {
    *frame = (pila_frame){0};
    pila_status status = make_due_changes(sim);
    if (status == PILA_OK) status = SIM_CALL(sim, world_advance, seconds, frame);
    sim->schedule.steps += frame->steps;
    return status;
}

pila_status sim_spawn(sim *sim, const scene_body *bodies, size_t count, uint64_t first_user,
                      pila_body *handles) {
    union {
        pila2_body_def flat[CHUNK];
        pila3_body_def solid[CHUNK];
    } *defs = malloc(sizeof *defs);
    pila_status status = defs ? PILA_OK : PILA_ERROR_MEMORY;
    for (size_t done = 0; done < count && status == PILA_OK; done += CHUNK) {
        size_t size = chunk_size(count - done);
        for (size_t i = 0; i < size; i++) {
            if (sim->flat)
                defs->flat[i] = sim_flat_def(&bodies[done + i], first_user + done + i);
            else
                defs->solid[i] = sim_solid_def(&bodies[done + i], first_user + done + i);
        }
        status = sim->flat ? pila2_body_create_many(sim->flat, defs->flat, size, handles + done)
                           : pila3_body_create_many(sim->solid, defs->solid, size, handles + done);
    }
    free(defs);
    return status;
}

pila_status sim_get_motion(const sim *sim, size_t index, scene_motion *motion) {
    *motion = (scene_motion){.rotation.w = 1};
    if (!sim_has_body(sim, index)) return PILA_OK;
    if (sim->flat) {
        pila2_body_state state = {0};
        pila_status status = pila2_body_get_state(sim->flat, sim->bodies[index], &state);
        *motion = (scene_motion){.position = add_z(state.position),
                                 .rotation.w = 1,
                                 .angle = state.rotation,
                                 .velocity = add_z(state.linear_velocity),
                                 .spin.z = state.angular_velocity};
        return status;
    }
    pila3_body_state state = {0};
    pila_status status = pila3_body_get_state(sim->solid, sim->bodies[index], &state);
    *motion = (scene_motion){state.position, state.rotation, 0, state.linear_velocity,
                             state.angular_velocity};
    return status;
}

pila_status sim_get_centre_motion(const sim *sim, size_t index, scene_motion *motion) {
    pila_status status = sim_get_motion(sim, index, motion);
    if (status != PILA_OK || !sim_has_body(sim, index)) return status;
    if (sim->solid)
        return pila3_body_get_centre_of_mass(sim->solid, sim->bodies[index], &motion->position);
    pila_vec2 centre = {0};
    status = pila2_body_get_centre_of_mass(sim->flat, sim->bodies[index], &centre);
    motion->position = add_z(centre);
    return status;
}

pila_status sim_get_slot(const sim *sim, size_t index, uint32_t *group, uint32_t *slot) {
    pila2_body_state flat = {0};
    pila3_body_state solid = {0};
    pila_status status = sim->flat ? pila2_body_get_state(sim->flat, sim->bodies[index], &flat)
                                   : pila3_body_get_state(sim->solid, sim->bodies[index], &solid);
    *group = sim->flat ? flat.group : solid.group;
    *slot = sim->flat ? flat.slot : solid.slot;
    return status;
}

pila_status sim_get_awake(const sim *sim, size_t index, bool *awake) {
    *awake = false;
    if (!sim_has_body(sim, index)) return PILA_OK;
    pila2_body_state flat = {0};
    pila3_body_state solid = {0};
    pila_status status = sim->flat ? pila2_body_get_state(sim->flat, sim->bodies[index], &flat)
                                   : pila3_body_get_state(sim->solid, sim->bodies[index], &solid);
    *awake = flat.awake || solid.awake;
    return status;
}

pila_status sim_set_velocity(sim *sim, size_t index, pila_vec3 velocity, pila_vec3 spin) {
    pila_body body = sim->bodies[index];
    return sim->flat ? pila2_body_set_velocity(sim->flat, body, drop_z(velocity), spin.z)
                     : pila3_body_set_velocity(sim->solid, body, velocity, spin);
}

pila_status sim_teleport(sim *sim, size_t index, const scene_motion *motion) {
    pila_body body = sim->bodies[index];
    return sim->flat ? pila2_body_teleport(sim->flat, body, drop_z(motion->position), motion->angle)
                     : pila3_body_teleport(sim->solid, body, motion->position, motion->rotation);
}

pila_status sim_get_mass(const sim *sim, size_t index, sim_mass *mass) {
    *mass = (sim_mass){0};
    if (!sim_has_body(sim, index)) return PILA_OK;
    pila2_body_def flat = {0};
    pila3_body_def solid = {0};
    pila_status status = sim->flat ? pila2_body_get_def(sim->flat, sim->bodies[index], &flat)
                                   : pila3_body_get_def(sim->solid, sim->bodies[index], &solid);
    *mass = sim->flat ? (sim_mass){.mass = flat.mass, .inertia.z = flat.inertia}
                      : (sim_mass){solid.mass, solid.inertia, solid.inertia_products};
    return status;
}

static pila_status read_contacts(const sim *sim, pila_body body, sim_contacts *contacts) {
    if (!sim->flat)
        return pila3_body_get_contacts(sim->solid, body, contacts->items, contacts->capacity,
                                       &contacts->count);
    pila2_contact *flat = malloc((contacts->capacity + 1) * sizeof *flat);
    if (!flat) return PILA_ERROR_MEMORY;
    pila_status status =
        pila2_body_get_contacts(sim->flat, body, flat, contacts->capacity, &contacts->count);
    for (size_t i = 0; status == PILA_OK && i < contacts->count && i < contacts->capacity; i++)
        contacts->items[i] = sim_solid_contact(&flat[i]);
    free(flat);
    return status;
}

pila_status sim_get_contacts(const sim *sim, size_t index, sim_contacts *contacts) {
    contacts->count = 0;
    if (!sim_has_body(sim, index)) return PILA_OK;
    pila_status status = read_contacts(sim, sim->bodies[index], contacts);
    if (status != PILA_ERROR_CAPACITY) return status;
    pila3_contact *items = realloc(contacts->items, contacts->count * sizeof *items);
    if (!items) return PILA_ERROR_MEMORY;
    contacts->items = items;
    contacts->capacity = contacts->count;
    return read_contacts(sim, sim->bodies[index], contacts);
}

pila_status sim_count_events(const sim *sim, size_t *count) {
    pila2_events flat = {0};
    pila3_events solid = {0};
    pila_status status = sim->flat ? pila2_world_get_events(sim->flat, &flat)
                                   : pila3_world_get_events(sim->solid, &solid);
    *count = flat.event_count + flat.hit_count + solid.event_count + solid.hit_count;
    return status;
}

static pila_status cast_flat(const pila2_world *world, const pila3_ray *rays, size_t count,
                             float *fractions) {
    pila2_ray flat[CHUNK];
    pila2_ray_hit hits[CHUNK];
    for (size_t i = 0; i < count; i++)
        flat[i] = (pila2_ray){drop_z(rays[i].origin), drop_z(rays[i].translation)};
    pila_status status = pila2_world_cast_rays(world, flat, count, NULL, hits);
    for (size_t i = 0; status == PILA_OK && i < count; i++) fractions[i] = hits[i].fraction;
    return status;
}

static pila_status cast_solid(const pila3_world *world, const pila3_ray *rays, size_t count,
                              float *fractions) {
    pila3_ray_hit hits[CHUNK];
    pila_status status = pila3_world_cast_rays(world, rays, count, NULL, hits);
    for (size_t i = 0; status == PILA_OK && i < count; i++) fractions[i] = hits[i].fraction;
    return status;
}

pila_status sim_cast_rays(const sim *sim, const pila3_ray *rays, size_t count, float *fractions) {
    pila_status status = PILA_OK;
    for (size_t done = 0; done < count && status == PILA_OK; done += CHUNK) {
        size_t size = chunk_size(count - done);
        status = sim->flat ? cast_flat(sim->flat, rays + done, size, fractions + done)
                           : cast_solid(sim->solid, rays + done, size, fractions + done);
    }
    return status;
}

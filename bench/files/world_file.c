/* Writes a saved world, and reads a scene back from one. */
#include "files/world_file.h"

#include "cli/fail.h"
#include "files/output.h"
#include "files/world_shapes.h"
#include "scenes/sim_convert.h"
#include "scenes/turning.h"

#include <stdlib.h>
#include <string.h>

bool world_file_is_one(const void *bytes, size_t size) {
    return size >= WORLD_MAGIC_SIZE && memcmp(bytes, "PILAWRLD", WORLD_MAGIC_SIZE) == 0;
}

void world_file_save(const sim *sim, const char *path) {
    void *bytes;
    size_t size;
    must(sim_save(sim, &bytes, &size));
    output output = output_open(path);
    fwrite(bytes, 1, size, output.file);
    output_close(&output);
    free(bytes);
}

/* ---- Bodies ---- */

typedef struct reading {
    scene_body body;
    scene_details details;
    uint32_t group;
    bool is_enabled;
} reading;

/* The fields that both dimensions' definitions spell alike. */
#define READ_SHARED_FIELDS(to, def)                                                                \
    do {                                                                                           \
        (to).body.type = (def).type;                                                               \
        (to).body.density = (def).density;                                                         \
        (to).body.mass = (def).mass;                                                               \
        (to).body.friction = (def).friction;                                                       \
        (to).body.restitution = (def).restitution;                                                 \
        (to).body.rolling_resistance = (def).rolling_resistance;                                   \
        (to).body.linear_damping = (def).linear_damping;                                           \
        (to).body.angular_damping = (def).angular_damping;                                         \
        (to).body.gravity_scale = (def).gravity_scale;                                             \
        (to).body.filter = (def).filter;                                                           \
        (to).body.is_sensor = (def).sensor;                                                        \
        (to).details.family = (def).family;                                                        \
        (to).details.locks = (def).locks;                                                          \
        (to).details.can_sleep = (def).can_sleep;                                                  \
        (to).group = (def).group;                                                                  \
        (to).is_enabled = (def).enabled;                                                           \
    } while (0)

static reading read_flat_body(const pila2_world *world, pila_body handle, shape_reader *shapes) {
    reading read = {scene_body_default(), .group = 0};
    pila2_body_def def;
    pila_vec2 force;
    float torque;
    must(pila2_body_get_def(world, handle, &def));
    must(pila2_body_get_force(world, handle, &force, &torque));
    READ_SHARED_FIELDS(read, def);
    if (def.enabled) shape_read_flat(shapes, def.shape, &read.body);
    read.body.surface_velocity = add_z(def.surface_velocity);
    read.details.centre = add_z(def.centre_of_mass);
    read.details.inertia.z = def.inertia;
    read.details.has_force = force.x != 0 || force.y != 0 || torque != 0;
    return read;
}

static reading read_solid_body(const pila3_world *world, pila_body handle, shape_reader *shapes) {
    reading read = {scene_body_default(), .group = 0};
    pila3_body_def def;
    vec3 force, torque;
    must(pila3_body_get_def(world, handle, &def));
    must(pila3_body_get_force(world, handle, &force, &torque));
    READ_SHARED_FIELDS(read, def);
    if (def.enabled) shape_read_solid(shapes, def.shape, &read.body);
    read.body.surface_velocity = def.surface_velocity;
    read.details.centre = def.centre_of_mass;
    read.details.inertia = def.inertia;
    read.details.products = def.inertia_products;
    read.details.has_force = length_of(force) > 0 || length_of(torque) > 0;
    return read;
}

static void read_bodies(scene *scene, sim *sim) {
    scene_origin *saved = scene->saved;
    saved->body_places = allocate(sim->count, sizeof(size_t));
    saved->details = allocate(sim->count, sizeof(scene_details));
    shape_reader shapes = {.scene = scene};
    for (size_t place = 0; place < sim->count; place++) {
        reading read = sim->flat ? read_flat_body(sim->flat, sim->bodies[place], &shapes)
                                 : read_solid_body(sim->solid, sim->bodies[place], &shapes);
        if (!read.is_enabled) continue;
        bool is_awake;
        must(sim_get_motion(sim, place, &read.body.motion));
        must(sim_get_awake(sim, place, &is_awake));
        read.details.is_asleep = read.body.type == PILA_BODY_DYNAMIC && !is_awake;
        if (read.group != PILA_GROUP_NONE && read.group >= saved->group_count)
            saved->group_count = read.group + 1;
        saved->body_places[scene->count] = place;
        saved->details[scene->count] = read.details;
        read.body.details = &saved->details[scene->count];
        scene_add(scene, read.body);
    }
    shape_reader_free(&shapes);
    must(sim_keep_bodies(sim, saved->body_places, scene->count));
}

/* ---- Joints ---- */

static bool is_dynamic(const scene *scene, size_t body) {
    return body != SCENE_WORLD && scene->bodies[body].type == PILA_BODY_DYNAMIC;
}

static void read_joints(scene *scene, const sim *sim) {
    scene->saved->joint_places = allocate(sim->joint_count, sizeof(size_t));
    for (size_t place = 0; place < sim->joint_count; place++) {
        sim_joint read;
        must(sim_get_joint(sim, sim->joints[place], &read));
        scene_joint joint = read.local;
        joint.a = SCENE_WORLD;
        bool are_enabled = (read.a.id == 0 || sim_find_body(sim, read.a, &joint.a) == PILA_OK) &&
                           sim_find_body(sim, read.b, &joint.b) == PILA_OK;
        if (!are_enabled || !(is_dynamic(scene, joint.a) || is_dynamic(scene, joint.b))) continue;
        if (joint.a != SCENE_WORLD)
            joint.frames[0] = motion_absolute(&scene->bodies[joint.a].motion, &joint.frames[0]);
        joint.frames[1] = motion_absolute(&scene->bodies[joint.b].motion, &joint.frames[1]);
        scene->saved->joint_places[scene->joint_count] = place;
        scene_add_joint(scene, joint);
    }
}

/* ---- The world ---- */

static void read_surroundings(scene *scene, const sim *sim) {
    pila_vec2 flat = {0};
    must(sim->flat ? pila2_world_get_gravity(sim->flat, &flat)
                   : pila3_world_get_gravity(sim->solid, &scene->gravity));
    if (sim->flat) scene->gravity = add_z(flat);
    float strength = length_of(scene->gravity);
    if (strength > 0)
        scene->up = (vec3){-scene->gravity.x / strength, -scene->gravity.y / strength,
                           -scene->gravity.z / strength};
    must(SIM_CALL(sim, world_get_settings, &scene->saved->settings));
    must(SIM_CALL(sim, world_get_units_per_metre, &scene->units_per_metre));
}

static void check_loaded(pila_status status, const char *name) {
    if (status == PILA_ERROR_MEMORY) fail("out of memory");
    if (status != PILA_OK) fail("%s: %s", name, pila_last_error());
}

scene world_file_parse(void *bytes, size_t size, int dimension, const char *name) {
    int own_dimension;
    check_loaded(pila_saved_world_get_dimension(bytes, size, &own_dimension), name);
    if (dimension && dimension != own_dimension)
        fail("%s is a world in %dD, so --%dd does not fit it", name, own_dimension, dimension);
    scene scene = scene_empty(own_dimension);
    scene.saved = allocate(1, sizeof(scene_origin));
    scene.saved->bytes = bytes;
    scene.saved->size = size;
    sim sim = {0};
    check_loaded(sim_load(&sim, own_dimension, scene.saved), name);
    read_surroundings(&scene, &sim);
    read_bodies(&scene, &sim);
    read_joints(&scene, &sim);
    if (scene.out_of_memory) fail("out of memory");
    sim_destroy(&sim);
    return scene;
}

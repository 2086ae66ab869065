/* The lists of a scene's bodies and joints. */
#include "scenes/scene.h"

#include "scenes/geometry.h"
#include "scenes/random.h"
#include "scenes/vector.h"

#include <stdlib.h>

scene scene_empty(int dimension) {
    return (scene){.dimension = dimension,
                   .steps = 300,
                   .units_per_metre = 1,
                   .gravity.y = -10,
                   .up.y = 1,
                   .seed = SCENE_STANDARD_SEED};
}

static void origin_free(scene_origin *saved) {
    free(saved->bytes);
    free(saved->body_places);
    free(saved->joint_places);
    free(saved->details);
    free(saved);
}

void scene_free(scene *scene) {
    for (size_t i = 0; i < scene->geometry_count; i++) geometry_free(scene->geometries[i]);
    free(scene->geometries);
    free(scene->bodies);
    free(scene->joints);
    if (scene->saved) origin_free(scene->saved);
    *scene = scene_empty(scene->dimension);
}

/* Returns the list with room for one more, or as it was if that sets `out_of_memory`. */
static void *with_room(scene *scene, void *list, size_t count, size_t *capacity, size_t size) {
    if (scene->out_of_memory || count < *capacity) return list;
    size_t wanted = 2 * count + 64;
    void *grown = wanted < SIZE_MAX / size ? realloc(list, wanted * size) : NULL;
    scene->out_of_memory = !grown;
    if (grown) *capacity = wanted;
    return grown ? grown : list;
}

void scene_add(scene *scene, scene_body body) {
    scene->bodies = with_room(scene, scene->bodies, scene->count, &scene->capacity, sizeof body);
    if (scene->dimension == 2) body.motion.position.z = 0;
    if (!scene->out_of_memory) scene->bodies[scene->count++] = body;
}

static void flatten_joint(scene_joint *joint) {
    pila_joint_axis locked = pila_joint_axis_default();
    locked.lower = locked.upper = 0;
    joint->axes[PILA_AXIS_Z] = joint->axes[PILA_AXIS_TURN_X] = joint->axes[PILA_AXIS_TURN_Y] =
        locked;
    for (int side = 0; side < 2; side++) {
        joint->frames[side].position.z = 0;
        joint->frames[side].rotation = (pila_quat){0, 0, 0, 1};
    }
}

void scene_add_joint(scene *scene, scene_joint joint) {
    if (scene->dimension == 2) flatten_joint(&joint);
    scene->joints =
        with_room(scene, scene->joints, scene->joint_count, &scene->joint_capacity, sizeof joint);
    if (!scene->out_of_memory) scene->joints[scene->joint_count++] = joint;
}

scene_geometry *scene_add_geometry(scene *scene, scene_shape shape) {
    scene->geometries = with_room(scene, scene->geometries, scene->geometry_count,
                                  &scene->geometry_capacity, sizeof(scene_geometry *));
    scene_geometry *geometry = scene->out_of_memory ? NULL : calloc(1, sizeof *geometry);
    if (!geometry) return NULL;
    geometry->shape = shape;
    geometry->index = scene->geometry_count;
    return scene->geometries[scene->geometry_count++] = geometry;
}

void scene_set_gravity(scene *scene, float acceleration) {
    scene->gravity = minus((vec3){0}, times(scene->up, acceleration * scene->units_per_metre));
}

/* A count of 0 has a meaning of its own, which no other may come to have. */
static int scale_steps(int steps, double factor) {
    return steps == 0 ? 0 : (int)fmin(fmax(round(steps * factor), 1), 1e9);
}

void scene_change_rate(scene *scene, double factor) {
    int all = scale_steps(scene->steps + 1, factor);
    scene->steps = all > 2 ? all - 1 : 1;
    for (size_t i = 0; i < scene->count; i++) {
        scene_body *body = &scene->bodies[i];
        body->first_step = scale_steps(body->first_step, factor);
        body->last_step = scale_steps(body->last_step, factor);
    }
}

bool scene_shuffle(scene *scene, uint64_t seed) {
    size_t *old_places = calloc(2 * scene->count + 1, sizeof(size_t));
    if (!old_places) return false;
    size_t *new_places = old_places + scene->count;
    for (size_t i = 0; i < scene->count; i++) old_places[i] = i;
    generator random = {seed};
    for (size_t left = scene->count; left > 0; left--) {
        size_t chosen = (size_t)(random_bits(&random) % left);
        scene_body body = scene->bodies[chosen];
        scene->bodies[chosen] = scene->bodies[left - 1];
        scene->bodies[left - 1] = body;
        new_places[old_places[chosen]] = left - 1;
        old_places[chosen] = old_places[left - 1];
    }
    for (size_t i = 0; i < scene->joint_count; i++) {
        if (scene->joints[i].a != SCENE_WORLD) scene->joints[i].a = new_places[scene->joints[i].a];
        scene->joints[i].b = new_places[scene->joints[i].b];
    }
    free(old_places);
    return true;
}

size_t scene_count_dynamic(const scene *scene) {
    size_t count = 0;
    for (size_t i = 0; i < scene->count; i++) count += scene->bodies[i].type == PILA_BODY_DYNAMIC;
    return count;
}

size_t scene_count_changes(const scene *scene) {
    size_t count = 0;
    for (size_t i = 0; i < scene->count; i++) {
        count += scene->bodies[i].first_step > 0;
        count += scene->bodies[i].last_step > 0;
    }
    return count;
}

static float excess(const pila_joint_axis *axis, float position) {
    return position - fmaxf(axis->lower, fminf(position, axis->upper));
}

float scene_joint_gap(const pila_joint_axis axes[PILA_AXIS_COUNT], pila_vec3 offset) {
    vec3 beyond = {excess(&axes[PILA_AXIS_X], offset.x), excess(&axes[PILA_AXIS_Y], offset.y),
                   excess(&axes[PILA_AXIS_Z], offset.z)};
    return hypotf(length_of(beyond), excess(&axes[PILA_AXIS_DISTANCE], length_of(offset)));
}

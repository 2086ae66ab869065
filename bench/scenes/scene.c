/* The lists of a scene's bodies and joints. */
#include "scenes/scene.h"

#include "scenes/geometry.h"
#include "scenes/random.h"

#include <stdlib.h>

scene scene_empty(int dimension) {
    return (scene){
        .dimension = dimension, .steps = 300, .gravity = 10, .seed = SCENE_STANDARD_SEED};
}

void scene_free(scene *scene) {
    for (size_t i = 0; i < scene->geometry_count; i++) geometry_free(scene->geometries[i]);
    free(scene->bodies);
    free(scene->joints);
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

void scene_add_joint(scene *scene, scene_joint joint) {
    scene->joints =
        with_room(scene, scene->joints, scene->joint_count, &scene->joint_capacity, sizeof joint);
    if (!scene->out_of_memory) scene->joints[scene->joint_count++] = joint;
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
        scene->joints[i].a = new_places[scene->joints[i].a];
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

bool scene_has_complex_shapes(const scene *scene) {
    for (size_t i = 0; i < scene->count; i++)
        if (scene->bodies[i].shape >= SCENE_CYLINDER) return true;
    return false;
}

bool scene_has_surfaces(const scene *scene) {
    for (size_t i = 0; i < scene->geometry_count; i++)
        if (scene->geometries[i]->shape == SCENE_SURFACE) return true;
    return false;
}

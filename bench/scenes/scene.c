/* The list of a scene's bodies. */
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
    *scene = scene_empty(scene->dimension);
}

void scene_add(scene *scene, scene_body body) {
    if (scene->out_of_memory) return;
    if (scene->count == scene->capacity) {
        size_t capacity = 2 * scene->capacity + 64;
        scene_body *bodies = NULL;
        if (capacity < SIZE_MAX / sizeof body)
            bodies = realloc(scene->bodies, capacity * sizeof body);
        scene->out_of_memory = !bodies;
        if (!bodies) return;
        scene->bodies = bodies;
        scene->capacity = capacity;
    }
    if (scene->dimension == 2) body.motion.position.z = 0;
    scene->bodies[scene->count++] = body;
}

void scene_shuffle(scene *scene, uint64_t seed) {
    generator random = {seed};
    for (size_t left = scene->count; left > 1; left--) {
        scene_body *chosen = &scene->bodies[random_bits(&random) % left];
        scene_body last = scene->bodies[left - 1];
        scene->bodies[left - 1] = *chosen;
        *chosen = last;
    }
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

/* The list of a scene's bodies, and what follows from one body's description. */
#include "scenes/scene.h"

#include "scenes/random.h"

#include <stdlib.h>

scene scene_empty(int dimension) {
    return (scene){
        .dimension = dimension, .steps = 300, .gravity = 10, .seed = SCENE_STANDARD_SEED};
}

void scene_free(scene *scene) {
    free(scene->bodies);
    *scene = scene_empty(scene->dimension);
}

scene_body scene_body_default(void) {
    return (scene_body){.half = {0.5f, 0.5f, 0.5f},
                        .radius = 0.5f,
                        .half_height = 0.5f,
                        .motion.rotation.w = 1,
                        .density = 1000,
                        .friction = 0.6f,
                        .gravity_scale = 1,
                        .filter = {1, UINT64_MAX}};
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

bool scene_body_exists(const scene_body *body, int steps) {
    return body->first_step <= steps && (body->last_step == 0 || steps <= body->last_step);
}

pila_vec3 scene_body_extent(const scene_body *body) {
    if (body->shape == SCENE_BOX) return body->half;
    float segment = body->shape == SCENE_CAPSULE ? body->half_height : 0;
    return (pila_vec3){body->radius, body->radius + segment, body->radius};
}

static float volume(const scene_body *body, int dimension) {
    if (body->shape == SCENE_BOX)
        return 4 * body->half.x * body->half.y * (dimension == 2 ? 1 : 2 * body->half.z);
    float length = body->shape == SCENE_CAPSULE ? 2 * body->half_height : 0;
    float disc = 3.14159265f * body->radius * body->radius;
    return dimension == 2 ? disc + 2 * body->radius * length
                          : disc * (length + body->radius * 4 / 3);
}

float scene_body_mass(const scene_body *body, int dimension) {
    return body->mass > 0 ? body->mass : body->density * volume(body, dimension);
}

float scene_body_density(const scene_body *body, int dimension) {
    return body->mass > 0 ? body->mass / volume(body, dimension) : body->density;
}

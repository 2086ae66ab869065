/* Scenes on a surface of rolling hills. */
#include "scenes/builders.h"
#include "scenes/rocks.h"

static const float coarse = 0.5f, fine = 0.25f;

static void add_ground(scene *scene, size_t cells, float spacing) {
    scene_body ground = scene_body_default();
    ground.type = PILA_BODY_STATIC;
    scene_body_set_geometry(&ground, scene_add_hills(scene, cells, spacing), 1);
    scene_add(scene, ground);
}

/* Cubes, balls, capsules and rocks in turn, from just above the highest hill. */
static void drop_bodies(scene *scene, size_t count, size_t width, float pitch) {
    generator random = {~scene->seed};
    const scene_geometry *rocks[ROCK_KINDS];
    add_rock_kinds(scene, &random, rocks);
    for (size_t i = 0; i < count; i++) {
        scene_body body = scene_body_default();
        body.shape = i % 4 == 0 ? SCENE_BOX : i % 4 == 1 ? SCENE_SPHERE : SCENE_CAPSULE;
        body.half = (vec3){0.3f, 0.3f, 0.3f};
        body.radius = i % 4 == 1 ? 0.3f : 0.2f;
        body.half_height = 0.2f;
        if (i % 4 == 3) scene_body_set_geometry(&body, rocks[i / 4 % ROCK_KINDS], 0.35f);
        body.motion.position = grid_point((grid){scene->dimension, width, pitch, 3.5f, 1.5f}, i);
        turn_at_random(&body.motion, scene->dimension, &random);
        scene_add(scene, body);
    }
}

/* Every size has four layers, and ground that reaches well beyond them. */
void scene_build_terrain(scene *scene, size_t count) {
    bool flat = scene->dimension == 2;
    size_t width = width_for_layers(scene->dimension, count, 4);
    add_ground(scene, 3 * width + (flat ? 692 : 106), coarse);
    drop_bodies(scene, count, width, 1.5f);
}

/* The bodies are spread over all of it, and so are the rays that are aimed at them. */
void scene_build_hills(scene *scene, size_t cells) {
    bool flat = scene->dimension == 2;
    size_t width = flat ? 16 : 4, all = (flat ? 32 : 1) * (cells < 16 ? 16 : cells);
    add_ground(scene, all, coarse);
    drop_bodies(scene, 16, width, 0.9f * coarse * (float)all / (float)width);
}

/* 4 m long, with two rails and six rungs. */
static const scene_geometry *add_ladder(scene *scene) {
    scene_body parts[8];
    for (size_t i = 0; i < 2; i++)
        parts[i] =
            box_at(PILA_BODY_DYNAMIC, (vec3){0, centred(i, 2, 0.6f), 0}, (vec3){2, 0.05f, 0.05f});
    for (size_t i = 0; i < 6; i++)
        parts[2 + i] = box_at(PILA_BODY_DYNAMIC, (vec3){centred(i, 6, 0.7f), 0, 0},
                              (vec3){0.04f, 0.25f, 0.04f});
    return scene_add_compound(scene, parts, 8);
}

/* In two layers. */
void scene_build_ladders(scene *scene, size_t count) {
    const float pitch = 4.25f;
    size_t width = width_for_layers(scene->dimension, count, 2);
    add_ground(scene, (size_t)(pitch / fine) * (width + 4), fine);
    const scene_geometry *ladder = add_ladder(scene);
    generator random = {scene->seed};
    for (size_t i = 0; i < count; i++) {
        scene_body body = scene_body_default();
        scene_body_set_geometry(&body, ladder, 1);
        body.motion.position = grid_point((grid){scene->dimension, width, pitch, 4.5f, pitch}, i);
        turn_at_random(&body.motion, scene->dimension, &random);
        scene_add(scene, body);
    }
}

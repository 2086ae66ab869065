/* Scenes that a destruction game has: rubble of mixed sizes, and a block that is blown apart. */
#include "scenes/builders.h"
#include "scenes/random.h"

/* A turn of up to 0.2 rad about a level axis. In 3D the axis is scaled by the tangent of half the
 * angle, which needs no sine. */
static void lean(scene_motion *motion, int dimension, generator *random) {
    const float most_angle = 0.2f, most_tangent = 0.10033f;
    if (dimension == 2) {
        motion->angle = random_between(random, -most_angle, most_angle);
        return;
    }
    float x, z;
    do {
        x = random_between(random, -most_tangent, most_tangent);
        z = random_between(random, -most_tangent, most_tangent);
    } while (x * x + z * z > most_tangent * most_tangent);
    float length = sqrtf(1 + x * x + z * z);
    motion->rotation = (pila_quat){x / length, 0, z / length, 1 / length};
}

static pila_vec3 random_oblong(generator *random) {
    pila_vec3 half = {.x = random_magnitude_between(random, 0.025f, 0.5f)};
    half.y = half.x * random_between(random, 0.4f, 1);
    half.z = half.x * random_between(random, 0.4f, 1);
    return half;
}

void scene_build_rubble(scene *scene, size_t count) {
    int dimension = scene->dimension;
    size_t width = width_in_proportion(dimension, count, dimension == 2 ? 100 : 12, 6000);
    grid grid = {dimension, width, .pitch = 1.7f, .lowest = 1, .layer_pitch = 1.1f};
    add_bin(scene, 0.5f * (grid.pitch * (float)width + 1), grid_point(grid, count).y + 2);
    generator random = {scene->seed};
    for (size_t i = 0; i < count; i++) {
        scene_body box = box_at(PILA_BODY_DYNAMIC, grid_point(grid, i), random_oblong(&random));
        lean(&box.motion, dimension, &random);
        scene_add(scene, box);
    }
}

/* The block lies along x, and the ram starts 1 m before the middle of its end. */
void scene_build_blast(scene *scene, size_t count) {
    const float side = 0.4f, half = 0.5f * side, ram_half = 2, gap = 1;
    bool flat = scene->dimension == 2;
    size_t height = width_in_proportion(scene->dimension, count, flat ? 80 : 20, 10000);
    size_t depth = flat ? 1 : height, slice = height * depth, length = (count + slice - 1) / slice;
    scene_set_gravity(scene, 0);
    for (size_t i = 0; i < count; i++) {
        pila_vec3 position = {centred(i / slice, length, side),
                              centred(i % slice / depth, height, side),
                              centred(i % depth, depth, side)};
        scene_add(scene, box_at(PILA_BODY_DYNAMIC, position, (pila_vec3){half, half, half}));
    }
    pila_vec3 start = {-(half * (float)length + gap + ram_half), 0, 0};
    scene_body ram = box_at(PILA_BODY_DYNAMIC, start, (pila_vec3){ram_half, ram_half, ram_half});
    ram.density = 8000;
    ram.motion.velocity.x = 30;
    scene_add(scene, ram);
}

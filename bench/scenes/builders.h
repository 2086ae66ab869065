/* The functions behind the built-in scenes, which the catalogue names. */
#ifndef BENCH_SCENES_BUILDERS_H
#define BENCH_SCENES_BUILDERS_H

#include "scenes/random.h"
#include "scenes/scene.h"

static inline scene_body box_at(pila_body_type type, pila_vec3 position, pila_vec3 half) {
    scene_body box = scene_body_default();
    box.type = type;
    box.motion.position = position;
    box.half = half;
    return box;
}

static inline scene_body ball_at(pila_vec3 position, float radius) {
    scene_body ball = scene_body_default();
    ball.shape = SCENE_SPHERE;
    ball.radius = radius;
    ball.motion.position = position;
    return ball;
}

static inline void turn_at_random(scene_motion *motion, int dimension, generator *random) {
    if (dimension == 2)
        motion->angle = random_angle(random);
    else
        motion->rotation = random_rotation(random);
}

/* A static slab, 1 m thick. */
static inline void add_floor(scene *scene, float top, float half_width) {
    scene_add(scene, box_at(PILA_BODY_STATIC, (pila_vec3){0, top - 0.5f, 0},
                            (pila_vec3){half_width, 0.5f, half_width}));
}

/* The walls are 1 m thick, and stand outside `half_width`. */
static inline void add_walls(scene *scene, float half_width, float height) {
    for (int side = -1; side <= 1; side += 2) {
        float offset = (float)side * (half_width + 0.5f), y = 0.5f * height;
        scene_add(scene, box_at(PILA_BODY_STATIC, (pila_vec3){offset, y, 0},
                                (pila_vec3){0.5f, y, half_width + 1}));
        if (scene->dimension == 3)
            scene_add(scene, box_at(PILA_BODY_STATIC, (pila_vec3){0, y, offset},
                                    (pila_vec3){half_width + 1, y, 0.5f}));
    }
}

static inline void add_bin(scene *scene, float half_width, float height) {
    add_floor(scene, 0, half_width + 4);
    add_walls(scene, half_width, height);
}

/* Where item `index` lies in a row of `count` that is centred on zero. */
static inline float centred(size_t index, size_t count, float pitch) {
    return ((float)index - 0.5f * (float)(count - 1)) * pitch;
}

/* Layers of `width` x `width` points (2D: rows of `width`), centred on the y axis. */
typedef struct grid {
    int dimension;
    size_t width;
    float pitch;
    float lowest, layer_pitch; /* the height of the first layer, and from each to the next */
} grid;

static inline pila_vec3 grid_point(grid grid, size_t index) {
    size_t depth = grid.dimension == 2 ? 1 : grid.width;
    size_t row = index / grid.width % depth, layer = index / grid.width / depth;
    return (pila_vec3){centred(index % grid.width, grid.width, grid.pitch),
                       grid.lowest + grid.layer_pitch * (float)layer,
                       centred(row, depth, grid.pitch)};
}

/* The least width at which so many layers of a grid hold `count` points. */
static inline size_t width_for_layers(int dimension, size_t count, size_t layers) {
    size_t width = 1;
    while (layers * width * (dimension == 2 ? 1 : width) < count) width++;
    return width;
}

/* The width at which `count` points keep the proportions of a grid of `standard_count` points that
 * is `standard_width` wide. */
static inline size_t width_in_proportion(int dimension, size_t count, uint64_t standard_width,
                                         uint64_t standard_count) {
    uint64_t width = 1;
    uint64_t target =
        count * standard_width * standard_width * (dimension == 2 ? 1 : standard_width);
    while (standard_count * width * width * (dimension == 2 ? 1 : width) < target) width++;
    return (size_t)width;
}

void scene_build_stack(scene *scene, size_t height);
void scene_build_pyramid(scene *scene, size_t base);
void scene_build_pyramids(scene *scene, size_t side);
void scene_build_wall(scene *scene, size_t length);
void scene_build_field(scene *scene, size_t posts);

void scene_build_pile(scene *scene, size_t count);
void scene_build_balls(scene *scene, size_t count);
void scene_build_mixed(scene *scene, size_t count);
void scene_build_bricks(scene *scene, size_t count);
void scene_build_stirred(scene *scene, size_t count);
void scene_build_rocks(scene *scene, size_t count);
void scene_build_tables(scene *scene, size_t count);
void scene_build_boulders(scene *scene, size_t count);

void scene_build_drum(scene *scene, size_t count);
void scene_build_terrain(scene *scene, size_t count);
void scene_build_hills(scene *scene, size_t cells);
void scene_build_ladders(scene *scene, size_t count);

void scene_build_rubble(scene *scene, size_t count);
void scene_build_blast(scene *scene, size_t count);

void scene_build_net(scene *scene, size_t side);
void scene_build_chains(scene *scene, size_t count);
void scene_build_ragdolls(scene *scene, size_t count);
void scene_build_crowd(scene *scene, size_t count);
void scene_build_carts(scene *scene, size_t count);

void scene_build_untidy(scene *scene, size_t most_bodies);

#endif

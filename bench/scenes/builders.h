/* The functions behind the built-in scenes, which the catalogue names. */
#ifndef BENCH_SCENES_BUILDERS_H
#define BENCH_SCENES_BUILDERS_H

#include "scenes/scene.h"

static inline scene_body box_at(pila_body_type type, pila_vec3 position, pila_vec3 half) {
    scene_body box = scene_body_default();
    box.type = type;
    box.motion.position = position;
    box.half = half;
    return box;
}

/* A static slab, 1 m thick. */
static inline void add_floor(scene *scene, float top, float half_width) {
    scene_add(scene, box_at(PILA_BODY_STATIC, (pila_vec3){0, top - 0.5f, 0},
                            (pila_vec3){half_width, 0.5f, half_width}));
}

/* Where item `index` lies in a row of `count` that is centred on zero. */
static inline float centred(size_t index, size_t count, float pitch) {
    return ((float)index - 0.5f * (float)(count - 1)) * pitch;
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

#endif

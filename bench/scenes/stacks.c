/* Scenes whose bodies are set in order: columns, pyramids, a wall and a field of posts. */
#include "scenes/builders.h"

static void add_cube(scene *scene, float x, float y, float z) {
    scene_add(scene,
              box_at(PILA_BODY_DYNAMIC, (pila_vec3){x, y, z}, (pila_vec3){0.5f, 0.5f, 0.5f}));
}

static void add_pyramid(scene *scene, size_t base, pila_vec3 foot) {
    for (size_t row = 0; row < base; row++)
        for (size_t i = 0; i < base - row; i++)
            add_cube(scene, foot.x + centred(i, base - row, 1), foot.y + (float)row + 0.5f, foot.z);
}

void scene_build_stack(scene *scene, size_t height) {
    add_floor(scene, 0, 20);
    for (size_t i = 0; i < height; i++) add_cube(scene, 0, (float)i + 0.5f, 0);
}

void scene_build_pyramid(scene *scene, size_t base) {
    add_floor(scene, 0, (float)base + 10);
    add_pyramid(scene, base, (pila_vec3){0, 0, 0});
}

/* The rows lie behind each other in 3D, and on shelves above each other in 2D. */
void scene_build_pyramids(scene *scene, size_t side) {
    const float pitch = 12, half_width = 0.5f * pitch * (float)side + 10;
    add_floor(scene, 0, half_width);
    for (size_t row = 0; row < side; row++) {
        float shelf = scene->dimension == 2 ? pitch * (float)row : 0;
        if (shelf > 0) add_floor(scene, shelf, half_width);
        for (size_t i = 0; i < side; i++)
            add_pyramid(scene, 10,
                        (pila_vec3){centred(i, side, pitch), shelf, centred(row, side, pitch)});
    }
}

/* Twenty courses of bricks 1 m long, in running bond. */
static void add_wall(scene *scene, size_t length, float x) {
    const pila_vec3 half = {0.5f, 0.25f, 0.25f};
    for (size_t course = 0; course < 20 && length > 0; course++) {
        size_t count = length - course % 2;
        float y = (float)(2 * course + 1) * half.y;
        for (size_t i = 0; i < count; i++)
            scene_add(scene,
                      box_at(PILA_BODY_DYNAMIC, (pila_vec3){x + centred(i, count, 1), y, 0}, half));
    }
}

static void add_wrecking_ball(scene *scene, pila_vec3 position, pila_vec3 velocity) {
    scene_body ball = ball_at(position, 1.5f);
    ball.density = 8000;
    ball.motion.velocity = velocity;
    scene_add(scene, ball);
}

/* A ball comes every 25 m. In 2D a wall has no front, so it stands in lengths of 10 m, which are
 * hit from the side. */
void scene_build_wall(scene *scene, size_t length) {
    const float pitch = 25;
    bool flat = scene->dimension == 2;
    size_t balls = flat ? (length + 9) / 10 : (length + 24) / 25;
    add_floor(scene, 0, 0.5f * pitch * (float)balls + 150);
    if (!flat) add_wall(scene, length, 0);
    for (size_t i = 0; i < balls; i++) {
        float x = centred(i, balls, pitch);
        if (flat) add_wall(scene, 10, x);
        add_wrecking_ball(scene, flat ? (pila_vec3){x - 12, 6, 0} : (pila_vec3){x, 4, 8},
                          flat ? (pila_vec3){25, 2, 0} : (pila_vec3){0, 2, -15});
    }
}

/* The posts surround the bin and touch nothing, so the cubes move alike whatever their number. */
void scene_build_field(scene *scene, size_t posts) {
    const float pitch = 2, clearing = 20;
    scene_build_pile(scene, 100);
    size_t side = 1;
    while (side * side < posts) side++;
    for (size_t i = 0; i < posts; i++) {
        float across = centred(i % side, side, pitch), along = centred(i / side, side, pitch);
        across += across < 0 ? -clearing : clearing;
        pila_vec3 position = {across, scene->dimension == 2 ? along : 0.5f, along};
        scene_add(scene, box_at(PILA_BODY_STATIC, position, (pila_vec3){0.5f, 0.5f, 0.5f}));
    }
}

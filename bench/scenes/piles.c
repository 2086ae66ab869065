/* Scenes whose bodies are dropped from a grid into a bin. */
#include "scenes/builders.h"
#include "scenes/random.h"

static const float pitch = 1.25f, jitter = 0.1f;

typedef void shape_maker(scene_body *body, size_t index, generator *random);

static void make_cube(scene_body *body, size_t index, generator *random) {
    (void)index;
    float half = random_between(random, 0.25f, 0.35f);
    body->half = (pila_vec3){half, half, half};
}

static void make_ball(scene_body *body, size_t index, generator *random) {
    (void)index;
    body->shape = SCENE_SPHERE;
    body->radius = random_between(random, 0.4f, 0.5f);
}

static void make_capsule(scene_body *body, size_t index, generator *random) {
    (void)index;
    body->shape = SCENE_CAPSULE;
    body->half_height = 0.25f;
    body->radius = random_between(random, 0.2f, 0.3f);
}

static void make_each_in_turn(scene_body *body, size_t index, generator *random) {
    static shape_maker *const makers[] = {make_cube, make_ball, make_capsule};
    makers[index % 3](body, index, random);
}

static void make_brick(scene_body *body, size_t index, generator *random) {
    (void)index;
    float half = random_between(random, 0.4f, 0.5f);
    body->half = (pila_vec3){half, 0.3f * half, 0.5f * half};
}

/* Every size keeps the proportions of 10,000 bodies: 25 x 25 x 16 in 3D, 200 x 50 in 2D. */
static size_t grid_width(int dimension, size_t count) {
    return width_in_proportion(dimension, count, dimension == 2 ? 200 : 25, 10000);
}

static float bin_half_width(int dimension, size_t count) {
    return 0.5f * (pitch * (float)grid_width(dimension, count) + 1);
}

static void drop_into_bin(scene *scene, size_t count, float lowest, shape_maker *make_shape) {
    bool flat = scene->dimension == 2;
    size_t width = grid_width(scene->dimension, count), layer_size = flat ? width : width * width;
    size_t layers = (count + layer_size - 1) / layer_size;
    add_bin(scene, bin_half_width(scene->dimension, count), lowest + pitch * (float)layers + 1);

    generator random = {scene->seed};
    for (size_t i = 0; i < count; i++) {
        scene_body body = scene_body_default();
        scene_motion *motion = &body.motion;
        size_t layer = i / layer_size, row = i % layer_size / width;
        make_shape(&body, i, &random);
        motion->position.x =
            centred(i % width, width, pitch) + random_between(&random, -jitter, jitter);
        motion->position.y = lowest + pitch * (float)layer;
        motion->position.z = centred(row, width, pitch) + random_between(&random, -jitter, jitter);
        if (flat) motion->angle = random_angle(&random);
        if (!flat) motion->rotation = random_rotation(&random);
        scene_add(scene, body);
    }
}

void scene_build_pile(scene *scene, size_t count) { drop_into_bin(scene, count, 1, make_cube); }
void scene_build_balls(scene *scene, size_t count) { drop_into_bin(scene, count, 1, make_ball); }
void scene_build_bricks(scene *scene, size_t count) { drop_into_bin(scene, count, 1, make_brick); }

void scene_build_mixed(scene *scene, size_t count) {
    drop_into_bin(scene, count, 1, make_each_in_turn);
}

/* Paddles turn under the falling cubes with their tips at 3 m/s: in 3D one that sweeps the floor,
 * in 2D a row of them. They keep clear of the bin, so that they crush nothing against it. */
void scene_build_stirred(scene *scene, size_t count) {
    const float tip_speed = 3, clearance = 1.25f;
    float half_width = bin_half_width(scene->dimension, count);
    if (scene->dimension == 3) {
        float reach = half_width > 2 * clearance ? half_width - clearance : 0.5f * half_width;
        drop_into_bin(scene, count, 3, make_cube);
        scene_body paddle =
            box_at(PILA_BODY_KINEMATIC, (pila_vec3){0, 1.05f, 0}, (pila_vec3){reach, 1, 0.25f});
        paddle.motion.spin.y = tip_speed / reach;
        scene_add(scene, paddle);
        return;
    }
    const float reach = 3, spacing = 4 * reach;
    size_t paddles = (size_t)(2 * half_width / spacing);
    drop_into_bin(scene, count, reach + clearance + 1.5f, make_cube);
    for (size_t i = 0; i < paddles; i++) {
        pila_vec3 hub = {centred(i, paddles, spacing), reach + clearance, 0};
        scene_body paddle = box_at(PILA_BODY_KINEMATIC, hub, (pila_vec3){reach, 0.25f, 0.25f});
        paddle.motion.spin.z = tip_speed / reach;
        scene_add(scene, paddle);
    }
}

/* Scenes whose bodies are dropped from a grid into a bin. */
#include "scenes/builders.h"
#include "scenes/rocks.h"
#include "scenes/turning.h"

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
        turn_at_random(motion, scene->dimension, &random);
        scene_add(scene, body);
    }
}

void scene_build_pile(scene *scene, size_t count) { drop_into_bin(scene, count, 1, make_cube); }
void scene_build_balls(scene *scene, size_t count) { drop_into_bin(scene, count, 1, make_ball); }
void scene_build_bricks(scene *scene, size_t count) { drop_into_bin(scene, count, 1, make_brick); }

void scene_build_mixed(scene *scene, size_t count) {
    drop_into_bin(scene, count, 1, make_each_in_turn);
}

static void make_rock_size(scene_body *body, size_t index, generator *random) {
    (void)index;
    body->scale = random_between(random, 0.4f, 0.5f);
}

/* The hulls have a stream of their own, so that they are the same at every size. */
void scene_build_rocks(scene *scene, size_t count) {
    generator random = {~scene->seed};
    const scene_geometry *kinds[ROCK_KINDS];
    add_rock_kinds(scene, &random, kinds);
    drop_into_bin(scene, count, 1, make_rock_size);
    for (size_t i = 0; i < count && !scene->out_of_memory; i++) {
        scene_body *rock = &scene->bodies[scene->count - count + i];
        scene_body_set_geometry(rock, kinds[i % ROCK_KINDS], rock->scale);
    }
}

/* In 2D its corners are spread evenly around an ellipse. */
static const scene_geometry *add_boulder(scene *scene, generator *random) {
    enum { FLAT_CORNERS = 24 };
    if (scene->dimension == 3) return add_rock(scene, ROCK_MOST_CORNERS, random);
    vec3 points[FLAT_CORNERS];
    float squash = random_between(random, 0.6f, 0.9f);
    for (int i = 0; i < FLAT_CORNERS; i++) {
        points[i] = circle_point(6.2831853f * ((float)i / FLAT_CORNERS - 0.5f));
        points[i].y *= squash;
    }
    return scene_add_hull(scene, points, FLAT_CORNERS);
}

void scene_build_boulders(scene *scene, size_t count) {
    enum { KINDS = 8 };
    const float spacing = 4.2f;
    size_t width =
        width_in_proportion(scene->dimension, count, scene->dimension == 2 ? 125 : 16, 2000);
    grid grid = {scene->dimension, width, spacing, 2.2f, spacing};
    add_bin(scene, 0.5f * spacing * (float)width, grid_point(grid, count).y + 3);
    generator random = {scene->seed};
    const scene_geometry *kinds[KINDS];
    for (size_t i = 0; i < KINDS; i++) kinds[i] = add_boulder(scene, &random);
    for (size_t i = 0; i < count; i++) {
        scene_body body = scene_body_default();
        scene_body_set_geometry(&body, kinds[i % KINDS], random_between(&random, 1.3f, 2));
        body.motion.position = grid_point(grid, i);
        turn_at_random(&body.motion, scene->dimension, &random);
        scene_add(scene, body);
    }
}

/* Its legs are flush with the corners of its top, and its origin is halfway up. */
static const scene_geometry *add_table(scene *scene) {
    bool flat = scene->dimension == 2;
    const pila_vec3 top = {0.4f, 0.05f, 0.3f}, leg = {0.05f, 0.25f, 0.05f};
    scene_body parts[5] = {box_at(PILA_BODY_DYNAMIC, (pila_vec3){0, leg.y, 0}, top)};
    float x = top.x - leg.x, z = flat ? 0 : top.z - leg.z;
    for (int i = 0; i < 4; i++)
        parts[1 + i] =
            box_at(PILA_BODY_DYNAMIC, (pila_vec3){i & 1 ? x : -x, -top.y, i & 2 ? z : -z}, leg);
    return scene_add_compound(scene, parts, flat ? 3 : 5);
}

/* 4,000 tables have the bin of 10,000 cubes, and as many stand in a row as fit across it. */
void scene_build_tables(scene *scene, size_t count) {
    const float table_pitch = 1.65f;
    float half_width = bin_half_width(scene->dimension, count * 5 / 2);
    grid grid = {scene->dimension, (size_t)(2 * half_width / table_pitch), table_pitch, .lowest = 1,
                 .layer_pitch = table_pitch};
    add_bin(scene, half_width, grid_point(grid, count).y + 2);
    const scene_geometry *table = add_table(scene);
    generator random = {scene->seed};
    for (size_t i = 0; i < count; i++) {
        scene_body body = scene_body_default();
        scene_body_set_geometry(&body, table, 1);
        body.motion.position = grid_point(grid, i);
        turn_at_random(&body.motion, scene->dimension, &random);
        scene_add(scene, body);
    }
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

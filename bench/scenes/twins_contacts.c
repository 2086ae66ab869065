/* Twins whose untidy one has awkward contacts: under a heavy load, tiny, or very many on a body. */
#include "scenes/random.h"
#include "scenes/twin_builders.h"

enum { CHIP_STEP = 150 }; /* by which a pile has all but settled */

/* A unit cube, which in the untidy twin stands on a chip. Returns the number of bodies. */
static size_t make_cube_on_chip(const twin *twin, pila_vec3 foot, scene_body bodies[2]) {
    float chip = twin->is_untidy ? twin->recipe->length : 0;
    bodies[0] = cube_at((pila_vec3){foot.x, foot.y + chip + 0.5f, foot.z}, 1);
    bodies[1] = cube_at((pila_vec3){foot.x, foot.y + 0.5f * chip, foot.z}, chip);
    return twin->is_untidy ? 2 : 1;
}

/* The pile starts higher than usual, to clear the cube. */
void twin_build_chip_under(twin *twin) {
    scene *scene = &twin->scene;
    scene_build_pile(scene, twin->size);
    for (size_t i = 0; i < scene->count; i++)
        if (scene->bodies[i].type == PILA_BODY_DYNAMIC) scene->bodies[i].motion.position.y += 0.75f;
    scene_body bodies[2];
    size_t count = make_cube_on_chip(twin, (pila_vec3){0, 0, 0}, bodies);
    for (size_t i = 0; i < count; i++) scene_add(scene, bodies[i]);
}

/* A plate falls with the pile, so that the chip has a place where it cannot drop into a gap. */
void twin_build_chip_on(twin *twin) {
    scene *scene = &twin->scene;
    scene_build_pile(scene, twin->size);
    if (scene->out_of_memory) return;
    float top = scene->bodies[scene->count - 1].motion.position.y + 1;
    scene_add(scene, box_at(PILA_BODY_DYNAMIC, (pila_vec3){0, top, 0}, (pila_vec3){1, 0.15f, 1}));
}

/* The plate is kept level, and the chip and the cube are put on it where it has come to lie. */
pila_status twin_drive_chip_on(twin *twin) {
    sim *sim = &twin->sim;
    size_t plate = sim->count - 1;
    if (steps_taken(twin) == 0) {
        uint32_t turns = PILA_LOCK_TURN_Z | (sim->flat ? 0 : PILA_LOCK_TURN_X | PILA_LOCK_TURN_Y);
        return SIM_CALL(sim, body_set_locks, sim->bodies[plate], turns);
    }
    if (steps_taken(twin) != CHIP_STEP) return PILA_OK;
    scene_motion motion;
    pila_status status = sim_get_motion(sim, plate, &motion);
    if (status != PILA_OK) return status;
    motion.position.y += twin->scene.bodies[plate].half.y;
    scene_body bodies[2];
    pila_body handles[2];
    size_t count = make_cube_on_chip(twin, motion.position, bodies);
    return sim_spawn(sim, bodies, count, sim->count, handles);
}

/* The scene `balls` scaled down, with equal radii, in a bin whose walls stay 1 m thick. */
void twin_build_grains(twin *twin) {
    scene *scene = &twin->scene;
    int dimension = scene->dimension;
    float radius = twin->is_untidy ? 0.01f : 0.1f, pitch = 2.5f * radius, jitter = 0.2f * radius;
    size_t width = width_in_proportion(dimension, twin->size, dimension == 2 ? 200 : 25, 10000);
    grid grid = {dimension, width, pitch, 2 * radius, pitch};
    add_bin(scene, grid_half_width(grid) + radius, grid_point(grid, twin->size).y + 1);
    generator random = {scene->seed};
    for (size_t i = 0; i < twin->size; i++) {
        scene_body ball = ball_at(grid_point(grid, i), radius);
        ball.motion.position.x += random_between(&random, -jitter, jitter);
        ball.motion.position.z += random_between(&random, -jitter, jitter);
        scene_add(scene, ball);
    }
}

void twin_build_deck(twin *twin) {
    scene *scene = &twin->scene;
    grid grid = one_layer(scene->dimension, twin->size, 1.5f, 1.5f);
    float half = grid_half_width(grid);
    add_floor(scene, 0, half + 4);
    scene_add(scene, box_at(twin->is_untidy ? PILA_BODY_DYNAMIC : PILA_BODY_STATIC,
                            (pila_vec3){0, 0.5f, 0}, (pila_vec3){half, 0.5f, half}));
    for (size_t i = 0; i < twin->size; i++) scene_add(scene, cube_at(grid_point(grid, i), 1));
}

static void add_tiled_floor(scene *scene, float half_width) {
    const float side = 0.5f;
    size_t width = (size_t)(2 * half_width / side);
    grid grid = {scene->dimension, width, side, -0.5f * side, 0};
    for (size_t i = 0; i < (scene->dimension == 2 ? width : width * width); i++) {
        scene_body tile = cube_at(grid_point(grid, i), side);
        tile.type = PILA_BODY_STATIC;
        scene_add(scene, tile);
    }
}

/* The cubes are slippery enough to slide through all the measured steps, and stop on the floor. */
void twin_build_tiles(twin *twin) {
    scene *scene = &twin->scene;
    grid grid = one_layer(scene->dimension, twin->size, 2.1f, 0.5f);
    float half_width = grid_half_width(grid) + 8;
    if (twin->is_untidy)
        add_tiled_floor(scene, half_width);
    else
        add_floor(scene, 0, half_width);
    for (size_t i = 0; i < twin->size; i++) {
        scene_body cube = cube_at(grid_point(grid, i), 1);
        cube.friction = 0.01f;
        cube.motion.velocity = (pila_vec3){3, 0, scene->dimension == 2 ? 0 : 1};
        scene_add(scene, cube);
    }
}

/* The tidy twin's cubes stand apart on the floor. */
void twin_build_burst(twin *twin) {
    scene *scene = &twin->scene;
    grid grid = one_layer(scene->dimension, twin->size, 1.5f, 0.5f);
    add_floor(scene, 0, grid_half_width(grid) + 200);
    for (size_t i = 0; i < twin->size; i++)
        scene_add(scene, cube_at(twin->is_untidy ? (pila_vec3){0, 2, 0} : grid_point(grid, i), 1));
}

/* Twins that try the broad phase: movers among many sleepers, and static bodies that creep. */
#include "scenes/random.h"
#include "scenes/twin_builders.h"

/* ---- Sleepers ---- */

static const float column_pitch = 2, row_pitch = 4;

/* Rows lie behind each other in 3D, and on shelves above each other in 2D. */
static pila_vec3 row_origin(const scene *scene, size_t row, size_t rows) {
    float offset = centred(row, rows, row_pitch);
    return scene->dimension == 2 ? (pila_vec3){0, offset, 0} : (pila_vec3){0, 0, offset};
}

static size_t row_count(size_t sleepers) { return width_in_proportion(2, sleepers, 1, 1); }

/* Unit cubes that stand apart along x, in as many rows as columns, and soon fall asleep. */
static void add_sleepers(scene *scene, size_t count) {
    size_t rows = row_count(count);
    scene->sleep = true;
    for (size_t row = 0; row < rows; row++) {
        pila_vec3 origin = row_origin(scene, row, rows);
        if (row == 0 || scene->dimension == 2)
            add_floor(scene, origin.y, 0.5f * row_pitch * (float)rows);
        for (size_t i = 0; i < rows && row * rows + i < count; i++)
            scene_add(
                scene,
                cube_at((pila_vec3){centred(i, rows, column_pitch), origin.y + 0.5f, origin.z}, 1));
    }
}

enum { FLYERS = 100, STEPS_TO_TURN = 1800 };
static const float flyer_speed = 10;

/* The flyers come last. They keep to the lanes between rows, and touch nothing. The tidy twin has a
 * hundredth of the sleepers. */
void twin_build_hitch(twin *twin) {
    scene *scene = &twin->scene;
    size_t sleepers = twin->is_untidy ? twin->size : twin->size / 100, rows = row_count(sleepers);
    add_sleepers(scene, sleepers);
    for (size_t i = 0; i < FLYERS; i++) {
        pila_vec3 position = row_origin(scene, i * rows / FLYERS, rows);
        position.x = -3 * (float)(i * 37 % FLYERS);
        position.y += scene->dimension == 2 ? 0.5f * row_pitch : 0.75f;
        position.z += 0.5f * row_pitch;
        scene_body flyer = cube_at(position, 0.5f);
        flyer.gravity_scale = 0;
        flyer.motion.velocity.x = flyer_speed;
        scene_add(scene, flyer);
    }
}

/* The flyers turn back before they leave the field. */
pila_status twin_drive_hitch(twin *twin) {
    if (steps_taken(twin) % STEPS_TO_TURN != 0) return PILA_OK;
    pila_vec3 velocity = {steps_taken(twin) / STEPS_TO_TURN % 2 ? -flyer_speed : flyer_speed, 0, 0};
    pila_status status = PILA_OK;
    for (size_t i = twin->sim.count - FLYERS; i < twin->sim.count && status == PILA_OK; i++)
        status = sim_set_velocity(&twin->sim, i, velocity, (pila_vec3){0});
    return status;
}

/* The bodies that stay awake lie scattered among the sleepers, in place and in order of creation.
 * The tidy twin has a hundredth of the sleepers. */
void twin_build_rollback(twin *twin) {
    add_sleepers(&twin->scene, twin->is_untidy ? twin->size : (twin->size + 99) / 100);
}

/* A game's loop: a hash and a capture before each step, and before every fourth a restore to three
 * steps back. A hundred cubes are nudged in turn, which keeps them awake. */
pila_status twin_drive_rollback(twin *twin) {
    sim *sim = &twin->sim;
    int step = steps_taken(twin);
    uint64_t hash;
    pila_status status = SIM_CALL(sim, world_get_hash, &hash);
    if (status == PILA_OK && step % 4 == 3 && step > twin->recipe->settling_steps - TWIN_SNAPSHOTS)
        status = SIM_CALL(sim, world_restore, twin->snapshots[(step - 3) % TWIN_SNAPSHOTS]);
    for (size_t i = (size_t)step % 9; i < FLYERS && status == PILA_OK; i += 9) {
        size_t index = sim->count - 1 - i * sim->count / FLYERS;
        while (twin->scene.bodies[index].type == PILA_BODY_STATIC) index = (index + 1) % sim->count;
        status = sim_set_velocity(sim, index, (pila_vec3){0, 0.1f, 0}, (pila_vec3){0});
    }
    return status ? status : SIM_CALL(sim, world_capture, &twin->snapshots[step % TWIN_SNAPSHOTS]);
}

/* The sensor comes last, and covers half of every row. When it moves, a column enters and a column
 * leaves each second. */
void twin_build_sensor(twin *twin) {
    scene *scene = &twin->scene;
    add_sleepers(scene, twin->size);
    float rows = (float)row_count(twin->size), across = 0.5f * row_pitch * rows;
    pila_vec3 half = {0.25f * column_pitch * rows, scene->dimension == 2 ? across : 1, across};
    scene_body sensor = box_at(PILA_BODY_KINEMATIC, (pila_vec3){0, 1.25f, 0}, half);
    sensor.is_sensor = true;
    sensor.motion.velocity.x = twin->is_untidy ? column_pitch : 0;
    scene_add(scene, sensor);
}

/* ---- Hops ---- */

static const float hop_length = 0.1f;

/* Of the cube (2D: square) in which the bodies start, about 4 m apart. */
static float hops_half_width(const twin *twin) {
    return 2 * (float)width_in_proportion(twin->scene.dimension, twin->size, 1, 1);
}

static pila_vec3 random_point(generator *random, int dimension, float half_width) {
    pila_vec3 point = {0};
    point.x = random_between(random, -half_width, half_width);
    point.y = random_between(random, -half_width, half_width);
    if (dimension == 3) point.z = random_between(random, -half_width, half_width);
    return point;
}

static pila_vec3 random_vector(generator *random, int dimension, float length) {
    for (;;) {
        pila_vec3 v = random_point(random, dimension, 1);
        float square = v.x * v.x + v.y * v.y + v.z * v.z;
        if (square > 1 || square < 0.01f) continue;
        float scale = length / sqrtf(square);
        return (pila_vec3){scale * v.x, scale * v.y, scale * v.z};
    }
}

/* Each body hops in a direction of its own. Its velocity, which a static body ignores, holds one
 * hop. */
static pila_vec3 position_after(const scene_body *body, int hops) {
    pila_vec3 start = body->motion.position, hop = body->motion.velocity;
    float n = (float)hops;
    return (pila_vec3){start.x + n * hop.x, start.y + n * hop.y, start.z + n * hop.z};
}

/* The tidy twin's bodies are made where the untidy one's end, so rays hit the same in both. */
void twin_build_hops(twin *twin) {
    scene *scene = &twin->scene;
    generator random = {scene->seed};
    float half_width = hops_half_width(twin);
    for (size_t i = 0; i < twin->size; i++) {
        scene_body body = cube_at(random_point(&random, scene->dimension, half_width), 1);
        body.type = PILA_BODY_STATIC;
        body.motion.velocity = random_vector(&random, scene->dimension, hop_length);
        if (!twin->is_untidy)
            body.motion.position = position_after(&body, twin->recipe->settling_steps);
        scene_add(scene, body);
    }
}

/* Every body hops once before each settling step. */
pila_status twin_drive_hops(twin *twin) {
    int hops = steps_taken(twin) + 1;
    if (!twin->is_untidy || hops > twin->recipe->settling_steps) return PILA_OK;
    pila_status status = PILA_OK;
    for (size_t i = 0; i < twin->size && status == PILA_OK; i++) {
        scene_motion motion = twin->scene.bodies[i].motion;
        motion.position = position_after(&twin->scene.bodies[i], hops);
        status = sim_teleport(&twin->sim, i, &motion);
    }
    return status;
}

void twin_aim_rays(const twin *twin, pila3_ray *rays, size_t count) {
    generator random = {twin->scene.seed + 1};
    float half_width = hops_half_width(twin);
    for (size_t i = 0; i < count; i++) {
        rays[i].origin = random_point(&random, twin->scene.dimension, half_width);
        rays[i].translation = random_vector(&random, twin->scene.dimension, 30);
    }
}

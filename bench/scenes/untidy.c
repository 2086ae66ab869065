/* A generator of untidy scenes. The seed picks a scene's character, and then its bodies. */
#include "scenes/builders.h"
#include "scenes/skyline.h"

#include <pila/limits.h>
#include <stdlib.h>

/* Half sizes, in metres: the range of a body's longest, and the least of its others. */
static const float smallest = 0.01f, largest = 10, thinnest = 0.005f;

/* What sets one seed's scene apart from another's. A share is a chance for each body. */
typedef struct character {
    size_t count;
    float top_size, size_spread; /* half sizes lie from `top_size / size_spread` to `top_size` */
    float speck_share;           /* of bodies below that range */
    float box_share, capsule_share, thin_share;
    float density_spread; /* densities lie within this factor of water's */
    float bouncy_share, fast_share, top_speed;
    float late_share, removed_share;
    int wave_steps; /* between the steps in which bodies come and go */
    float layers;   /* that the bodies would make on the floor */
    int large_count, kinematic_count;
    bool has_walls;
} character;

static bool random_chance(generator *random, float chance) {
    return random_between(random, 0, 1) < chance;
}

static int random_below(generator *random, int limit) {
    return (int)(random_bits(random) % (uint64_t)limit);
}

/* A quarter of all scenes lack each trait. */
static float random_share(generator *random, float low, float high) {
    return random_chance(random, 0.25f) ? 0 : random_magnitude_between(random, low, high);
}

static character random_character(generator *random, size_t most_bodies) {
    character c;
    c.count = (size_t)((float)most_bodies * random_magnitude_between(random, 0.075f, 1));
    c.top_size = random_magnitude_between(random, 0.15f, 2);
    c.size_spread = random_magnitude_between(random, 1.5f, 15);
    c.speck_share = random_share(random, 0.01f, 0.3f);
    c.box_share = random_between(random, 0.1f, 1);
    c.capsule_share = random_between(random, 0, 1);
    c.thin_share = random_share(random, 0.05f, 0.8f);
    c.density_spread = random_magnitude_between(random, 1, 20);
    c.bouncy_share = random_share(random, 0.01f, 0.5f);
    c.fast_share = random_share(random, 0.01f, 0.5f);
    c.top_speed = random_magnitude_between(random, 5, 60);
    c.late_share = random_share(random, 0.05f, 0.5f);
    c.removed_share = random_share(random, 0.05f, 0.5f);
    c.wave_steps = (int)random_magnitude_between(random, 1, 80);
    c.layers = random_magnitude_between(random, 1, 10);
    c.large_count = random_below(random, 5);
    c.kinematic_count = random_below(random, 4);
    c.has_walls = random_chance(random, 0.75f);
    return c;
}

/* ---- Bodies, as yet with no place ---- */

static float thinned(float half, bool is_thin, generator *random) {
    float ratio =
        is_thin ? random_magnitude_between(random, 0.02f, 0.15f) : random_between(random, 0.4f, 1);
    return fmaxf(thinnest, half * ratio);
}

/* A thin box is a rod or a plate. `half` is the longest half size, which lies along y. */
static void shape_body(scene_body *body, const character *c, float half, generator *random) {
    bool is_thin = random_chance(random, c->thin_share);
    if (random_chance(random, c->box_share)) {
        bool is_rod = is_thin && random_chance(random, 0.5f);
        body->half.x = thinned(half, is_thin, random);
        body->half.y = half;
        body->half.z = thinned(half, is_rod, random);
    } else if (is_thin || random_chance(random, c->capsule_share)) {
        body->shape = SCENE_CAPSULE;
        body->radius = fmaxf(thinnest, 0.6f * thinned(half, is_thin, random));
        body->half_height = half - body->radius;
    } else {
        body->shape = SCENE_SPHERE;
        body->radius = half;
    }
}

static void set_material(scene_body *body, const character *c, generator *random) {
    body->density =
        random_magnitude_between(random, 1000 / c->density_spread, 1000 * c->density_spread);
    body->friction = random_between(random, 0.2f, 0.9f);
    if (random_chance(random, c->bouncy_share))
        body->restitution = random_between(random, 0.2f, 0.8f);
}

/* Nothing is thrown upward, and a late body goes straight down, so that no body flies into the
 * place where a later one appears. */
static void throw_body(scene_body *body, int dimension, float top_speed, generator *random) {
    float speed = random_magnitude_between(random, 1, top_speed);
    scene_motion *motion = &body->motion;
    motion->velocity.y = speed * random_between(random, -1, 0);
    if (body->first_step > 0) return;
    motion->velocity.x = speed * random_between(random, -1, 1);
    motion->spin.z = random_between(random, -10, 10);
    if (dimension == 2) return;
    motion->velocity.z = speed * random_between(random, -1, 1);
    motion->spin.x = random_between(random, -10, 10);
}

/* The first step of the wave that follows this one. */
static int next_wave(const character *c, int step) {
    return (step / c->wave_steps + 1) * c->wave_steps + 1;
}

/* The last bodies come late, in order, during the first two thirds of the run. */
static void set_life(scene_body *body, const character *c, size_t index, int steps,
                     generator *random) {
    size_t late_count = (size_t)(c->late_share * (float)c->count), early = c->count - late_count;
    if (late_count > 0 && index >= early)
        body->first_step =
            next_wave(c, (int)((index - early) * (size_t)(2 * steps / 3) / late_count));
    if (random_chance(random, c->removed_share))
        body->last_step = next_wave(c, body->first_step + random_below(random, steps)) - 1;
}

static scene_body random_body(const scene *scene, const character *c, size_t index,
                              generator *random) {
    float least = c->top_size / c->size_spread;
    float half = random_chance(random, c->speck_share)
                     ? random_magnitude_between(random, smallest, least)
                     : random_magnitude_between(random, least, c->top_size);
    scene_body body = scene_body_default();
    shape_body(&body, c, half, random);
    set_material(&body, c, random);
    set_life(&body, c, index, scene->steps, random);
    if (scene->dimension == 2) body.motion.angle = random_angle(random);
    if (scene->dimension == 3) body.motion.rotation = random_rotation(random);
    if (random_chance(random, c->fast_share))
        throw_body(&body, scene->dimension, c->top_speed, random);
    return body;
}

/* A level slab or block, or a boulder. */
static scene_body random_large_body(const character *c, float half, generator *random) {
    scene_body body = scene_body_default();
    set_material(&body, c, random);
    body.shape = random_chance(random, 0.25f) ? SCENE_SPHERE : SCENE_BOX;
    body.radius = body.half.x = half;
    body.half.y = half * random_magnitude_between(random, 0.03f, 0.7f);
    body.half.z = half * random_between(random, 0.4f, 1);
    return body;
}

/* ---- Placing them ---- */

/* Half the size of an upright box that holds the body with room to spare. */
static pila_vec3 room_for(const scene_body *body, int dimension) {
    pila_vec3 half = scene_body_extent(body);
    bool is_turned = body->motion.angle != 0 || body->motion.rotation.w != 1;
    if (is_turned) {
        float square = half.x * half.x + half.y * half.y + (dimension == 2 ? 0 : half.z * half.z);
        half.x = half.y = half.z = body->shape == SCENE_BOX ? sqrtf(square) : half.y;
    }
    return (pila_vec3){half.x + thinnest, half.y + thinnest, half.z + thinnest};
}

/* The half width of a floor that the bodies would cover `layers` deep. */
static float half_width_for(const scene *scene, const character *c) {
    float cover = 0;
    for (size_t i = 0; i < scene->count; i++) {
        float half = scene_body_extent(&scene->bodies[i]).y;
        cover += scene->dimension == 2 ? half : half * half;
    }
    cover /= c->layers;
    return fmaxf(2 * c->top_size, scene->dimension == 2 ? cover : sqrtf(cover));
}

static float random_large_size(const character *c, const skyline *skyline, generator *random) {
    float most = fminf(1.5f * largest, 0.7f * skyline->half_width);
    float half = random_magnitude_between(random, fmaxf(c->top_size, 0.3f * most), most);
    return fminf(half, largest);
}

/* A paddle that turns, or a platform that rises or slides. It is given the room that it sweeps. */
static void add_kinematic_body(scene *scene, const character *c, skyline *skyline,
                               generator *random) {
    float half = random_large_size(c, skyline, random), thin = 0.1f * half;
    scene_body body = box_at(PILA_BODY_KINEMATIC, (pila_vec3){0}, (pila_vec3){half, thin, half});
    pila_vec3 room = {1.01f * half, 1.01f * thin, 1.01f * half};
    float displacement = 0.3f * half, seconds = (float)scene->steps / 60;
    int kind = random_below(random, 3);
    if (kind == 0) {
        float spin = random_between(random, 1, 4) / half;
        body.half.z = thin;
        body.motion.spin =
            scene->dimension == 2 ? (pila_vec3){0, 0, spin} : (pila_vec3){0, spin, 0};
        if (scene->dimension == 2) room.y = room.x;
    } else if (kind == 1) {
        body.motion.velocity.y = displacement / seconds;
    } else {
        body.motion.velocity.x =
            (random_chance(random, 0.5f) ? displacement : -displacement) / seconds;
        room.x += displacement;
    }
    body.motion.position = skyline_place(skyline, room, random);
    scene_add(scene, body);
}

static void add_large_body(scene *scene, const character *c, skyline *skyline, generator *random) {
    scene_body body = random_large_body(c, random_large_size(c, skyline, random), random);
    body.motion.position = skyline_place(skyline, room_for(&body, scene->dimension), random);
    scene_add(scene, body);
}

static void place_bodies(scene *scene, size_t first, size_t end, skyline *skyline,
                         generator *random) {
    for (scene_body *body = scene->bodies + first; body < scene->bodies + end; body++) {
        pila_vec3 room = room_for(body, scene->dimension);
        body->motion.position = skyline_place(skyline, room, random);
    }
}

/* From the floor up: kinematic bodies, half of the large ones, the bodies of the start, the other
 * large ones, and after a gap the late bodies. The walls reach as high as those. */
static void arrange(scene *scene, const character *c, skyline *skyline, generator *random) {
    size_t early = 0;
    while (early < c->count && scene->bodies[early].first_step == 0) early++;
    for (int i = 0; i < c->kinematic_count; i++) add_kinematic_body(scene, c, skyline, random);
    for (int i = 0; i < c->large_count; i += 2) add_large_body(scene, c, skyline, random);
    place_bodies(scene, 0, early, skyline, random);
    for (int i = 1; i < c->large_count; i += 2) add_large_body(scene, c, skyline, random);
    float height = skyline_level(skyline, 2);
    place_bodies(scene, early, c->count, skyline, random);
    add_floor(scene, 0, fminf(skyline->half_width + 400, PILA_MAX_HALF_SIZE));
    if (c->has_walls) add_walls(scene, skyline->half_width, height);
}

void scene_build_untidy(scene *scene, size_t most_bodies) {
    generator random = {scene->seed};
    character c = random_character(&random, most_bodies);
    scene->sleep = true;
    for (size_t i = 0; i < c.count; i++) scene_add(scene, random_body(scene, &c, i, &random));
    skyline *skyline = calloc(1, sizeof *skyline);
    if (!skyline) scene->out_of_memory = true;
    if (!scene->out_of_memory) {
        skyline->dimension = scene->dimension;
        skyline->half_width = half_width_for(scene, &c);
        arrange(scene, &c, skyline, &random);
    }
    free(skyline);
}

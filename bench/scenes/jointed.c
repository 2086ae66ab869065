/* Scenes with joints. */
#include "scenes/builders.h"
#include "scenes/turning.h"

static const pila_quat unturned = {0, 0, 0, 1};

/* Its bodies pass through each other, and rays still hit them. */
static const pila_filter ghostly = {2, ~(uint64_t)2};

/* A ball joint or a hinge; in 2D they are the same. */
typedef struct pivot {
    size_t a, b;
    bool is_hinge;
    vec3 anchor;        /* in the world */
    pila_quat frame;    /* in the world, in 3D: its z is the hinge, or the axis of the cone */
    float swing;        /* the half angle of a ball joint's cone; 0 if no turn is limited */
    float lower, upper; /* of the twist, unless both are 0 */
    float friction;     /* a torque */
    float speed;        /* of the twist, toward which that torque drives it */
} pivot;

static void set_turns(pila_joint_axis axes[PILA_AXIS_COUNT], const pivot *pivot) {
    for (int i = PILA_AXIS_TURN_X; i < PILA_AXIS_TURN_Z && !pivot->is_hinge; i++) {
        axes[i].upper = pivot->swing > 0 ? pivot->swing : INFINITY;
        axes[i].lower = -axes[i].upper;
        axes[i].max_force = pivot->friction;
    }
    axes[PILA_AXIS_TURN_Z].max_force = pivot->friction;
    axes[PILA_AXIS_TURN_Z].speed = pivot->speed;
    if (pivot->lower == 0 && pivot->upper == 0) return;
    axes[PILA_AXIS_TURN_Z].lower = pivot->lower;
    axes[PILA_AXIS_TURN_Z].upper = pivot->upper;
}

static void add_joint(scene *scene, pivot pivot) {
    scene_motion frame = {.position = pivot.anchor, .rotation = pivot.frame};
    scene_joint joint = {
        pivot.a, pivot.b, {frame, frame}, .break_force = INFINITY, .break_torque = INFINITY};
    for (int i = 0; i < PILA_AXIS_COUNT; i++) {
        joint.axes[i] = pila_joint_axis_default();
        if (i < PILA_AXIS_TURN_Z) joint.axes[i].lower = joint.axes[i].upper = 0;
    }
    set_turns(joint.axes, &pivot);
    scene_add_joint(scene, joint);
}

/* A static body for others to hang from. */
static size_t add_beam(scene *scene, vec3 centre, vec3 half) {
    scene_body beam = box_at(PILA_BODY_STATIC, centre, half);
    beam.filter = ghostly;
    scene_add(scene, beam);
    return scene->count - 1;
}

/* Joins a body to the newest. */
static void add_pivot(scene *scene, size_t other, vec3 anchor) {
    add_joint(scene,
              (pivot){.a = other, .b = scene->count - 1, .anchor = anchor, .frame = unturned});
}

void scene_build_net(scene *scene, size_t side) {
    float top = (float)side + 1;
    size_t beam = add_beam(scene, (vec3){0, top + 0.6f, 0}, (vec3){top / 2, 0.1f, 0.1f});
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side; column++) {
            vec3 centre = {centred(column, side, 1), top - (float)row, 0};
            float speed = 0.02f * (float)row;
            scene_body ball = ball_at(centre, 0.4f);
            ball.motion.velocity = (vec3){speed, 0, scene->dimension == 2 ? 0 : speed};
            ball.filter = ghostly;
            scene_add(scene, ball);
            add_pivot(scene, row ? scene->count - 1 - side : beam,
                      plus(centre, (vec3){0, 0.5f, 0}));
            if (column) add_pivot(scene, scene->count - 2, minus(centre, (vec3){0.5f, 0, 0}));
        }
}

/* ---- Chains ---- */

enum { CHAIN_LINKS = 20 };

static void add_chain(scene *scene, size_t beam, vec3 top, float angle, float weight) {
    vec3 turn = circle_point(angle), link = {0.5f * turn.y, -0.5f * turn.x, 0};
    for (int i = 0; i <= CHAIN_LINKS; i++) {
        vec3 start = plus(top, times(link, (float)i));
        scene_body body = ball_at(plus(start, times(link, 0.5f)), 0.25f);
        body.mass = i < CHAIN_LINKS ? 1 : weight;
        body.filter = ghostly;
        if (i < CHAIN_LINKS) {
            body.shape = SCENE_CAPSULE;
            body.radius = 0.05f;
            body.half_height = 0.2f;
        }
        if (scene->dimension == 2)
            body.motion.angle = angle;
        else
            body.motion.rotation = rotation_about_z(angle);
        scene_add(scene, body);
        add_pivot(scene, i ? scene->count - 2 : beam, start);
    }
}

void scene_build_chains(scene *scene, size_t count) {
    generator random = {scene->seed};
    size_t beam = add_beam(scene, (vec3){0, 12.1f, 0}, (vec3){(float)count + 1, 0.1f, 0.1f});
    for (size_t i = 0; i < count; i++) {
        float angle = random_between(&random, -1, 1);
        float weight = random_magnitude_between(&random, 100, 1000);
        add_chain(scene, beam, (vec3){centred(i, count, 2), 12, 0}, angle, weight);
    }
}

/* ---- Ragdolls ---- */

/* A capsule of a figure that stands upright on y = 0, and its joint to an earlier one. */
typedef struct bone {
    float x, low, high, radius;
    size_t parent;
    float joint_height, cone, bend; /* a joint with a bend is a hinge */
} bone;

enum { PELVIS, CHEST, HEAD, LIMBS };

static const bone trunk[LIMBS] = {[PELVIS] = {.low = 0.85f, .high = 1.15f, .radius = 0.12f},
                                  [CHEST] = {0, 1.15f, 1.53f, 0.13f, PELVIS, 1.15f, .cone = 0.4f},
                                  [HEAD] = {0, 1.55f, 1.8f, 0.1f, CHEST, 1.54f, .cone = 0.6f}};

/* Each hinged one hangs from the one before. */
static const bone one_side[] = {{0.22f, 1.18f, 1.5f, 0.05f, CHEST, 1.48f, .cone = 1.3f},
                                {0.22f, 0.8f, 1.18f, 0.04f, .joint_height = 1.18f, .bend = 2.4f},
                                {0.1f, 0.47f, 0.9f, 0.07f, PELVIS, 0.9f, .cone = 0.9f},
                                {0.1f, 0, 0.47f, 0.055f, .joint_height = 0.47f, .bend = 2.2f}};

static vec3 point_of_figure(const scene_motion *figure, float x, float height) {
    return plus(figure->position, motion_turn(figure, (vec3){x, height - 0.9f, 0}));
}

static void add_bone(scene *scene, const scene_motion *figure, size_t pelvis, bone bone) {
    /* These turn a frame's z to the figure's x, and to its y. */
    const pila_quat sideways = {0, 0.70710678f, 0, 0.70710678f},
                    upward = {-0.70710678f, 0, 0, 0.70710678f};
    scene_body body = scene_body_default();
    body.shape = SCENE_CAPSULE;
    body.radius = bone.radius;
    body.half_height = 0.5f * (bone.high - bone.low) - bone.radius;
    body.density = scene->dimension == 2 ? 100 : 1000;
    body.motion = *figure;
    body.motion.position = point_of_figure(figure, bone.x, 0.5f * (bone.low + bone.high));
    scene_add(scene, body);
    if (scene->count - 1 == pelvis) return;
    bool is_hinge = bone.bend > 0;
    add_joint(scene, (pivot){.a = is_hinge ? scene->count - 2 : pelvis + bone.parent,
                             .b = scene->count - 1,
                             .is_hinge = is_hinge,
                             .anchor = point_of_figure(figure, bone.x, bone.joint_height),
                             .frame = composed(figure->rotation, is_hinge ? sideways : upward),
                             .swing = bone.cone,
                             .lower = -bone.cone,
                             .upper = bone.cone + bone.bend,
                             .friction = 1});
}

static void add_ragdoll(scene *scene, const scene_motion *figure) {
    size_t pelvis = scene->count;
    for (size_t i = 0; i < LIMBS; i++) add_bone(scene, figure, pelvis, trunk[i]);
    for (size_t i = 0; i < 8; i++) {
        bone limb = one_side[i % 4];
        if (i >= 4) limb.x = -limb.x;
        add_bone(scene, figure, pelvis, limb);
    }
}

void scene_build_ragdolls(scene *scene, size_t count) {
    const float pitch = 2.2f;
    size_t width =
        width_in_proportion(scene->dimension, count, scene->dimension == 2 ? 114 : 14, 1000);
    grid places = {scene->dimension, width, pitch, 1.2f, pitch};
    add_bin(scene, 0.5f * (pitch * (float)width + 1), grid_point(places, count).y + 2);
    generator random = {scene->seed};
    for (size_t i = 0; i < count; i++) {
        scene_motion figure = {.position = grid_point(places, i), .rotation = unturned};
        turn_at_random(&figure, scene->dimension, &random);
        add_ragdoll(scene, &figure);
    }
}

/* They come evenly through 300 steps, at places that have been free for a second. */
void scene_build_crowd(scene *scene, size_t count) {
    enum { STEPS = 300, LIFE = 150, WAVES = 5 };
    const float pitch = 2.2f;
    size_t width = width_for_layers(scene->dimension, count, WAVES);
    add_bin(scene, 0.5f * (pitch * (float)width + 1), 6);
    generator random = {scene->seed};
    for (size_t i = 0; i < count; i++) {
        scene_motion figure = {.position =
                                   grid_point((grid){scene->dimension, width, pitch, 3, 0}, i),
                               .rotation = unturned};
        size_t first = scene->count;
        turn_at_random(&figure, scene->dimension, &random);
        add_ragdoll(scene, &figure);
        for (scene_body *bone = scene->bodies + first; bone < scene->bodies + scene->count;
             bone++) {
            bone->first_step = (int)(i * STEPS / count);
            bone->last_step = bone->first_step + LIFE;
        }
    }
}

/* ---- Carts ---- */

static void add_cart(scene *scene, vec3 place, generator *random) {
    size_t chassis = scene->count;
    float speed = random_between(random, -10, 10), veer = random_between(random, -2, 2);
    scene_add(scene, box_at(PILA_BODY_DYNAMIC, plus(place, (vec3){0, 0.2f, 0}),
                            (vec3){0.8f, 0.15f, 0.4f}));
    for (int i = 0; i < (scene->dimension == 2 ? 2 : 4); i++) {
        float z = scene->dimension == 2 ? 0 : i & 2 ? 0.5f : -0.5f;
        vec3 hub = plus(place, (vec3){i & 1 ? 0.6f : -0.6f, 0, z});
        scene_add(scene, ball_at(hub, 0.3f));
        add_joint(scene, (pivot){.a = chassis,
                                 .b = scene->count - 1,
                                 .is_hinge = true,
                                 .anchor = hub,
                                 .frame = unturned,
                                 .friction = 200,
                                 .speed = speed + veer * z});
    }
}

void scene_build_carts(scene *scene, size_t count) {
    const float pitch = 3;
    size_t width = width_for_layers(scene->dimension, count, 1);
    add_bin(scene, 0.5f * pitch * (float)width, 4);
    generator random = {scene->seed};
    for (size_t i = 0; i < count; i++)
        add_cart(scene, grid_point((grid){scene->dimension, width, pitch, 0.31f, 0}, i), &random);
}

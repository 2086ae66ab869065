/* Every engine that was found, and that takes a trait, does with it what mechanics says. */
#include "engines/engine.h"
#include "scenes/builders.h"
#include "scenes/sim.h"
#include "scenes/turning.h"
#include "support/check.h"

#include <string.h>

typedef void outcome_check(const scene_motion *last_body);

/* Runs the scene for two seconds in each engine, and frees it. */
static void check_engines(scene *scene, outcome_check *check) {
    pila_settings settings = sim_settings_default();
    for (int id = 0; id < ENGINE_COUNT; id++) {
        const engine *engine = engines[id];
        if (!engine || !(scene->dimension == 2 ? engine->has_2d : engine->has_3d) ||
            (traits_of_scene(scene) & ~engine->traits))
            continue;
        describe_case("%s in %dD", engine_names[id], scene->dimension);
        void *world = engine->create(scene, &settings);
        for (int step = 0; step < 120; step++) engine->step(world);
        scene_motion motion = {0};
        engine->get_motion(world, scene->count - 1, &motion);
        if (scene->dimension == 3) motion.angle = 2 * atan2f(motion.rotation.z, motion.rotation.w);
        check(&motion);
        if (scene->joint_count > 0) assert_below(engine->measure_gap(world), 0.01);
        engine->destroy(world);
    }
    scene_free(scene);
}

/* ---- Joints ---- */

static const pila_body none = {0};
static const vec3 zero = {0, 0, 0}, x_axis = {1, 0, 0}, z_axis = {0, 0, 1};

/* A ball of 1 kg at (1, 0, 0), joined to the world. The frames' x runs along the world's y. */
static void check_joint(pila3_joint_def def, joint_kind kind, outcome_check *check) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = scene_empty(dimension);
        scene_body ball = ball_at(x_axis, 0.5f);
        ball.mass = 1;
        scene_add(&scene, ball);
        scene_joint joint = {SCENE_WORLD, 0, .break_force = INFINITY, .break_torque = INFINITY};
        joint.frames[0] = (scene_motion){.rotation = rotation_about_z(1.5707963f),
                                         .angle = dimension == 2 ? 1.5707963f : 0};
        joint.frames[1] = joint.frames[0];
        joint.frames[0].position = def.frame_a.position;
        joint.frames[1].position = def.frame_b.position;
        memcpy(joint.axes, def.axes, sizeof def.axes);
        scene_add_joint(&scene, joint);
        assert_count(kind_of_joint(scene.joints, dimension),
                     kind == JOINT_BALL && dimension == 2 ? JOINT_HINGE : kind);
        check_engines(&scene, check);
    }
}

static void stays(const scene_motion *ball) { assert_near(ball->position.y, 0, 0.02); }

static void hangs_at_its_limit(const scene_motion *ball) {
    assert_near(ball->position.y, -sin(0.5), 0.02);
}

static void turns_at_its_speed(const scene_motion *ball) { assert_near(ball->angle, 1, 0.03); }
static void rises_at_its_speed(const scene_motion *ball) { assert_near(ball->position.y, 1, 0.03); }

TEST(a_weld_holds) { check_joint(pila3_weld_joint(none, none, zero), JOINT_WELD, stays); }

TEST(a_hinge_and_a_ball_joint_stop_at_the_right_end_of_their_twist) {
    pila3_joint_def defs[] = {pila3_hinge_joint(none, none, zero, z_axis),
                              pila3_ball_joint(none, none, zero, z_axis)};
    for (int i = PILA_AXIS_TURN_X; i < PILA_AXIS_TURN_Z; i++)
        defs[1].axes[i].lower = -(defs[1].axes[i].upper = 1);
    for (int i = 0; i < 2; i++) {
        defs[i].axes[PILA_AXIS_TURN_Z].lower = -0.5f;
        defs[i].axes[PILA_AXIS_TURN_Z].upper = 0.1f;
        check_joint(defs[i], i ? JOINT_BALL : JOINT_HINGE, hangs_at_its_limit);
    }
}

TEST(motors_run_the_right_way) {
    pila3_joint_def hinge = pila3_hinge_joint(none, none, x_axis, z_axis),
                    slider = pila3_slider_joint(none, none, zero, x_axis);
    hinge.axes[PILA_AXIS_TURN_Z].speed = slider.axes[PILA_AXIS_X].speed = 0.5f;
    hinge.axes[PILA_AXIS_TURN_Z].max_force = slider.axes[PILA_AXIS_X].max_force = 1000;
    check_joint(hinge, JOINT_HINGE, turns_at_its_speed);
    check_joint(slider, JOINT_SLIDER, rises_at_its_speed);
}

TEST(a_slider_stops_at_its_limit) {
    pila3_joint_def def = pila3_slider_joint(none, none, zero, x_axis);
    def.axes[PILA_AXIS_X].lower = (float)-sin(0.5);
    check_joint(def, JOINT_SLIDER, hangs_at_its_limit);
}

static void sags_by_g_over_omega_squared(const scene_motion *ball) {
    assert_near(ball->position.y, -10 / (4 * 3.14159 * 3.14159), 0.02);
}

/* The wheel is at the joint, so its spring carries it without turning it. */
TEST(a_wheel_sags_on_its_spring) {
    pila3_joint_def def = pila3_wheel_joint(none, none, x_axis, x_axis, z_axis);
    def.axes[PILA_AXIS_X].hertz = def.axes[PILA_AXIS_X].damping_ratio = 1;
    check_joint(def, JOINT_WHEEL, sags_by_g_over_omega_squared);
}

static void swings_on_a_circle(const scene_motion *ball) {
    assert_near(length_of(ball->position), 1, 0.02);
    assert_below(ball->position.y, -0.01);
}

TEST(a_rod_and_a_taut_rope_keep_their_length) {
    pila3_joint_def def = pila3_distance_joint(none, none, zero, x_axis);
    check_joint(def, JOINT_DISTANCE, swings_on_a_circle);
    def.axes[PILA_AXIS_DISTANCE].lower = 0;
    check_joint(def, JOINT_DISTANCE, swings_on_a_circle);
}

TEST(a_joint_that_peers_lack_is_left_to_pila) {
    pila3_joint_def def = pila3_weld_joint(none, none, zero);
    def.axes[PILA_AXIS_Y].upper = 0.1f;
    check_joint(def, JOINT_OTHER, stays);
}

/* ---- Bodies ---- */

/* The body stands over a floor whose top is at y = 0. */
static void check_body(scene_body floor, scene_body body, outcome_check *check) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = scene_empty(dimension);
        scene_add(&scene, floor);
        scene_add(&scene, body);
        check_engines(&scene, check);
    }
}

static scene_body plain_floor(void) {
    return box_at(PILA_BODY_STATIC, (vec3){0, -1, 0}, (vec3){20, 1, 20});
}

static scene_body cube(void) {
    scene_body body = box_at(PILA_BODY_DYNAMIC, (vec3){0, 0.5f, 0}, (vec3){0.5f, 0.5f, 0.5f});
    body.mass = 1;
    return body;
}

static void falls_through(const scene_motion *body) { assert_near(body->position.y, -19.5, 0.2); }

TEST(filters_families_and_sensors_let_a_body_fall_through) {
    const scene_details kin = {.inertia = {1, 1, 1}, .family = 7};
    for (int way = 0; way < 3; way++) {
        scene_body floor = plain_floor(), body = cube();
        if (way == 0)
            floor.filter.category = (uint64_t)1 << 40, body.filter.mask = ~floor.filter.category;
        if (way == 1) floor.details = body.details = &kin;
        floor.is_sensor = way == 2;
        check_body(floor, body, falls_through);
    }
}

static void moves_with_the_belt(const scene_motion *body) {
    assert_near(body->velocity.x, 2, 0.02);
}

TEST(a_belt_carries_a_body_along) {
    scene_body floor = plain_floor();
    floor.surface_velocity.x = 2;
    check_body(floor, cube(), moves_with_the_belt);
}

static void has_stopped(const scene_motion *body) { assert_near(body->velocity.x, 0, 0.02); }

TEST(rolling_resistance_stops_a_ball) {
    scene_body ball = ball_at((vec3){0, 0.5f, 0}, 0.5f);
    ball.motion.velocity.x = 1;
    ball.rolling_resistance = 0.2f;
    check_body(plain_floor(), ball, has_stopped);
}

static void has_its_centre_lowest(const scene_motion *ball) {
    assert_near(ball->position.y, 0.2, 0.02);
}
static void has_its_centre_level(const scene_motion *ball) {
    assert_near(ball->position.y, 0.5, 0.02);
}

TEST(a_loaded_ball_rolls_its_centre_of_mass_down_unless_it_is_locked) {
    scene_details loaded = {.centre = {0.3f, 0, 0}, .inertia = {0.1f, 0.1f, 0.1f}};
    scene_body ball = ball_at((vec3){0, 0.5f, 0}, 0.5f);
    ball.mass = 1;
    ball.angular_damping = 8;
    ball.details = &loaded;
    check_body(plain_floor(), ball, has_its_centre_lowest);
    loaded.locks = PILA_LOCK_TURN_Z;
    check_body(plain_floor(), ball, has_its_centre_level);
}

static void has_turned_about_its_origin(const scene_motion *door) {
    assert_near(length_of(minus(door->position, x_axis)), 0, 1e-3);
    assert_near(door->angle, 1, 0.01);
}

TEST(a_kinematic_body_turns_about_its_origin_wherever_its_shape_lies) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = scene_empty(dimension);
        scene_body panel = cube(), door = box_at(PILA_BODY_KINEMATIC, x_axis, x_axis);
        scene_body_set_geometry(&door, scene_add_compound(&scene, &panel, 1), 2);
        door.motion.spin.z = 0.5f;
        scene_add(&scene, door);
        check_engines(&scene, has_turned_about_its_origin);
    }
}

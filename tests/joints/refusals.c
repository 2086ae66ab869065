/* Bad joints are refused by name, and change nothing. */
#include "support/joints.h"
#include "support/refusal.h"

static void assert_def_refused(witness *scene, joint_def def, pila_status status,
                               const char *field) {
    size_t before = stats_of(scene->world).joints;
    pila_joint joint = {0};
    assert_harmless(*scene, PILA(joint_create)(scene->world, &def, &joint), status, field);
    const joint_def defs[] = {hinge_at(NO_BODY, scene->cube, ZERO), def};
    assert_harmless(*scene, PILA(joint_create_many)(scene->world, defs, 2, NULL), status,
                    "defs[1]");
    assert_count(stats_of(scene->world).joints, before);
}

TEST(bad_bodies_and_frames_are_refused) {
    witness scene = new_witness();
    pila_body gone = add_cube(scene.world, along_y(50));
    assert_ok(PILA(body_destroy)(scene.world, gone));
    scene.fingerprint = fingerprint_of(&scene);
    const joint_def good = hinge_at(scene.ground, scene.cube, ZERO);
    assert_def_refused(&scene, hinge_at(scene.cube, scene.cube, ZERO), PILA_ERROR_ARGUMENT,
                       "itself");
    assert_def_refused(&scene, hinge_at(gone, scene.cube, ZERO), PILA_ERROR_HANDLE, "a");
    assert_def_refused(&scene, hinge_at(scene.cube, NO_BODY, ZERO), PILA_ERROR_HANDLE, "b");
    assert_def_refused(&scene, slider_at(NO_BODY, scene.cube, ZERO, ZERO), PILA_ERROR_ARGUMENT,
                       "axis is zero");
    assert_def_refused(&scene, rod_between(NO_BODY, scene.cube, ZERO, ZERO), PILA_ERROR_ARGUMENT,
                       "DISTANCE");
    assert_def_refused(&scene, (joint_def){.b = scene.cube}, PILA_ERROR_ARGUMENT, "cookie");
    for (int i = 0; i < BAD_NUMBERS; i++) {
        bad_number bad = bad_signed(i, PILA_MAX_COORDINATE);
        joint_def def = good;
        def.frame_b.position = vec_ending_in(bad.value);
        assert_def_refused(&scene, def, bad.status, "frame_b.position");
    }
    joint_def def = good;
    def.break_force = -1;
    assert_def_refused(&scene, def, PILA_ERROR_ARGUMENT, "break_force");
    def = good;
    def.break_torque = NAN;
    assert_def_refused(&scene, def, PILA_ERROR_ARGUMENT, "break_torque");
#if DIMENSIONS == 3
    def = ball_at(NO_BODY, scene.cube, ZERO, along_x(1));
    def.axes[PILA_AXIS_TURN_Z].upper = 1;
    assert_def_refused(&scene, def, PILA_ERROR_ARGUMENT, "swing");
#endif
    end_world(scene.world);
}

TEST(each_bad_field_of_an_axis_is_refused) {
    pila_joint_axis rule;
    const struct {
        const char *name;
        float *at, value;
    } faults[] = {{"lower", &rule.lower, NAN},
                  {"lower", &rule.lower, 2},
                  {"upper", &rule.upper, NAN},
                  {"upper", &rule.upper, -INFINITY},
                  {"target", &rule.target, INFINITY},
                  {"hertz", &rule.hertz, -1},
                  {"stiffness", &rule.stiffness, NAN},
                  {"stiffness", &rule.stiffness, 1},
                  {"damping_ratio", &rule.damping_ratio, -1},
                  {"speed", &rule.speed, NAN},
                  {"max_force", &rule.max_force, -1},
                  {"max_spring_force", &rule.max_spring_force, NAN}};
    witness scene = new_witness();
    joint_def def = hinge_at(NO_BODY, scene.cube, position_of(scene.world, scene.cube));
    pila_joint joint = join(scene.world, def);
    run_seconds(scene.world, 2);
    scene.fingerprint = fingerprint_of(&scene);
    for (int i = 0; i < COUNT_OF(faults); i++) {
        describe_case("fault %d", i);
        rule = pila_joint_axis_default();
        rule.upper = rule.hertz = 1;
        *faults[i].at = faults[i].value;
        def.axes[PILA_AXIS_TURN_Z] = rule;
        assert_def_refused(&scene, def, PILA_ERROR_ARGUMENT, faults[i].name);
        assert_harmless(scene, PILA(joint_set_axis)(scene.world, joint, PILA_AXIS_TURN_Z, &rule),
                        PILA_ERROR_ARGUMENT, faults[i].name);
    }
    const pila_motor motors[] = {{joint, PILA_AXIS_TURN_Z, 1, 1}, {joint, PILA_AXIS_X, NAN, 1}};
    assert_harmless(scene, PILA(joint_set_motors)(scene.world, motors, 2), PILA_ERROR_ARGUMENT,
                    "motors[1]");
    assert_ok(PILA(joint_get_axis)(scene.world, joint, PILA_AXIS_TURN_Z, &rule));
    assert_near(rule.max_force, 0, 0);
    assert_harmless(scene, PILA(joint_set_axis)(scene.world, joint, PILA_AXIS_COUNT, &rule),
                    PILA_ERROR_ARGUMENT, "axis");
    end_world(scene.world);
}

/* Its index has been given to another. */
TEST(every_call_refuses_a_stale_joint) {
    witness scene = new_witness();
    any_world *world = scene.world;
    joint_def def = hinge_at(NO_BODY, scene.cube, ZERO);
    pila_joint stale = join(world, def);
    assert_ok(PILA(joint_destroy)(world, stale));
    join(world, def);
    scene.fingerprint = fingerprint_of(&scene);
    PILA(joint_state) state;
    pila_joint_axis rule = pila_joint_axis_default();
    const pila_status stale_handle = PILA_ERROR_HANDLE;
    assert_that(!PILA(joint_exists)(world, stale));
    assert_harmless(scene, PILA(joint_destroy)(world, stale), stale_handle, "joint");
    assert_harmless(scene, PILA(joint_get_state)(world, stale, &state), stale_handle, "joint");
    assert_harmless(scene, PILA(joint_get_def)(world, stale, &def), stale_handle, "joint");
    assert_harmless(scene, PILA(joint_get_axis)(world, stale, 0, &rule), stale_handle, "joint");
    assert_harmless(scene, PILA(joint_set_axis)(world, stale, 0, &rule), stale_handle, "joint");
    assert_harmless(scene, PILA(joint_set_breaking)(world, stale, 1, 1), stale_handle, "joint");
    assert_harmless(scene, PILA(joint_set_frames)(world, stale, NULL, NULL, true), stale_handle,
                    "joint");
    assert_harmless(scene, PILA(joint_set_motors)(world, &(pila_motor){.joint = stale}, 1),
                    stale_handle, "joint");
    assert_count(stats_of(world).joints, 1);
    end_world(world);
}

/* Calls on bodies refuse bad input by name, and change nothing. */
#include <string.h>

#include "support/refusal.h"

#define ARGUMENT PILA_ERROR_ARGUMENT
#define LIMIT PILA_ERROR_LIMIT

static void assert_def_refused(witness scene, body_def def, pila_status status, const char *field) {
    pila_body made[3];
    body_def defs[] = {ground_def(), def, ground_def()};
    assert_harmless(scene, PILA(body_create)(scene.world, &def, made), status, field);
    assert_harmless(scene, PILA(body_create_many)(scene.world, defs, 3, made), status, field);
    assert_that(strstr(pila_last_error(), "defs[1]"));
}

#define FIELD(name) #name, offsetof(body_def, name), sizeof((body_def){0}.name)

TEST(every_number_of_a_definition_is_checked) {
    const struct {
        const char *name;
        size_t offset, size;
        bad_number (*bad)(int index, float limit);
        float limit;
    } fields[] = {
        {FIELD(position), bad_signed, PILA_MAX_COORDINATE},
        {FIELD(linear_velocity), bad_signed, PILA_MAX_SPEED},
        {FIELD(angular_velocity), bad_signed, PILA_MAX_SPIN},
        {FIELD(friction), bad_size, PILA_MAX_FACTOR},
        {FIELD(scale), bad_signed, PILA_MAX_FACTOR},
        {FIELD(mass), bad_size, PILA_MAX_MASS},
        {FIELD(linear_damping), bad_size, PILA_MAX_FACTOR},
        {FIELD(angular_damping), bad_size, PILA_MAX_FACTOR},
        {FIELD(gravity_scale), bad_signed, PILA_MAX_FACTOR},
        {FIELD(density), bad_size, 1e35f},
    };
    witness scene = new_witness();
    for (int f = 0; f < COUNT_OF(fields); f++) {
        for (size_t at = 0; at < fields[f].size; at += sizeof(float)) {
            for (int i = 0; i < BAD_NUMBERS; i++) {
                bad_number bad = fields[f].bad(i, fields[f].limit);
                describe_case("%s, byte %zu, is %g", fields[f].name, at, bad.value);
                body_def def = PILA(body_def_default)();
                memcpy((char *)&def + fields[f].offset + at, &bad.value, sizeof(float));
                assert_def_refused(scene, def, bad.status, fields[f].name);
            }
        }
    }
    end_world(scene.world);
}

#define assert_field_refused(scene, field, value, status)                                          \
    do {                                                                                           \
        body_def def = PILA(body_def_default)();                                                   \
        def.field = (value);                                                                       \
        describe_case("%s is %s", #field, #value);                                                 \
        assert_def_refused(scene, def, status, #field);                                            \
    } while (0)

TEST(the_other_fields_of_a_definition_are_checked) {
    witness scene = new_witness();
    assert_field_refused(scene, cookie, 0, ARGUMENT);
    assert_field_refused(scene, type, (pila_body_type)3, ARGUMENT);
    assert_field_refused(scene, restitution, 1.01f, ARGUMENT);
    assert_field_refused(scene, restitution, NAN, ARGUMENT);
    assert_field_refused(scene, density, 0, ARGUMENT);
    assert_field_refused(scene, mass, PILA_MIN_MASS / 2, LIMIT);
    assert_field_refused(scene, inertia, spin_ending_in(-1), ARGUMENT);
    assert_field_refused(scene, inertia, spin_ending_in(NAN), ARGUMENT);
    assert_field_refused(scene, group, PILA_MAX_GROUP + 1, LIMIT);
    assert_field_refused(scene, locks, 64, ARGUMENT);
    assert_field_refused(scene, reports, 8, ARGUMENT);
#if DIMENSIONS == 2
    assert_field_refused(scene, locks, PILA_LOCK_Z, ARGUMENT);
#endif
    body_def good = PILA(body_def_default)();
    assert_harmless(scene, PILA(body_create)(scene.world, NULL, &(pila_body){0}), ARGUMENT, "def");
    assert_harmless(scene, PILA(body_create)(scene.world, &good, NULL), ARGUMENT, "body");
    assert_harmless(scene, PILA(body_create_many)(scene.world, NULL, 1, NULL), ARGUMENT, "defs");
    end_world(scene.world);
}

static void assert_shape_refused(witness scene, PILA(shape) shape, pila_status status) {
    assert_field_refused(scene, shape, shape, status);
    assert_harmless(scene, PILA(body_set_shape)(scene.world, scene.cube, shape), status, "shape");
    PILA(pose) pose = {to_vec(ZERO), to_rotation(UNTURNED)};
    assert_harmless(scene,
                    PILA(world_overlap_shape)(scene.world, shape, pose, NULL, &(pila_body_list){0}),
                    status, "shape");
}

TEST(every_size_of_a_shape_is_checked) {
    witness scene = new_witness();
    for (int i = 0; i < BAD_NUMBERS + 2; i++) {
        const bad_number too_small[] = {{0, ARGUMENT}, {PILA_MIN_HALF_SIZE / 2, LIMIT}};
        bad_number bad =
            i < BAD_NUMBERS ? bad_size(i, PILA_MAX_HALF_SIZE) : too_small[i - BAD_NUMBERS];
        for (int axis = 0; axis < DIMENSIONS; axis++) {
            form shape = cube(1);
            shape.half.at[axis] = bad.value;
            assert_shape_refused(scene, to_shape(shape), bad.status);
        }
        assert_shape_refused(scene, to_shape(ball(bad.value)), bad.status);
        assert_shape_refused(scene, to_shape(capsule(1, bad.value)), bad.status);
        if (i < BAD_NUMBERS)
            assert_shape_refused(scene, to_shape(capsule(bad.value, 1)), bad.status);
    }
    assert_shape_refused(scene, (PILA(shape)){0}, ARGUMENT);
    assert_shape_refused(scene, (PILA(shape)){.kind = 77, .size = {1, 1}}, ARGUMENT);
    end_world(scene.world);
}

TEST(an_invalid_rotation_is_refused) {
#if DIMENSIONS == 3
    const api_rotation bad[] = {
        {0, 0, 0, 0}, {0, 0, 0, 1.02f}, {0.98f, 0, 0, 0}, {0, NAN, 0, 1}, {0, 0, INFINITY, 1}};
#else
    const api_rotation bad[] = {NAN, INFINITY, -INFINITY};
#endif
    witness scene = new_witness();
    api_vec place = to_vec(ZERO);
    for (int i = 0; i < COUNT_OF(bad); i++) {
        assert_field_refused(scene, rotation, bad[i], ARGUMENT);
        assert_harmless(scene, PILA(body_teleport)(scene.world, scene.cube, place, bad[i]),
                        ARGUMENT, "rotation");
        assert_harmless(scene, PILA(body_set_target)(scene.world, scene.platform, place, bad[i]),
                        ARGUMENT, "rotation");
    }
    end_world(scene.world);
}

TEST(an_accepted_rotation_is_normalised) {
    any_world *world = new_world();
    body_def def = PILA(body_def_default)();
#if DIMENSIONS == 3
    def.rotation = (pila_quat){0, 0, 1.008f * sinf(1), 1.008f * cosf(1)};
#else
    def.rotation = (float)(2 - 6 * PI);
#endif
    quat read = motion_of(world, add(world, def)).rotation;
    assert_vec_near(xyz(read.axis.z, read.w, 0), xyz(sin(1), cos(1), 0), 1e-5);
    end_world(world);
}

#define assert_call_refused(function, field, ...)                                                  \
    assert_harmless(scene, PILA(function)(scene.world, scene.cube, __VA_ARGS__), bad.status, field)

TEST(every_number_that_moves_a_body_is_checked) {
    witness scene = new_witness();
    api_vec fine = to_vec(along_x(1)), read;
    api_spin fine_spin = to_spin(along_z(1));
    for (int i = 0; i < BAD_NUMBERS; i++) {
        describe_case("bad number %d", i);
        bad_number bad = bad_signed(i, PILA_MAX_COORDINATE);
        assert_call_refused(body_teleport, "position", vec_ending_in(bad.value),
                            to_rotation(UNTURNED));
        assert_call_refused(body_apply_impulse_at, "point", fine, vec_ending_in(bad.value));
        assert_call_refused(body_get_velocity_at, "point", vec_ending_in(bad.value), &read);
        assert_harmless(scene,
                        PILA(body_set_target)(scene.world, scene.platform, vec_ending_in(bad.value),
                                              to_rotation(UNTURNED)),
                        bad.status, "position");
        bad = bad_signed(i, PILA_MAX_SPEED);
        assert_call_refused(body_set_velocity, "linear", vec_ending_in(bad.value), fine_spin);
        bad = bad_signed(i, PILA_MAX_SPIN);
        assert_call_refused(body_set_velocity, "angular", fine, spin_ending_in(bad.value));
        bad = bad_signed(i, PILA_MAX_FORCE);
        assert_call_refused(body_set_force, "force", vec_ending_in(bad.value), fine_spin);
        assert_call_refused(body_set_force, "torque", fine, spin_ending_in(bad.value));
        assert_call_refused(body_apply_impulse, "impulse", vec_ending_in(bad.value));
        assert_call_refused(body_apply_impulse_at, "impulse", vec_ending_in(bad.value), fine);
        assert_call_refused(body_apply_angular_impulse, "impulse", spin_ending_in(bad.value));
    }
    end_world(scene.world);
}

TEST(every_number_that_changes_a_body_is_checked) {
    witness scene = new_witness();
    PILA(pose) pose;
    for (int i = 0; i < BAD_NUMBERS; i++) {
        describe_case("bad number %d", i);
        bad_number bad = bad_size(i, PILA_MAX_FACTOR);
        assert_call_refused(body_set_material, "friction", bad.value, 0.5f);
        assert_call_refused(body_set_damping, "linear", bad.value, 1);
        assert_call_refused(body_set_damping, "angular", 1, bad.value);
        bad = bad_bounded(i, 0, 1);
        assert_call_refused(body_set_material, "restitution", 0.5f, bad.value);
        assert_call_refused(body_get_pose, "alpha", bad.value, &pose);
        bad = bad_size(i, PILA_MAX_MASS);
        assert_call_refused(body_set_mass, "mass", bad.value, to_spin(ZERO));
        bad = bad_signed(i, PILA_MAX_FACTOR);
        assert_call_refused(body_set_gravity_scale, "gravity_scale", bad.value);
        assert_call_refused(body_set_scale, "scale", vec_ending_in(bad.value));
    }
    bad_number bad = {.status = ARGUMENT};
    assert_call_refused(body_set_mass, "inertia", 1, spin_ending_in(-1));
    assert_call_refused(body_set_type, "type", (pila_body_type)3);
    assert_call_refused(body_set_locks, "locks", 64);
    assert_call_refused(body_set_reports, "reports", 8);
    bad.status = LIMIT;
    assert_call_refused(body_set_group, "group", PILA_MAX_GROUP + 1);
    end_world(scene.world);
}

TEST(a_null_output_pointer_is_refused) {
    witness scene = new_witness();
    bad_number bad = {.status = ARGUMENT};
    any_contact contact;
    assert_call_refused(body_get_state, "state", NULL);
    assert_call_refused(body_get_def, "def", NULL);
    assert_call_refused(body_get_pose, "pose", 1, NULL);
    assert_call_refused(body_get_velocity_at, "velocity", to_vec(ZERO), NULL);
    assert_call_refused(body_get_user, "user", NULL);
    assert_call_refused(body_get_force, "force", NULL, &(api_spin){0});
    assert_call_refused(body_get_force, "torque", &(api_vec){0}, NULL);
    assert_call_refused(body_get_contacts, "contacts", NULL, 1, &(size_t){0});
    assert_call_refused(body_get_contacts, "count", &contact, 1, NULL);
    end_world(scene.world);
}

TEST(a_call_that_does_not_suit_the_type_is_refused) {
    witness scene = new_witness();
    any_world *world = scene.world;
    api_vec fine = to_vec(along_x(1));
    assert_harmless(scene, PILA(body_set_velocity)(world, scene.ground, fine, to_spin(ZERO)),
                    ARGUMENT, "static");
    assert_harmless(scene, PILA(body_set_target)(world, scene.cube, fine, to_rotation(UNTURNED)),
                    ARGUMENT, "kinematic");
    assert_harmless(scene, PILA(body_sleep)(world, scene.platform), ARGUMENT, "dynamic");
    set_velocity(world, scene.ground, ZERO, ZERO);

    body_def massless = static_at(cube(0.5), along_y(20));
    massless.density = 0;
    pila_body body = add(world, massless);
    scene.fingerprint = fingerprint_of(&scene);
    assert_harmless(scene, PILA(body_set_type)(world, body, PILA_BODY_DYNAMIC), ARGUMENT, "mass");
    end_world(world);
}

TEST_IN_ALL_UNITS(the_limits_themselves_are_accepted_and_stay_finite) {
    any_world *world = new_world();
    pila_body bodies[16];
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        form shape = cube(i & 1 ? PILA_MAX_HALF_SIZE : PILA_MIN_HALF_SIZE);
        body_def def = dynamic_at(shape, along_x(i & 2 ? PILA_MAX_COORDINATE : 0));
        def.mass = i & 4 ? PILA_MAX_MASS : PILA_MIN_MASS;
        def.friction = PILA_MAX_FACTOR;
        def.group = PILA_MAX_GROUP;
        bodies[i] = add(world, def);
        if (i & 8) set_velocity(world, bodies[i], along_y(PILA_MAX_SPEED), along_z(PILA_MAX_SPIN));
        assert_ok(PILA(body_set_force)(world, bodies[i], vec_ending_in(PILA_MAX_FORCE),
                                       spin_ending_in(PILA_MAX_FORCE)));
    }
    run_steps(world, 20);
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        describe_case("body %d", i);
        motion now = motion_of(world, bodies[i]);
        assert_that(isfinite(length(now.position) + length(now.velocity) + length(now.spin) +
                             now.rotation.w));
    }
    end_world(world);
}

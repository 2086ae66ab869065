/* Calls on a world refuse bad input by name, and change nothing. */
#include <string.h>

#include "support/allocator.h"
#include "support/refusal.h"

#define ARGUMENT PILA_ERROR_ARGUMENT
#define LIMIT PILA_ERROR_LIMIT

static void assert_def_refused(world_def def, pila_status status, const char *field) {
    any_world *world = (any_world *)&def;
    assert_refused(PILA(world_create)(&def, &world), status, field);
    assert_that(world == NULL);
}

#define assert_field_refused(field, value, status)                                                 \
    do {                                                                                           \
        world_def def = PILA(world_def_default)();                                                 \
        def.field = (value);                                                                       \
        describe_case("%s is %s", #field, #value);                                                 \
        assert_def_refused(def, status, #field);                                                   \
    } while (0)

TEST(a_definition_is_checked) {
    pila_allocator half_given = heap_allocator(NULL);
    half_given.release = NULL;
    assert_field_refused(allocator, half_given, ARGUMENT);
    assert_field_refused(cookie, 0, ARGUMENT);
    assert_field_refused(units_per_metre, 0, ARGUMENT);
    assert_field_refused(units_per_metre, PILA_MIN_UNITS_PER_METRE / 2, LIMIT);
    for (int i = 0; i < BAD_NUMBERS; i++) {
        bad_number bad = bad_size(i, PILA_MAX_UNITS_PER_METRE);
        assert_field_refused(units_per_metre, bad.value, bad.status);
        bad = bad_signed(i, PILA_MAX_ACCELERATION);
        assert_field_refused(gravity, vec_ending_in(bad.value), bad.status);
    }
    any_world *world = NULL;
    world_def def = PILA(world_def_default)();
    assert_refused(PILA(world_create)(NULL, &world), ARGUMENT, "def");
    assert_refused(PILA(world_create)(&def, NULL), ARGUMENT, "world");
}

static void assert_settings_refused(witness scene, pila_settings settings, pila_status status,
                                    const char *field) {
    world_def def = PILA(world_def_default)();
    def.settings = settings;
    assert_def_refused(def, status, field);
    assert_harmless(scene, PILA(world_set_settings)(scene.world, &settings), status, field);
    assert_that(pila_settings_contact_hertz(&settings) == 0);
}

/* Sleep is turned off too, which would wake the cube if any of the change were made. */
#define assert_setting_refused(field, value, status)                                               \
    do {                                                                                           \
        pila_settings settings = pila_settings_default();                                          \
        settings.sleep = false;                                                                    \
        settings.field = (value);                                                                  \
        describe_case("%s is %s", #field, #value);                                                 \
        assert_settings_refused(scene, settings, status, #field);                                  \
    } while (0)

TEST(every_setting_is_checked) {
    witness scene = new_witness();
    assert_setting_refused(step_seconds, 0, ARGUMENT);
    assert_setting_refused(step_seconds, NAN, ARGUMENT);
    assert_setting_refused(step_seconds, PILA_MIN_STEP_SECONDS / 2, LIMIT);
    assert_setting_refused(step_seconds, PILA_MAX_STEP_SECONDS * 2, LIMIT);
    assert_setting_refused(max_steps_per_frame, 0, ARGUMENT);
    assert_setting_refused(substeps, 0, ARGUMENT);
    assert_setting_refused(substeps, PILA_MAX_SUBSTEPS + 1, LIMIT);
    assert_setting_refused(iterations, -1, ARGUMENT);
    assert_setting_refused(iterations, PILA_MAX_ITERATIONS + 1, LIMIT);
    assert_setting_refused(threads, 0, ARGUMENT);
    assert_setting_refused(threads, PILA_MAX_THREADS + 1, LIMIT);
    assert_setting_refused(solver, (pila_solver)2, ARGUMENT);
    assert_setting_refused(backend, (pila_backend)5, ARGUMENT);
    assert_setting_refused(max_contacts, PILA_MAX_CONTACTS + 1, LIMIT);
    const float bad[] = {NAN, INFINITY, -1};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        assert_setting_refused(contact_hertz, bad[i], ARGUMENT);
        assert_setting_refused(contact_damping_ratio, bad[i], ARGUMENT);
        assert_setting_refused(max_push_speed, bad[i], ARGUMENT);
        assert_setting_refused(min_bounce_speed, bad[i], ARGUMENT);
        assert_setting_refused(min_hit_speed, bad[i], ARGUMENT);
        assert_setting_refused(sleep_speed, bad[i], ARGUMENT);
        assert_setting_refused(sleep_seconds, bad[i], ARGUMENT);
        assert_setting_refused(max_speed, bad[i], ARGUMENT);
        assert_setting_refused(max_spin, bad[i], ARGUMENT);
    }
    for (pila_backend backend = PILA_BACKEND_SCALAR; backend <= PILA_BACKEND_AVX512; backend++)
        if (!pila_backend_available(backend))
            assert_setting_refused(backend, backend, PILA_ERROR_UNSUPPORTED);
    end_world(scene.world);
}

TEST(every_number_given_to_a_world_is_checked) {
    witness scene = new_witness();
    any_world *world = scene.world;
    pila_frame frame;
    PILA(pose) pose;
    for (int i = 0; i < BAD_NUMBERS; i++) {
        describe_case("bad number %d", i);
        bad_number bad = bad_signed(i, PILA_MAX_ACCELERATION);
        assert_harmless(scene, PILA(world_set_gravity)(world, vec_ending_in(bad.value)), bad.status,
                        "gravity");
        bad = bad_signed(i, PILA_MAX_COORDINATE);
        assert_harmless(scene, PILA(world_shift_origin)(world, vec_ending_in(bad.value)),
                        bad.status, "origin");
        bad = bad_bounded(i, 0, INFINITY);
        assert_harmless(scene, PILA(world_advance)(world, bad.value, &frame), ARGUMENT, "seconds");
        bad = bad_bounded(i, 0, 1);
        assert_harmless(scene, PILA(world_read_poses)(world, &scene.cube, 1, bad.value, &pose),
                        ARGUMENT, "alpha");
    }
    end_world(world);
}

/* The message also names the function. */
#define assert_null_refused(field, function, ...)                                                  \
    (assert_harmless(scene, PILA(function)(__VA_ARGS__), ARGUMENT, field " is NULL"),              \
     assert_that(                                                                                  \
         strstr(pila_last_error(), DIMENSIONS == 3 ? "pila3_" #function : "pila2_" #function)))

TEST(a_null_argument_is_refused) {
    witness scene = new_witness();
    any_world *world = scene.world;
    assert_null_refused("settings", world_get_settings, world, NULL);
    assert_null_refused("settings", world_set_settings, world, NULL);
    assert_null_refused("gravity", world_get_gravity, world, NULL);
    assert_null_refused("list", world_list_awake, world, NULL);
    assert_null_refused("list", world_list_moved, world, NULL);
    assert_null_refused("bodies", world_list_awake, world, &(pila_body_list){.capacity = 9});
    assert_null_refused("bodies", world_read_poses, world, NULL, 1, 1, &(PILA(pose)){0});
    assert_null_refused("poses", world_read_poses, world, &scene.cube, 1, 1, NULL);
    assert_null_refused("bodies", body_destroy_many, world, NULL, 1);
    assert_null_refused("stats", world_get_stats, world, NULL);
    assert_null_refused("hash", world_get_hash, world, NULL);
    assert_null_refused("events", world_get_events, world, NULL);
    assert_null_refused("snapshot", world_capture, world, NULL);
    assert_null_refused("snapshot", world_restore, world, NULL);
    end_world(world);
}

TEST(a_null_world_is_refused) {
    witness scene = new_witness();
    pila_settings settings = pila_settings_default();
    body_def def = ground_def();
    api_vec zero = to_vec(ZERO);
    pila_snapshot *snapshot = NULL;
    assert_ok(PILA(world_capture)(scene.world, &snapshot));
    assert_null_refused("world", world_step, NULL);
    assert_null_refused("world", world_advance, NULL, 0, &(pila_frame){0});
    assert_null_refused("world", world_set_step_callback, NULL, NULL, NULL);
    assert_null_refused("world", world_get_settings, NULL, &settings);
    assert_null_refused("world", world_set_settings, NULL, &settings);
    assert_null_refused("world", world_get_gravity, NULL, &zero);
    assert_null_refused("world", world_set_gravity, NULL, zero);
    assert_null_refused("world", world_shift_origin, NULL, zero);
    assert_null_refused("world", world_list_awake, NULL, &(pila_body_list){0});
    assert_null_refused("world", world_list_moved, NULL, &(pila_body_list){0});
    assert_null_refused("world", world_read_poses, NULL, NULL, 0, 1, NULL);
    assert_null_refused("world", world_get_stats, NULL, &(pila_stats){0});
    assert_null_refused("world", world_get_hash, NULL, &(uint64_t){0});
    assert_null_refused("world", world_get_events, NULL, &(PILA(events)){0});
    assert_null_refused("world", world_capture, NULL, &snapshot);
    assert_null_refused("world", world_restore, NULL, snapshot);
    assert_null_refused("world", body_create, NULL, &def, NULL);
    assert_null_refused("world", body_create_many, NULL, &def, 1, NULL);
    pila_snapshot_destroy(snapshot);
    pila_snapshot_destroy(NULL);
    end_world(scene.world);
    end_world(NULL);
}

TEST(too_many_bodies_are_refused_before_any_is_read) {
    witness scene = new_witness();
    body_def def = ground_def();
    assert_harmless(scene, PILA(body_create_many)(scene.world, &def, PILA_MAX_BODIES, NULL), LIMIT,
                    "bodies");
    assert_harmless(scene, PILA(body_create_many)(scene.world, &def, SIZE_MAX, NULL), LIMIT,
                    "bodies");
    end_world(scene.world);
}

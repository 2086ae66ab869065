/* A handle names one body of one world, for as long as that body lives, and never another. */
#include "support/refusal.h"

#define assert_turned_away(function, ...)                                                          \
    assert_harmless(scene, PILA(function)(world, __VA_ARGS__), status, #function)

static void assert_every_call_refuses(witness scene, any_world *world, pila_body body) {
    pila_status status = world ? PILA_ERROR_HANDLE : PILA_ERROR_ARGUMENT;
    api_vec v = to_vec(along_x(1));
    api_spin spin = to_spin(along_z(1));
    api_rotation turn = to_rotation(UNTURNED);
    pila_body both[] = {scene.cube, body};
    PILA(pose) poses[2] = {0};
    assert_that(!PILA(body_exists)(world, body));
    assert_turned_away(body_destroy, body);
    assert_turned_away(body_destroy_many, both, 2);
    assert_turned_away(world_read_poses, both, 2, 1, poses);
    assert_that(poses[0].position.y == 0);

    assert_turned_away(body_get_state, body, &(PILA(body_state)){0});
    assert_turned_away(body_get_def, body, &(body_def){0});
    assert_turned_away(body_get_pose, body, 1, poses);
    assert_turned_away(body_get_velocity_at, body, v, &v);
    assert_turned_away(body_get_user, body, &(uint64_t){0});
    assert_turned_away(body_get_force, body, &v, &spin);
    assert_turned_away(body_get_contacts, body, NULL, 0, &(size_t){0});

    assert_turned_away(body_teleport, body, v, turn);
    assert_turned_away(body_set_velocity, body, v, spin);
    assert_turned_away(body_set_target, body, v, turn);
    assert_turned_away(body_set_force, body, v, spin);
    assert_turned_away(body_apply_impulse, body, v);
    assert_turned_away(body_apply_impulse_at, body, v, v);
    assert_turned_away(body_apply_angular_impulse, body, spin);
    assert_turned_away(body_wake, body);
    assert_turned_away(body_sleep, body);

    assert_turned_away(body_set_can_sleep, body, false);
    assert_turned_away(body_set_type, body, PILA_BODY_STATIC);
    assert_turned_away(body_set_shape, body, to_shape(ball(1)));
    assert_turned_away(body_set_material, body, 1, 1);
    assert_turned_away(body_set_mass, body, 1, to_spin(ZERO));
    assert_turned_away(body_set_damping, body, 1, 1);
    assert_turned_away(body_set_gravity_scale, body, 2);
    assert_turned_away(body_set_locks, body, PILA_LOCK_X);
    assert_turned_away(body_set_filter, body, (pila_filter){0});
    assert_turned_away(body_set_reports, body, PILA_REPORT_HIT);
    assert_turned_away(body_set_enabled, body, false);
    assert_turned_away(body_set_group, body, 1);
    assert_turned_away(body_set_scale, body, v);
    assert_turned_away(body_set_user, body, 1);
}

TEST(a_stale_handle_is_refused_even_once_its_place_is_taken) {
    witness scene = new_witness();
    pila_body stale = add_cube(scene.world, along_y(20));
    assert_ok(PILA(body_destroy)(scene.world, stale));
    for (int taken = 0; taken < 2; taken++) {
        scene.fingerprint = fingerprint_of(&scene);
        assert_every_call_refuses(scene, scene.world, stale);
        assert_that(add_cube(scene.world, along_y(20)).id != stale.id);
    }
    end_world(scene.world);
}

TEST(a_handle_from_another_world_is_refused) {
    witness gone = new_witness();
    end_world(gone.world);
    witness scene = new_witness(), twin = new_witness();
    assert_every_call_refuses(scene, scene.world, twin.cube);
    assert_every_call_refuses(scene, scene.world, gone.cube);
    end_world(scene.world);
    end_world(twin.world);
}

TEST(a_handle_that_was_never_given_is_refused) {
    witness scene = new_witness();
    assert_every_call_refuses(scene, scene.world, NO_BODY);
    assert_every_call_refuses(scene, scene.world, (pila_body){UINT64_MAX});
    for (int bit = 0; bit < 64; bit++) {
        describe_case("bit %d flipped", bit);
        pila_body forged = {scene.cube.id ^ (uint64_t)1 << bit};
        assert_that(PILA(body_exists)(scene.world, forged) ==
                    (forged.id == scene.ground.id || forged.id == scene.platform.id));
    }
    end_world(scene.world);
}

TEST(a_good_handle_is_refused_with_no_world) {
    witness scene = new_witness();
    assert_every_call_refuses(scene, NULL, scene.cube);
    end_world(scene.world);
}

TEST(a_handle_stays_stale_however_often_its_place_is_used) {
    any_world *world = new_world();
    pila_body first = add_cube(world, ZERO), last = first;
    for (int i = 0; i < 70000; i++) {
        assert_ok(PILA(body_destroy)(world, last));
        last = add_cube(world, ZERO);
        assert_that(!PILA(body_exists)(world, first));
    }
    end_world(world);
}

TEST(asking_whether_a_body_exists_leaves_no_message) {
    any_world *world = new_world();
    pila_status status = PILA(world_get_hash)(world, NULL);
    assert_that(!PILA(body_exists)(world, NO_BODY));
    assert_refused(status, PILA_ERROR_ARGUMENT, "world_get_hash");
    end_world(world);
}

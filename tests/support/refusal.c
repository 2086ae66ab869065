/* The world that refusals are tried on, and the numbers that they are tried with. */
#include "support/refusal.h"

#include "support/digest.h"

witness new_witness(void) {
    witness scene = {.world = new_sleepy_world()};
    scene.ground = add_ground(scene.world);
    scene.cube = add_cube(scene.world, along_y(0.5));
    scene.platform = add(scene.world, kinematic_at(cube(0.5), along_y(5)));
    set_velocity(scene.world, scene.platform, along_x(1), ZERO);
    run_seconds(scene.world, 1);
    assert_that(!is_awake(scene.world, scene.cube));
    scene.fingerprint = fingerprint_of(&scene);
    return scene;
}

static uint64_t fingerprint_of_body(const any_world *world, pila_body body) {
    body_def def = def_of(world, body);
    api_vec force;
    api_spin torque;
    assert_ok(PILA(body_get_force)(world, body, &force, &torque));
    float numbers[] = {def.friction,        def.restitution,    def.mass,        def.linear_damping,
                       def.angular_damping, def.gravity_scale,  (float)def.type, (float)def.group,
                       (float)def.locks,    (float)def.reports, def.enabled};
    return digest_floats(numbers, sizeof numbers) + digest_floats(&def.shape, sizeof def.shape) +
           digest_floats(&def.scale, sizeof def.scale) +
           digest_floats(&def.inertia, sizeof def.inertia) + digest_floats(&force, sizeof force) +
           digest_floats(&torque, sizeof torque);
}

uint64_t fingerprint_of(const witness *scene) {
    const any_world *world = scene->world;
    pila_stats stats = stats_of(world);
    pila_settings settings = settings_of(world);
    api_vec gravity;
    assert_ok(PILA(world_get_gravity)(world, &gravity));
    float numbers[] = {(float)stats.steps,       (float)stats.bodies,
                       (float)stats.contacts,    (float)settings.step_seconds,
                       (float)settings.substeps, (float)settings.threads,
                       settings.sleep,           settings.max_speed};
    return hash_of(world) + digest_floats(numbers, sizeof numbers) +
           digest_floats(&gravity, sizeof gravity) + fingerprint_of_body(world, scene->ground) +
           fingerprint_of_body(world, scene->cube) + fingerprint_of_body(world, scene->platform);
}

bad_number bad_bounded(int index, float low, float high) {
    const float values[BAD_NUMBERS] = {NAN, INFINITY, -INFINITY, high * 1.01f, low - 0.01f};
    return (bad_number){values[index], PILA_ERROR_ARGUMENT};
}

bad_number bad_size(int index, float limit) {
    bad_number bad = bad_bounded(index, 0, limit);
    if (index == 3) bad.status = PILA_ERROR_LIMIT;
    return bad;
}

bad_number bad_signed(int index, float limit) {
    return index == 4 ? (bad_number){-1.01f * limit, PILA_ERROR_LIMIT} : bad_size(index, limit);
}

api_vec vec_ending_in(float value) {
    vec v = ZERO;
    v.at[DIMENSIONS - 1] = value;
    return pack_vec(v);
}

api_spin spin_ending_in(float value) { return pack_spin(along_z(value)); }

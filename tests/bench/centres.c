/* Measures follow a body's centre of mass and principal axes, wherever its origin is. */
#include "measure/errors.h"
#include "measure/principal.h"
#include "measure/quality.h"
#include "scenes/builders.h"
#include "scenes/turning.h"
#include "support/check.h"

static const vec3 half = {0.5f, 0.3f, 0.1f}, offset = {3, 4, 0};

/* One spinning box, which is the only part of a compound and lies askew, far from its origin. */
static scene make_lopsided(int dimension, sim *sim) {
    scene scene = scene_empty(dimension);
    generator random = {7};
    scene_body part = box_at(PILA_BODY_DYNAMIC, offset, half), body = scene_body_default();
    turn_at_random(&part.motion, dimension, &random);
    scene_body_set_geometry(&body, scene_add_compound(&scene, &part, 1), 1);
    body.motion.spin.z = 2;
    scene_add(&scene, body);
    pila_settings settings = sim_settings_default();
    assert_ok(sim_create(sim, &scene, &settings));
    return scene;
}

TEST(a_falling_body_is_measured_at_its_centre_while_its_origin_swings_around) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        sim sim;
        scene scene = make_lopsided(dimension, &sim);
        double first_energy = energy_of_sim(&scene, &sim);
        for (int step = 0; step < 30; step++) assert_ok(sim_step(&sim));
        quality quality = quality_of_sim(&scene, &sim);
        assert_near(quality.sinking, 1.25, 0.02);
        assert_near(quality.drift, 0, 1e-4);
        assert_near(quality.mean_height, 4 - 1.25, 0.02);
        assert_near(quality.lowest_height, quality.mean_height, 1e-6);
        assert_near(quality.mean_speed, 5, 1e-3);
        assert_near(energy_of_sim(&scene, &sim), first_energy, 0.15);
        sim_destroy(&sim);
        scene_free(&scene);
    }
}

TEST(the_principal_axes_of_a_turned_box_are_its_own) {
    sim sim;
    scene scene = make_lopsided(3, &sim);
    principal_body body = principal_body_of(&sim, 0);
    assert_below(length_of(minus(body.motion.position, offset)), 1e-5);
    pila_quat q = scene.geometries[0]->parts[0].motion.rotation;
    const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        vec3 in_box =
            turned((pila_quat){-q.x, -q.y, -q.z, q.w}, turned(body.motion.rotation, axes[i]));
        assert_near(fabsf(in_box.x) + fabsf(in_box.y) + fabsf(in_box.z), 1, 1e-3);
        float along = dot(in_box, half), moment = body.mass * (dot(half, half) - along * along) / 3;
        assert_near(dot(body.inertia, axes[i]), moment, 1e-3 * moment);
    }
    sim_destroy(&sim);
    scene_free(&scene);
}

/* A scene's hulls and compounds, and the built-in scenes that have them. */
#include "scenes/sim.h"
#include "scenes/turning.h"
#include "support/check.h"

static scene built(const char *name, int dimension, size_t size) {
    scene scene;
    describe_case("%s of size %zu in %dD", name, size, dimension);
    assert_that(scene_build(&scene, scene_find(name), dimension, size));
    return scene;
}

static double bin_width(const scene *scene) {
    const scene_body *wall = &scene->bodies[1];
    return 2 * (fabsf(wall->motion.position.x) - wall->half.x);
}

TEST(the_series_gives_the_cosine_and_the_sine) {
    for (int i = -63; i <= 63; i++) {
        float angle = 0.1f * (float)i;
        assert_near(circle_point(angle).x, cosf(angle), 2e-7);
        assert_near(circle_point(angle).y, sinf(angle), 2e-7);
    }
}

TEST(a_simplex_has_the_volume_and_the_centre_that_geometry_gives_it) {
    const vec3 points[] = {{1, 0, 0}, {4, 0, 0}, {1, 2, 0}, {1.5f, 0.5f, 0}, {1, 0, 4}};
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = scene_empty(dimension);
        scene_body body = scene_body_default();
        scene_body_set_geometry(&body, scene_add_hull(&scene, points, 5), 2);
        assert_count(scene.geometries[0]->count, dimension + 1);
        assert_near(scene_body_volume(&body, dimension), dimension == 2 ? 3 * 4 : 4 * 8, 1e-4);
        assert_near(scene_body_centre(&body).x, 2 * (1 + 3.0 / (dimension + 1)), 1e-5);
        assert_near(scene_body_centre(&body).y, 2 * 2.0 / (dimension + 1), 1e-5);
        assert_near(scene_body_extent(&body).x, 8, 1e-5);
        scene_free(&scene);
    }
}

TEST(a_scene_holds_more_geometries_than_a_world_has_groups) {
    scene scene = scene_empty(2);
    scene_body cube = scene_body_default(), body = cube;
    for (int i = 0; i <= PILA_MAX_GROUP / 2; i++)
        scene_body_set_geometry(&body, scene_add_compound(&scene, &cube, 1), 1);
    scene_add(&scene, body);
    assert_count(2 * scene.geometry_count, PILA_MAX_GROUP + 1);
    sim sim;
    pila_settings settings = sim_settings_default();
    assert_ok(sim_create(&sim, &scene, &settings));
    sim_destroy(&sim);
    scene_free(&scene);
}

TEST(rocks_share_16_hulls_whose_corners_are_on_a_sphere) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = built("rocks", dimension, 10000);
        assert_count(scene.geometry_count, 16);
        assert_near(bin_width(&scene), dimension == 2 ? 251 : 32.25, 0);
        for (size_t kind = 0; kind < 16; kind++) {
            const scene_geometry *hull = scene.geometries[kind];
            assert_count(hull->count, dimension == 2 ? 5 + kind % 4 : 9 + kind);
            for (size_t i = 0; i < hull->count; i++)
                assert_near(length_of(hull->corners[i]), 1, 1e-5);
        }
        const scene_body *rocks = scene.bodies + scene.count - 10000;
        for (int i = 0; i < 10000; i++) {
            assert_that(rocks[i].geometry == scene.geometries[i % 16]);
            assert_between(rocks[i].scale, 0.4, 0.5);
        }
        scene_free(&scene);
    }
}

TEST(tables_share_one_compound_and_start_on_their_grid_in_the_bin_of_a_pile) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = built("tables", dimension, 4000);
        const scene_body *tables = scene.bodies + scene.count - 4000;
        assert_count(scene.geometry_count, 1);
        assert_count(scene_body_count_parts(tables), dimension == 2 ? 3 : 5);
        double top = 0.8 * 0.1 * (dimension == 2 ? 1 : 0.6);
        double legs = 0.1 * 0.5 * (dimension == 2 ? 2 : 4 * 0.1);
        assert_near(scene_body_volume(tables, dimension), top + legs, 1e-6);
        assert_near(tables->geometry->centre.y, (0.25 * top - 0.05 * legs) / (top + legs), 1e-6);
        assert_near(bin_width(&scene), dimension == 2 ? 251 : 32.25, 0);
        assert_near(tables[1].motion.position.x - tables[0].motion.position.x, 1.65, 1e-4);
        float reach = length_of(scene_body_extent(tables));
        for (int i = 0; i < 4000; i++) {
            vec3 place = tables[i].motion.position;
            assert_below(fmaxf(fabsf(place.x), fabsf(place.z)) + reach, bin_width(&scene) / 2);
            assert_between(place.y, reach, 2 * scene.bodies[1].half.y - reach);
        }
        scene_free(&scene);
    }
}

TEST(a_drum_is_one_kinematic_compound_of_hulls_around_every_convex_shape) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = built("drum", dimension, scene_find("drum")->size);
        const scene_body *drum = scene.bodies;
        assert_count(scene.count, 3001);
        assert_count(scene_count_dynamic(&scene), 3000);
        assert_that(drum->type == PILA_BODY_KINEMATIC && drum->motion.spin.z > 0);
        assert_count(scene_body_count_parts(drum), dimension == 2 ? 40 : 42);
        for (size_t i = 0; i < scene_body_count_parts(drum); i++)
            assert_count(scene_body_part(drum, i).shape, SCENE_HULL);
        assert_below(length_of(drum->geometry->centre), 1e-4);
        int shapes[SCENE_SHAPE_COUNT] = {0}, many_sided = 0;
        for (const scene_body *body = drum + 1; body < drum + scene.count; body++) {
            shapes[body->shape]++;
            many_sided += body->geometry && body->geometry->count == (dimension == 2 ? 20 : 40);
        }
        for (int shape = SCENE_BOX; shape <= SCENE_CAPSULE; shape++)
            assert_near(shapes[shape], 545, 1);
        assert_near(shapes[SCENE_CYLINDER], dimension == 2 ? 0 : 545, 1);
        assert_count(many_sided, 272);
        scene_free(&scene);
    }
}

TEST(the_mass_and_the_centre_that_peers_are_given_are_pilas) {
    const char *const names[] = {"mixed", "rocks", "tables", "drum"};
    for (int test = 0; test < 2 * COUNT_OF(names); test++) {
        scene scene = built(names[test / 2], 2 + test % 2, 16);
        sim sim;
        pila_settings settings = sim_settings_default();
        assert_ok(sim_create(&sim, &scene, &settings));
        for (size_t i = scene.count - 16; i < scene.count; i++) {
            sim_mass own;
            scene_motion motion;
            assert_ok(sim_get_mass(&sim, i, &own));
            assert_ok(sim_get_centre_motion(&sim, i, &motion));
            assert_near(scene_body_mass(&scene.bodies[i], scene.dimension), own.mass,
                        1e-5 * own.mass);
            assert_below(length_of(minus(scene_body_centre(&scene.bodies[i]), motion.position)),
                         1e-5);
        }
        assert_that((sim.geometry_bytes > 0) == (scene.geometry_count > 0));
        sim_destroy(&sim);
        scene_free(&scene);
    }
}

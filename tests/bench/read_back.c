/* The scene that is read back from a saved world describes that world. */
#include "files/world_file.h"
#include "scenes/turning.h"
#include "support/check.h"

#include <stdlib.h>

static scene read_back(const sim *sim) {
    void *bytes;
    size_t size;
    assert_ok(sim_save(sim, &bytes, &size));
    scene scene = world_file_parse(bytes, size, 0, "the world");
    world_file_read_surfaces(&scene);
    return scene;
}

static void assert_same_point(vec3 a, vec3 b, int dimension) {
    if (dimension == 2) a.z = b.z;
    assert_near(length_of(minus(a, b)), 0, 1e-4 * (1 + length_of(a)));
}

/* A sum that the order of the triangles does not change, but a wrong corner, winding or neighbour
 * does. */
static double fingerprint(const scene_geometry *surface) {
    size_t size = surface->flat ? 4 : 3;
    double sum = 0;
    for (size_t i = 0; i < size * surface->triangle_count; i++) {
        vec3 a = surface->corners[surface->indices[i]];
        vec3 b = surface->corners[surface->indices[i - i % size + (i + 1) % size]];
        sum += sin(3.0 * a.x + 5.0 * a.y + 7.0 * a.z + 11.0 * b.x + 13.0 * b.y + 17.0 * b.z);
    }
    return sum;
}

static void assert_same_shape(const scene_body *a, const scene_body *b, int dimension) {
    assert_count(b->shape, a->shape);
    if (a->shape == SCENE_SURFACE) {
        assert_count(b->geometry->count, a->geometry->count);
        assert_count(b->geometry->triangle_count, a->geometry->triangle_count);
        assert_near(fingerprint(b->geometry), fingerprint(a->geometry), 1e-6);
        assert_that(!b->geometry->is_two_sided);
        return;
    }
    assert_count(scene_body_count_parts(b), scene_body_count_parts(a));
    for (size_t i = 0; i < scene_body_count_parts(a); i++) {
        scene_body first = scene_body_part(a, i), second = scene_body_part(b, i);
        assert_count(second.shape, first.shape);
        assert_same_point(scene_body_extent(&first), scene_body_extent(&second), dimension);
        assert_same_point(scene_body_centre(&first), scene_body_centre(&second), dimension);
    }
}

/* A joint's frames are where the world has them, so one that is made from them stands the same. */
static void assert_same_joints(const sim *original, const scene *read) {
    scene afresh = *read;
    afresh.saved = NULL;
    sim copy;
    pila_settings settings = sim_settings_default();
    assert_ok(sim_create(&copy, &afresh, &settings));
    for (size_t i = 0; i < original->joint_count; i++) {
        pila3_joint_state a, b;
        assert_ok(sim_get_joint_state(original, i, &a));
        assert_ok(sim_get_joint_state(&copy, i, &b));
        for (int axis = 0; axis < PILA_AXIS_COUNT; axis++)
            assert_near(b.positions[axis], a.positions[axis], 1e-4);
    }
    sim_destroy(&copy);
}

static void check_scene(const char *name, int dimension) {
    scene built;
    sim sim;
    pila_settings settings = sim_settings_default();
    assert_that(scene_build(&built, scene_find(name), dimension, 4));
    assert_ok(sim_create(&sim, &built, &settings));
    for (int step = 0; step < 10; step++) assert_ok(sim_step(&sim));
    scene read = read_back(&sim);
    assert_count(read.count, built.count);
    assert_count(read.joint_count, built.joint_count);
    assert_below((double)read.geometry_count,
                 (double)built.geometry_count); /* it is still shared */
    for (size_t i = 0; i < built.count; i++) {
        const scene_body *a = &built.bodies[i], *b = &read.bodies[i];
        scene_motion centre;
        assert_ok(sim_get_centre_motion(&sim, i, &centre));
        assert_that(a->type == b->type && a->friction == b->friction &&
                    a->filter.mask == b->filter.mask);
        assert_same_shape(a, b, dimension);
        assert_same_point(b->motion.velocity, centre.velocity, 3);
        if (a->type != PILA_BODY_DYNAMIC) continue;
        assert_same_point(scene_body_centre(b), centre.position, 3);
        assert_near(b->mass / scene_body_mass(a, dimension), 1, 1e-4);
    }
    assert_same_joints(&sim, &read);
    sim_destroy(&sim);
    scene_free(&built);
    scene_free(&read);
}

TEST(shapes_masses_motions_and_joints_come_back) {
    const char *const names[] = {"mixed", "tables", "drum", "hills", "ragdolls", "carts"};
    for (int i = 0; i < 2 * COUNT_OF(names); i++) {
        describe_case("%s in %dD", names[i / 2], 2 + i % 2);
        check_scene(names[i / 2], 2 + i % 2);
    }
}

TEST(a_surface_is_known_to_have_two_sides) {
    const vec3 corners[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    pila3_mesh_def mesh = pila3_mesh_def_default();
    mesh.vertices = corners;
    mesh.vertex_count = 3;
    mesh.indices = (const uint32_t[]){0, 1, 2};
    mesh.triangle_count = 1;
    mesh.two_sided = true;
    pila3_geometry *geometry;
    assert_ok(pila3_mesh_create(&mesh, &geometry));
    scene built = scene_empty(3);
    scene_body body = scene_body_default();
    body.type = PILA_BODY_STATIC;
    scene_body_set_geometry(&body, scene_adopt_geometry(&built, NULL, geometry, NULL), 8);
    scene_add(&built, body);
    sim sim;
    pila_settings settings = sim_settings_default();
    assert_ok(sim_create(&sim, &built, &settings));
    scene read = read_back(&sim);
    assert_that(read.geometries[0]->is_two_sided);
    assert_near(read.bodies[0].scale, 8, 0);
    assert_same_point(read.geometries[0]->corners[2], corners[2], 3);
    sim_destroy(&sim);
    scene_free(&built);
    scene_free(&read);
}

/* The built-in scenes are what the manual says they are. */
#include "scenes/sim.h"
#include "scenes/vector.h"
#include "support/check.h"

static scene built(const char *name, int dimension, size_t size) {
    scene scene;
    describe_case("%s of size %zu in %dD", name, size, dimension);
    assert_that(scene_build(&scene, scene_find(name), dimension, size));
    return scene;
}

static uint64_t hash_after(const scene *scene, int steps) {
    sim sim;
    uint64_t hash;
    pila_settings settings = sim_settings_default();
    assert_ok(sim_create(&sim, scene, &settings));
    for (int step = 0; step < steps; step++) assert_ok(sim_step(&sim));
    assert_ok(SIM_CALL(&sim, world_get_hash, &hash));
    sim_destroy(&sim);
    return hash;
}

TEST(standard_scenes_have_their_stated_bodies_and_steps) {
    const struct {
        const char *name;
        size_t bodies;
        int steps;
    } stated[] = {{"pyramid", 5050, 200},   {"pyramids", 10780, 100}, {"city", 101695, 30},
                  {"million", 1002375, 10}, {"pile", 10000, 300},     {"balls", 10000, 300},
                  {"mixed", 10000, 300},    {"rubble", 6000, 400},    {"rocks", 10000, 300},
                  {"tables", 4000, 300}};
    for (int dimension = 2; dimension <= 3; dimension++)
        for (int i = 0; i < COUNT_OF(stated); i++) {
            scene scene = built(stated[i].name, dimension, scene_find(stated[i].name)->size);
            assert_count(scene_count_dynamic(&scene), stated[i].bodies);
            assert_count(scene.steps, stated[i].steps);
            assert_near(scene.bodies[0].motion.position.y + scene.bodies[0].half.y, 0, 0);
            scene_free(&scene);
        }
}

TEST(a_pile_starts_on_its_grid_inside_its_bin) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = built("pile", dimension, 10000);
        int width = dimension == 2 ? 200 : 25, layer = dimension == 2 ? 200 : 625;
        const scene_body *wall = &scene.bodies[1], *cubes = scene.bodies + scene.count - 10000;
        assert_near(2 * (fabsf(wall->motion.position.x) - wall->half.x),
                    dimension == 2 ? 251 : 32.25, 0);
        for (int i = 0; i < 10000; i++) {
            int level = i / layer;
            assert_near(cubes[i].motion.position.x, 1.25 * (i % width - 0.5 * (width - 1)),
                        0.10001);
            assert_near(cubes[i].motion.position.y, 1 + 1.25 * level, 0);
            assert_between(cubes[i].half.x, 0.25, 0.35);
            assert_below(cubes[i].motion.position.y, 2 * wall->half.y);
        }
        scene_free(&scene);
    }
}

TEST(rubble_has_sizes_that_are_even_on_a_log_scale_and_leans_a_little) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = built("rubble", dimension, 6000);
        const scene_body *boxes = scene.bodies + scene.count - 6000;
        int width = dimension == 2 ? 100 : 12, layer = dimension == 2 ? 100 : 144,
            quarters[4] = {0};
        double most_lean = 0;
        for (int i = 0; i < 6000; i++) {
            const scene_motion *motion = &boxes[i].motion;
            int level = i / layer;
            assert_near(motion->position.x, 1.7 * (i % width - 0.5 * (width - 1)), 1e-4);
            assert_near(motion->position.y, 1 + 1.1 * level, 1e-4);
            assert_between(boxes[i].half.x, 0.025, 0.5);
            assert_between(boxes[i].half.y / boxes[i].half.x, 0.4, 1);
            assert_between(boxes[i].half.z / boxes[i].half.x, 0.4, 1);
            quarters[(int)(4 * logf(boxes[i].half.x / 0.025f) / logf(20))]++;
            most_lean = fmax(most_lean, fabsf(motion->angle) + 2 * acosf(motion->rotation.w));
        }
        for (int i = 0; i < 4; i++) assert_near(quarters[i], 1500, 120);
        assert_between(most_lean, 0.19, 0.2001);
        scene_free(&scene);
    }
}

TEST(a_blast_is_a_block_of_the_stated_size_and_a_heavy_cube) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        scene scene = built("blast", dimension, 10000);
        assert_count(scene_count_dynamic(&scene), 10001);
        assert_near(length_of(scene.gravity), 0, 0);
        pila_vec3 first = scene.bodies[0].motion.position,
                  last = scene.bodies[9999].motion.position;
        assert_near(last.x - first.x, 0.4 * (dimension == 2 ? 124 : 24), 1e-4);
        assert_near(last.y - first.y, 0.4 * (dimension == 2 ? 79 : 19), 1e-4);
        assert_near(last.z - first.z, 0.4 * (dimension == 2 ? 0 : 19), 1e-4);
        const scene_body *ram = &scene.bodies[10000];
        assert_near(scene_body_mass(ram, dimension), 8000 * pow(4, dimension), 1);
        assert_below(ram->motion.position.x + 2, first.x - 0.2);
        assert_near(ram->motion.velocity.x, 30, 0);
        scene_free(&scene);
    }
}

TEST(every_scene_steps_at_every_small_size_and_repeats_itself) {
    const size_t sizes[] = {0, 1, 2, 5};
    for (const scene_recipe *recipe = scene_recipes; recipe->name; recipe++)
        for (int i = 0; i < 2 * COUNT_OF(sizes); i++) {
            scene first = built(recipe->name, 2 + i % 2, sizes[i / 2]);
            scene second = built(recipe->name, 2 + i % 2, sizes[i / 2]);
            assert_that(hash_after(&first, 2) == hash_after(&second, 2));
            scene_free(&first);
            scene_free(&second);
        }
}

TEST(shuffling_moves_bodies_and_loses_none) {
    scene scene = built("stack", 3, 200);
    assert_that(scene_shuffle(&scene, 1));
    int seen[201] = {0}, in_place = 0;
    for (int i = 0; i <= 200; i++) {
        int original = (int)(scene.bodies[i].motion.position.y + 0.5f);
        seen[original]++;
        in_place += original == i;
    }
    for (int i = 0; i <= 200; i++) assert_count(seen[i], 1);
    assert_below(in_place, 10);
    scene_free(&scene);
}

TEST(jointed_scenes_have_their_stated_joints_and_keep_them_when_shuffled) {
    const struct {
        const char *name;
        size_t bodies, joints;
    } stated[] = {{"net", 10000, 19900}, {"ragdolls", 11000, 10000}, {"chains", 2100, 2100}};
    for (int i = 0; i < 2 * COUNT_OF(stated); i++) {
        int which = i / 2;
        const char *name = stated[which].name;
        scene first = built(name, 2 + i % 2, scene_find(name)->size),
              shuffled = built(name, 2 + i % 2, scene_find(name)->size);
        assert_count(scene_count_dynamic(&first), stated[which].bodies);
        assert_count(first.joint_count, stated[which].joints);
        assert_that(scene_shuffle(&shuffled, 1));
        for (size_t j = 0; j < 2 * first.joint_count; j++) {
            const scene_joint *old = &first.joints[j / 2], *now = &shuffled.joints[j / 2];
            pila_vec3 a = first.bodies[j % 2 ? old->a : old->b].motion.position,
                      b = shuffled.bodies[j % 2 ? now->a : now->b].motion.position;
            assert_that(a.x == b.x && a.y == b.y && a.z == b.z);
        }
        scene_free(&first);
        scene_free(&shuffled);
    }
}

/* The generator of untidy scenes covers its ranges, and its bodies come and go as it says. */
#include "scenes/sim.h"
#include "support/check.h"

enum { SEEDS = 30 };

static scene built(int dimension, size_t size, int seed) {
    scene scene;
    describe_case("seed %d in %dD", seed, dimension);
    assert_that(scene_build_seeded(&scene, scene_find("untidy"), dimension, size, (uint64_t)seed));
    return scene;
}

typedef struct range {
    double least, most;
} range;

static void widen(range *range, double value) {
    range->least = fmin(range->least, value);
    range->most = fmax(range->most, value);
}

TEST(seeds_differ_and_together_span_three_decades) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        range counts = {INFINITY, 0}, sizes = counts, aspects = counts, changes = counts;
        for (int seed = 1; seed <= SEEDS; seed++) {
            scene scene = built(dimension, scene_find("untidy")->size, seed);
            assert_that(scene.sleep);
            widen(&counts, (double)scene_count_dynamic(&scene));
            widen(&changes, (double)scene_count_changes(&scene));
            for (const scene_body *body = scene.bodies; body < scene.bodies + scene.count; body++) {
                if (body->type == PILA_BODY_STATIC) continue;
                pila_vec3 half = scene_body_extent(body);
                widen(&sizes, fmaxf(half.x, half.y));
                widen(&aspects, half.y / half.x);
            }
            scene_free(&scene);
        }
        assert_between(counts.least, 300, 500);
        assert_between(counts.most, 3000, 4004);
        assert_between(sizes.most / sizes.least, 800, 1001);
        assert_above(aspects.most, 40);
        assert_above(changes.most, 1000);
    }
}

static size_t count_overlaps(const sim *sim, size_t index) {
    pila_body found[64];
    pila_body_list list = {found, COUNT_OF(found), 0};
    pila_query_filter others = pila_query_filter_default();
    others.ignored = sim->bodies[index];
    if (sim->flat) {
        pila2_body_def def;
        assert_ok(pila2_body_get_def(sim->flat, others.ignored, &def));
        pila2_pose pose = {def.position, def.rotation};
        assert_ok(pila2_world_overlap_shape(sim->flat, def.shape, pose, &others, &list));
    } else {
        pila3_body_def def;
        assert_ok(pila3_body_get_def(sim->solid, others.ignored, &def));
        pila3_pose pose = {def.position, def.rotation};
        assert_ok(pila3_world_overlap_shape(sim->solid, def.shape, pose, &others, &list));
    }
    return list.count;
}

/* The late bodies are made at once here, so that their places are checked too. */
TEST(no_body_is_placed_in_another) {
    for (int i = 0; i < 2 * SEEDS; i++) {
        scene scene = built(2 + i % 2, 1000, 1 + i / 2);
        for (size_t b = 0; b < scene.count; b++) scene.bodies[b].first_step = 0;
        pila_settings settings = sim_settings_default();
        sim sim;
        assert_ok(sim_create(&sim, &scene, &settings));
        for (size_t b = 0; b < scene.count; b++)
            if (scene.bodies[b].type != PILA_BODY_STATIC) assert_count(count_overlaps(&sim, b), 0);
        sim_destroy(&sim);
        scene_free(&scene);
    }
}

static void assert_has_the_bodies_due(const sim *sim, const scene *scene, int steps) {
    size_t due = 0;
    for (size_t b = 0; b < scene->count; b++) {
        bool exists = scene_body_exists(&scene->bodies[b], steps);
        assert_that(SIM_CALL(sim, body_exists, sim->bodies[b]) == exists);
        due += exists;
    }
    pila_stats stats;
    assert_ok(SIM_CALL(sim, world_get_stats, &stats));
    assert_count(stats.bodies, due);
}

TEST(bodies_come_and_go_alike_by_steps_and_by_frames) {
    size_t changes = 0;
    for (int i = 0; i < 8; i++) {
        scene scene = built(2 + i % 2, 100, 1 + i / 2);
        assert_that(scene_shuffle(&scene, 1));
        pila_settings settings = pila_settings_default();
        sim stepped, advanced;
        assert_ok(sim_create(&stepped, &scene, &settings));
        assert_ok(sim_create(&advanced, &scene, &settings));
        for (int step = 1; step <= scene.steps; step++) {
            assert_ok(sim_step(&stepped));
            for (pila_frame frame = {0}; frame.steps == 0;)
                assert_ok(sim_advance(&advanced, 0.007, &frame));
            assert_has_the_bodies_due(&stepped, &scene, step);
        }
        uint64_t by_steps, by_frames;
        assert_ok(SIM_CALL(&stepped, world_get_hash, &by_steps));
        assert_ok(SIM_CALL(&advanced, world_get_hash, &by_frames));
        assert_that(by_steps == by_frames);
        changes += stepped.schedule.taken;
        sim_destroy(&stepped);
        sim_destroy(&advanced);
        scene_free(&scene);
    }
    assert_above((double)changes, 20);
}

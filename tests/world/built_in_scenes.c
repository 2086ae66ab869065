/* The benchmark's scenes, made small, give one hash on every back end. */
#include "scenes/sim.h"
#include "support/check.h"

enum { MOST_BODIES = 400, STEPS = 50 };

/* The largest size, of those that double from 1, at which the scene is still small. */
static scene build_small(const scene_recipe *recipe, int dimension) {
    scene small = scene_empty(dimension);
    for (size_t size = 1; size <= recipe->size; size *= 2) {
        scene next = scene_empty(dimension);
        assert_that(scene_build(&next, recipe, dimension, size));
        if (size > 1 && next.count > MOST_BODIES) {
            scene_free(&next);
            break;
        }
        scene_free(&small);
        small = next;
    }
    return small;
}

static uint64_t hash_on(const scene *bodies, pila_backend backend) {
    pila_settings settings = sim_settings_default();
    settings.backend = backend;
    sim run;
    assert_ok(sim_create(&run, bodies, &settings));
    for (int step = 0; step < STEPS; step++) assert_ok(sim_step(&run));
    uint64_t hash = 0;
    assert_ok(SIM_CALL(&run, world_get_hash, &hash));
    sim_destroy(&run);
    return hash;
}

TEST(each_scene_has_one_hash) {
    for (const scene_recipe *recipe = scene_recipes; recipe->name; recipe++) {
        for (int dimension = 2; dimension <= 3; dimension++) {
            scene small = build_small(recipe, dimension);
            uint64_t scalar = hash_on(&small, PILA_BACKEND_SCALAR);
            for (pila_backend wide = PILA_BACKEND_SIMD128; wide <= PILA_BACKEND_AVX512; wide++) {
                describe_case("%s in %dD on %s", recipe->name, dimension, pila_backend_name(wide));
                if (pila_backend_available(wide)) assert_that(hash_on(&small, wide) == scalar);
            }
            scene_free(&small);
        }
    }
}

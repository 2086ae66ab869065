/* Each pair of twins sets up what its name says. What that costs is not judged here. */
#include "scenes/twins.h"
#include "support/check.h"

#include <stdlib.h>

static twin settled(const char *name, int dimension, size_t size, bool is_untidy) {
    describe_case("%s %s in %dD", is_untidy ? "untidy" : "tidy", name, dimension);
    pila_settings settings = sim_settings_default();
    twin twin;
    assert_ok(twin_create(&twin, twin_find(name), dimension, size, is_untidy, &settings));
    assert_ok(twin_settle(&twin));
    return twin;
}

static void take_steps(twin *twin, int steps) {
    for (int step = 0; step < steps; step++) assert_ok(twin_step(twin));
}

static pila_stats stats_of(const twin *twin) {
    pila_stats stats;
    assert_ok(SIM_CALL(&twin->sim, world_get_stats, &stats));
    return stats;
}

static scene_motion motion_of(const twin *twin, size_t index) {
    scene_motion motion;
    assert_ok(sim_get_motion(&twin->sim, index, &motion));
    return motion;
}

/* The force between a body and the one of this user value. */
static double force_between(const twin *twin, size_t index, uint64_t other) {
    sim_contacts contacts = {0};
    double force = 0;
    assert_ok(sim_get_contacts(&twin->sim, index, &contacts));
    for (size_t i = 0; i < contacts.count; i++) {
        uint64_t user;
        assert_ok(SIM_CALL(&twin->sim, body_get_user, contacts.items[i].other, &user));
        if (user == other) force = contacts.items[i].normal_force;
    }
    free(contacts.items);
    return force;
}

TEST(every_twin_steps_at_the_smallest_sizes) {
    for (const twin_recipe *recipe = twin_recipes; recipe->name; recipe++)
        for (int i = 0; i < 8; i++) {
            twin twin = settled(recipe->name, 2 + i % 2, i / 4 ? 5 : 1, i / 2 % 2);
            uint64_t before = stats_of(&twin).steps;
            take_steps(&twin, 1);
            assert_count(twin.sim.schedule.steps, recipe->settling_steps + 1);
            assert_count(stats_of(&twin).steps, before + 1);
            twin_destroy(&twin);
        }
}

/* The cube weighs 10 kN. If it tips onto an edge, the chip still bears much of that. */
TEST(a_chip_bears_its_cube) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        twin on = settled("chip/on:10cm", dimension, 60, true);
        assert_above(force_between(&on, on.sim.count - 1, on.sim.count + 1), 3000);
        twin_destroy(&on);
        twin under = settled("chip/under:4cm", dimension, 60, true);
        assert_above(force_between(&under, under.sim.count - 1, under.sim.count - 2), 3000);
        twin_destroy(&under);
    }
}

TEST(cubes_slide_on_the_floor_through_every_measured_step) {
    for (int i = 0; i < 4; i++) {
        twin twin = settled("tiles", 2 + i % 2, 4, i / 2);
        take_steps(&twin, twin.recipe->measured_steps);
        scene_motion last = motion_of(&twin, twin.sim.count - 1);
        assert_between(last.velocity.x, 1, 2);
        assert_near(last.position.y, 0.5, 0.02);
        twin_destroy(&twin);
    }
}

TEST(flyers_turn_back_and_wake_no_sleeper) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        twin twin = settled("hitch", dimension, 400, true);
        for (int step = 0; step < 2000; step++) {
            take_steps(&twin, 1);
            assert_count(stats_of(&twin).awake_bodies, 100);
        }
        assert_near(motion_of(&twin, twin.sim.count - 1).velocity.x, -10, 1e-4);
        twin_destroy(&twin);
    }
}

TEST(a_rollback_undoes_three_steps_of_four_and_keeps_a_hundred_awake) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        twin twin = settled("rollback", dimension, 2500, true);
        uint64_t before = stats_of(&twin).steps;
        take_steps(&twin, 200);
        assert_count(stats_of(&twin).steps, before + 50);
        assert_count(stats_of(&twin).awake_bodies, 100);
        twin_destroy(&twin);
    }
}

TEST(a_column_enters_a_moving_sensor_and_one_leaves_each_second) {
    for (int i = 0; i < 4; i++) {
        twin twin = settled("sensor", 2 + i % 2, 400, i / 2);
        size_t total = 0;
        for (int step = 0; step < 120; step++) {
            size_t events;
            take_steps(&twin, 1);
            assert_ok(sim_count_events(&twin.sim, &events));
            total += events;
        }
        assert_count(total, twin.is_untidy ? 2 * 2 * 20 : 0);
        assert_below((double)stats_of(&twin).awake_bodies, 1);
        twin_destroy(&twin);
    }
}

TEST(rays_hit_the_same_after_hops_as_in_the_tidy_twin) {
    enum { RAYS = 200 };
    for (int dimension = 2; dimension <= 3; dimension++) {
        float fractions[2][RAYS];
        for (int is_untidy = 0; is_untidy < 2; is_untidy++) {
            twin twin = settled("hops", dimension, 2000, is_untidy);
            pila3_ray rays[RAYS];
            twin_aim_rays(&twin, rays, RAYS);
            assert_ok(sim_cast_rays(&twin.sim, rays, RAYS, fractions[is_untidy]));
            twin_destroy(&twin);
        }
        int hits = 0;
        for (int i = 0; i < RAYS; i++) {
            assert_near(fractions[1][i], fractions[0][i], 1e-5);
            hits += fractions[0][i] < 1;
        }
        assert_above(hits, 5);
    }
}

TEST(cubes_that_filters_keep_apart_stand_still_inside_each_other) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        twin twin = settled("filters", dimension, 40, true);
        for (size_t i = twin.sim.count - 20; i < twin.sim.count; i++) {
            assert_near(motion_of(&twin, i).position.x, twin.scene.bodies[i].motion.position.x,
                        0.01);
            assert_near(motion_of(&twin, i).position.y, 0.5, 0.01);
            assert_below(fabsf(motion_of(&twin, i).position.x), 0.5);
        }
        twin_destroy(&twin);
    }
}

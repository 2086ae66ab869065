/* The counts that make an untidy twin cost little more than its tidy one, at reduced sizes. */
#include "scenes/twins.h"
#include "support/check.h"

enum { MOST_STEPS = 600 };

/* Means over the measured steps, but for the bytes, which are those held at the end. */
typedef struct work {
    double contacts, lanes, pairs, tracked, measured, made;
    double pressed, swept, rebuilt, copies, bounce_passes, bytes;
} work;

static void add_step(work *sum, const pila_stats *stats, double share) {
    assert_count(stats->overflow_contacts, 0);
    sum->contacts += share * (double)stats->solved_contacts;
    sum->lanes += share * (double)stats->solver_lanes;
    sum->pairs += share * (double)stats->pairs;
    sum->tracked += share * (double)stats->tracked_pairs;
    sum->measured += share * (double)stats->measured_pairs;
    sum->made += share * (double)stats->made_manifolds;
    sum->pressed += share * (double)stats->pressed_bodies;
    sum->swept += share * (double)stats->swept_bodies;
    sum->rebuilt += share * (double)stats->rebuilt_bodies;
    sum->copies += share * (double)stats->hub_copies;
    sum->bounce_passes += share * (double)stats->bounce_passes;
    sum->bytes = (double)stats->bytes;
}

static work work_of(const char *name, int dimension, size_t size, bool is_untidy) {
    describe_case("%s in %dD", name, dimension);
    pila_settings settings = sim_settings_default();
    twin twin;
    assert_ok(twin_create(&twin, twin_find(name), dimension, size, is_untidy, &settings));
    assert_ok(twin_settle(&twin));
    int steps = twin.recipe->measured_steps < MOST_STEPS ? twin.recipe->measured_steps : MOST_STEPS;
    work sum = {0};
    for (int step = 0; step < steps; step++) {
        pila_stats stats;
        assert_ok(twin_step(&twin));
        assert_ok(SIM_CALL(&twin.sim, world_get_stats, &stats));
        add_step(&sum, &stats, 1.0 / steps);
    }
    twin_destroy(&twin);
    return sum;
}

TEST(a_chip_adds_a_few_pressed_bodies_to_a_pile_and_no_more) {
    for (int i = 0; i < 4; i++) {
        const char *name = i / 2 ? "chip/on:4cm" : "chip/under:4cm";
        work tidy = work_of(name, 2 + i % 2, 300, false);
        work untidy = work_of(name, 2 + i % 2, 300, true);
        assert_below(untidy.lanes, 1.2 * tidy.lanes);
        assert_below(untidy.pressed, 5);
        assert_below(untidy.swept, tidy.swept + 2);
    }
}

TEST(grains_have_about_the_contacts_of_balls_ten_times_their_size) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        work tidy = work_of("grains", dimension, 400, false);
        work untidy = work_of("grains", dimension, 400, true);
        assert_below(untidy.contacts, 1.25 * tidy.contacts);
        assert_below(untidy.pairs, 2.5 * tidy.pairs);
        assert_above(untidy.contacts / untidy.lanes, 0.8);
        assert_below(untidy.swept + untidy.pressed, 4);
    }
}

TEST(a_dynamic_deck_adds_one_contact_and_keeps_the_lanes_full) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        work deck = work_of("deck", dimension, 900, true);
        assert_near(deck.contacts, 901, 1e-6);
        assert_above(deck.contacts / deck.lanes, 0.8);
        assert_near(deck.copies, ceil(900 / 32.0), 1e-6);
        assert_count(deck.made + deck.pressed + deck.swept, 0);
    }
}

/* A cube of 1 m covers three tiles of 0.5 m each way. */
TEST(a_cube_on_tiles_has_contacts_only_with_those_under_it) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        work tiles = work_of("tiles", dimension, 100, true);
        assert_between(tiles.contacts / (100 * pow(3, dimension - 1)), 0.9, 1.15);
        assert_above(tiles.contacts / tiles.lanes, 0.8);
        assert_count(tiles.copies + tiles.pressed + tiles.swept, 0);
    }
}

TEST(flyers_among_sleepers_cause_no_rebuild_and_no_work_on_pairs) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        work hitch = work_of("hitch", dimension, 2500, true);
        assert_count(hitch.rebuilt, 0);
        assert_count(hitch.contacts + hitch.tracked + hitch.measured, 0);
        assert_below(hitch.swept, 100.001);
    }
}

/* The sensor holds half of the sleepers, and its two ends cross 100 rows. */
TEST(a_moving_sensor_follows_only_the_sleepers_at_its_ends) {
    for (int dimension = 2; dimension <= 3; dimension++) {
        work sensor = work_of("sensor", dimension, 10000, true);
        assert_above(sensor.pairs, 15000);
        assert_between(sensor.tracked + sensor.measured, 1, 4 * 100);
        assert_count(sensor.contacts + sensor.rebuilt, 0);
    }
}

TEST(a_burst_leaves_at_most_20_kilobytes_for_each_cube) {
    for (int dimension = 2; dimension <= 3; dimension++)
        assert_below(work_of("burst/200", dimension, 200, true).bytes, 200 * 20e3);
}

TEST(filters_and_the_settings_of_a_far_body_add_no_work) {
    const char *const names[] = {"filters", "far/restitution", "far/sensor", "far/filter"};
    for (int i = 0; i < 2 * COUNT_OF(names); i++) {
        work tidy = work_of(names[i / 2], 2 + i % 2, 200, false);
        work untidy = work_of(names[i / 2], 2 + i % 2, 200, true);
        assert_above(tidy.contacts, 200);
        assert_count(untidy.pairs, tidy.pairs);
        assert_count(untidy.lanes, tidy.lanes);
        assert_count(untidy.measured, tidy.measured);
        assert_count(untidy.made, tidy.made);
        assert_count(untidy.swept, tidy.swept);
        assert_count(untidy.bounce_passes, 0);
        assert_below(untidy.bytes, 1.05 * tidy.bytes);
    }
}

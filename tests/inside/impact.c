/* The time of impact of every pairing of kinds, against their separation along the path. */
#include "solids.h"

#define DEPTH 0.01

/* A solid at the end of its motion, which is time 0. The motion starts at time -1. */
typedef struct path {
    solid end;
    vec linear, angular;
} path;

static solid solid_at(path moving, double time) {
    solid body = moving.end;
    double angle = length(moving.angular);
    body.position = moved(body.position, moving.linear, time);
    if (angle > 0)
        body.rotation = compose(turn_about(unit(moving.angular), angle * time), body.rotation);
    return body;
}

static double separation_at(path a, path b, double time) {
    return separation_between(solid_at(a, time), solid_at(b, time));
}

static double time_of_impact(path a, path b) {
    const shim_motion motions[2] = {{to_shim(a.linear), to_shim(a.angular)},
                                    {to_shim(b.linear), to_shim(b.angular)}};
    return shim_time_of_impact(shim_body_of(a.end), shim_body_of(b.end), motions, (float)DEPTH);
}

static path random_path(rng *random, int kind, double turn) {
    path moving = {.end = random_solid(random, kind)};
    moving.linear = random_vec(random, 0.5);
    moving.angular = random_spin(random, turn);
    return moving;
}

/* The search stops within half of DEPTH of its goal, and never passes it. */
static void assert_finds_first_impacts(double turn) {
    enum { TRIALS = 40 * PAIRINGS, SAMPLES = 16 };
    int hits = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        rng random = begin_trial(trial);
        path a = random_path(&random, trial % FORM_KINDS, turn);
        path b = random_path(&random, trial / FORM_KINDS % FORM_KINDS, turn);
        b.linear = times(random_direction(&random), 9);
        b.end.position = moved(b.end.position, b.linear, 0.3);
        assert_above(separation_at(a, b, -1), 0);

        double time = time_of_impact(a, b), until = fmin(time, 0);
        assert_above(time, -1);
        for (int i = 1; i <= SAMPLES; i++)
            assert_above(separation_at(a, b, -1 + (until + 1) * i / SAMPLES), -DEPTH - ROUNDING);
        if (time > 0) continue;
        assert_below(separation_at(a, b, time), -DEPTH / 2 + AXIS_TOLERANCE);
        hits++;
    }
    assert_between(hits, 0.1 * TRIALS, 0.9 * TRIALS);
}

TEST(the_first_impact_of_shapes_that_slide_is_found) { assert_finds_first_impacts(0); }
TEST(the_first_impact_of_shapes_that_turn_is_found) { assert_finds_first_impacts(1); }

TEST(shapes_that_start_in_overlap_meet_only_by_going_deeper) {
    for (int kind = 0; kind < FORM_KINDS; kind++) {
        rng random = begin_trial(kind);
        path slab = {.end = {box(4, 1, 4), along_y(-1), UNTURNED}};
        solid start = random_solid(&random, kind);
        start.position.y = reach_along(start, along_y(1)) - 3 * DEPTH;
        path sinking = {start, along_y(-4 * DEPTH), ZERO}, rising = {start, along_y(1), ZERO};
        sinking.end = solid_at(sinking, 1);
        rising.end = solid_at(rising, 1);
        assert_between(separation_at(slab, sinking, time_of_impact(slab, sinking)),
                       -4 * DEPTH - ROUNDING, -3.5 * DEPTH + ROUNDING);
        assert_that(time_of_impact(slab, rising) > 0);
    }
}

/* The fixed-step clock by itself. */
#include <float.h>

#include "support/check.h"
#include "support/random.h"

static pila_frame advance(pila_clock *clock, double seconds) {
    pila_frame frame;
    assert_ok(pila_clock_advance(clock, seconds, &frame));
    assert_between(frame.alpha, 0, 1);
    return frame;
}

TEST(frames_at_144_hertz_take_five_steps_in_every_twelve) {
    const int steps[] = {0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 1};
    const double leftover_ms[] = {6.94, 13.89, 4.17, 11.11, 1.39};
    pila_clock clock = pila_clock_default();
    for (int i = 0; i < 144 * 3600; i++) {
        pila_frame frame = advance(&clock, 1.0 / 144);
        assert_count(frame.steps, steps[i % 12]);
        assert_count(frame.dropped_seconds, 0);
        if (i % 12 >= COUNT_OF(leftover_ms)) continue;
        assert_near(clock.leftover_seconds * 1000, leftover_ms[i % 12], 0.005);
        assert_near(frame.alpha, clock.leftover_seconds * 60, 1e-7);
    }
}

/* A clock that one frame leaves as it was will do the same for ever. */
static void assert_steady(pila_clock clock, double seconds, int steps) {
    double leftover = clock.leftover_seconds;
    assert_count(advance(&clock, seconds).steps, steps);
    assert_near(clock.leftover_seconds, leftover, 0);
}

TEST(frames_of_whole_steps_take_exactly_those_for_ever) {
    for (int trial = 0; trial < 5000; trial++) {
        rng random = begin_trial(trial);
        pila_clock clock = pila_clock_default();
        double step = trial < 1000 ? 1.0 / (trial + 1) : random_magnitude(&random, 2e-5, 1);
        int steps = trial % 2 ? 1 : 1 + random_below(&random, 8);
        clock.step_seconds = step;
        clock.leftover_seconds = trial % 3 ? 0 : step * random_between(&random, 0, 0.999);
        assert_steady(clock, steps * step, steps);
        assert_steady(clock, (float)(steps * step), steps);
        clock.step_seconds = (float)step;
        assert_steady(clock, steps * step, steps);
    }
}

TEST(all_time_is_stepped_dropped_or_left_over) {
    rng random = begin_trial(0);
    pila_clock clock = pila_clock_default();
    double given = 0, spent = 0;
    for (int i = 0; i < 20000; i++) {
        double seconds = random_magnitude(&random, 1e-4, 1);
        pila_frame frame = advance(&clock, seconds);
        given += seconds;
        spent += frame.steps * clock.step_seconds + frame.dropped_seconds;
        assert_that(frame.dropped_seconds == 0 ? frame.steps <= 8 : frame.steps == 8);
        assert_between(clock.leftover_seconds, 0, clock.step_seconds);
    }
    assert_near(spent + clock.leftover_seconds, given, 1e-6);
}

TEST(a_long_frame_drops_whole_steps_and_keeps_the_fraction) {
    for (int power = 0; power < 9; power++) {
        double seconds = pow(10, power);
        pila_clock clock = pila_clock_default();
        pila_frame frame = advance(&clock, seconds + 0.25 / 60);
        assert_count(frame.steps, 8);
        assert_near(frame.alpha, 0.25, 1e-5);
        assert_near(frame.dropped_seconds, seconds - 8.0 / 60, 1e-7);
    }
}

TEST(the_longest_frame_leaves_a_working_clock) {
    pila_clock clock = pila_clock_default();
    pila_frame frame = advance(&clock, DBL_MAX);
    assert_count(frame.steps, 8);
    assert_between(frame.dropped_seconds, DBL_MAX / 2, DBL_MAX);
    assert_steady(clock, 1.0 / 60, 1);
}

TEST(steps_left_in_the_accumulator_are_taken_by_a_frame_of_no_time) {
    for (int steps = 0; steps <= 8; steps++) {
        pila_clock clock = pila_clock_default();
        for (int i = 0; i < steps; i++) clock.leftover_seconds += clock.step_seconds;
        assert_count(advance(&clock, 0).steps, steps);
        assert_steady(clock, 0, 0);
    }
}

static void assert_clock_refuses(pila_clock clock, double seconds, pila_status status,
                                 const char *field) {
    double leftover = clock.leftover_seconds;
    pila_frame frame = {.steps = -1};
    assert_refused(pila_clock_advance(&clock, seconds, &frame), status, field);
    assert_near(clock.leftover_seconds, leftover, 0);
    assert_count(frame.steps, -1);
}

TEST(bad_time_and_bad_clocks_are_refused_by_name) {
    const pila_clock good = pila_clock_default();
    const double meaningless[] = {-1, NAN, INFINITY};
    for (int i = 0; i < COUNT_OF(meaningless); i++) {
        assert_clock_refuses(good, meaningless[i], PILA_ERROR_ARGUMENT, "seconds");
        pila_clock clock = good;
        clock.step_seconds = meaningless[i];
        assert_clock_refuses(clock, 0.01, PILA_ERROR_ARGUMENT, "step_seconds");
    }
    pila_clock clock = good;
    clock.step_seconds = 2 * PILA_MAX_STEP_SECONDS;
    assert_clock_refuses(clock, 0.01, PILA_ERROR_LIMIT, "step_seconds");
    clock = good;
    clock.max_steps_per_frame = 0;
    assert_clock_refuses(clock, 0.01, PILA_ERROR_ARGUMENT, "max_steps_per_frame");
    clock = good;
    clock.leftover_seconds = -1;
    assert_clock_refuses(clock, 0.01, PILA_ERROR_ARGUMENT, "leftover_seconds");
    assert_clock_refuses((pila_clock){0}, 0.01, PILA_ERROR_ARGUMENT, "cookie");
    clock = good;
    assert_refused(pila_clock_advance(NULL, 0.01, &(pila_frame){0}), PILA_ERROR_ARGUMENT, "clock");
    assert_refused(pila_clock_advance(&clock, 0.01, NULL), PILA_ERROR_ARGUMENT, "frame");
}

/* Clipping, contact frames, sines and arc tangents, against the same in doubles. */
#include "solids.h"

TEST(a_clipped_span_holds_just_the_part_of_the_line_that_is_in_the_slab) {
    for (int trial = 0; trial < 2000; trial++) {
        rng random = begin_trial(trial);
        float start = (float)random_between(&random, -2, 2);
        float delta = trial % 8 ? (float)random_between(&random, -3, 3) : 0;
        float half = (float)random_magnitude(&random, 0.01, 2), range[2] = {-1, 0.5f};
        shim_span_clip(range, start, delta, half);
        for (int i = -150; i < 150; i++) {
            double t = (i + 0.5) / 100, beyond = fabs(start + t * delta) - half;
            if (fabs(beyond) < ROUNDING) continue;
            assert_that((t >= range[0] && t <= range[1]) == (beyond < 0 && t > -1 && t < 0.5));
        }
    }
}

static void assert_frame(vec normal) {
    shim_vec axes[3] = {{{0}}, {{0}}, {{0, 0, 1}}};
    shim_frame_of(to_shim(normal), axes);
    vec tangent = from_shim(axes[1]);
    assert_vec_near(from_shim(axes[0]), normal, 1e-7);
    assert_near(length(tangent), 1, 1e-6);
    assert_near(dot(tangent, normal), 0, 1e-6);
    assert_vec_near(from_shim(axes[2]), cross(normal, tangent), 1e-6);
}

TEST(a_contact_frame_is_orthonormal_and_right_handed) {
    for (int trial = 0; trial < 3000; trial++) {
        rng random = begin_trial(trial);
        vec axis = ZERO, aside = random_direction(&random);
        axis.at[trial % DIMENSIONS] = random_chance(&random, 0.5) ? 1 : -1;
        assert_frame(axis);
        assert_frame(aside);
        assert_frame(unit(moved(axis, aside, random_magnitude(&random, 1e-9, 0.1))));
    }
}

/* Each whole turn that is taken from the angle flips the signs of both. */
TEST(the_sine_and_cosine_of_half_an_angle_are_right_through_many_turns) {
    for (int trial = 0; trial < 50000; trial++) {
        rng random = begin_trial(trial);
        float angle = (float)random_magnitude(&random, 1e-6, 1000) * (trial % 2 ? -1.0f : 1.0f);
        float cosine, sine;
        shim_half_angle_of(angle, &cosine, &sine);
        double half = angle / 2.0, sign = cosine * cos(half) + sine * sin(half) < 0 ? -1 : 1;
        assert_above(cosine, -1e-4);
        assert_near(cosine, sign * cos(half), 3e-7);
        assert_near(sine, sign * sin(half), 3e-7 * fmin(fabs(half), 1));
    }
}

TEST(the_angle_of_a_half_is_twice_its_arc_tangent_at_any_length) {
    for (int trial = 0; trial < 50000; trial++) {
        rng random = begin_trial(trial);
        double half = random_between(&random, -PI, PI) * (trial % 4 ? 1 : 1e-4);
        double scale = random_magnitude(&random, 1e-3, 1e3);
        float cosine = (float)(scale * cos(half)), sine = (float)(scale * sin(half));
        double angle = 2 * atan((double)sine / cosine);
        assert_near(shim_angle_of_half(cosine, sine), angle, 4e-7 * fabs(angle));
    }
}

TEST(no_turn_and_half_a_turn_have_their_exact_angles) {
    assert_near(shim_angle_of_half(1, 0), 0, 0);
    assert_near(shim_angle_of_half(-1, 0), 0, 0);
    assert_near(shim_angle_of_half(0, 1), (float)PI, 0);
    assert_near(shim_angle_of_half(0, -1), -(float)PI, 0);
}

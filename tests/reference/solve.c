/* The kernels against the reference in doubles, on random batches. */
#include "solve/batches.h"

static double joint_difference(const any_joint *got, const any_joint *wanted, double seconds) {
    double units = test_units();
    double sum =
        seconds * (distance(from_vec(got->force), from_vec(wanted->force)) +
                   distance(from_spin(got->torque), from_spin(wanted->torque)) / (units * units)) +
        fabs(got->twist - wanted->twist + 2 * PI * (got->turns - wanted->turns));
    for (int axis = 0; axis < PILA_AXIS_COUNT; axis++) {
        pila_axis_impulses a = got->impulses[axis], b = wanted->impulses[axis];
        sum += (fabsf(a.limit - b.limit) + fabsf(a.spring - b.spring) + fabsf(a.motor - b.motor)) /
               (axis >= PILA_AXIS_TURN_X && axis <= PILA_AXIS_TURN_Z ? units * units : units);
    }
    return sum;
}

/* The greatest difference in anything that a solve writes, in SI units. */
static double difference(const any_batch *kernel, const any_batch *reference) {
    double sum = 0, most = 0;
    for (size_t i = 0; i < kernel->bodies.count; i++) {
        batch_body got = body_in(kernel, i), wanted = body_in(reference, i);
        double errors[] = {distance(got.velocity, wanted.velocity), distance(got.spin, wanted.spin),
                           60 * distance(got.position, wanted.position),
                           60 * angle_between(got.rotation, wanted.rotation)};
        for (int j = 0; j < COUNT_OF(errors); j++) sum += errors[j], most = fmax(most, errors[j]);
    }
    for (size_t i = 0; i < kernel->manifold_count; i++) {
        const any_manifold *got = &kernel->manifolds[i], *wanted = &reference->manifolds[i];
        for (int point = 0; point < got->point_count; point++) {
            double errors[] = {
                fabsf(got->points[point].impulse - wanted->points[point].impulse) / test_units(),
                fabsf(got->points[point].total_impulse - wanted->points[point].total_impulse) /
                    test_units(),
                distance(from_vec(got->friction_impulse), from_vec(wanted->friction_impulse)),
                fabs(twist_of(got) - twist_of(wanted))};
            for (int j = 0; j < COUNT_OF(errors); j++)
                sum += errors[j], most = fmax(most, errors[j]);
        }
    }
    for (size_t i = 0; i < kernel->joint_count; i++) {
        double error = joint_difference(&kernel->joints[i], &reference->joints[i],
                                        kernel->settings.step_seconds);
        sum += error, most = fmax(most, error);
    }
    return isnan(sum) ? sum : most;
}

static double solve_both(any_batch *batch) {
    any_batch reference = copy_batch(batch);
    assert_ok(PILA(solve)(batch));
    assert_ok(PILA(solve_reference)(&reference));
    double most = difference(batch, &reference);
    end_batch(&reference);
    end_batch(batch);
    return most;
}

TEST_IN_ALL_UNITS(integration_agrees) {
    for (int trial = 0; trial < 50; trial++) {
        rng random = begin_trial(trial);
        any_batch batch = random_batch(&random, 40, 0, 0);
        randomise_settings(&random, &batch.settings);
        assert_below(solve_both(&batch), 5e-5);
    }
}

TEST_IN_ALL_UNITS(one_contact_agrees) {
    for (int trial = 0; trial < 1000; trial++) {
        rng random = begin_trial(trial);
        any_batch batch = random_batch(&random, 7, 1, 7);
        randomise_settings(&random, &batch.settings);
        assert_below(solve_both(&batch), 1e-4);
    }
}

TEST_IN_ALL_UNITS(many_contacts_agree) {
    for (int trial = 0; trial < 100; trial++) {
        rng random = begin_trial(trial);
        size_t bodies = trial ? 2 + (size_t)trial : 1200;
        any_batch batch = random_batch(&random, bodies, bodies, 10);
        randomise_settings(&random, &batch.settings);
        assert_below(solve_both(&batch), 1e-3);
    }
}

TEST(contacts_that_overflow_the_colours_agree) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        any_batch batch = random_batch(&random, 100, 90, 100);
        randomise_settings(&random, &batch.settings);
        for (uint32_t i = 0; i < 12; i++) batch.manifolds[2 * i].a = 7 * i + 6;
        for (uint32_t i = 0; i < 12; i++) batch.manifolds[2 * i].b = 0;
        gather_at_hub(&batch, 0);
        /* Rounds of bounces about a hub are chaotic. */
        for (int i = 0; i < 90; i++) batch.manifolds[i].restitution = 0;
        assert_below(solve_both(&batch), 1e-3);
    }
}

/* A limit that is closed to within rounding can fall on different sides in the two. */
TEST_IN_ALL_UNITS(one_joint_agrees) {
    int outliers = 0;
    for (int trial = 0; trial < 1000; trial++) {
        rng random = begin_trial(trial);
        any_batch batch = random_batch(&random, 7, 0, 7);
        add_random_joints(&random, &batch, 1, 7);
        randomise_settings(&random, &batch.settings);
        double error = solve_both(&batch);
        assert_below(error, 0.05);
        outliers += error > 5e-4;
    }
    assert_below(outliers, 10);
}

/* Every fourth trial has a hub, whose joints overflow the colours. */
TEST_IN_ALL_UNITS(joints_among_contacts_agree) {
    int outliers = 0;
    for (int trial = 0; trial < 60; trial++) {
        rng random = begin_trial(trial);
        size_t bodies = trial == 1 ? 600 : 40 + (size_t)trial;
        any_batch batch = random_batch(&random, bodies, bodies / 3, 10);
        add_random_joints(&random, &batch, bodies / 2, trial % 4 ? 10 : 0);
        randomise_settings(&random, &batch.settings);
        for (size_t i = 0; i < batch.manifold_count; i++) batch.manifolds[i].restitution = 0;
        outliers += !(solve_both(&batch) < 0.01);
    }
    assert_below(outliers, 4);
}

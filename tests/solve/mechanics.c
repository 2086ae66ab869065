/* What mechanics says of a batch. The kernels and the reference must each obey it. */
#include "solve/batches.h"

#define STEP (1.0 / 60)

static any_solver *solve;

/* Declares a test that runs with each solver in turn as `solve`. */
#define TEST_BOTH(name)                                                                            \
    static void name##_with_one(void);                                                             \
    TEST_IN_ALL_UNITS(name) {                                                                      \
        solve = PILA(solve);                                                                       \
        name##_with_one();                                                                         \
        solve = PILA(solve_reference);                                                             \
        describe_case("the reference");                                                            \
        name##_with_one();                                                                         \
    }                                                                                              \
    static void name##_with_one(void)

/* Cubes of 1 kg, on one that is ground. */
static any_batch new_column(uint32_t height) {
    any_batch batch = new_batch(height + 1, height);
    for (uint32_t i = 0; i <= height; i++)
        set_body(&batch, i, cube_at(along_y(i), i ? 1 : INFINITY));
    for (uint32_t i = 0; i < height; i++) {
        batch.manifolds[i] = face_between(&batch, i, i + 1);
        batch.manifolds[i].friction = 0.5f;
    }
    return batch;
}

/* Stands in for a collision library: updates the same manifolds to the bodies' present poses. */
static void step_column(const any_batch *batch, bool warm) {
    for (uint32_t i = 0; i < batch->manifold_count; i++) {
        any_manifold *kept = &batch->manifolds[i], fresh = face_between(batch, i, i + 1);
        for (int point = 0; point < MOST_POINTS; point++) {
            fresh.points[point].impulse = warm ? kept->points[point].impulse : 0;
            kept->points[point] = fresh.points[point];
        }
    }
    assert_ok(solve(batch));
}

static void set_motion(const any_batch *batch, size_t i, vec velocity, vec spin) {
    batch_body body = body_in(batch, i);
    body.velocity = velocity;
    body.spin = spin;
    set_body(batch, i, body);
}

TEST_BOTH(a_free_body_falls_along_a_parabola_and_turns_steadily) {
    any_batch batch = new_batch(1, 0);
    vec velocity = in_space(xyz(1, 2, 3)), spin = spin_in_space(xyz(100, -50, 250));
    set_body(&batch, 0, cube_at(ZERO, 2));
    set_motion(&batch, 0, velocity, spin);
    assert_ok(solve(&batch));
    batch_body body = body_in(&batch, 0);
    assert_vec_near(body.velocity, plus(velocity, along_y(-10 * STEP)), 1e-6);
    assert_vec_near(body.position, plus(times(velocity, STEP), along_y(-10 * STEP * STEP / 2)),
                    1e-7);
    assert_below(angle_between(body.rotation, turn_about(unit(spin), length(spin) * STEP)), 2e-6);
    end_batch(&batch);
}

/* Each corner is a spring of this frequency on its effective mass. */
static double face_stiffness(int dynamic_cubes, double hertz) {
    double inverse_mass = dynamic_cubes * (1 + 6 * 0.25 * (DIMENSIONS - 1));
    return MOST_POINTS * pow(2 * PI * hertz, 2) / inverse_mass;
}

TEST_BOTH(a_warm_started_column_comes_to_bear_its_weight) {
    any_batch warm = new_column(8), cold = new_column(8);
    for (int step = 0; step < 240; step++) step_column(&warm, true);
    for (int step = 0; step < 30; step++) step_column(&cold, false);
    for (int i = 0; i < 8; i++) {
        assert_near(total_impulse_of(&warm.manifolds[i]) / STEP, 10 * (8 - i), 0.1);
        assert_near(body_in(&warm, (size_t)i + 1).velocity.y, 0, 1e-3);
    }
    double sag = 8 - body_in(&warm, 8).position.y;
    assert_near(sag, 80 / face_stiffness(1, 60) + 280 / face_stiffness(2, 30), 1e-4);
    assert_above(8 - body_in(&cold, 8).position.y, 3 * sag);
    end_batch(&warm);
    end_batch(&cold);
}

TEST_BOTH(the_plain_solver_sinks_less_with_more_iterations) {
    const int iterations[] = {3, 10, 50};
    const double least[] = {0.005, 0, -5e-5}, most[] = {0.04, 1e-3, 5e-5};
    for (int i = 0; i < 3; i++) {
        any_batch batch = new_column(2);
        batch.settings.solver = PILA_SOLVER_PLAIN;
        batch.settings.iterations = iterations[i];
        for (int step = 0; step < 30; step++) step_column(&batch, true);
        assert_between(2 - body_in(&batch, 2).position.y, least[i], most[i]);
        end_batch(&batch);
    }
}

TEST_BOTH(ground_keeps_its_velocity_and_drags_a_cube_at_the_limit_of_friction) {
    any_batch batch = new_column(1);
    for (int step = 0; step < 30; step++) step_column(&batch, true);
    vec belt = in_space(xyz(0.8, 0, -0.6));
    set_motion(&batch, 0, belt, ZERO);
    for (int step = 0; step < 6; step++) step_column(&batch, true);
    assert_vec_near(body_in(&batch, 0).velocity, belt, 1e-7);
    assert_vec_near(body_in(&batch, 0).position, times(belt, 6 * STEP), 1e-7);
    assert_vec_near(body_in(&batch, 1).velocity, times(unit(belt), 0.5 * 10 * 6 * STEP), 0.01);
    assert_vec_near(from_vec(batch.manifolds[0].friction_impulse),
                    times(unit(belt), 0.5 * 10 * STEP / 4), 1e-3);
    end_batch(&batch);
}

TEST_BOTH(a_head_on_impact_follows_newtons_rule) {
    for (int tenths = 0; tenths <= 10; tenths += 2) {
        double e = tenths / 10.0;
        any_batch batch = new_batch(2, 1);
        batch.gravity = to_vec(ZERO);
        batch.settings.iterations = 20;
        set_body(&batch, 0, cube_at(ZERO, 3));
        set_body(&batch, 1, cube_at(along_y(1), 1));
        set_motion(&batch, 1, along_y(-4), ZERO);
        batch.manifolds[0] = face_between(&batch, 0, 1);
        batch.manifolds[0].restitution = (float)e;
        assert_ok(solve(&batch));
        assert_vec_near(body_in(&batch, 0).velocity, along_y(-1 - e), 1e-3);
        assert_vec_near(body_in(&batch, 1).velocity, along_y(-1 + 3 * e), 3e-3);
        assert_near(total_impulse_of(&batch.manifolds[0]), 3 * (1 + e), 3e-3);
        end_batch(&batch);
    }
}

TEST_BOTH(contacts_conserve_momentum_and_angular_momentum) {
    double exchanged = 0;
    for (int trial = 0; trial < 40; trial++) {
        rng random = begin_trial(trial);
        any_batch after = random_batch(&random, 6, 10, 6);
        after.gravity = to_vec(ZERO);
        after.settings.solver = trial % 4 ? PILA_SOLVER_SOFT : PILA_SOLVER_PLAIN;
        for (size_t i = 0; i < 6; i++) {
            batch_body body = body_in(&after, i);
            body.inverse_inertia = times(xyz(1, 1, 1), body.inverse_mass);
            set_body(&after, i, body);
        }
        any_batch before = copy_batch(&after);
        assert_ok(solve(&after));
        vec linear = ZERO, angular = ZERO;
        for (size_t i = 0; i < 6; i++) {
            batch_body was = body_in(&before, i), is = body_in(&after, i);
            vec gained = times(minus(is.velocity, was.velocity), 1 / was.inverse_mass);
            linear = plus(linear, gained);
            angular = moved(plus(angular, cross(was.position, gained)), minus(is.spin, was.spin),
                            1 / was.inverse_mass);
            exchanged += length(gained);
        }
        assert_vec_near(linear, ZERO, 1e-4);
        assert_vec_near(angular, ZERO, 2e-4);
        end_batch(&before);
        end_batch(&after);
    }
    assert_above(exchanged, 100);
}

TEST_BOTH(two_ground_bodies_do_nothing_to_each_other) {
    rng random = begin_trial(0);
    any_batch batch = new_batch(2, 1);
    batch_body tilted = cube_at(along_y(0.5), INFINITY);
    tilted.rotation = random_rotation(&random);
    set_body(&batch, 0, cube_at(ZERO, INFINITY));
    set_body(&batch, 1, tilted);
    batch.manifolds[0] = face_between(&batch, 0, 1);
    batch.manifolds[0].points[0].impulse = batch.manifolds[0].points[0].total_impulse = 1;
    any_batch before = copy_batch(&batch);
    assert_ok(solve(&batch));
    assert_that(same_body(&batch, 0, &before, 0) && same_body(&batch, 1, &before, 1));
    assert_near(batch.manifolds[0].points[0].impulse + total_impulse_of(&batch.manifolds[0]), 0, 0);
    end_batch(&before);
    end_batch(&batch);
}

/* Dead impacts do not rebound, flat ones stay symmetric, elastic ones pass along a row, and flight
 * between them keeps its energy. */
#include "support/mechanics.h"

/* A box without restitution falls on one like it, `offset` off its centre. */
static void assert_drop_is_dead(solid lower, float ratio, double drop, vec offset,
                                bool upper_first) {
    double half = lower.form.half.y;
    solid upper = lower;
    lower.position = along_y(half);
    upper.position = xyz(offset.x, 3 * half + drop, offset.z);
    body_def def = def_of_solid(PILA_BODY_DYNAMIC, upper);
    def.density *= ratio;
    any_world *world = new_world();
    add_ground(world);
    pila_body body = upper_first ? add(world, def) : NO_BODY;
    add(world, def_of_solid(PILA_BODY_DYNAMIC, lower));
    if (!upper_first) body = add(world, def);
    run_seconds(world, sqrt(2 * drop / GRAVITY) + STEP_SECONDS);
    double rebound = 0;
    for (int step = 0; step < 150; step++) {
        run_steps(world, 1);
        rebound = fmax(rebound, position_of(world, body).y - 3 * half);
    }
    assert_below(rebound, 0.12);
    vec end = position_of(world, body);
    assert_near(end.y, 3 * half, 0.02);
    assert_below(hypot(end.x, end.z), 0.5 * half);
    end_world(world);
}

TEST_IN_ALL_UNITS(a_denser_cube_dropped_squarely_on_a_cube_stays_on_it) {
    for (int trial = 0; trial < 10; trial++) {
        rng random = begin_trial(trial);
        vec offset = trial < 2 ? ZERO : random_vec(&random, 0.01);
        assert_drop_is_dead((solid){cube(0.5), ZERO, UNTURNED}, trial % 2 ? 5 : 3, 2, offset,
                            false);
    }
}

TEST(any_denser_box_dropped_squarely_on_a_box_stays_on_it) {
    for (int trial = 0; trial < 30; trial++) {
        rng random = begin_trial(trial);
        solid lower = {.form = random_form_of(&random, BOX, 0.4, 0.8)};
        lower.form.half.y = random_between(&random, 0.25, 0.5);
        lower.rotation = random_yaw(&random);
        float ratio = (float)random_magnitude(&random, 1, 8);
        double drop = random_between(&random, 0.5, 2.5);
        assert_drop_is_dead(lower, ratio, drop, random_vec(&random, 0.01), trial % 2);
    }
}

/* Nothing in a flat landing tells one side from another, so the body neither wanders nor turns. */
static void assert_lands_in_place(solid body, float restitution, double drop) {
    vec rest = xyz(body.position.x, reach_along(body, along_y(1)), body.position.z);
    body.position = plus(rest, along_y(drop));
    any_world *world = new_world();
    add_ground(world);
    body_def def = def_of_solid(PILA_BODY_DYNAMIC, body);
    def.restitution = restitution;
    pila_body dropped = add(world, def);
    run_seconds(world, 5);
    assert_below(distance(position_of(world, dropped), rest), 0.02);
    assert_below(angle_between(motion_of(world, dropped).rotation, body.rotation), 0.05);
    end_world(world);
}

TEST_IN_ALL_UNITS(a_bouncy_cube_dropped_flat_rests_where_it_fell) {
    /* The impact falls at each fifth of a step. */
    for (int i = 0; i < 5; i++) {
        describe_case("from %g m", 2 + 0.02 * i);
        assert_lands_in_place((solid){cube(0.5), ZERO, UNTURNED}, 0.6f, 2 + 0.02 * i);
    }
}

TEST(any_bouncy_box_or_capsule_dropped_flat_rests_where_it_fell) {
    for (int trial = 0; trial < 30; trial++) {
        rng random = begin_trial(trial);
        solid body = {.form = random_form_of(&random, trial % 3 ? BOX : CAPSULE, 0.25, 0.8)};
        body.position = random_vec(&random, 3);
        body.rotation = compose(random_yaw(&random), turn_z(trial % 3 ? 0 : PI / 2));
        float restitution = (float)random_between(&random, 0.2, 0.6);
        assert_lands_in_place(body, restitution, random_between(&random, 0.5, 2.5));
    }
}

/* How high a frictionless ball of restitution 1 gets after so many bounces. */
static double height_after_bounces(double radius, double drop, int bounces) {
    any_world *world = new_world();
    add_ground(world);
    body_def def = dynamic_at(ball(radius), along_y(radius + drop));
    def.restitution = 1;
    def.friction = 0;
    pila_body body = add(world, def);
    double period = 2 * sqrt(2 * drop / GRAVITY);
    for (int step = 0; bounces > 0; step++) {
        assert_below(step * STEP_SECONDS, 20 * period);
        bool was_rising = velocity_of(world, body).y > 0;
        run_steps(world, 1);
        bounces -= was_rising && velocity_of(world, body).y <= 0;
    }
    double height = position_of(world, body).y - radius;
    end_world(world);
    return height;
}

TEST_IN_ALL_UNITS(an_elastic_ball_keeps_its_height_over_eleven_bounces) {
    assert_near(height_after_bounces(0.5, 2, 11) / 2, 1, 0.03);
}

TEST(any_elastic_ball_keeps_its_height_over_many_bounces) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        double radius = random_magnitude(&random, 0.05, 1), drop = random_magnitude(&random, 1, 8);
        int bounces = 6 + random_below(&random, 6);
        assert_near(height_after_bounces(radius, drop, bounces) / drop, 1, 0.03);
    }
}

TEST_IN_ALL_UNITS(flight_follows_the_exact_parabola_and_keeps_its_energy) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        world_def settings = test_world_def();
        if (trial % 2) settings.settings.substeps = 1 + random_below(&random, 8);
        any_world *world = make_world(settings);
        body_def def = dynamic_at(random_form(&random, 0.1, 1), ZERO);
        if (trial % 3 == 2) def.gravity_scale = (float)random_between(&random, -2, 2);
        vec velocity = random_vec(&random, 8), gravity = along_y(-GRAVITY * def.gravity_scale);
        def.linear_velocity = to_vec(velocity);
        pila_body body = add(world, def);
        for (int step = 1; step <= 60; step++) {
            run_steps(world, 1);
            double t = step * STEP_SECONDS;
            motion now = motion_of(world, body);
            assert_vec_near(now.position, moved(times(velocity, t), gravity, t * t / 2), 5e-4);
            assert_near(dot(now.velocity, now.velocity) / 2 - dot(gravity, now.position),
                        dot(velocity, velocity) / 2, 0.01);
        }
        end_world(world);
    }
}

typedef struct cradle {
    form shape;
    quat rotation; /* the row runs along the bodies' x axis */
    int count;     /* at rest; one more strikes them */
    double gap, speed;
} cradle;

/* Equal elastic bodies swap velocities, so only the last one moves in the end. With `shuffle`, they
 * are made in a random order. */
static void assert_last_leaves(cradle plan, rng *shuffle) {
    enum { MAX_ROW = 8 };
    vec line = rotate(plan.rotation, along_x(1));
    double pitch = 2 * (plan.shape.half.x + plan.shape.radius) + plan.gap;
    any_world *world = new_weightless_world();
    pila_body bodies[MAX_ROW] = {NO_BODY};
    for (int made = 0; made <= plan.count; made++) {
        int i = shuffle ? random_below(shuffle, plan.count + 1) : made;
        while (bodies[i].id) i = (i + 1) % (plan.count + 1);
        solid body = {plan.shape, times(line, i ? i * pitch : -0.32), plan.rotation};
        body_def def = def_of_solid(PILA_BODY_DYNAMIC, body);
        def.restitution = 1;
        def.linear_velocity = to_vec(times(line, i ? 0 : plan.speed));
        bodies[i] = add(world, def);
    }
    run_seconds(world, 1);
    double momentum = 0, energy = 0;
    for (int i = 0; i <= plan.count; i++) {
        vec share = times(velocity_of(world, bodies[i]), 1 / plan.speed);
        momentum += dot(share, line);
        energy += dot(share, share);
    }
    assert_above(dot(velocity_of(world, bodies[plan.count]), line) / plan.speed, 0.9);
    assert_near(momentum, 1, 1e-4);
    assert_below(energy, 1.02);
    end_world(world);
}

TEST_IN_ALL_UNITS(an_elastic_impact_passes_along_a_row_of_four_balls) {
    const double gaps[] = {0, 0.001, 0.01};
    for (int i = 0; i < COUNT_OF(gaps); i++) {
        describe_case("%g m apart", gaps[i]);
        assert_last_leaves((cradle){ball(0.5), UNTURNED, 4, gaps[i], 3}, NULL);
    }
}

TEST(an_elastic_impact_passes_along_any_row_of_equal_bodies) {
    for (int trial = 0; trial < 36; trial++) {
        rng random = begin_trial(trial);
        cradle plan = {.shape = random_form(&random, 0.15, 0.6)};
        plan.rotation = random_rotation(&random);
        plan.count = 2 + random_below(&random, 5);
        plan.gap = trial % 3 ? random_magnitude(&random, 0.0005, 0.05) : 0;
        plan.speed = random_between(&random, 2, 8);
        assert_last_leaves(plan, &random);
    }
}

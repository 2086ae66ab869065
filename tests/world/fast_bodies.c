/* Fast bodies hit what is in their way, and nothing else. */
#include "support/scene.h"

/* The body's centre stays on the -x side of the wall, in the wall's own axes. */
static void assert_stays_before(any_world *world, pila_body body, pila_body wall, int steps) {
    for (int step = 0; step < steps; step++) {
        run_steps(world, 1);
        motion now = motion_of(world, wall);
        vec local = rotate(inverse(now.rotation), minus(position_of(world, body), now.position));
        assert_below(local.x, 0);
    }
}

TEST_IN_ALL_UNITS(a_bullet_does_not_pass_a_thin_wall) {
    for (int trial = 0; trial < 10; trial++) {
        describe_case("trial %d", trial);
        any_world *world = new_world();
        pila_body wall = add(world, static_at(box(0.05, 20, 20), ZERO));
        pila_body bullet = add(world, dynamic_at(ball(0.1), along_x(-5 - 0.25 * trial)));
        set_velocity(world, bullet, along_x(150), ZERO);
        assert_stays_before(world, bullet, wall, 30);
        end_world(world);
    }
}

static void shoot_at_wall(rng *random, pila_body_type wall_type, double wall_spin) {
    any_world *world = new_weightless_world();
    solid slab = {.form = box(random_magnitude(random, 0.01, 0.1), 300, 300)};
    slab.rotation = random_rotation(random);
    pila_body wall = add(world, def_of_solid(wall_type, slab));
    vec across = rotate(slab.rotation, along_x(1));
    if (wall_type == PILA_BODY_KINEMATIC) {
        vec velocity = times(across, random_between(random, -40, 10));
        set_velocity(world, wall, velocity, random_spin(random, wall_spin));
    }

    solid shot = {.form = random_form(random, 0.02, 0.5)};
    shot.position = times(across, -random_between(random, 1.2, 6));
    shot.rotation = random_rotation(random);
    body_def def = def_of_solid(PILA_BODY_DYNAMIC, shot);
    def.restitution = random_chance(random, 0.5) ? 0 : 0.7f;
    vec heading = unit(plus(across, random_vec(random, 0.5)));
    def.linear_velocity = to_vec(times(heading, random_magnitude(random, 15, 600)));
    def.angular_velocity = to_spin(random_spin(random, random_magnitude(random, 0.5, 150)));
    assert_stays_before(world, add(world, def), wall, 25);
    end_world(world);
}

TEST_IN_ALL_UNITS(no_shape_speed_or_spin_passes_a_static_wall) {
    for (int trial = 0; trial < 200; trial++) {
        rng random = begin_trial(trial);
        shoot_at_wall(&random, PILA_BODY_STATIC, 0);
    }
}

TEST(no_shape_speed_or_spin_passes_a_moving_wall) {
    for (int trial = 0; trial < 200; trial++) {
        rng random = begin_trial(trial);
        shoot_at_wall(&random, PILA_BODY_KINEMATIC, 0);
    }
}

TEST(no_shape_speed_or_spin_passes_a_turning_wall) {
    for (int trial = 0; trial < 200; trial++) {
        rng random = begin_trial(trial);
        shoot_at_wall(&random, PILA_BODY_KINEMATIC, 1);
    }
}

TEST(a_fast_kinematic_wall_does_not_pass_a_body_at_rest) {
    for (int trial = 0; trial < 60; trial++) {
        rng random = begin_trial(trial);
        any_world *world = trial % 2 ? new_sleepy_world() : new_world();
        assert_ok(PILA(world_set_gravity)(world, to_vec(ZERO)));
        pila_body wall = add(world, kinematic_at(box(0.05, 100, 100), along_x(5)));
        body_def def = dynamic_at(random_form(&random, 0.05, 0.4), ZERO);
        def.rotation = to_rotation(random_rotation(&random));
        pila_body body = add(world, def);
        run_seconds(world, 1);
        set_velocity(world, wall, along_x(-random_magnitude(&random, 20, 200)), ZERO);
        assert_stays_before(world, body, wall, 25);
        end_world(world);
    }
}

TEST(a_shot_at_the_centre_of_any_static_shape_hits_it) {
    for (int trial = 0; trial < 180; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        solid target = {.form = random_form(&random, 0.05, 0.5)};
        target.rotation = random_rotation(&random);
        add(world, def_of_solid(PILA_BODY_STATIC, target));
        vec heading = random_direction(&random);
        solid shot = {.form = random_form(&random, 0.03, 0.3)};
        shot.position = times(heading, -random_between(&random, 2, 5));
        shot.rotation = random_rotation(&random);
        pila_body body = add(world, def_of_solid(PILA_BODY_DYNAMIC, shot));
        double speed = random_magnitude(&random, 40, 500);
        set_velocity(world, body, times(heading, speed), ZERO);
        run_steps(world, 12);
        assert_above(distance(velocity_of(world, body), times(heading, speed)), 0.01 * speed);
        end_world(world);
    }
}

TEST(lively_bodies_stay_inside_a_thin_walled_room) {
    enum { BODIES = 12 };
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        for (int side = 0; side < 2 * DIMENSIONS; side++) {
            form slab = cube(4.1);
            vec centre = ZERO;
            slab.half.at[side / 2] = 0.05;
            centre.at[side / 2] = side % 2 ? 4 : -4;
            add(world, static_at(slab, centre));
        }
        pila_body bodies[BODIES];
        for (int i = 0; i < BODIES; i++) {
            vec position = random_vec(&random, 3);
            body_def def = dynamic_at(random_form(&random, 0.05, 0.35), position);
            def.restitution = 0.9f;
            def.linear_velocity = to_vec(random_vec(&random, 120));
            def.angular_velocity = to_spin(random_spin(&random, 40));
            bodies[i] = add(world, def);
        }
        run_seconds(world, 2);
        for (int i = 0; i < BODIES; i++)
            assert_below(
                distance_to_point((solid){cube(4), ZERO, UNTURNED}, position_of(world, bodies[i])),
                0);
        end_world(world);
    }
}

/* The mover starts `lead` before its position, and flies as far beyond it. */
static void assert_not_deflected(body_def obstacle, solid mover, vec velocity, double lead) {
    any_world *world = new_weightless_world();
    add(world, obstacle);
    vec start = moved(mover.position, unit(velocity), -lead);
    pila_body body =
        add(world, def_of_solid(PILA_BODY_DYNAMIC, (solid){mover.form, start, mover.rotation}));
    set_velocity(world, body, velocity, ZERO);
    int steps = (int)(2 * lead / length(velocity) / STEP_SECONDS) + 2;
    run_steps(world, steps);
    motion now = motion_of(world, body);
    assert_vec_near(now.velocity, velocity, 1e-5 * length(velocity));
    assert_vec_near(now.position, moved(start, velocity, steps * STEP_SECONDS), 0.001);
    end_world(world);
}

TEST_IN_ALL_UNITS(a_small_ball_clears_a_corner) {
    for (int trial = 0; trial < 20; trial++) {
        describe_case("trial %d", trial);
        solid mover = {ball(0.015), along_y(0.5 + 0.015 + 0.005), UNTURNED};
        assert_not_deflected(static_at(cube(0.5), ZERO), mover, along_x(3), 1 + 0.0025 * trial);
    }
}

static void pass_close_by(rng *random, pila_body_type type) {
    solid obstacle = {.form = random_form(random, 0.1, 0.5)};
    solid mover = {.form = random_form(random, 0.015, 0.3)};
    obstacle.rotation = random_rotation(random);
    mover.rotation = random_rotation(random);
    quat frame = random_rotation(random);
    vec side = rotate(frame, along_y(1));
    mover.position =
        times(side, random_between(random, 0.005, 0.015) - separation_along(obstacle, mover, side));
    vec velocity = rotate(frame, along_x(random_magnitude(random, 2, 100)));
    assert_not_deflected(def_of_solid(type, obstacle), mover, velocity,
                         random_between(random, 1.7, 2.2));
}

TEST(nothing_that_would_miss_a_static_body_is_deflected) {
    for (int trial = 0; trial < 300; trial++) {
        rng random = begin_trial(trial);
        pass_close_by(&random, PILA_BODY_STATIC);
    }
}

TEST(nothing_that_would_miss_a_dynamic_body_is_deflected) {
    for (int trial = 0; trial < 300; trial++) {
        rng random = begin_trial(trial);
        pass_close_by(&random, PILA_BODY_DYNAMIC);
    }
}

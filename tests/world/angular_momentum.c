/* Spinning bodies keep their angular momentum as well as their energy, free or in contact. */
#include "support/mechanics.h"

static pila_body add_spinning(any_world *world, solid body, vec spin) {
    body_def def = def_of_solid(PILA_BODY_DYNAMIC, body);
    def.angular_velocity = to_spin(spin);
    def.friction = 0;
    return add(world, def);
}

static vec angular_momentum_about_origin(const any_world *world, pila_body body) {
    return plus(angular_momentum_of(world, body),
                cross(position_of(world, body), momentum_of(world, body)));
}

TEST_IN_ALL_UNITS(two_spinning_bodies_that_collide_keep_their_angular_momentum) {
    for (int trial = 0; trial < 24; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        vec line = random_direction(&random), before = ZERO, after = ZERO;
        pila_body bodies[2];
        double scale = 0;
        for (int i = 0; i < 2; i++) {
            solid body = {.form = random_form(&random, 0.2, 0.7)};
            vec out = times(line, i ? 1 : -1);
            body.position = moved(random_vec(&random, 0.1), out, bounding_radius(body.form) + 0.2);
            body.rotation = random_rotation(&random);
            vec spin = random_spin(&random, 4);
            bodies[i] = add_spinning(world, body, spin);
            set_velocity(world, bodies[i], times(out, -1.5), spin);
            before = plus(before, angular_momentum_about_origin(world, bodies[i]));
            scale += length(angular_momentum_of(world, bodies[i])) +
                     length(momentum_of(world, bodies[i])) * bounding_radius(body.form);
        }
        run_seconds(world, 2);
        assert_above(distance(velocity_of(world, bodies[0]), times(line, 1.5)), 0.01);
        for (int i = 0; i < 2; i++)
            after = plus(after, angular_momentum_about_origin(world, bodies[i]));
        assert_below(distance(after, before) / scale, 0.03);
        end_world(world);
    }
}

#if DIMENSIONS == 3
static vec own_spin_of(const any_world *world, pila_body body) {
    motion now = motion_of(world, body);
    return rotate(inverse(now.rotation), now.spin);
}

/* Euler's equations keep both rates of a body that is symmetric about its y axis. */
static void assert_keeps_both_rates(solid body, double tumble, double roll, int seconds) {
    any_world *world = new_weightless_world();
    pila_body javelin = add_spinning(world, body, rotate(body.rotation, xyz(0, roll, tumble)));
    vec momentum = angular_momentum_of(world, javelin);
    for (int second = 0; second < seconds; second++) {
        run_seconds(world, 1);
        vec spin = own_spin_of(world, javelin);
        assert_near(hypot(spin.x, spin.z), tumble, 0.05 * tumble);
        assert_near(spin.y, roll, 0.05 * roll);
        assert_vec_near(angular_momentum_of(world, javelin), momentum, 0.05 * length(momentum));
    }
    end_world(world);
}

TEST_IN_ALL_UNITS(a_javelin_keeps_its_tumble_and_its_spin_about_its_length) {
    assert_keeps_both_rates((solid){capsule(0.985, 0.015), ZERO, UNTURNED}, 3, 30, 10);
}

TEST(any_rod_or_plate_keeps_its_tumble_and_its_spin_about_its_axis) {
    for (int trial = 0; trial < 30; trial++) {
        rng random = begin_trial(trial);
        double large = random_between(&random, 0.3, 1.5);
        double small = random_magnitude(&random, 0.01, 0.1);
        const form shapes[] = {capsule(large, small), box(small, large, small),
                               box(large, small, large)};
        solid body = {shapes[trial % 3], ZERO, random_rotation(&random)};
        double tumble = random_between(&random, 1, 6);
        assert_keeps_both_rates(body, tumble, random_between(&random, 5, 40), 10);
    }
}

TEST(any_free_body_keeps_its_angular_momentum_and_its_energy) {
    for (int trial = 0; trial < 40; trial++) {
        rng random = begin_trial(trial);
        solid body = {.form = random_form_of(&random, trial % 4 ? BOX : CAPSULE, 0.02, 1.5)};
        if (trial % 2) body.form = box(0.015, 1, random_between(&random, 0.02, 0.1));
        body.rotation = random_rotation(&random);
        double rate = random_magnitude(&random, 1, 30);
        any_world *world = new_weightless_world();
        pila_body spinning = add_spinning(world, body, times(random_direction(&random), rate));
        vec momentum = angular_momentum_of(world, spinning);
        double energy = kinetic_energy_of(world, spinning);
        run_seconds(world, 5);
        assert_below(distance(angular_momentum_of(world, spinning), momentum) / length(momentum),
                     0.05);
        assert_near(kinetic_energy_of(world, spinning) / energy, 1, 0.05);
        end_world(world);
    }
}

/* Frictionless ground pushes straight up, so it exerts no torque about y. */
TEST_IN_ALL_UNITS(a_body_that_tumbles_on_frictionless_ground_keeps_its_angular_momentum_about_y) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        solid body = {.form = random_form_of(&random, trial % 2 ? BOX : CAPSULE, 0.08, 0.8)};
        body.rotation = random_rotation(&random);
        body.position = along_y(reach_along(body, along_y(1)));
        vec spin = random_spin(&random, 1);
        spin.y = random_between(&random, 5, 15);
        any_world *world = new_world();
        add_ground(world);
        pila_body top = add_spinning(world, body, spin);
        double momentum = angular_momentum_of(world, top).y;
        run_seconds(world, 3);
        assert_near(angular_momentum_of(world, top).y / momentum, 1, 0.05);
        end_world(world);
    }
}

/* The ground's push also passes through the capsule's axis. */
TEST_IN_ALL_UNITS(a_javelin_that_lies_on_frictionless_ground_keeps_both_its_spins) {
    for (int trial = 0; trial < 10; trial++) {
        rng random = begin_trial(trial);
        double radius = random_magnitude(&random, 0.015, 0.1);
        solid body = {.form = capsule(random_between(&random, 0.5, 1), radius)};
        body.position = along_y(radius);
        body.rotation = compose(random_yaw(&random), turn_z(PI / 2));
        double sweep = random_between(&random, 1, 4), roll = random_between(&random, 10, 30);
        any_world *world = new_world();
        add_ground(world);
        vec spin = plus(along_y(sweep), rotate(body.rotation, along_y(roll)));
        pila_body javelin = add_spinning(world, body, spin);
        run_seconds(world, 5);
        assert_near(motion_of(world, javelin).spin.y / sweep, 1, 0.05);
        assert_near(own_spin_of(world, javelin).y / roll, 1, 0.05);
        end_world(world);
    }
}
#endif

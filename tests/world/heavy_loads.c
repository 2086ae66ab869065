/* A light body under a heavy one shows its true mass, passes on the true weight, slides as friction
 * says, and survives the load's fall. */
#include "support/mechanics.h"

static double normal_force_between(const any_world *world, pila_body body, pila_body other) {
    any_contact contact;
    assert_that(find_contact(world, body, other, &contact));
    return contact.normal_force / test_units();
}

TEST_IN_ALL_UNITS(loaded_boxes_show_their_true_masses_and_bear_the_true_weights) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        int height = 1 + trial % 4;
        double half = random_between(&random, 0.25, 0.6);
        /* Small ratios too: there, a mass that weighed more than it should would show. */
        float ratio = (float)random_magnitude(&random, 8, 2000);
        any_world *world = trial % 3 ? new_world() : new_sleepy_world();
        pila_body bodies[6] = {add_ground(world)};
        double masses[6];
        vec inertias[6];
        for (int i = 1; i <= height + 1; i++) {
            body_def def = dynamic_at(cube(half), along_y((2 * i - 1) * half));
            if (i > height) def.density *= ratio;
            bodies[i] = add(world, def);
            masses[i] = mass_of(world, bodies[i]);
            inertias[i] = inertia_of(world, bodies[i]);
        }
        run_seconds(world, 4);
        double weight = 0;
        for (int i = height + 1; i >= 1; i--) {
            assert_near(mass_of(world, bodies[i]), masses[i], 0);
            assert_vec_near(inertia_of(world, bodies[i]), inertias[i], 0);
            weight += masses[i] * GRAVITY;
            assert_near(normal_force_between(world, bodies[i], bodies[i - 1]) / weight, 1, 0.01);
        }
        end_world(world);
    }
}

typedef struct cargo {
    any_world *world;
    pila_body pallet, crate;
} cargo;

/* A crate on a pallet, on ground that is turned by `slope`. The pallet grips the crate better than
 * the ground, with which it has the given friction. */
static cargo new_cargo(rng *random, quat slope, double friction) {
    cargo self = {.world = new_world()};
    body_def ground = def_of_solid(PILA_BODY_STATIC,
                                   (solid){box(100, 1, 100), rotate(slope, along_y(-1)), slope});
    ground.friction = (float)(friction * friction);
    add(self.world, ground);
    double half = random_between(random, 0.5, 1), thickness = random_between(random, 0.1, 0.3);
    quat rotation = compose(slope, random_yaw(random));
    solid pallet = {box(half, thickness / 2, half), rotate(slope, along_y(thickness / 2)),
                    rotation};
    solid crate = {box(0.8 * half, 0.5 * half, 0.8 * half),
                   rotate(slope, along_y(thickness + 0.5 * half)), rotation};
    body_def def = def_of_solid(PILA_BODY_DYNAMIC, pallet);
    def.friction = 1;
    def.mass = 10;
    self.pallet = add(self.world, def);
    def = def_of_solid(PILA_BODY_DYNAMIC, crate);
    def.friction = 1;
    def.mass = (float)(10 * random_magnitude(random, 10, 1000));
    self.crate = add(self.world, def);
    return self;
}

TEST_IN_ALL_UNITS(a_heavy_crate_on_a_light_pallet_slides_as_far_as_friction_says) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        double friction = random_between(&random, 0.2, 0.5), speed = random_between(&random, 3, 6);
        vec heading = random_heading(&random);
        cargo self = new_cargo(&random, UNTURNED, friction);
        run_seconds(self.world, 1);
        vec start = position_of(self.world, self.crate);
        set_velocity(self.world, self.pallet, times(heading, speed), ZERO);
        set_velocity(self.world, self.crate, times(heading, speed), ZERO);
        run_seconds(self.world, speed / (friction * GRAVITY) + 0.5);
        double slide = speed * speed / (2 * friction * GRAVITY);
        vec end = position_of(self.world, self.crate);
        assert_vec_near(end, moved(start, heading, slide), 0.04 * slide + 2 * speed * STEP_SECONDS);
        vec slip = minus(end, position_of(self.world, self.pallet));
        assert_below(hypot(slip.x, slip.z), 0.05);
        end_world(self.world);
    }
}

TEST_IN_ALL_UNITS(a_heavy_crate_on_a_light_pallet_slides_down_a_ramp_at_the_right_rate) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        double angle = random_between(&random, 0.25, 0.5);
        double friction = tan(angle) * random_between(&random, 0.2, 0.7);
        quat slope = compose(random_yaw(&random), turn_z(-angle));
        cargo self = new_cargo(&random, slope, friction);
        run_seconds(self.world, 1);
        vec before = velocity_of(self.world, self.crate);
        run_seconds(self.world, 1);
        double gain = GRAVITY * (sin(angle) - friction * cos(angle));
        vec expected = plus(before, rotate(slope, along_x(gain)));
        assert_vec_near(velocity_of(self.world, self.crate), expected, 0.03 * gain);
        assert_vec_near(velocity_of(self.world, self.pallet), expected, 0.03 * gain + 0.02);
        end_world(self.world);
    }
}

/* The lower box is neither crushed nor shot out, and the upper one ends on top of it. */
static void assert_survives_drop(solid lower, float ratio, double drop, bool heavy_first) {
    double half = lower.form.half.y, impact_speed = sqrt(2 * GRAVITY * drop);
    solid upper = lower;
    lower.position = along_y(half);
    upper.position = along_y(3 * half + drop);
    body_def def = def_of_solid(PILA_BODY_DYNAMIC, upper);
    def.density *= ratio;
    any_world *world = new_world();
    add_ground(world);
    pila_body heavy = heavy_first ? add(world, def) : NO_BODY;
    pila_body light = add(world, def_of_solid(PILA_BODY_DYNAMIC, lower));
    if (!heavy_first) heavy = add(world, def);
    for (int step = 0; step < 180; step++) {
        run_steps(world, 1);
        assert_below(3 * half - position_of(world, heavy).y, 0.15);
        assert_below(length(velocity_of(world, light)), 1.1 * impact_speed);
    }
    assert_near(position_of(world, heavy).y, 3 * half, 0.05);
    assert_vec_near(position_of(world, light), lower.position, 0.1);
    assert_vec_near(position_of(world, heavy), along_y(3 * half), 0.15);
    end_world(world);
}

TEST_IN_ALL_UNITS(a_far_denser_cube_dropped_on_a_cube_neither_crushes_nor_shoots_it) {
    const float ratios[] = {40, 1000};
    for (int i = 0; i < COUNT_OF(ratios); i++) {
        describe_case("%g times as dense", ratios[i]);
        assert_survives_drop((solid){cube(0.5), ZERO, UNTURNED}, ratios[i], 0.5, false);
    }
}

TEST(no_far_denser_box_dropped_on_a_box_crushes_or_shoots_it) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        solid lower = {.form = random_form_of(&random, BOX, 0.4, 0.8)};
        lower.form.half.y = random_between(&random, 0.25, 0.4);
        lower.rotation = random_yaw(&random);
        float ratio = (float)random_magnitude(&random, 20, 1000);
        assert_survives_drop(lower, ratio, random_between(&random, 0.1, 0.5), trial % 2);
    }
}

/* Two dynamic bodies do not pass through each other, and a turning floor keeps its riders. */
#include "support/scene.h"

TEST_IN_ALL_UNITS(a_shot_at_a_dynamic_plate_shares_its_momentum) {
    for (int trial = 0; trial < 200; trial++) {
        rng random = begin_trial(trial);
        double speed = random_magnitude(&random, 5, 300);
        any_world *world = new_weightless_world();
        body_def plate = dynamic_at(box(random_between(&random, 0.01, 0.25), 1, 1), ZERO);
        body_def shot =
            dynamic_at(random_form(&random, 0.03, 0.15), along_x(-random_between(&random, 0.6, 4)));
        plate.mass = 100;
        shot.mass = 1;
        pila_body target = add(world, plate), bullet = add(world, shot);
        run_steps(world, trial % 2);
        set_velocity(world, bullet, along_x(speed), ZERO);
        run_steps(world, (int)(4 / speed / STEP_SECONDS) + 3);

        assert_below(position_of(world, bullet).x, position_of(world, target).x);
        assert_near(velocity_of(world, target).x, speed / 101, 0.2 * speed / 101);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(thin_planks_that_are_dropped_stack_in_their_order) {
    enum { COUNT = 4 };
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        double half = random_between(&random, 0.01, 0.02);
        any_world *world = new_world();
        pila_body planks[COUNT];
        add_ground(world);
        for (int i = 0; i < COUNT; i++)
            planks[i] = add(world, dynamic_at(box(1, half, 0.2),
                                              along_y(0.1 + i + random_between(&random, 0, 0.5))));
        run_seconds(world, 2);
        for (int i = 0; i < COUNT; i++)
            assert_near(position_of(world, planks[i]).y, (2 * i + 1) * half,
                        half); /* springs sag */
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(a_rider_keeps_its_place_on_a_turning_floor) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        double radius = random_between(&random, 1, 3), spin = random_between(&random, 0.5, 1);
        /* The floor turns about z, and gravity presses the rider toward its axis or its face. */
        world_def def = test_world_def();
        def.gravity = to_vec(DIMENSIONS == 3 ? along_z(-GRAVITY) : along_y(-GRAVITY));
        any_world *world = make_world(def);
        body_def floor = kinematic_at(box(5, DIMENSIONS == 3 ? 5 : 0.5, 0.5), ZERO);
        if (DIMENSIONS == 2) spin *= 0.04;
        floor.angular_velocity = to_spin(along_z(spin));
        add(world, floor);
        vec start = DIMENSIONS == 3 ? xyz(radius, 0, 1) : xyz(radius, 1, 0);
        pila_body rider = add_cube(world, start);
        set_velocity(world, rider, cross(along_z(spin), start), along_z(spin));
        run_seconds(world, 10);
        assert_near(length(position_of(world, rider)), length(start), 0.02);
        end_world(world);
    }
}

/* A body is swept by how it moves as the blade sees it. */
TEST(a_thin_turning_blade_catches_a_body_that_moves_with_it_or_against_it) {
    for (int trial = 0; trial < 24; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        double spin = random_between(&random, 2, 8);
        pila_body blade = add(world, kinematic_at(box(10, 0.02, 2), ZERO));
        set_velocity(world, blade, ZERO, xyz(0, 0, spin));
        double radius = random_between(&random, 2, 4), share = random_between(&random, -1, 0.95);
        pila_body ball_body = add(world, dynamic_at(ball(0.05), xyz(radius, 0.2, 0)));
        set_velocity(world, ball_body, along_y(share * spin * radius), ZERO);
        for (int step = 0; step < 30; step++) {
            run_steps(world, 1);
            vec at = position_of(world, ball_body),
                up = rotate(motion_of(world, blade).rotation, along_y(1));
            if (length(at) > 5) break;
            assert_above(dot(at, up), 0);
        }
        end_world(world);
    }
}

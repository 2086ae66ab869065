/* Nothing goes through the front of a surface. */
#include "support/levels.h"

/* Those that are still over the terrain. */
static void assert_above_hills(const any_world *world, const pila_body *bodies, int count,
                               double half_width) {
    for (int i = 0; i < count; i++) {
        vec at = centre_of(world, bodies[i]);
        if (fmax(fabs(at.x), fabs(at.z)) < half_width)
            assert_above(at.y - terrain_height(rolling_hills, 0.5, at), 0);
    }
}

static any_shape long_shape(rng *random, int index) {
    double half = random_between(random, 0.1, 0.5), thin = half * random_magnitude(random, 0.05, 1);
    if (index % 4 == 3) return rock_shape(random, half);
    return to_shape(index % 4 == 0   ? box(half, thin, half / 2)
                    : index % 4 == 1 ? capsule(half - thin / 2, thin / 2)
                                     : ball(half));
}

TEST(fast_spinning_bodies_stay_above_hills) {
    enum { COUNT = 100 };
    const double speeds[] = {20, 60, 60, 300, 900};
    for (ground_kind ground = 0; ground < GROUND_KINDS; ground++) {
        for (int trial = 0; trial < COUNT_OF(speeds); trial++) {
            rng random = {10 * ground + (unsigned)trial};
            describe_case("ground %d at %g m/s", ground, speeds[trial]);
            any_world *world = new_world();
            add_terrain(world, ground, rolling_hills, 64, 0.5);
            pila_body bodies[COUNT];
            for (int i = 0; i < COUNT; i++) {
                body_def def =
                    shaped_at(PILA_BODY_DYNAMIC, long_shape(&random, i), random_vec(&random, 5));
                def.position.y = (float)random_between(&random, 3.5, 5);
                def.rotation = to_rotation(random_rotation(&random));
                def.linear_velocity =
                    to_vec(times(unit(plus(random_vec(&random, 0.7), along_y(-1))), speeds[trial]));
                def.angular_velocity = to_spin(random_spin(&random, 50));
                def.restitution = i % 3 ? 0 : 0.5f;
                def.family = 1;
                bodies[i] = add(world, def);
            }
            for (int step = 0; step < 25; step++) {
                run_steps(world, 1);
                assert_above_hills(world, bodies, COUNT, 16);
            }
            end_scene(world);
        }
    }
}

TEST(a_thin_plate_under_a_heavy_falling_load_stays_above) {
    for (int trial = 0; trial < 4 * GROUND_KINDS; trial++) {
        rng random = begin_trial(trial);
        height_function *height = trial % 4 ? rolling_hills : flat_ground;
        any_world *world = new_world();
        add_terrain(world, (ground_kind)(trial / 4), height, 64, 0.5);
        vec at = random_vec(&random, 8);
        at.y = height(at.x, at.z) + (trial % 2 ? 0.7 : 3);
        body_def plate = dynamic_at(box(0.5, 0.02, 0.5), at),
                 load = dynamic_at(cube(0.4), plus(at, along_y(trial % 2 ? 3 : 0.42)));
        plate.mass = 10;
        load.mass = 1000;
        pila_body bodies[] = {add(world, plate), add(world, load)};
        run_seconds(world, 2.5);
        for (int i = 0; i < 2; i++) {
            at = position_of(world, bodies[i]);
            assert_above(at.y - terrain_height(height, 0.5, at), 0.01);
        }
        end_scene(world);
    }
}

TEST_IN_ALL_UNITS(a_body_passes_up_through_a_one_sided_platform_and_lands_on_it) {
    const vec platform[] = {along_x(-3), ZERO, along_x(3)};
    for (int trial = 0; trial < 2 * RIDER_KINDS; trial++) {
        describe_case("%d", trial);
        surface_def options = surface_def_default();
        options.two_sided = trial % 2;
        rider own = rider_of_kind(trial / 2);
        any_world *world = new_world();
        add(world, surface_at(PILA_BODY_STATIC, profile_shape(platform, 3, &options), ZERO));
        body_def def = shaped_at(PILA_BODY_DYNAMIC, own.shape, along_y(-1));
        def.linear_velocity = to_vec(along_y(8));
        def.locks = ALL_TURN_LOCKS;
        pila_body body = add(world, def);
        run_seconds(world, 0.8);
        if (options.two_sided)
            assert_below(position_of(world, body).y, -1);
        else
            assert_near(position_of(world, body).y, 2.2, 0.1);
        run_seconds(world, 1.5);
        if (!options.two_sided) assert_near(position_of(world, body).y, own.height, 0.003);
        end_scene(world);
    }
}

TEST(a_two_sided_wall_stops_a_bullet_from_either_side) {
    const vec wall[] = {along_y(-2), along_y(2)};
    surface_def options = surface_def_default();
    options.two_sided = true;
    for (int trial = 0; trial < 24; trial++) {
        rng random = begin_trial(trial);
        double side = trial % 2 ? 1 : -1;
        any_world *world = new_weightless_world();
        add(world, surface_at(PILA_BODY_STATIC, profile_shape(wall, 2, &options), ZERO));
        body_def def = dynamic_at(random_form(&random, 0.01, 0.1),
                                  along_x(side * random_between(&random, 0.3, 5)));
        def.rotation = to_rotation(random_rotation(&random));
        pila_body bullet = add(world, def);
        run_steps(world, trial / 2 % 2);
        set_velocity(world, bullet, along_x(-side * 500), ZERO);
        run_steps(world, 2);
        assert_above(side * position_of(world, bullet).x, 0);
        end_scene(world);
    }
}

TEST(a_fast_kinematic_surface_carries_what_it_meets) {
    const vec plate[] = {along_x(-3), along_x(3)};
    for (int kind = 0; kind < RIDER_KINDS; kind++) {
        describe_case("rider %d", kind);
        any_world *world = new_sleepy_world();
        body_def def = shaped_at(PILA_BODY_DYNAMIC, rider_of_kind(kind).shape, along_y(2.1));
        def.gravity_scale = 0;
        pila_body body = add(world, def);
        run_seconds(world, 1);
        def = surface_at(PILA_BODY_KINEMATIC, profile_shape(plate, 2, NULL), ZERO);
        def.linear_velocity = to_vec(along_y(90));
        pila_body lift = add(world, def);
        run_steps(world, 6);
        assert_above(position_of(world, body).y, position_of(world, lift).y + 0.1);
        end_scene(world);
    }
}

TEST(a_turning_drum_keeps_its_load) {
    enum { SIDES = 24, COUNT = 18 };
    vec ring[SIDES + 1];
    for (int i = 0; i <= SIDES; i++)
        ring[i] = rotate(turn_z(2 * PI * (i % SIDES) / SIDES), along_x(3));
    any_world *world = new_world();
    body_def def = surface_at(PILA_BODY_KINEMATIC, profile_shape(ring, SIDES + 1, NULL), ZERO);
    def.angular_velocity = to_spin(along_z(1.2));
    add(world, def);
    pila_body bodies[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int row = i / 5;
        def = shaped_at(PILA_BODY_DYNAMIC, rider_of_kind(i % RIDER_KINDS).shape,
                        xyz(0.8 * (i % 5 - 2), 0.8 * row - 1.2, 0));
        def.locks = DIMENSIONS == 3 ? PILA_LOCK_Z : 0;
        bodies[i] = add(world, def);
    }
    for (int round = 0; round < 20; round++) {
        run_steps(world, 15);
        for (int i = 0; i < COUNT; i++) assert_below(length(centre_of(world, bodies[i])), 2.9);
    }
    end_scene(world);
}

TEST(a_pole_that_slides_past_a_sharp_ridge_is_not_held_up) {
    for (int trial = 0; trial < 40; trial++) {
        rng random = begin_trial(trial);
        double half_width = random_between(&random, 0.05, 0.2);
        const vec ridge[] = {xyz(-half_width, -1, 0), ZERO, xyz(half_width, -1, 0)};
        any_world *world = new_world();
        add_profile(world, ridge, 3);
        body_def def = dynamic_at(trial % 2 ? box(0.09, 0.9, 0.5) : capsule(0.6, 0.1), along_y(3));
        def.rotation = to_rotation(turn_z(random_between(&random, 0.2, 0.3)));
        pila_body pole = add(world, def);
        run_steps(world, 62);
        assert_below(position_of(world, pole).y, 0);
        end_scene(world);
    }
}

/* Its centre is in front of only one side, and the tip leans to the other. */
TEST(a_tilted_body_that_falls_on_a_sharp_ridge_is_stopped_by_a_contact) {
    for (int trial = 0; trial < 120; trial++) {
        rng random = begin_trial(trial);
        double half_width = random_magnitude(&random, 0.05, 1);
        const vec ridge[] = {xyz(-half_width, -2, 0), ZERO, xyz(half_width, -2, 0)};
        surface_def options = surface_def_default();
        options.two_sided = trial % 4 == 3;
        any_world *world = new_world();
        pila_body ground =
            add(world, surface_at(PILA_BODY_STATIC, profile_shape(ridge, 3, &options), ZERO));
        body_def def = dynamic_at(trial % 3 ? box(0.09, 0.9, 0.2) : capsule(0.8, 0.09),
                                  xyz(random_between(&random, -0.6, 0.6), 1.5, 0.3));
        def.rotation = to_rotation(turn_z(PI / 2 + random_between(&random, -0.5, 0.5)));
        pila_body body = add(world, def);
        int steps = 0;
        for (; steps < 60 && !find_contact(world, body, ground, NULL); steps++) {
            double height = position_of(world, body).y, speed = -velocity_of(world, body).y;
            run_steps(world, 1);
            if (!find_contact(world, body, ground, NULL))
                assert_above(height - position_of(world, body).y, speed * STEP_SECONDS);
        }
        assert_below(steps, 40);
        end_scene(world);
    }
}

/* A plank's search is narrowed to its own box, however it lies and turns. At 40 m/s an end may dip
 * in for a few steps. */
TEST(long_thin_bodies_land_on_fine_hills_at_any_slant) {
    enum { COUNT = 12 };
    for (int trial = 0; trial < 2 * GROUND_KINDS; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        add_terrain(world, (ground_kind)(trial / 2), rolling_hills, 96, 0.25);
        pila_body planks[COUNT];
        for (int i = 0; i < COUNT; i++) {
            body_def def =
                dynamic_at(i % 2 ? box(2, 0.04, 0.06) : capsule(2, 0.04), random_vec(&random, 4));
            def.position.y = 5.5f;
            def.rotation = to_rotation(random_rotation(&random));
            def.linear_velocity = to_vec(along_y(trial % 2 ? -40 : -8));
            def.angular_velocity = to_spin(random_spin(&random, 6));
            def.family = 1;
            planks[i] = add(world, def);
        }
        for (int step = 0; step < 50; step++) {
            run_steps(world, 1);
            for (int i = 0; i < COUNT; i++) {
                motion now = motion_of(world, planks[i]);
                vec along = rotate(now.rotation, i % 2 ? along_x(1) : along_y(1));
                for (int reach = trial % 2 ? 1 : 2, k = -reach; k <= reach; k++) {
                    vec at = plus(now.position, times(along, k));
                    if (fmax(fabs(at.x), fabs(at.z)) < 11)
                        assert_above(at.y - terrain_height(rolling_hills, 0.25, at), -0.06);
                }
            }
        }
        end_scene(world);
    }
}

/* The triangles over its tip lie well to the side of it. The ground is one body. */
TEST(a_rod_that_is_made_aslant_and_part_buried_comes_out) {
    for (int trial = 0; trial < 4 * GROUND_CHUNKS; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        add_terrain(world, (ground_kind)(trial / 4), flat_ground, 64, 0.05);
        double slant = random_between(&random, 0.5, 1.1),
               buried = random_between(&random, 0.05, 0.45);
        body_def def = dynamic_at(box(0.5, 0.02, 0.02), along_y((0.5 - buried) * sin(slant)));
        def.rotation = to_rotation(turn_z(slant));
        pila_body rod = add(world, def);
        run_steps(world, 1);
        assert_above((double)stats_of(world).contacts, 1);
        run_seconds(world, 1.5);
        assert_between(position_of(world, rod).y, 0.015, 0.03);
        end_scene(world);
    }
}

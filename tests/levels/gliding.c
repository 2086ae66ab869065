/* Nothing catches on an inner edge, or on the seam between a surface and another body. */
#include "support/levels.h"

#define SPEED 8.5

/* It starts 6 m from the origin, once it has settled, and glides through there and as far beyond.
 */
static void assert_glides(any_world *world, int kind, vec heading, double load) {
    rider own = rider_of_kind(kind);
    bool lies = kind == 2;
    body_def def = shaped_at(PILA_BODY_DYNAMIC, own.shape,
                             moved(along_y(lies ? 0.2 : own.height), heading, -6));
    if (lies) def.rotation = to_rotation(turn_z(PI / 2));
    def.friction = 0;
    def.gravity_scale = (float)load;
    pila_body body = add(world, def);
    run_steps(world, 15);
    double rest = position_of(world, body).y;
    set_velocity(world, body, times(heading, SPEED), ZERO);
    for (int step = 0; step < 85; step++) {
        run_steps(world, 1);
        assert_near(position_of(world, body).y, rest, 0.002);
    }
    vec velocity = velocity_of(world, body);
    assert_vec_near(xyz(velocity.x, 0, velocity.z), times(heading, SPEED), 0.002 * SPEED);
    assert_ok(PILA(body_destroy)(world, body));
}

/* Along the lines of the grid, along its diagonals, and anyhow; lightly, and pressed in. */
static void assert_all_glide(any_world *world, const char *name) {
    rng random = {1};
    const vec headings[] = {along_x(1), unit(in_space(xyz(-1, 0, 1))), random_heading(&random),
                            random_heading(&random)};
    for (int kind = 0; kind < RIDER_KINDS; kind++) {
        for (int i = 0; i < COUNT_OF(headings); i++) {
            describe_case("%s, rider %d, heading %d", name, kind, i);
            assert_glides(world, kind, headings[i], i % 2 ? 1 : 10);
        }
    }
    end_scene(world);
}

TEST_IN_ALL_UNITS(a_slippery_body_glides_over_flat_ground_however_that_is_given) {
    static const char *const names[GROUND_KINDS] = {"mesh", "field", "soup", "messy", "chunks"};
    for (ground_kind kind = 0; kind < GROUND_KINDS; kind++) {
        any_world *world = new_world();
        add_terrain(world, kind, flat_ground, 32, 0.5);
        assert_all_glide(world, names[kind]);
    }
}

/* Each strip has sides, which the next one hides. Every third may be a box. */
static void add_strips(any_world *world, bool with_boxes, double gap) {
    const vec outline[] = {xyz(-0.5, -1, 0), xyz(-0.5, 0, 0), xyz(0.5, 0, 0), xyz(0.5, -1, 0)};
    any_shape strip = profile_shape(outline, COUNT_OF(outline), NULL);
    for (int i = -8; i <= 8; i++) {
        for (int z = -4; z <= (DIMENSIONS == 3 ? 4 : -4); z += 8) {
            vec at = xyz(i * (1 + gap), 0, z);
            add(world, with_boxes && i % 3 == 0
                           ? static_at(box(0.5, 0.5, 4), plus(at, along_y(-0.5)))
                           : surface_at(PILA_BODY_STATIC, strip, at));
        }
    }
}

TEST(it_glides_over_flush_blocks_that_are_surfaces_or_boxes) {
    for (int variant = 0; variant < 3; variant++) {
        any_world *world = new_world();
        add_strips(world, variant == 1, variant == 2 ? 0.0005 : 0);
        assert_all_glide(world, variant == 0   ? "blocks"
                                : variant == 1 ? "blocks and boxes"
                                               : "blocks with gaps");
    }
}

static double tilted_plane(double x, double z) { return -0.3 * x + 0.1 * z; }

TEST(it_slides_down_a_tilted_plane_of_triangles_as_mechanics_says) {
    vec normal = unit(in_space(xyz(0.3, 1, -0.1))),
        pull = moved(along_y(-GRAVITY), normal, GRAVITY * normal.y);
    for (ground_kind ground = 0; ground < GROUND_KINDS; ground++) {
        for (int kind = 0; kind < RIDER_KINDS; kind++) {
            describe_case("ground %d, rider %d", ground, kind);
            any_world *world = new_world();
            add_terrain(world, ground, tilted_plane, 32, 0.5);
            rider own = rider_of_kind(kind == 2 ? 1 : kind);
            body_def def =
                shaped_at(PILA_BODY_DYNAMIC, own.shape, moved(xyz(-6, 1.8, 0), normal, own.height));
            def.rotation = to_rotation(turn_about(unit(cross(along_y(1), normal)), acos(normal.y)));
            def.friction = 0;
            pila_body body = add(world, def);
            run_seconds(world, 2.5);
            assert_vec_near(velocity_of(world, body), times(pull, 2.5), 0.04);
            end_scene(world);
        }
    }
}

static double bowl(double x, double z) { return 4 - sqrt(fmax(16 - x * x - z * z, 4)); }

/* Each bend of 0.03 rad costs that squared, and there are 25 of them. */
TEST(a_slippery_ball_swings_across_a_bowl_and_gains_nothing) {
    for (ground_kind ground = 0; ground < GROUND_KINDS; ground++) {
        describe_case("ground %d", ground);
        any_world *world = new_world();
        add_terrain(world, ground, bowl, 48, 0.125);
        body_def def = dynamic_at(ball(0.3), xyz(-3.7 * sin(0.4), 4 - 3.7 * cos(0.4), 0));
        def.friction = 0;
        pila_body body = add(world, def);
        double furthest = 0;
        for (int step = 0; step < 150; step++) {
            run_steps(world, 1);
            furthest = fmax(position_of(world, body).x, furthest);
        }
        assert_between(furthest / (3.7 * sin(0.4)), 0.93, 1.005);
        end_scene(world);
    }
}

TEST(a_box_slides_along_a_wall_and_along_a_ridge) {
    const vec corner[] = {xyz(0, 2, 0), ZERO, along_x(3)},
              ridge[] = {xyz(-2, -2, 0), along_x(0.3), xyz(2.6, -2, 0)};
    for (int on_ridge = 0; on_ridge < (DIMENSIONS == 3 ? 2 : 1); on_ridge++) {
        any_world *world = new_world();
        add_profile(world, on_ridge ? ridge : corner, 3);
        body_def def = dynamic_at(cube(0.3), xyz(0.3, 0.3, -3.5));
        def.friction = 0;
        def.locks = on_ridge ? PILA_LOCK_TURN_Z : 0;
        def.mass = 1;
        pila_body body = add(world, def);
        assert_ok(
            PILA(body_set_force)(world, body, to_vec(along_x(on_ridge ? 0 : -20)), to_spin(ZERO)));
        run_steps(world, 20);
        set_velocity(world, body, in_space(along_z(6)), ZERO);
        run_steps(world, 65);
        assert_vec_near(position_of(world, body), in_space(xyz(0.3, 0.3, 3)), 0.01);
        end_scene(world);
    }
}

TEST(a_real_step_stops_a_box_and_does_not_lift_it) {
    const double heights[] = {0.01, 0.05, 0.25, 1};
    for (int i = 0; i < 2 * COUNT_OF(heights); i++) {
        describe_case("step %d", i);
        double height = heights[i / 2];
        const vec step[] = {along_x(-4), ZERO, along_y(height), xyz(4, height, 0)};
        any_world *world = new_world();
        add_profile(world, step, i % 2 ? 2 : 4);
        if (i % 2) add_profile(world, step + 1, 3);
        body_def def = dynamic_at(cube(0.3), xyz(-1, 0.3, 0.1));
        def.friction = 0;
        def.locks = ALL_TURN_LOCKS;
        def.mass = 1;
        pila_body body = add(world, def);
        assert_ok(PILA(body_set_force)(world, body, to_vec(along_x(100)), to_spin(ZERO)));
        run_seconds(world, 1);
        assert_vec_near(position_of(world, body), in_space(xyz(-0.3, 0.3, 0.1)), 0.005);
        end_scene(world);
    }
}

static double dish(double x, double z) { return (void)z, x * x / 60; }

TEST(a_slippery_box_keeps_its_energy_in_a_shallow_dish) {
    for (int trial = 0; trial < 4; trial++) {
        describe_case("%d", trial);
        double half = trial % 2 ? 0.5 : 0.3;
        any_world *world = new_world();
        add_terrain(world, GROUND_FIELD, dish, trial < 2 ? 64 : 256, trial < 2 ? 0.25 : 0.0625);
        quat tilt = turn_z(atan(0.2));
        body_def def = dynamic_at(
            cube(half), plus(xyz(6, 0.6 + half * half / 60, 0), rotate(tilt, along_y(half))));
        def.rotation = to_rotation(tilt);
        def.friction = 0;
        pila_body body = add(world, def);
        run_seconds(world, 10);
        double height = position_of(world, body).y - half - half * half / 60,
               speed = length(velocity_of(world, body));
        assert_near(height + speed * speed / (2 * GRAVITY), 0.6, 0.04);
        end_scene(world);
    }
}

#if DIMENSIONS == 3
/* Its side is curved, so a contact whose normal is corrected must move round it. */
TEST(a_cylinder_rolls_over_every_kind_of_seam) {
    for (int trial = 0; trial < 3 * (GROUND_KINDS + 1); trial++) {
        describe_case("%d", trial);
        any_world *world = new_world();
        if (trial / 3 < GROUND_KINDS)
            add_terrain(world, (ground_kind)(trial / 3), flat_ground, 32, 0.5);
        else
            add_strips(world, true, 0);
        double radius = trial % 3 == 2 ? 0.04 : 0.3, speed = trial % 3 == 0   ? SPEED
                                                             : trial % 3 == 1 ? 20
                                                                              : 5;
        body_def def =
            shaped_at(PILA_BODY_DYNAMIC, pila3_cylinder(0.2f, (float)radius), xyz(-7, radius, 0.1));
        def.rotation = to_rotation(turn_about(along_x(1), PI / 2));
        def.linear_velocity = to_vec(along_x(speed));
        def.angular_velocity = to_spin(along_z(-speed / radius));
        pila_body body = add(world, def);
        for (int step = 0; step < (int)(14 * 60 / speed); step++) {
            run_steps(world, 1);
            assert_near(position_of(world, body).y, radius, 0.004);
        }
        assert_near(velocity_of(world, body).x, speed, 0.01 * speed);
        end_scene(world);
    }
}
#endif

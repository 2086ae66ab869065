/* Coulomb's law, on slopes and on the level. */
#include "support/scene.h"

#define FRICTION 0.6

static form flat_box(void) { return box(0.5, 0.125, 0.5); }

/* The slope falls toward -x, before the whole scene is turned by `yaw`. */
static pila_body add_box_on_slope(any_world *world, double degrees, quat yaw) {
    quat tilt = compose(yaw, turn_z(degrees * PI / 180));
    solid slope = {box(100, 1, 100), rotate(tilt, along_y(-1)), tilt};
    solid slider = {flat_box(), rotate(tilt, along_y(0.125)), tilt};
    add(world, def_of_solid(PILA_BODY_STATIC, slope));
    return add(world, def_of_solid(PILA_BODY_DYNAMIC, slider));
}

TEST_IN_ALL_UNITS(a_box_holds_on_a_gentle_slope) {
    for (int trial = 0; trial < 3; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        double degrees = trial ? random_between(&random, 5, 28) : 25;
        pila_body body = add_box_on_slope(world, degrees, trial ? random_yaw(&random) : UNTURNED);
        vec start = position_of(world, body);
        run_seconds(world, 30);
        assert_vec_near(position_of(world, body), start, 0.002);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(a_box_slides_down_a_steep_slope) {
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        double degrees = trial ? random_between(&random, 36, 60) : 40, angle = degrees * PI / 180;
        pila_body body = add_box_on_slope(world, degrees, trial ? random_yaw(&random) : UNTURNED);
        run_seconds(world, 2);
        double acceleration = length(velocity_of(world, body)) / 2;
        double expected = GRAVITY * (sin(angle) - FRICTION * cos(angle));
        assert_near(acceleration, expected, 0.02 * expected);
        end_world(world);
    }
}

/* Where a flat box comes to a stop, from the origin. */
static vec slide(vec velocity, quat yaw, float friction, float ground_friction) {
    any_world *world = new_world();
    body_def ground = ground_def();
    ground.friction = ground_friction;
    add(world, ground);
    body_def def = def_of_solid(PILA_BODY_DYNAMIC, (solid){flat_box(), along_y(0.125), yaw});
    def.friction = friction;
    def.linear_velocity = to_vec(velocity);
    pila_body body = add(world, def);
    run_seconds(world, 2.5);
    assert_below(length(velocity_of(world, body)), 0.001);
    vec end = minus(position_of(world, body), along_y(0.125));
    end_world(world);
    return end;
}

TEST_IN_ALL_UNITS(friction_is_isotropic) {
    for (int trial = 0; trial < 16; trial++) {
        rng random = begin_trial(trial);
        vec heading = random_heading(&random);
        quat yaw = trial % 2 ? random_yaw(&random) : UNTURNED;
        assert_vec_near(slide(times(heading, 5), yaw, 0.6f, 0.6f), times(heading, 2.08), 0.04);
    }
}

TEST(a_pair_uses_the_geometric_mean_of_its_frictions) {
    double expected = 5 * 5 / (2 * GRAVITY * sqrt(0.1 * 0.9));
    assert_near(slide(along_x(5), UNTURNED, 0.1f, 0.9f).x, expected, 0.04);
    assert_near(slide(along_x(5), UNTURNED, 0.9f, 0.1f).x, expected, 0.04);
}

TEST_IN_ALL_UNITS(a_sliding_ball_ends_up_rolling) {
    const double inertia_factor = DIMENSIONS == 3 ? 0.4 : 0.5;
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        double radius = random_magnitude(&random, 0.1, 1);
        vec velocity = times(random_heading(&random), 4);
        any_world *world = new_world();
        add_ground(world);
        pila_body body = add(world, dynamic_at(ball(radius), along_y(radius)));
        set_velocity(world, body, velocity, ZERO);
        run_seconds(world, 1);
        motion now = motion_of(world, body);
        assert_vec_near(now.velocity, times(velocity, 1 / (1 + inertia_factor)), 0.04);
        assert_vec_near(cross(now.spin, along_y(radius)), now.velocity, 0.04);
        end_world(world);
    }
}

TEST(a_moving_platform_drags_its_load_up_to_speed) {
    any_world *world = new_world();
    set_velocity(world, add(world, kinematic_at(box(20, 1, 20), along_y(-1))), along_x(3), ZERO);
    pila_body body = add(world, dynamic_at(flat_box(), along_y(0.125)));
    run_seconds(world, 0.25);
    assert_near(velocity_of(world, body).x, FRICTION * GRAVITY * 0.25, 0.05);
    run_seconds(world, 1);
    assert_vec_near(velocity_of(world, body), along_x(3), 0.001);
    end_world(world);
}

#if DIMENSIONS == 3
/* The lever arm of twist friction lies between the mean radius of the footprint and that of its
 * corners. */
TEST(a_box_spun_on_the_ground_stops) {
    any_world *world = new_world();
    add_ground(world);
    pila_body body = add(world, dynamic_at(flat_box(), along_y(0.125)));
    set_velocity(world, body, ZERO, along_y(10));
    run_seconds(world, 0.2);
    double slowing = (10 - motion_of(world, body).spin.y) / 0.2, inertia_per_mass = 1.0 / 6;
    assert_between(slowing * inertia_per_mass / (FRICTION * GRAVITY), 0.37, 0.73);
    run_seconds(world, 1);
    assert_below(length(motion_of(world, body).spin), 0.001);
    end_world(world);
}
#endif

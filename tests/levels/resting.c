/* Bodies at rest on surfaces. */
#include "support/levels.h"

TEST_IN_ALL_UNITS(a_loaded_crate_sleeps_on_fine_triangles_with_one_contact) {
    for (ground_kind kind = 0; kind < GROUND_CHUNKS; kind++) {
        describe_case("ground %d", kind);
        any_world *world = new_sleepy_world();
        add_terrain(world, kind, flat_ground, 64, 0.05);
        pila_body crate = add(world, dynamic_at(cube(1), along_y(1))),
                  load = add_cube(world, along_y(2.5));
        run_steps(world, 5);
        assert_count(stats_of(world).solved_contacts, 2);
        run_seconds(world, 1.5);
        assert_that(!is_awake(world, crate));
        assert_vec_near(position_of(world, crate), along_y(1), 0.003);
        assert_vec_near(position_of(world, load), along_y(2.5), 0.005);
        end_scene(world);
    }
}

static double gravel(double x, double z) {
    return 0.01 * sin(731 * x + 13) * cos(517 * z + 371 * x);
}

TEST(a_crate_comes_to_rest_on_top_of_rough_fine_triangles) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_sleepy_world();
        add_terrain(world, trial % 2 ? GROUND_FIELD : GROUND_MESH, gravel, 48, 0.05);
        body_def def = dynamic_at(box(0.6, 0.2, 0.6), plus(random_vec(&random, 0.1), along_y(0.4)));
        def.rotation = to_rotation(random_yaw(&random));
        pila_body crate = add(world, def);
        run_seconds(world, 2.5);
        assert_that(!is_awake(world, crate));
        assert_near(position_of(world, crate).y, 0.208, 0.004);
        end_scene(world);
    }
}

TEST_IN_ALL_UNITS(a_ball_and_a_cube_rest_in_a_right_angled_groove) {
    const vec groove[] = {xyz(-2, 2, 0), ZERO, xyz(2, 2, 0)};
    for (int trial = 0; trial < 4; trial++) {
        describe_case("%d", trial);
        any_world *world = new_sleepy_world();
        add_profile(world, groove, trial < 2 ? 3 : 2);
        if (trial >= 2) add_profile(world, groove + 1, 2);
        body_def def = dynamic_at(trial % 2 ? cube(0.5) : ball(0.5), xyz(0.1, 1, 0.3));
        def.rotation = to_rotation(turn_z(PI / 4));
        pila_body body = add(world, def);
        run_seconds(world, 3);
        assert_that(!is_awake(world, body));
        vec at = position_of(world, body);
        assert_vec_near(xyz(at.x, at.y, 0), along_y(sqrt(0.5)), 0.002);
        end_scene(world);
    }
}

/* None of their vertices is over a triangle. */
TEST(every_shape_rests_on_a_narrow_beam_and_across_two_ridges) {
    const vec beam[] = {xyz(-0.1, -1, 0), along_x(-0.1), along_x(0.1), xyz(0.1, -1, 0)};
    const vec ridges[] = {xyz(-0.3, -1, 0), along_x(-0.17), along_y(-1), along_x(0.17),
                          xyz(0.3, -1, 0)};
    const int kinds[] = {0, 2, 3, DIMENSIONS == 3 ? 5 : 0};
    for (int trial = 0; trial < 2 * COUNT_OF(kinds); trial++) {
        describe_case("%d", trial);
        int kind = kinds[trial / 2];
        any_world *world = new_sleepy_world();
        add_profile(world, trial % 2 ? ridges : beam, trial % 2 ? 5 : 4);
        rider own = kind == 2 ? (rider){to_shape(capsule(0.5, 0.1)), 0.1} : rider_of_kind(kind);
        body_def def = shaped_at(PILA_BODY_DYNAMIC, own.shape, xyz(0.03, own.height + 0.01, 0.1));
        def.rotation = to_rotation(turn_z(kind == 2 ? PI / 2 + 0.01 : 0.01));
        pila_body body = add(world, def);
        run_seconds(world, 2);
        assert_that(!is_awake(world, body));
        assert_vec_near(position_of(world, body), in_space(xyz(0.03, own.height, 0.1)), 0.02);
        end_scene(world);
    }
}

/* Its ends are far behind the sides of the gap, and only just under the tops. */
TEST(a_thin_plank_bridges_a_gap_and_is_not_pushed_along) {
    const vec gap[] = {along_x(-3),   along_x(-1), xyz(-1, -1, 0),
                       xyz(1, -1, 0), along_x(1),  along_x(3)};
    any_world *world = new_world();
    add_profile(world, gap, COUNT_OF(gap));
    body_def def = dynamic_at(box(1.2, 0.005, 0.3), xyz(0.1, 0.005, 0));
    def.friction = 0;
    def.gravity_scale = 10;
    pila_body plank = add(world, def);
    run_seconds(world, 2);
    assert_vec_near(position_of(world, plank), xyz(0.1, 0.005, 0), 0.003);
    end_scene(world);
}

/* Its lower end is straight behind the top, but in the open. */
TEST(a_pole_that_leans_under_a_platform_is_not_lifted) {
    const vec top[] = {along_y(0.5), xyz(3, 0.5, 0)};
    any_world *world = new_weightless_world();
    add_profile(world, top, 2);
    body_def def = dynamic_at(box(0.02, 1, 0.02), xyz(-0.2, 0.6, 0));
    def.rotation = to_rotation(turn_z(0.8));
    pila_body pole = add(world, def);
    run_steps(world, 10);
    assert_vec_near(position_of(world, pole), xyz(-0.2, 0.6, 0), 1e-6);
    end_scene(world);
}

/* The centre of a shape that rests is clear of the ground by at least its thickness. */
TEST(a_heap_of_every_shape_settles_on_hills) {
    enum { COUNT = 60 };
    for (ground_kind ground = 0; ground < GROUND_KINDS; ground++) {
        rng random = begin_trial((int)ground);
        any_world *world = new_sleepy_world();
        add_terrain(world, ground, rolling_hills, DIMENSIONS == 3 ? 64 : 256, 0.5);
        pila_body bodies[COUNT];
        for (int i = 0; i < COUNT; i++) {
            int row = i / 8;
            vec at = DIMENSIONS == 3 ? xyz(i % 8 - 10, 0, row - 4) : along_x(i - 30);
            body_def def = shaped_at(PILA_BODY_DYNAMIC,
                                     i % 7 == 6 ? rock_shape(&random, 0.35)
                                                : rider_of_kind(i % RIDER_KINDS).shape,
                                     plus(at, along_y(3)));
            def.rotation = to_rotation(random_rotation(&random));
            def.rolling_resistance = 0.4f;
            bodies[i] = add(world, def);
        }
        run_seconds(world, 10);
        assert_below((double)stats_of(world).awake_bodies, 2);
        for (int i = 0; i < COUNT; i++) {
            vec at = centre_of(world, bodies[i]);
            assert_between(at.y - terrain_height(rolling_hills, 0.5, at), 0.1, 2);
        }
        end_scene(world);
    }
}

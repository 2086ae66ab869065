/* What is put down at rest stays where it was put. */
#include "support/mechanics.h"

enum { MAX_TRACKED = 1024 };

/* The farthest that any of the bodies gets from where it is now, looked at every sixth step. */
static double farthest_move(any_world *world, const pila_body *bodies, int count, int seconds) {
    static vec starts[MAX_TRACKED];
    for (int i = 0; i < count; i++) starts[i] = position_of(world, bodies[i]);
    double farthest = 0;
    for (int look = 0; look < 10 * seconds; look++) {
        run_steps(world, 6);
        for (int i = 0; i < count; i++) {
            double move = distance(position_of(world, bodies[i]), starts[i]);
            if (!(move <= farthest)) farthest = move;
        }
    }
    return farthest;
}

TEST_IN_ALL_UNITS(a_cube_on_the_ground_moves_under_a_millimetre) {
    any_world *world = new_world();
    add_ground(world);
    pila_body body = add_cube(world, along_y(0.5));
    assert_below(farthest_move(world, &body, 1, 60), 0.001);
    end_world(world);
}

TEST_IN_ALL_UNITS(any_shape_laid_on_the_ground_stays_there) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        add_ground(world);
        solid lying = {.form = random_form(&random, 0.1, 1)};
        lying.rotation = compose(random_yaw(&random), turn_z(PI / 2));
        lying.position = along_y(reach_along(lying, along_y(1)));
        pila_body body = add(world, def_of_solid(PILA_BODY_DYNAMIC, lying));
        assert_below(farthest_move(world, &body, 1, 3), 0.001);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(a_column_of_ten_stands) {
    any_world *world = new_world();
    add_ground(world);
    pila_body cubes[10];
    add_column(world, ZERO, 10, cubes);
    assert_below(farthest_move(world, cubes, 10, 60), 0.04);
    end_world(world);
}

TEST_IN_ALL_UNITS(a_heavy_cube_rests_on_a_light_one) {
    const struct {
        float ratio;
        double sink;
    } cases[] = {{100, 0.05}, {1000, 0.10}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        describe_case("%g times as dense", cases[i].ratio);
        any_world *world = new_world();
        add_ground(world);
        add_cube(world, along_y(0.5));
        body_def def = dynamic_at(cube(0.5), along_y(1.5));
        def.density *= cases[i].ratio;
        pila_body heavy = add(world, def);
        assert_below(farthest_move(world, &heavy, 1, 10), cases[i].sink);
        end_world(world);
    }
}

TEST(any_heavy_box_rests_on_a_light_one) {
    for (int trial = 0; trial < 16; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        add_ground(world);
        solid lower = {.form = random_form_of(&random, BOX, 0.3, 0.8)};
        solid upper = {.form = random_form_of(&random, BOX, 0.3, 0.8)};
        lower.position = along_y(lower.form.half.y);
        upper.position = along_y(2 * lower.form.half.y + upper.form.half.y);
        lower.rotation = random_yaw(&random);
        upper.rotation = random_yaw(&random);
        pila_body light = add(world, def_of_solid(PILA_BODY_DYNAMIC, lower));
        body_def def = def_of_solid(PILA_BODY_DYNAMIC, upper);
        def.mass = (float)(mass_of(world, light) * random_magnitude(&random, 10, 1000));
        pila_body heavy = add(world, def);
        assert_below(farthest_move(world, &heavy, 1, 4), 0.10);
        end_world(world);
    }
}

TEST(a_heavy_cube_set_on_a_settled_column_does_not_crush_it) {
    any_world *world = new_world();
    add_ground(world);
    add_column(world, ZERO, 3, NULL);
    run_seconds(world, 1);
    body_def def = dynamic_at(cube(0.5), along_y(3.5));
    def.density *= 100;
    pila_body heavy = add(world, def);
    assert_below(farthest_move(world, &heavy, 1, 5), 0.15);
    end_world(world);
}

/* A dynamic slab on the ground, under a square of cubes in 3D and a row in 2D. */
static any_world *new_tray(int count, pila_body *cubes) {
    const double pitch = 1.125;
    int columns = DIMENSIONS == 3 ? (int)sqrt(count) : count;
    double half = pitch * columns / 2;
    any_world *world = new_world();
    add(world, static_at(box(half + 5, 1, half + 5), along_y(-1)));
    add(world, dynamic_at(box(half, 0.5, half), along_y(0.5)));
    for (int i = 0; i < count; i++) {
        int column = i % columns, row = i / columns;
        cubes[i] =
            add_cube(world, xyz(pitch * (column + 0.5) - half, 1.5, pitch * (row + 0.5) - half));
    }
    return world;
}

enum { TRAY_CUBES = DIMENSIONS == 3 ? 1024 : 256 };

TEST_IN_ALL_UNITS(a_tray_holds_its_cubes) {
    static pila_body cubes[TRAY_CUBES];
    any_world *world = new_tray(TRAY_CUBES, cubes);
    assert_below(farthest_move(world, cubes, TRAY_CUBES, 2), 0.02);
    assert_count(stats_of(world).contacts, TRAY_CUBES + 1);
    end_world(world);
}

TEST(a_tray_takes_solver_lanes_in_step_with_its_cubes) {
    static pila_body cubes[TRAY_CUBES];
    any_world *small = new_tray(TRAY_CUBES / 4, cubes), *large = new_tray(TRAY_CUBES, cubes);
    run_steps(small, 3);
    run_steps(large, 3);
    assert_count(stats_of(large).solved_contacts, TRAY_CUBES + 1);
    assert_below((double)stats_of(large).solver_lanes, 4.5 * (double)stats_of(small).solver_lanes);
    end_world(small);
    end_world(large);
}

/* How far the upper of two stacked cubes sinks in half a second. */
static double sink_of_two(pila_solver solver, int iterations) {
    world_def def = test_world_def();
    def.settings.solver = solver;
    def.settings.iterations = iterations;
    any_world *world = make_world(def);
    add_ground(world);
    pila_body cubes[2];
    add_column(world, ZERO, 2, cubes);
    run_seconds(world, 0.5);
    double sink = 1.5 - position_of(world, cubes[1]).y;
    end_world(world);
    return sink;
}

TEST_IN_ALL_UNITS(the_plain_solver_needs_many_iterations_to_hold_two_cubes) {
    assert_between(sink_of_two(PILA_SOLVER_PLAIN, 3), 0.008, 0.045);
    assert_near(sink_of_two(PILA_SOLVER_PLAIN, 10), 0, 0.001);
    assert_near(sink_of_two(PILA_SOLVER_PLAIN, 50), 0, 0.00005);
}

TEST_IN_ALL_UNITS(the_soft_solver_holds_two_cubes_with_one_iteration) {
    assert_near(sink_of_two(PILA_SOLVER_SOFT, 1), 0, 0.002);
}

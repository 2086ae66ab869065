/* Corner cases of sleep: bodies that stop, or never start, beside sleeping ones. */
#include "support/scene.h"

/* Moves a kinematic body by `displacement` in one step, by a target or a velocity, and stops it. */
static void move_and_stop(any_world *world, pila_body body, vec displacement, bool by_target) {
    if (by_target)
        assert_ok(PILA(body_set_target)(world, body,
                                        to_vec(plus(position_of(world, body), displacement)),
                                        to_rotation(UNTURNED)));
    else
        set_velocity(world, body, times(displacement, 1 / STEP_SECONDS), ZERO);
    run_steps(world, 1);
    if (!by_target) set_velocity(world, body, ZERO, ZERO);
}

TEST_IN_ALL_UNITS(a_kinematic_body_that_stops_inside_a_sleeper_pushes_it_out) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        double gap = random_magnitude(&random, 0.03, 0.1),
               depth = random_magnitude(&random, 0.02, 0.3);
        vec heading = along_x(trial % 4 < 2 ? 1 : -1);
        any_world *world = new_sleepy_world();
        add_ground(world);
        pila_body sleeper = add_cube(world, along_y(0.5));
        pila_body door =
            add(world, kinematic_at(cube(0.5), moved(along_y(0.6), heading, -1 - gap)));
        run_seconds(world, 1);
        assert_that(!is_awake(world, sleeper));

        move_and_stop(world, door, times(heading, gap + depth), trial % 2);
        run_seconds(world, 2);
        assert_above(dot(position_of(world, sleeper), heading), depth - 0.005);
        end_world(world);
    }
}

enum { WAYS_TO_LIE_STILL = 3 };

/* Non-touching pairs of bodies at rest are skipped, and must be tested again once either moves. */
TEST(a_sleeper_that_wakes_meets_what_lay_close_beside_it) {
    for (int trial = 0; trial < 2 * WAYS_TO_LIE_STILL; trial++) {
        describe_case("trial %d", trial);
        int way = trial / 2;
        any_world *world = new_sleepy_world();
        add_ground(world);
        pila_body body = add_cube(world, along_y(0.5));
        pila_body beside =
            add(world, def_of_solid(trial % 2 ? PILA_BODY_STATIC : PILA_BODY_DYNAMIC,
                                    (solid){cube(0.5), xyz(1.05, 0.5, 0), UNTURNED}));
        if (way == 0) {
            assert_ok(PILA(body_sleep)(world, body));
            if (trial % 2 == 0) assert_ok(PILA(body_sleep)(world, beside));
        }
        run_seconds(world, 1);
        if (way == 1) assert_ok(PILA(body_set_material)(world, beside, 0.5f, 0));
        if (way == 2) teleport(world, beside, xyz(1.04, 0.5, 0), UNTURNED);
        run_seconds(world, 1);
        assert_count(stats_of(world).awake_bodies, 0);

        set_velocity(world, body, along_x(2), ZERO);
        for (int step = 0; step < 30; step++) {
            run_steps(world, 1);
            assert_above(position_of(world, beside).x - position_of(world, body).x, 0.98);
        }
        end_world(world);
    }
}

/* A game moves away a body that it has no use for. Those that it touched leave its island. */
TEST_IN_ALL_UNITS(a_body_that_is_moved_and_put_to_sleep_leaves_its_load_to_fall) {
    const vec places[] = {xyz(30, 20, 0), xyz(1.1, 0.5, 0)};
    for (int i = 0; i < COUNT_OF(places); i++) {
        describe_case("place %d", i);
        any_world *world = new_sleepy_world();
        add_ground(world);
        pila_body cubes[2];
        add_column(world, ZERO, 2, cubes);
        run_seconds(world, 1);
        teleport(world, cubes[0], places[i], UNTURNED);
        assert_ok(PILA(body_sleep)(world, cubes[0]));
        run_seconds(world, 1);
        assert_vec_near(position_of(world, cubes[0]), places[i], 1e-4);
        assert_near(position_of(world, cubes[1]).y, 0.5, 0.005);
        end_world(world);
    }
}

TEST(a_body_that_was_moved_away_does_not_sleep_with_the_island_that_it_left) {
    any_world *world = new_sleepy_world();
    add_ground(world);
    pila_body cubes[3];
    add_column(world, ZERO, 3, cubes);
    run_seconds(world, 1);
    teleport(world, cubes[2], xyz(10, 2, 0), UNTURNED);
    assert_ok(PILA(body_sleep)(world, cubes[0]));
    assert_that(!is_awake(world, cubes[1]));
    run_seconds(world, 1);
    assert_near(position_of(world, cubes[2]).y, 0.5, 0.005);
    end_world(world);
}

TEST(a_body_that_is_parked_and_brought_back_before_the_step_bears_its_load_again) {
    any_world *world = new_sleepy_world();
    add_ground(world);
    pila_body cubes[2];
    add_column(world, ZERO, 2, cubes);
    run_seconds(world, 1);
    teleport(world, cubes[0], xyz(1.1, 0.5, 0), UNTURNED);
    assert_ok(PILA(body_sleep)(world, cubes[0]));
    teleport(world, cubes[0], along_y(0.5), UNTURNED);
    run_seconds(world, 1);
    assert_near(position_of(world, cubes[1]).y, 1.5, 0.005);
    end_world(world);
}

TEST(a_refusal_to_sleep_leaves_the_contacts_of_a_moved_body_as_they_were) {
    any_world *world = new_sleepy_world();
    add_ground(world);
    pila_body cubes[2];
    add_column(world, ZERO, 2, cubes);
    assert_ok(PILA(body_set_can_sleep)(world, cubes[1], false));
    run_seconds(world, 1);
    teleport(world, cubes[1], xyz(10, 2, 0), UNTURNED);
    assert_refused(PILA(body_sleep)(world, cubes[1]), PILA_ERROR_ARGUMENT, "can_sleep");
    assert_count(stats_of(world).contacts, 2);
    end_world(world);
}

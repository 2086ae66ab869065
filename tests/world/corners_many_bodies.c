/* Many bodies that do one thing in the same step. */
#include "support/scene.h"

enum { STACKS = 400 };

static pila_body add_tray(any_world *world) {
    return add(world, dynamic_at(box(0.15 * STACKS, 0.25, 0.5), along_y(0.25)));
}

/* The stacks fill several tiles, and all become one island with the tray at once. */
TEST(stacks_that_land_together_on_a_tray_rest_and_sleep_as_one_island) {
    for (int tray_first = 0; tray_first < 2; tray_first++) {
        describe_case("the tray is made %s", tray_first ? "first" : "last");
        any_world *world = new_sleepy_world();
        add_ground(world);
        if (tray_first) add_tray(world);
        pila_body tops[STACKS];
        for (int i = 0; i < STACKS; i++) {
            double x = 0.3 * (i + 0.5) - 0.15 * STACKS;
            add(world, dynamic_at(cube(0.1), xyz(x, 0.65, 0)));
            tops[i] = add(world, dynamic_at(cube(0.1), xyz(x, 0.85, 0)));
        }
        if (!tray_first) add_tray(world);
        run_seconds(world, 1.5);
        assert_count(stats_of(world).awake_bodies, 0);
        for (int i = 0; i < STACKS; i++) assert_near(position_of(world, tops[i]).y, 0.8, 0.005);

        assert_ok(PILA(body_wake)(world, tops[0]));
        assert_count(stats_of(world).awake_bodies, 2 * STACKS + 1);
        end_world(world);
    }
}

enum { PLACES = 300 };

static vec place_at(int place, double height) { return xyz(3.0 * place, height, 0); }

/* Sends one in `stride` of the bodies to each other's places, in a random order. */
static void shuffle_bodies(any_world *world, rng *random, pila_body *bodies, int stride,
                           double height) {
    for (int i = stride; i < PLACES; i += stride) {
        int other = stride * random_below(random, i / stride + 1);
        pila_body held = bodies[i];
        bodies[i] = bodies[other];
        bodies[other] = held;
    }
    for (int i = 0; i < PLACES; i += stride)
        teleport(world, bodies[i], place_at(i, height), UNTURNED);
}

TEST(bodies_that_are_teleported_all_over_are_found_and_held_where_they_land) {
    rng random = begin_trial(0);
    any_world *world = new_world();
    pila_body pedestals[PLACES], cubes[PLACES];
    for (int i = 0; i < PLACES; i++) {
        pedestals[i] = add(world, def_of_solid(i % 2 ? PILA_BODY_STATIC : PILA_BODY_KINEMATIC,
                                               (solid){cube(0.5), place_at(i, -0.5), UNTURNED}));
        cubes[i] = add_cube(world, place_at(i, 0.5));
    }
    for (int stride = 1; stride <= 27; stride *= 3) {
        describe_case("one in %d", stride);
        run_steps(world, 2);
        shuffle_bodies(world, &random, pedestals, stride, -0.5);
        shuffle_bodies(world, &random, cubes, stride, 0.5);
        for (int i = 0; i < PLACES; i++) {
            assert_that(body_on_ray(world, place_at(i, 5), place_at(i, -5)).id == cubes[i].id);
            assert_that(body_on_ray(world, place_at(i, -5), place_at(i, 5)).id == pedestals[i].id);
        }
        run_steps(world, 1);
        assert_count(stats_of(world).contacts, PLACES);
        for (int i = 0; i < PLACES; i++)
            assert_that(find_contact(world, cubes[i], pedestals[i], NULL));
    }
    end_world(world);
}

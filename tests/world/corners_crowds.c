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

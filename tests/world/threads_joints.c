/* Threads change no bit of jointed bodies. */
#include "support/digest.h"
#include "support/joints.h"
#include "support/large_scenes.h"

enum { SIDE = 50 };

/* One island that threads must share, with both classes of row, and a loaded chain on it. */
static void add_loaded_net(any_world *world) {
    static pila_body knots[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            vec centre = xyz(column, 100 - row, 0);
            pila_body knot = knots[row][column] = add_weighing(world, ball(0.3), centre, 1);
            join(world, ball_at(row ? knots[row - 1][column] : NO_BODY, knot,
                                plus(centre, along_y(0.5)), along_y(1)));
            if (column)
                join(world, weld_at(knots[row][column - 1], knot, plus(centre, along_x(-0.5))));
        }
    assembly chain;
    add_chain(world,
              (chain_plan){.links = 10, .weight = 500, .angle = 1, .top = xyz(SIDE - 0.5, 100, 0)},
              &chain);
    join(world,
         rope_between(knots[5][SIDE - 1], chain.bodies[10], position_of(world, knots[5][SIDE - 1]),
                      position_of(world, chain.bodies[10])));
}

static void add_crowd(any_world *world) {
    assembly made;
    add_ground(world);
    for (int i = 0; i < 60; i++) {
        add_ragdoll(world, xyz(3 * i - 90, 0.9, 0), turn_z(0.05 * i), &made);
        add_chain(world,
                  (chain_plan){.kind = (link_kind)(i % LINK_KINDS),
                               .links = 8,
                               .weight = 300,
                               .top = xyz(3 * i - 90, 20, 0)},
                  &made);
    }
}

TEST(joints_have_the_same_bits_on_several_threads) {
    for (int trial = 0; trial < 2; trial++) {
        world_def def = test_world_def();
        def.settings.threads = 3;
        any_world *single = new_world(), *shared = make_world(def);
        (trial ? add_crowd : add_loaded_net)(single);
        (trial ? add_crowd : add_loaded_net)(shared);
        assert_step_alike(single, shared, 6);
        assert_above((double)stats_of(shared).solved_joints, 1000);
        if (trial) assert_above((double)stats_of(shared).strained_joints, 100);
        end_world(single);
        end_world(shared);
    }
}

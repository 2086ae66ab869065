/* Whatever is done to a tree, a query of it finds what a linear search finds. */
#include "shim_tree.h"
#include "support/space.h"

typedef enum arrangement { SCATTERED, IN_A_ROW, COINCIDENT, ARRANGEMENTS } arrangement;

/* A tree, and a plain list of what it should hold. */
typedef struct model {
    shim_tree *tree;
    arrangement layout;
    bool present[SHIM_TREE_IDS];
    shim_bounds boxes[SHIM_TREE_IDS];
    int found; /* by all queries so far */
} model;

/* Corners lie on a coarse grid, so that boxes often touch exactly. */
static shim_bounds random_bounds(rng *random, arrangement layout) {
    shim_bounds box = {{0}, {0}};
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        bool spread = layout == SCATTERED || (layout == IN_A_ROW && axis == 0);
        double centre = spread ? random_below(random, 81) - 40 : 0;
        double half = floor(random_magnitude(random, 0.5, 20));
        box.lower[axis] = (float)(centre - half);
        box.upper[axis] = (float)(centre + half);
    }
    return box;
}

static bool overlap(shim_bounds a, shim_bounds b) {
    for (int axis = 0; axis < DIMENSIONS; axis++)
        if (a.lower[axis] > b.upper[axis] || b.lower[axis] > a.upper[axis]) return false;
    return true;
}

static void assert_query(model *all, shim_bounds box) {
    int visits[SHIM_TREE_IDS] = {0};
    shim_tree_query(all->tree, box, visits);
    for (int id = 0; id < SHIM_TREE_IDS; id++) {
        assert_count(visits[id], all->present[id] && overlap(all->boxes[id], box));
        all->found += visits[id];
    }
}

static void assert_queries(model *all, rng *random) {
    assert_query(all, (shim_bounds){{-99, -99, -99}, {99, 99, 99}});
    for (int i = 0; i < 10; i++) assert_query(all, random_bounds(random, SCATTERED));
}

/* Inserts the body, or moves it if it is there. */
static void put(model *all, rng *random, int id) {
    all->boxes[id] = random_bounds(random, all->layout);
    (all->present[id] ? shim_tree_move : shim_tree_insert)(all->tree, id, all->boxes[id]);
    all->present[id] = true;
}

static void take_out(model *all, int id) {
    if (all->present[id]) shim_tree_remove(all->tree, id);
    all->present[id] = false;
}

static void edit_at_random(model *all, rng *random, int ids) {
    for (int edit = 0; edit <= ids / 4; edit++) {
        int id = random_below(random, ids);
        if (random_chance(random, 0.5))
            put(all, random, id);
        else
            take_out(all, id);
    }
}

TEST(queries_stay_right_through_inserts_moves_removals_and_rebuilds) {
    const int sizes[] = {1, 16, 17, 300, SHIM_TREE_IDS};
    for (int trial = 0; trial < COUNT_OF(sizes) * ARRANGEMENTS; trial++) {
        rng random = begin_trial(trial);
        int ids = sizes[trial / ARRANGEMENTS];
        model all = {.tree = shim_tree_create(), .layout = (arrangement)(trial % ARRANGEMENTS)};
        for (int filling = 0; filling < 2; filling++) {
            for (int id = 0; id < ids; id++) put(&all, &random, id);
            assert_queries(&all, &random);
            for (int round = 0; round < 6; round++) {
                if (round % 3 == filling)
                    shim_tree_rebuild(all.tree);
                else
                    edit_at_random(&all, &random, ids);
                assert_queries(&all, &random);
            }
            for (int id = 0; id < ids; id++) take_out(&all, id);
            shim_tree_rebuild(all.tree);
            assert_queries(&all, &random);
        }
        assert_above(all.found, 2 * ids);
        shim_tree_destroy(all.tree);
    }
}

/* The validator finds one wrong bit in a body, the graph, a tree or a tile, and names the check. */
#include <string.h>

#include "shim_faults.h"
#include "support/scene.h"

/* `condition` is part of the text of the check that must fail. */
static void assert_found(shim_fault fault, const char *condition) {
    any_world *world = new_world();
    add_ground(world);
    /* More bodies than one leaf holds, so that the tree has inner nodes. */
    for (int i = 0; i < 20; i++) add_column(world, along_x(2 * i), 3, NULL);
    run_steps(world, 5);
    assert_valid(world);

    shim_toggle_fault(world, fault);
    const char *found = shim_validate(world);
    shim_toggle_fault(world, fault);
    describe_case("expected %s, and found %s", condition, found ? found : "nothing");
    assert_that(found && strstr(found, condition));
    end_world(world);
}

TEST(a_corrupt_body_is_found) { assert_found(FAULT_COLLIDER_POSITION, "same_bits"); }

TEST(a_corrupt_graph_is_found) {
    assert_found(FAULT_BODY_COLOURS, "->colours");
    assert_found(FAULT_EDGE_LINK, "link->previous");
    assert_found(FAULT_CONSTRAINT_OWNER, "constraint->owner");
}

TEST(a_corrupt_tree_is_found) {
    assert_found(FAULT_TREE_BOX, "node_union");
    assert_found(FAULT_TREE_PLACE, "broad.places");
}

TEST(a_corrupt_tile_is_found) {
    assert_found(FAULT_TILE_COUNT, "tile->constraint_count");
    assert_found(FAULT_TILE_LOCAL, "store->locals");
}

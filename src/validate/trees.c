/* Checks that each tree holds every enabled body of its type, within boxes that enclose it. */
#include "validate/checks.h"

typedef struct tree_walk {
    const pila_world *world;
    unsigned type;
    uint32_t bodies;
} tree_walk;

static const char *validate_leaf_entry(tree_walk *walk, uint32_t id, uint32_t place, bounds box) {
    const pila_world *world = walk->world;
    const pila_body_info *info = pila_world_info(world, id);
    REQUIRE(pila_info_has(info, BODY_ENABLED) && info->type == walk->type);
    REQUIRE(world->state.broad.places.at[id] == place);
    REQUIRE(bounds_contain(box, *bounds_of(world, id)) &&
            bounds_contain(*bounds_of(world, id), box));
    REQUIRE(bounds_contain(box, contact_bounds(&collider_of(world, id)->transform, world->metre)));
    walk->bodies++;
    return NULL;
}

static const char *validate_node(tree_walk *walk, uint32_t index, uint32_t parent, uint32_t depth) {
    const pila_tree *tree = &walk->world->state.broad.trees[walk->type];
    REQUIRE(index < tree->nodes.count && depth <= tree->depth);
    const pila_tree_node *node = &tree->nodes.at[index];
    REQUIRE(node->parent == parent && node->count > 0 && node->count <= BLOCK);
    REQUIRE(node->leaf == (depth == tree->depth) && node->moved >> node->count == 0);
    for (uint32_t lane = 0; lane < BLOCK; lane++) {
        bounds box = boxes_load(node_boxes(tree, index) + lane);
        uint32_t child = node->children[lane], place = index * BLOCK + lane;
        if (lane >= node->count) {
            REQUIRE(box.lower.x > box.upper.x);
        } else if (node->leaf) {
            REQUIRE_VALID(validate_leaf_entry(walk, child, place, box));
        } else {
            REQUIRE_VALID(validate_node(walk, child, place, depth + 1));
            REQUIRE(bounds_contain(box, node_union(tree, child)));
            REQUIRE(!tree->nodes.at[child].moved || node->moved >> lane & 1);
        }
    }
    return NULL;
}

const char *PILA_N(validate_trees)(const pila_world *world) {
    uint32_t enabled = 0, held = 0;
    for (uint32_t id = 0; id < world->state.graph.store.infos.count; id++)
        enabled += pila_info_has(pila_world_info(world, id), BODY_ENABLED);
    for (unsigned type = 0; type < BODY_TYPES; type++) {
        const pila_tree *tree = &world->state.broad.trees[type];
        tree_walk walk = {world, type, 0};
        if (tree->root != NONE) REQUIRE_VALID(validate_node(&walk, tree->root, NONE, 1));
        REQUIRE(walk.bodies == tree->body_count);
        held += walk.bodies;
    }
    REQUIRE(held == enabled);
    return NULL;
}

/* Plants faults around the first constraint of a world and its dynamic body. */
#include "shim_faults.h"

#include "broad/tree_boxes.h"
#include "validate/validate.h"
#include "world/access.h"

#define SIGN_BIT 0x80000000u

static void flip(void *word, uint32_t bit) {
    uint32_t bits;
    memcpy(&bits, word, sizeof bits);
    bits ^= bit;
    memcpy(word, &bits, sizeof bits);
}

void shim_toggle_fault(void *world, shim_fault fault) {
    pila_world *core = &((PILA_N(world) *)world)->core;
    pila_graph *graph = &core->state.graph;
    pila_constraint *constraint = pila_graph_constraint(graph, 0);
    uint32_t id = constraint->link.bodies[1];
    const pila_tree *tree = &core->state.broad.trees[PILA_BODY_DYNAMIC];
    float *upper_y = node_boxes(tree, tree->root) + BLOCK * FLOATS_BEFORE(bounds, upper.y);
    switch (fault) {
    case FAULT_COLLIDER_POSITION: flip(&collider_of(core, id)->transform.position.y, 1); break;
    case FAULT_BODY_COLOURS: flip(&pila_graph_node(graph, id)->colours, 1u << 20); break;
    case FAULT_EDGE_LINK: flip(&constraint->link.previous[1], 1); break;
    case FAULT_CONSTRAINT_OWNER: flip(&constraint->owner, 1); break;
    case FAULT_TREE_BOX: flip(upper_y, SIGN_BIT); break;
    case FAULT_TREE_PLACE: flip(&core->state.broad.places.at[id], 1); break;
    case FAULT_TILE_COUNT: flip(&pila_graph_tile_of(graph, id)->constraint_count, 1); break;
    case FAULT_TILE_LOCAL: flip(&graph->store.locals.at[id], 1); break;
    }
}

const char *shim_validate(const void *world) { return PILA_N(world_validate)(world); }

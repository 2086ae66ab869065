/* Keeping a tree good while few of its bodies move, at a cost that follows their motion. A body
 * that stretches its leaf is inserted afresh, and so in turn is every node, as in an R*-tree. */
#include "broad/tree_edit.h"

/* One body is reinserted each time that leaves have grown by this share of their size in all. So a
 * body that jumps is reinserted at once, and one that creeps now and then. */
#define STRETCH_PER_REINSERTION 0.01f

/* A tree that is this deep is worn out, and is only refitted until it is next rebuilt. */
enum { DEEPEST_MENDED = TREE_MAX_DEPTH / 2 };

static float stretch_of_leaf(const pila_tree *tree, uint32_t leaf, bounds box) {
    uint32_t above = tree->nodes.at[leaf].parent;
    if (above == NONE) return 0;
    bounds around = boxes_load(node_boxes(tree, above / BLOCK) + above % BLOCK);
    return bounds_half_perimeter(bounds_union(around, box)) / bounds_half_perimeter(around) - 1;
}

static void reinsert_next_node(tree_ref at) {
    pila_tree *tree = at.tree;
    tree->next_reinserted = (tree->next_reinserted + 1) % tree->nodes.count;
    const pila_tree_node *node = &tree->nodes.at[tree->next_reinserted];
    if (node->count && node->parent != NONE) PILA_N(tree_reinsert)(at, node->parent);
}

/* Each of two insertions may split a node at every depth, and add a root. */
static uint32_t nodes_to_mend(const pila_tree *tree) { return 2 * tree->depth + 3; }

void PILA_N(tree_move_and_mend)(tree_ref at, uint32_t id, bounds box) {
    pila_tree *tree = at.tree;
    tree->stretch += stretch_of_leaf(tree, at.places->at[id] / BLOCK, box);
    PILA_N(tree_move)(at, id, box);
    if (tree->stretch < STRETCH_PER_REINSERTION || tree->depth > DEEPEST_MENDED) return;
    tree->stretch = 0;
    if (tree->free_count < nodes_to_mend(tree)) {
        tree->short_of_nodes = true;
        return;
    }
    PILA_N(tree_reinsert)(at, at.places->at[id]);
    reinsert_next_node(at);
}

bool PILA_N(tree_stock_nodes)(pila_tree *tree, pila_memory *memory) {
    if (!tree->short_of_nodes) return true;
    uint32_t end = tree->nodes.count + tree->nodes.count / 64 + 2 * nodes_to_mend(tree);
    if (!tree_reserve_nodes(tree, memory, end)) return false;
    while (tree->nodes.count < end) node_free(tree, tree->nodes.count++);
    tree->boxes.count = end;
    tree->short_of_nodes = false;
    return true;
}

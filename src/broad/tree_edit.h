/* Changing a tree. These are compiled for each dimension, at one lane. */
#ifndef PILA_BROAD_TREE_EDIT_H
#define PILA_BROAD_TREE_EDIT_H

#include "broad/tree_boxes.h"
#include "names.h"

/* A tree, with where each body is in it, by id: a place in a leaf. */
typedef struct tree_ref {
    pila_tree *tree;
    const pila_indices *places;
} tree_ref;

/* Makes room for one insertion. */
bool PILA_N(tree_reserve)(pila_tree *tree, pila_memory *memory);
void PILA_N(tree_insert)(tree_ref at, uint32_t id, bounds box);
void PILA_N(tree_remove)(tree_ref at, uint32_t id);

/* Gives a body new bounds, and marks it as moved. The nodes above it are out of date until a refit
 * of that body's leaf, or of all that moved. */
void PILA_N(tree_move)(tree_ref at, uint32_t id, bounds box);
void PILA_N(tree_refit_body)(tree_ref at, uint32_t id);
void PILA_N(tree_refit_moved)(pila_tree *tree, bool leaves_too);

/* The same in parts, of which threads can share the second: bodies are marked, the leaves among
 * some nodes take their bounds from the `bounds` records, and the rest is refitted. */
void PILA_N(tree_mark_moved)(tree_ref at, uint32_t id);
void PILA_N(tree_refit_leaves)(pila_tree *tree, const float *records, uint32_t first, uint32_t end);

/* Takes out the body or node at a place, and inserts it where it fits best. There must be room for
 * an insertion. */
void PILA_N(tree_reinsert)(tree_ref at, uint32_t place);

/* As `tree_move`, but keeps the tree good a piece at a time. It uses only free nodes, and so never
 * allocates. */
void PILA_N(tree_move_and_mend)(tree_ref at, uint32_t id, bounds box);

/* Adds free nodes, if mending has run short of them. */
bool PILA_N(tree_stock_nodes)(pila_tree *tree, pila_memory *memory);

/* Has all of a body's pairs found again, whatever it overlapped before. */
void PILA_N(tree_forget_pairs)(tree_ref at, uint32_t id);

/* Appends the leaves that hold moved bodies. The list has room for every node. */
void PILA_N(tree_list_moved)(const pila_tree *tree, pila_indices *leaves);

/* Once their pairs are found: the bodies' old bounds become the present ones. */
void PILA_N(tree_settle)(pila_tree *tree);

/* Builds the tree afresh from the bodies' `bounds` records, with all of them marked as moved or
 * none. On failure the tree is as it was. The two lists are scratch. */
bool PILA_N(tree_rebuild)(tree_ref at, pila_memory *memory, const float *records, bool moved,
                          pila_keyed_list *items, pila_keyed_list *spare);

/* The same for a tree that is to hold the bodies that are the values of `items`. There are some,
 * and `spare` has room for as many. */
bool PILA_N(tree_build)(tree_ref at, pila_memory *memory, const float *records, bool moved,
                        pila_keyed_list *items, pila_keyed_list *spare);

INLINE void box_store(float *boxes, bounds box) {
    UNROLL
    for (size_t i = 0; i < FLOATS(bounds); i++) boxes[i * BLOCK] = ((const float *)&box)[i];
}

/* By quarters, which is a form that compilers can vectorise. */
INLINE bounds node_union(const pila_tree *tree, uint32_t node) {
    bounds all;
    UNROLL
    for (size_t i = 0; i < FLOATS(bounds); i++) {
        const float *column = node_boxes(tree, node) + i * BLOCK;
        float quarter[4];
        for (int j = 0; j < 4; j++)
            quarter[j] = i < AXES ? real_min(real_min(column[j], column[j + 4]),
                                             real_min(column[j + 8], column[j + 12]))
                                  : real_max(real_max(column[j], column[j + 4]),
                                             real_max(column[j + 8], column[j + 12]));
        ((float *)&all)[i] =
            i < AXES ? real_min(real_min(quarter[0], quarter[2]), real_min(quarter[1], quarter[3]))
                     : real_max(real_max(quarter[0], quarter[2]), real_max(quarter[1], quarter[3]));
    }
    return all;
}

/* One lane of a node. */
typedef struct tree_entry {
    uint32_t child;
    bounds box, old_box;
    bool moved;
} tree_entry;

/* For a node that is about to be written, or its boxes. */
INLINE pila_tree_node *node_edit(const pila_tree *tree, uint32_t index) {
    pila_mark_dirty(&tree->nodes.raw, index);
    return &tree->nodes.at[index];
}

INLINE void node_clear(pila_tree *tree, uint32_t index, bool leaf) {
    *node_edit(tree, index) = (pila_tree_node){.parent = NONE, .leaf = leaf};
    for (uint32_t lane = 0; lane < BLOCK; lane++) {
        box_store(node_boxes(tree, index) + lane, bounds_empty());
        box_store(node_old_boxes(tree, index) + lane, bounds_empty());
    }
}

INLINE void node_free(pila_tree *tree, uint32_t index) {
    *node_edit(tree, index) = (pila_tree_node){.parent = tree->first_free};
    tree->first_free = index;
    tree->free_count++;
}

INLINE void node_put(tree_ref at, uint32_t index, uint32_t lane, const tree_entry *entry) {
    pila_tree_node *node = node_edit(at.tree, index);
    node->children[lane] = entry->child;
    node->moved = (uint16_t)((node->moved & ~(1u << lane)) | (uint32_t)entry->moved << lane);
    box_store(node_boxes(at.tree, index) + lane, entry->box);
    box_store(node_old_boxes(at.tree, index) + lane, entry->old_box);
    if (node->leaf) {
        at.places->at[entry->child] = index * BLOCK + lane;
        pila_mark_dirty(&at.places->raw, entry->child);
    } else {
        node_edit(at.tree, entry->child)->parent = index * BLOCK + lane;
    }
}

INLINE void node_append(tree_ref at, uint32_t index, const tree_entry *entry) {
    node_put(at, index, at.tree->nodes.at[index].count++, entry);
}

/* The entry that stands for a node in its parent. */
INLINE tree_entry entry_of_node(const pila_tree *tree, uint32_t index) {
    return (tree_entry){index, node_union(tree, index), bounds_empty(),
                        tree->nodes.at[index].moved != 0};
}

INLINE bool tree_reserve_nodes(pila_tree *tree, pila_memory *memory, size_t nodes) {
    return pila_array_reserve(memory, &tree->nodes.raw, nodes) &&
           pila_array_reserve(memory, &tree->boxes.raw, nodes);
}

#endif

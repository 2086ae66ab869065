/* Inserting, removing and moving bodies, as in an R-tree: a full node splits in two. */
#include "broad/tree_edit.h"

static pila_tree_node *node_at(const pila_tree *tree, uint32_t index) {
    return &tree->nodes.at[index];
}

static tree_entry entry_at(const pila_tree *tree, uint32_t index, uint32_t lane) {
    const pila_tree_node *node = node_at(tree, index);
    return (tree_entry){node->children[lane], boxes_load(node_boxes(tree, index) + lane),
                        boxes_load(node_old_boxes(tree, index) + lane), node->moved >> lane & 1};
}

static uint32_t take_node(pila_tree *tree, bool leaf) {
    uint32_t index = tree->first_free;
    if (index == NONE) {
        ASSERT(tree->nodes.count < min_u32(tree->nodes.capacity, tree->boxes.capacity));
        index = tree->nodes.count++;
        tree->boxes.count = tree->nodes.count;
    } else {
        tree->first_free = node_at(tree, index)->parent;
        tree->free_count--;
    }
    node_clear(tree, index, leaf);
    return index;
}

static void mark_moved(pila_tree *tree, uint32_t place) {
    for (; place != NONE; place = node_at(tree, place / BLOCK)->parent) {
        pila_tree_node *node = node_edit(tree, place / BLOCK);
        uint16_t before = node->moved;
        node->moved = (uint16_t)(before | 1u << place % BLOCK);
        if (before) return;
    }
}

/* Brings the entries above a node up to date. */
static void refit_upward(tree_ref at, uint32_t index) {
    for (uint32_t place; (place = node_at(at.tree, index)->parent) != NONE; index = place / BLOCK) {
        tree_entry entry = entry_of_node(at.tree, index);
        node_put(at, place / BLOCK, place % BLOCK, &entry);
    }
}

/* The child that would grow least, or of those that would not grow, the smallest. */
static uint32_t best_child(const pila_tree *tree, uint32_t index, bounds box) {
    float costs[BLOCK];
    for (uint32_t lane = 0; lane < BLOCK; lane++) {
        bounds child = boxes_load(node_boxes(tree, index) + lane);
        costs[lane] =
            bounds_half_perimeter(bounds_union(child, box)) - 0.999f * bounds_half_perimeter(child);
    }
    uint32_t best = 0;
    for (uint32_t lane = 1; lane < node_at(tree, index)->count; lane++)
        best = costs[lane] < costs[best] ? lane : best;
    return best;
}

static vec entry_centre(const tree_entry *entry) {
    return vec_add(entry->box.lower, entry->box.upper);
}

static void sort_along_longest_axis(tree_entry *entries, uint32_t count) {
    bounds centres = bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        centres = bounds_union(centres, bounds_around(entry_centre(&entries[i]), vec_zero()));
    vec size = vec_sub(centres.upper, centres.lower);
    int axis = 0;
    while (axis < AXES - 1 && vec_at(size, axis) < vec_max_component(size)) axis++;
    for (uint32_t i = 1; i < count; i++) {
        tree_entry entry = entries[i];
        uint32_t place = i;
        for (; place > 0 &&
               vec_at(entry_centre(&entry), axis) < vec_at(entry_centre(&entries[place - 1]), axis);
             place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

/* Shares a full node's entries, and one more, between it and a new node, which is returned. */
static uint32_t split(tree_ref at, uint32_t index, const tree_entry *extra) {
    tree_entry entries[BLOCK + 1];
    for (uint32_t lane = 0; lane < BLOCK; lane++) entries[lane] = entry_at(at.tree, index, lane);
    entries[BLOCK] = *extra;
    sort_along_longest_axis(entries, BLOCK + 1);

    pila_tree_node old = *node_at(at.tree, index);
    uint32_t sibling = take_node(at.tree, old.leaf);
    node_clear(at.tree, index, old.leaf);
    node_at(at.tree, index)->parent = old.parent;
    for (uint32_t i = 0; i <= BLOCK; i++)
        node_append(at, i <= BLOCK / 2 ? index : sibling, &entries[i]);
    return sibling;
}

static void add_entry(tree_ref at, uint32_t index, tree_entry entry) {
    pila_tree *tree = at.tree;
    while (node_at(tree, index)->count == BLOCK) {
        entry = entry_of_node(tree, split(at, index, &entry));
        tree_entry shrunk = entry_of_node(tree, index);
        uint32_t place = node_at(tree, index)->parent;
        if (place == NONE) {
            index = tree->root = take_node(tree, false);
            tree->depth++;
            ASSERT(tree->depth <= TREE_MAX_DEPTH);
            node_append(at, index, &shrunk);
        } else {
            index = place / BLOCK;
            node_put(at, index, place % BLOCK, &shrunk);
        }
    }
    node_append(at, index, &entry);
}

bool PILA_N(tree_reserve)(pila_tree *tree, pila_memory *memory) {
    return tree_reserve_nodes(tree, memory, tree->nodes.count + tree->depth + 1);
}

/* Adds an entry to the best node at a depth, which is 1 for the root. */
static void insert_at_depth(tree_ref at, tree_entry entry, uint32_t depth) {
    pila_tree *tree = at.tree;
    uint32_t index = tree->root;
    while (--depth) {
        uint32_t lane = best_child(tree, index, entry.box);
        float *boxes = node_boxes(tree, index) + lane;
        box_store(boxes, bounds_union(boxes_load(boxes), entry.box));
        node_edit(tree, index)->moved |= (uint16_t)((uint32_t)entry.moved << lane);
        index = node_at(tree, index)->children[lane];
    }
    add_entry(at, index, entry);
}

void PILA_N(tree_insert)(tree_ref at, uint32_t id, bounds box) {
    pila_tree *tree = at.tree;
    if (tree->root == NONE) {
        tree->root = take_node(tree, true);
        tree->depth = 1;
    }
    insert_at_depth(at, (tree_entry){id, box, bounds_empty(), true}, tree->depth);
    tree->body_count++;
    tree->inserted++;
}

static void remove_entry(tree_ref at, uint32_t index, uint32_t lane) {
    pila_tree_node *node = node_edit(at.tree, index);
    uint32_t last = --node->count;
    tree_entry entry = entry_at(at.tree, index, last);
    if (lane != last) node_put(at, index, lane, &entry);
    node->moved &= (uint16_t)first_bits(last);
    box_store(node_boxes(at.tree, index) + last, bounds_empty());
    box_store(node_old_boxes(at.tree, index) + last, bounds_empty());
}

/* Nodes that are left empty go too. */
static void remove_place(tree_ref at, uint32_t place) {
    pila_tree *tree = at.tree;
    while (place != NONE) {
        uint32_t index = place / BLOCK;
        pila_tree_node *node = node_at(tree, index);
        remove_entry(at, index, place % BLOCK);
        if (node->count) {
            refit_upward(at, index);
            return;
        }
        place = node->parent;
        node_free(tree, index);
    }
    tree->root = NONE;
    tree->depth = 0;
}

void PILA_N(tree_remove)(tree_ref at, uint32_t id) {
    at.tree->body_count--;
    remove_place(at, at.places->at[id]);
}

void PILA_N(tree_reinsert)(tree_ref at, uint32_t place) {
    pila_tree *tree = at.tree;
    uint32_t depth = 1;
    bool alone = node_at(tree, place / BLOCK)->count == 1;
    for (uint32_t above = place; (above = node_at(tree, above / BLOCK)->parent) != NONE; depth++)
        alone &= node_at(tree, above / BLOCK)->count == 1;
    if (alone || depth == 1) return;
    tree_entry entry = entry_at(tree, place / BLOCK, place % BLOCK);
    remove_place(at, place);
    insert_at_depth(at, entry, depth);
}

void PILA_N(tree_move)(tree_ref at, uint32_t id, bounds box) {
    uint32_t place = at.places->at[id];
    box_store(node_boxes(at.tree, place / BLOCK) + place % BLOCK, box);
    mark_moved(at.tree, place);
}

void PILA_N(tree_forget_pairs)(tree_ref at, uint32_t id) {
    uint32_t place = at.places->at[id];
    box_store(node_old_boxes(at.tree, place / BLOCK) + place % BLOCK, bounds_empty());
    mark_moved(at.tree, place);
}

void PILA_N(tree_refit_body)(tree_ref at, uint32_t id) {
    refit_upward(at, at.places->at[id] / BLOCK);
}

/* The lanes of a node that lead to moved bodies through further nodes. */
static uint32_t moved_branches(const pila_tree_node *node) { return node->leaf ? 0 : node->moved; }

static void refit_entry(pila_tree *tree, uint32_t index) {
    uint32_t place = node_at(tree, index)->parent;
    if (place == NONE) return;
    box_store(node_boxes(tree, place / BLOCK) + place % BLOCK, node_union(tree, index));
    pila_mark_dirty(&tree->nodes.raw, place / BLOCK);
}

/* Goes down so many levels. */
static void refit_below(pila_tree *tree, uint32_t index, uint32_t levels) {
    const pila_tree_node *node = node_at(tree, index);
    for (uint32_t lanes = levels > 1 ? moved_branches(node) : 0; lanes;)
        refit_below(tree, node->children[take_bit(&lanes)], levels - 1);
    refit_entry(tree, index);
}

void PILA_N(tree_refit_moved)(pila_tree *tree, bool leaves_too) {
    if (tree->root != NONE) refit_below(tree, tree->root, tree->depth - !leaves_too);
}

void PILA_N(tree_mark_moved)(tree_ref at, uint32_t id) { mark_moved(at.tree, at.places->at[id]); }

void PILA_N(tree_refit_leaves)(pila_tree *tree, const float *records, uint32_t first,
                               uint32_t end) {
    enum { AHEAD = 4 };
    for (uint32_t index = first; index < end; index++) {
        const pila_tree_node *node = node_at(tree, index);
        if (index + AHEAD < end && node[AHEAD].moved)
            prefetch_floats(node_boxes(tree, index + AHEAD), FLOATS(bounds) * BLOCK);
        if (!node->leaf || !node->moved) continue;
        pila_mark_dirty(&tree->nodes.raw, index);
        for (uint32_t lanes = node->moved; lanes;) {
            uint32_t lane = take_bit(&lanes);
            box_store(node_boxes(tree, index) + lane,
                      ((const bounds_record *)records)[node->children[lane]].box);
        }
        refit_entry(tree, index);
    }
}

static void list_below(const pila_tree *tree, uint32_t index, pila_indices *leaves) {
    const pila_tree_node *node = node_at(tree, index);
    if (node->leaf && node->moved) leaves->at[leaves->count++] = index;
    for (uint32_t lanes = moved_branches(node); lanes;)
        list_below(tree, node->children[take_bit(&lanes)], leaves);
}

void PILA_N(tree_list_moved)(const pila_tree *tree, pila_indices *leaves) {
    if (tree->root != NONE) list_below(tree, tree->root, leaves);
}

static void settle_below(pila_tree *tree, uint32_t index) {
    pila_tree_node *node = node_edit(tree, index);
    if (node->leaf)
        memcpy(node_old_boxes(tree, index), node_boxes(tree, index),
               FLOATS(bounds) * BLOCK * sizeof(float));
    for (uint32_t lanes = moved_branches(node); lanes;)
        settle_below(tree, node->children[take_bit(&lanes)]);
    node->moved = 0;
}

void PILA_N(tree_settle)(pila_tree *tree) {
    if (tree->root != NONE) settle_below(tree, tree->root);
    tree->inserted = 0;
}

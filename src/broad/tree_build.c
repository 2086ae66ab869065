/* Building a tree afresh: bodies are sorted along a Morton curve, the curve is cut into leaves
 * where it jumps furthest, and the leaves are cut into nodes in the same way. */
#include "broad/tree_edit.h"

enum { AXIS_BITS = 63 / AXES, LEAST_CHILDREN = 7 };

static bounds box_of(const float *records, uint32_t id) {
    return ((const bounds_record *)records)[id].box;
}

static vec centre_of(const float *records, uint32_t id) {
    bounds box = box_of(records, id);
    return vec_add(box.lower, box.upper);
}

static void list_bodies(const pila_tree *tree, uint32_t index, pila_keyed_list *items) {
    const pila_tree_node *node = &tree->nodes.at[index];
    for (uint32_t lane = 0; lane < node->count; lane++) {
        if (node->leaf)
            items->at[items->count++].value = node->children[lane];
        else
            list_bodies(tree, node->children[lane], items);
    }
}

/* Leaves AXES - 1 zeros after each bit. */
static uint64_t spread_bits(uint64_t bits) {
    static const uint64_t masks[2][5] = {
        {0x0000ffff0000ffff, 0x00ff00ff00ff00ff, 0x0f0f0f0f0f0f0f0f, 0x3333333333333333,
         0x5555555555555555},
        {0x001f00000000ffff, 0x001f0000ff0000ff, 0x100f00f00f00f00f, 0x10c30c30c30c30c3,
         0x1249249249249249}};
    UNROLL
    for (int i = 0; i < 5; i++) bits = (bits | bits << (AXES - 1) * (16 >> i)) & masks[AXES - 2][i];
    return bits;
}

static void give_keys(pila_keyed_list *items, const float *records) {
    bounds all = bounds_empty();
    for (uint32_t i = 0; i < items->count; i++)
        all = bounds_union(all, bounds_around(centre_of(records, items->at[i].value), vec_zero()));
    float scale = 0.99f * (float)((uint64_t)1 << AXIS_BITS) *
                  reciprocal_above(vec_max_component(vec_sub(all.upper, all.lower)), 1e-9f);
    for (uint32_t i = 0; i < items->count; i++) {
        vec cell = vec_scale(vec_sub(centre_of(records, items->at[i].value), all.lower), scale);
        uint64_t key = 0;
        UNROLL
        for (int axis = 0; axis < AXES; axis++)
            key |= spread_bits((uint32_t)vec_at(cell, axis)) << axis;
        items->at[i].major = (uint32_t)(key >> 32);
        items->at[i].minor = (uint32_t)key;
    }
}

static uint64_t key_of(pila_keyed item) { return (uint64_t)item.major << 32 | item.minor; }

/* Where the highest bit that differs among the keys turns on; the middle if none differs. */
static uint32_t furthest_jump(const pila_keyed *items, uint32_t count) {
    uint64_t first = key_of(items[0]), last = key_of(items[count - 1]);
    if (first == last) return count / 2;
    uint32_t low = 0, high = count - 1;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        uint64_t key = key_of(items[middle]);
        if ((key ^ first) < (key ^ last))
            low = middle;
        else
            high = middle;
    }
    return high;
}

/* Appends an item for each node: its first key, and as its value how many children it takes. */
static void cut(const pila_keyed *items, uint32_t count, pila_keyed_list *nodes) {
    while (count > BLOCK) {
        uint32_t front =
            min_u32(max_u32(furthest_jump(items, count), LEAST_CHILDREN), count - LEAST_CHILDREN);
        cut(items, front, nodes);
        items += front;
        count -= front;
    }
    nodes->at[nodes->count++] = (pila_keyed){items->major, items->minor, count};
}

/* `nodes` holds the leaves first, then each level above them. */
static void fill_nodes(tree_ref at, const pila_keyed_list *nodes, uint32_t leaves,
                       const pila_keyed *bodies, const float *records, bool moved) {
    for (uint32_t index = 0, next_node = 0; index < nodes->count; index++) {
        node_clear(at.tree, index, index < leaves);
        for (uint32_t lane = 0; lane < nodes->at[index].value; lane++) {
            tree_entry entry;
            if (index < leaves) {
                uint32_t id = bodies++->value;
                entry = (tree_entry){id, box_of(records, id),
                                     moved ? bounds_empty() : box_of(records, id), moved};
            } else {
                entry = entry_of_node(at.tree, next_node++);
            }
            node_append(at, index, &entry);
        }
    }
}

bool PILA_N(tree_build)(tree_ref at, pila_memory *memory, const float *records, bool moved,
                        pila_keyed_list *items, pila_keyed_list *spare) {
    pila_tree *tree = at.tree;
    give_keys(items, records);
    pila_sort(items->at, spare->at, items->count);

    pila_keyed_list *nodes = spare;
    cut(items->at, items->count, nodes);
    uint32_t leaves = nodes->count, depth = 1;
    for (uint32_t first = 0, end; (end = nodes->count) - first > 1; first = end, depth++)
        cut(nodes->at + first, end - first, nodes);
    if (!tree_reserve_nodes(tree, memory, nodes->count)) return false;

    fill_nodes(at, nodes, leaves, items->at, records, moved);
    tree->nodes.count = tree->boxes.count = nodes->count;
    tree->root = nodes->count - 1;
    tree->first_free = NONE;
    tree->free_count = 0;
    tree->depth = depth;
    tree->body_count = items->count;
    tree->inserted = 0;
    tree->visits = 0;
    return true;
}

bool PILA_N(tree_rebuild)(tree_ref at, pila_memory *memory, const float *records, bool moved,
                          pila_keyed_list *items, pila_keyed_list *spare) {
    if (at.tree->root == NONE) return true;
    if (!pila_keyed_reserve(memory, items, spare, at.tree->body_count)) return false;
    list_bodies(at.tree, at.tree->root, items);
    return PILA_N(tree_build)(at, memory, records, moved, items, spare);
}

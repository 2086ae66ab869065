/* Walking the tree: for the new pairs of a whole leaf at once, or for one box. */
#include <string.h>

#include "broad/kernels.h"
#include "broad/tree_boxes.h"
#include "lanes/unit.h"

enum { PAIR_BUFFER = 256 };

typedef struct leaf_search {
    pila_pair_search *search;
    const pila_tree_node *leaf;
    const float *boxes, *old_boxes;
    float around[FLOATS(bounds)]; /* the whole leaf */
    uint32_t visits, count;
    pila_keyed buffer[PAIR_BUFFER];
} leaf_search;

/* A pair outlives the overlap of its bounds until it is next measured, so it may exist already. */
static void drop_known_pairs(leaf_search *at) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < at->count; i++) {
        at->buffer[kept] = at->buffer[i];
        kept +=
            !pila_pair_set_has(&at->search->pairs->set, at->buffer[i].major, at->buffer[i].minor);
    }
    at->count = kept;
}

static void hand_in_pairs(leaf_search *at) {
    pila_keyed_list *found = at->search->found;
    drop_known_pairs(at);
    if (at->count == 0) return;
    uint32_t place = atomic_fetch_add_explicit(&at->search->count, at->count, memory_order_relaxed);
    if (place + at->count <= found->capacity)
        memcpy(found->at + place, at->buffer, at->count * sizeof(pila_keyed));
    at->count = 0;
}

static void consider_pair(leaf_search *at, uint32_t a, uint32_t b) {
    if (!pila_pair_allowed(at->search->store, at->search->joints, a, b)) return;
    pila_pair_set_prefetch(&at->search->pairs->set, a, b);
    at->buffer[at->count++] = (pila_keyed){min_u32(a, b), max_u32(a, b), 0};
    if (at->count == PAIR_BUFFER) hand_in_pairs(at);
}

/* `lanes` are those of the searching leaf that reach this one. Two moved bodies find each other,
 * and the one with the lower id speaks for both. */
INLINE void search_leaf(leaf_search *at, uint32_t index, uint32_t lanes) {
    const pila_tree *tree = at->search->other;
    const pila_tree_node *other = &tree->nodes.at[index];
    while (lanes) {
        uint32_t lane = take_bit(&lanes), id = at->leaf->children[lane];
        uint32_t fresh =
            boxes_overlapping(node_boxes(tree, index), box_splat(at->boxes + lane, BLOCK)) &
            ~boxes_overlapping(node_old_boxes(tree, index), box_splat(at->old_boxes + lane, BLOCK));
        while (fresh) {
            uint32_t other_lane = take_bit(&fresh), other_id = other->children[other_lane];
            if (id < other_id || !(other->moved >> other_lane & 1)) consider_pair(at, id, other_id);
        }
    }
}

/* A body has no new pair below a child that has not moved, and that it enclosed before. */
static void search_node(leaf_search *at, uint32_t index, uint32_t lanes) {
    const pila_tree *tree = at->search->other;
    const pila_tree_node *node = &tree->nodes.at[index];
    at->visits++;
    if (node->leaf) {
        search_leaf(at, index, lanes);
        return;
    }
    const float *boxes = node_boxes(tree, index);
    for (uint32_t children = boxes_overlapping(boxes, box_splat(at->around, 1)); children;) {
        uint32_t child = take_bit(&children);
        uint32_t reaching = lanes & boxes_overlapping(at->boxes, box_splat(boxes + child, BLOCK));
        if (at->search->encloses && !(node->moved >> child & 1))
            reaching &= ~boxes_containing(at->old_boxes, box_splat(boxes + child, BLOCK));
        if (reaching) search_node(at, node->children[child], reaching);
    }
}

static void find_pairs(void *context, uint32_t first, uint32_t end, int worker) {
    pila_pair_search *search = context;
    const pila_tree *own = search->own;
    leaf_search at;
    at.search = search;
    at.visits = at.count = 0;
    (void)worker;
    for (uint32_t i = first;
         i < end && atomic_load_explicit(&search->count, memory_order_relaxed) <= search->limit;
         i++) {
        uint32_t leaf = search->leaves[i], parent = own->nodes.at[leaf].parent;
        at.leaf = &own->nodes.at[leaf];
        at.boxes = node_boxes(own, leaf);
        at.old_boxes = node_old_boxes(own, leaf);
        for (size_t k = 0; k < FLOATS(bounds); k++)
            at.around[k] = parent != NONE
                               ? node_boxes(own, parent / BLOCK)[k * BLOCK + parent % BLOCK]
                           : k < AXES ? -1e30f
                                      : 1e30f;
        search_node(&at, search->other->root, at.leaf->moved);
    }
    hand_in_pairs(&at);
    atomic_fetch_add_explicit(&search->visits, at.visits, memory_order_relaxed);
}

static bool query_tree(const pila_tree *tree, const float *box, pila_body_visitor *visit,
                       void *context) {
    uint32_t stack[TREE_MAX_DEPTH * BLOCK], count = 0;
    if (tree->root != NONE) stack[count++] = tree->root;
    while (count) {
        uint32_t index = stack[--count];
        const pila_tree_node *node = &tree->nodes.at[index];
        for (uint32_t lanes = boxes_overlapping(node_boxes(tree, index), box_splat(box, 1));
             lanes;) {
            uint32_t child = node->children[take_bit(&lanes)];
            if (!node->leaf)
                stack[count++] = child;
            else if (!visit(context, child))
                return false;
        }
    }
    return true;
}

const pila_broad_kernels KERNEL_UNIT(broad) = {find_pairs, query_tree};

/* Reading the boxes of a tree's nodes, at any width. */
#ifndef PILA_BROAD_TREE_BOXES_H
#define PILA_BROAD_TREE_BOXES_H

#include "bodies/bounds.h"
#include "broad/tree.h"

INLINE float *node_boxes(const pila_tree *tree, uint32_t node) {
    return tree->boxes.at + node * (2 * FLOATS(bounds) * BLOCK);
}
INLINE float *node_old_boxes(const pila_tree *tree, uint32_t node) {
    return node_boxes(tree, node) + FLOATS(bounds) * BLOCK;
}

/* The boxes of LANES children, from `boxes` on. */
INLINE bounds boxes_load(const float *boxes) {
    bounds box;
    UNROLL
    for (size_t i = 0; i < FLOATS(bounds); i++) ((real *)&box)[i] = load(boxes + i * BLOCK);
    return box;
}

/* One box in every lane, from floats that are `stride` apart. */
INLINE bounds box_splat(const float *floats, size_t stride) {
    bounds box;
    UNROLL
    for (size_t i = 0; i < FLOATS(bounds); i++) ((real *)&box)[i] = splat(floats[i * stride]);
    return box;
}

/* A bit for each child that overlaps the box. The boxes of spare lanes are empty. */
INLINE uint32_t boxes_overlapping(const float *boxes, bounds box) {
    uint32_t bits = 0;
    UNROLL
    for (uint32_t lane = 0; lane < BLOCK; lane += LANES)
        bits |= mask_bits(bounds_overlap(boxes_load(boxes + lane), box)) << lane;
    return bits;
}

INLINE uint32_t boxes_containing(const float *boxes, bounds box) {
    uint32_t bits = 0;
    UNROLL
    for (uint32_t lane = 0; lane < BLOCK; lane += LANES)
        bits |= mask_bits(bounds_contain(boxes_load(boxes + lane), box)) << lane;
    return bits;
}

#endif

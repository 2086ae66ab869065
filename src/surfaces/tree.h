/* Building a surface's tree, and the geometry around it. Compiled at one lane. */
#ifndef PILA_SURFACES_TREE_H
#define PILA_SURFACES_TREE_H

#include "geometry/measures.h"
#include "surfaces/surface.h"

/* A triangle, or a patch of cells. */
typedef struct tree_item {
    float centre[AXES];
    float size;
    uint32_t index;
} tree_item;

INLINE tree_item tree_item_of(bounds box, uint32_t index) {
    tree_item item = {.size = vec_max_component(vec_sub(box.upper, box.lower)), .index = index};
    for (int axis = 0; axis < AXES; axis++)
        item.centre[axis] = 0.5f * (vec_at(box.lower, axis) + vec_at(box.upper, axis));
    return item;
}

/* Orders the items so that each leaf takes the next `per_leaf`, which is 1 or 16. */
void PILA_N(surface_tree_order)(tree_item *items, uint32_t count, uint32_t per_leaf);

/* The levels of a tree of so many leaves, with no boxes yet. */
surface_tree PILA_N(surface_tree_plan)(uint32_t leaves);

INLINE size_t surface_tree_bytes(const surface_tree *tree) {
    return tree->starts[tree->levels] * sizeof(float[NODE_FLOATS]);
}

typedef bounds leaf_bounds(const pila_surface *surface, uint32_t leaf);

/* Writes every box, and returns the one around them all. */
bounds PILA_N(surface_tree_fit)(pila_surface *surface, uint32_t leaves, leaf_bounds *bounds_of);

#endif

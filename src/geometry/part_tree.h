/* A compound's tree of boxes. Compiled at one lane. */
#ifndef PILA_GEOMETRY_PART_TREE_H
#define PILA_GEOMETRY_PART_TREE_H

#include "geometry/measures.h"

/* `leaves` has a node for each part, and is reordered. `nodes` has room for twice as many. The
 * leaves stand in the tree in their new order, and name their parts by that. */
void PILA_N(part_tree_build)(part_node *nodes, part_node *leaves, uint32_t count);

/* Walks the parts whose boxes overlap a box, in order:
 *     for (part_walk walk = part_walk_of(compound, centre, half); part_walk_next(&walk);) */
typedef struct part_walk {
    const part_node *nodes;
    vec centre, half;
    uint32_t next, part;
} part_walk;

INLINE part_walk part_walk_of(const public_geometry *compound, vec centre, vec half) {
    return (part_walk){compound->nodes, centre, half, 0, NONE};
}

INLINE bool part_walk_next(part_walk *walk) {
    for (uint32_t end = walk->nodes[0].next; walk->next < end;) {
        const part_node *node = &walk->nodes[walk->next];
        vec apart =
            vec_sub(vec_abs(vec_sub(node->centre, walk->centre)), vec_add(node->half, walk->half));
        bool overlaps = vec_max_component(apart) <= 0;
        walk->next = overlaps ? walk->next + 1 : node->next;
        walk->part = node->part;
        if (overlaps && node->part != NONE) return true;
    }
    return false;
}

#endif

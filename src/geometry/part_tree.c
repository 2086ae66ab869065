/* Builds a compound's tree by halving its parts across their widest spread. */
#include "geometry/part_tree.h"

enum { LEAVES = 6 }; /* a node with no more parts has them all as its children */

/* Puts the lower half along an axis first, by Hoare's selection. */
static void split_in_half(part_node *leaves, uint32_t count, int axis) {
    const int32_t middle = (int32_t)count / 2;
    uint32_t scatter = count;
    for (int32_t first = 0, last = (int32_t)count - 1; first < last;) {
        scatter = scatter * 1664525u + 1013904223u;
        float pivot =
            vec_at(leaves[first + (int32_t)(scatter >> 8) % (last - first + 1)].centre, axis);
        int32_t low = first, high = last;
        while (low <= high) {
            while (vec_at(leaves[low].centre, axis) < pivot) low++;
            while (vec_at(leaves[high].centre, axis) > pivot) high--;
            if (low > high) break;
            part_node held = leaves[low];
            leaves[low++] = leaves[high];
            leaves[high--] = held;
        }
        if (middle > high) first = low;
        if (middle < low) last = high;
    }
}

/* Gives the box of some leaves, and returns the axis along which their centres spread most. */
static int enclose(part_node *node, const part_node *leaves, uint32_t count) {
    vec lower = leaves->centre, upper = lower, least = lower, most = lower;
    for (const part_node *leaf = leaves; leaf < leaves + count; leaf++) {
        lower = vec_min(vec_sub(leaf->centre, leaf->half), lower);
        upper = vec_max(vec_add(leaf->centre, leaf->half), upper);
        least = vec_min(leaf->centre, least);
        most = vec_max(leaf->centre, most);
    }
    node->centre = vec_scale(vec_add(lower, upper), 0.5f);
    node->half = vec_max(vec_sub(upper, node->centre), vec_sub(node->centre, lower));
    node->part = NONE;
    vec spread = vec_sub(most, least);
    int axis = 0;
    while (vec_at(spread, axis) < vec_max_component(spread)) axis++;
    return axis;
}

/* Returns the index after the subtree's last node. */
static uint32_t build_node(part_node *nodes, uint32_t index, part_node *leaves, uint32_t first,
                           uint32_t count) {
    int axis = enclose(&nodes[index], leaves + first, count);
    uint32_t next = index + 1;
    if (count <= LEAVES) {
        for (uint32_t part = first; part < first + count; part++, next++)
            nodes[next] = (part_node){leaves[part].centre, leaves[part].half, next + 1, part};
    } else {
        split_in_half(leaves + first, count, axis);
        next = build_node(nodes, next, leaves, first, count / 2);
        next = build_node(nodes, next, leaves, first + count / 2, count - count / 2);
    }
    return nodes[index].next = next;
}

void PILA_N(part_tree_build)(part_node *nodes, part_node *leaves, uint32_t count) {
    build_node(nodes, 0, leaves, 0, count);
}

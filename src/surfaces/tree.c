/* Builds a surface's tree by halving its items across their widest spread, always at the end of a
 * full subtree. */
#include "surfaces/tree.h"

#include "lanes/columns.h"

INLINE void swap_items(tree_item *a, tree_item *b) {
    tree_item held = *a;
    *a = *b;
    *b = held;
}

/* Puts first those whose centres are below `bound`, with no branch, and returns how many. */
static uint32_t partition(tree_item *items, uint32_t count, int axis, float bound) {
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_lower = items[i].centre[axis] < bound;
        swap_items(&items[i], &items[lower]);
        lower += is_lower;
    }
    return lower;
}

/* Puts the lowest `wanted` along an axis first, by Hoare's selection. */
static void select_lowest(tree_item *items, uint32_t count, int axis, uint32_t wanted) {
    for (uint32_t scatter = count; wanted > 0 && wanted < count;) {
        float tries[3];
        for (int i = 0; i < 3; i++) {
            scatter = scatter * 1664525u + 1013904223u;
            tries[i] = items[(uint64_t)scatter * count >> 32].centre[axis];
        }
        float pivot = clamp(tries[0], real_min(tries[1], tries[2]), real_max(tries[1], tries[2]));
        uint32_t lower = partition(items, count, axis, pivot);
        if (lower >= wanted) {
            count = lower;
            continue;
        }
        /* The pivot is the least, as it often is in a grid. All that equal it go at once. */
        if (lower == 0)
            lower = min_u32(partition(items, count, axis, nextafterf(pivot, INFINITY)), wanted);
        items += lower;
        count -= lower;
        wanted -= lower;
    }
}

/* One item that is as large as the rest together would swell every box above it. Such items are
 * put first, where they share their boxes, if there are no more than `room`. Returns how many. */
static uint32_t gather_large(tree_item *items, uint32_t count, float size, uint32_t room) {
    uint32_t large = 0;
    for (uint32_t i = 0; i < count; i++)
        if (items[i].size > size) swap_items(&items[i], &items[large++]);
    return large <= room ? large : 0;
}

static void split(tree_item *items, uint32_t count, uint32_t wanted) {
    vec least = vec_splat(items->centre), most = least;
    float largest = 0;
    for (const tree_item *item = items; item < items + count; item++) {
        least = vec_min(vec_splat(item->centre), least);
        most = vec_max(vec_splat(item->centre), most);
        largest = real_max(item->size, largest);
    }
    vec spread = vec_sub(most, least);
    float widest = vec_max_component(spread);
    int axis = 0;
    while (vec_at(spread, axis) < widest) axis++;
    uint32_t large =
        largest > 0.5f * widest ? gather_large(items, count, 0.5f * widest, wanted / 4) : 0;
    select_lowest(items + large, count - large, axis, wanted - large);
}

void PILA_N(surface_tree_order)(tree_item *items, uint32_t count, uint32_t per_leaf) {
    while (count > per_leaf) {
        uint32_t subtree = per_leaf;
        while ((count - 1) / subtree >= BLOCK) subtree *= BLOCK;
        uint32_t half = ((count - 1) / subtree + 1) / 2 * subtree;
        split(items, count, half);
        PILA_N(surface_tree_order)(items, half, per_leaf);
        items += half;
        count -= half;
    }
}

surface_tree PILA_N(surface_tree_plan)(uint32_t leaves) {
    surface_tree tree = {0};
    uint32_t counts[SURFACE_MAX_LEVELS], nodes = max_u32(leaves, 1);
    do {
        ASSERT(tree.levels < SURFACE_MAX_LEVELS);
        counts[tree.levels++] = nodes = blocks_for(nodes);
    } while (nodes > 1);
    for (uint32_t level = 0; level < tree.levels; level++)
        tree.starts[level + 1] = tree.starts[level] + counts[tree.levels - 1 - level];
    return tree;
}

static bounds fit_node(pila_surface *surface, uint32_t leaves, leaf_bounds *bounds_of,
                       uint32_t level, uint32_t node) {
    const surface_tree *tree = &surface->tree;
    if (level == tree->levels) return node < leaves ? bounds_of(surface, node) : bounds_empty();
    bounds all = bounds_empty();
    if (tree->starts[level] + node >= tree->starts[level + 1]) return all;
    float *boxes = tree->boxes + (size_t)(tree->starts[level] + node) * NODE_FLOATS;
    for (uint32_t lane = 0; lane < BLOCK; lane++) {
        bounds box = fit_node(surface, leaves, bounds_of, level + 1, node * BLOCK + lane);
        store_columns(boxes + lane, &box, FLOATS(bounds));
        all = bounds_union(all, box);
    }
    return all;
}

bounds PILA_N(surface_tree_fit)(pila_surface *surface, uint32_t leaves, leaf_bounds *bounds_of) {
    return fit_node(surface, leaves, bounds_of, 0, 0);
}

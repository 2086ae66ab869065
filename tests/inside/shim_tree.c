/* Holds what a world holds for a tree, and calls the library's routines on it. */
#include "shim_tree.h"

#include <stdlib.h>

#include "broad/tree_edit.h"
#include "kernels/kernels.h"

struct shim_tree {
    pila_memory memory;
    pila_tree tree;
    uint32_t places[SHIM_TREE_IDS];
    pila_indices place_list;
    bounds_record records[SHIM_TREE_IDS];
};

static const pila_kernels *kernels(void) { return PILA_N(kernels_for)(PILA_BACKEND_SCALAR); }
static tree_ref ref_of(shim_tree *tree) { return (tree_ref){&tree->tree, &tree->place_list}; }
static bounds bounds_of(shim_bounds box) {
    return (bounds){vec_splat(box.lower), vec_splat(box.upper)};
}

shim_tree *shim_tree_create(void) {
    shim_tree *tree = calloc(1, sizeof *tree);
    if (!tree) abort();
    tree->tree.nodes.raw = pila_array_of(sizeof(pila_tree_node));
    tree->tree.boxes.raw = pila_array_of(kernels()->sizes.tree_boxes);
    tree->place_list.at = tree->places;
    tree->tree.root = tree->tree.first_free = NONE;
    return tree;
}

void shim_tree_destroy(shim_tree *tree) {
    pila_array_release(&tree->memory, &tree->tree.nodes.raw);
    pila_array_release(&tree->memory, &tree->tree.boxes.raw);
    free(tree);
}

void shim_tree_insert(shim_tree *tree, int id, shim_bounds box) {
    if (!PILA_N(tree_reserve)(&tree->tree, &tree->memory)) abort();
    tree->records[id].box = bounds_of(box);
    PILA_N(tree_insert)(ref_of(tree), (uint32_t)id, bounds_of(box));
}

void shim_tree_remove(shim_tree *tree, int id) { PILA_N(tree_remove)(ref_of(tree), (uint32_t)id); }

void shim_tree_move(shim_tree *tree, int id, shim_bounds box) {
    tree->records[id].box = bounds_of(box);
    PILA_N(tree_move)(ref_of(tree), (uint32_t)id, bounds_of(box));
    PILA_N(tree_refit_body)(ref_of(tree), (uint32_t)id);
}

void shim_tree_rebuild(shim_tree *tree) {
    pila_keyed_list items = {.raw = pila_array_of(sizeof(pila_keyed))}, spare = items;
    if (!PILA_N(tree_rebuild)(ref_of(tree), &tree->memory, (const float *)tree->records, false,
                              &items, &spare))
        abort();
    pila_array_release(&tree->memory, &items.raw);
    pila_array_release(&tree->memory, &spare.raw);
}

static bool count_visit(void *visits, uint32_t id) {
    ((int *)visits)[id]++;
    return true;
}

void shim_tree_query(const shim_tree *tree, shim_bounds box, int *visits) {
    bounds query = bounds_of(box);
    kernels()->broad->query(&tree->tree, (const float *)&query, count_visit, visits);
}

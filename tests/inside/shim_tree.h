/* One tree of the broad phase by itself, in plain floats. Ids are below SHIM_TREE_IDS. */
#ifndef TESTS_INSIDE_SHIM_TREE_H
#define TESTS_INSIDE_SHIM_TREE_H

enum { SHIM_TREE_IDS = 2000 };

typedef struct shim_tree shim_tree;

typedef struct shim_bounds {
    float lower[3], upper[3];
} shim_bounds;

shim_tree *shim_tree_create(void);
void shim_tree_destroy(shim_tree *tree);

void shim_tree_insert(shim_tree *tree, int id, shim_bounds box);
void shim_tree_remove(shim_tree *tree, int id);
void shim_tree_move(shim_tree *tree, int id, shim_bounds box);
void shim_tree_rebuild(shim_tree *tree);

/* Adds one to `visits[id]` each time that the query reports a body. */
void shim_tree_query(const shim_tree *tree, shim_bounds box, int *visits);

#endif

/* The broad phase: a tree of padded bounds, with 16 children to a node so that one test covers
 * them.
 *
 * A leaf also keeps each body's bounds as they were when its pairs were last found. Bodies whose
 * old bounds overlapped have their pair already, so only those that come to overlap are looked up.
 */
#ifndef PILA_BROAD_TREE_H
#define PILA_BROAD_TREE_H

#include "base/sort.h"
#include "bodies/store.h"

/* Twice what 16 million bodies need in nodes that are a quarter full. */
enum { TREE_MAX_DEPTH = 24 };

typedef struct pila_tree_node {
    uint32_t children[BLOCK]; /* bodies in a leaf, else nodes */
    uint32_t parent;          /* as a place: a node times 16, plus a lane. NONE in the root. */
    uint16_t moved; /* the lanes that hold, or lead to, bodies whose pairs are to be found */
    uint8_t count;
    bool leaf;
} pila_tree_node;

typedef struct pila_tree {
    PILA_ARRAY(pila_tree_node) nodes;
    /* For each node, columns of 16: the lower corner, the upper corner, then both as they were. */
    pila_records boxes;
    uint32_t root, first_free, free_count, depth;
    uint32_t body_count;
    uint32_t inserted; /* since pairs were last found */
    uint64_t visits;   /* of nodes, in finding pairs since the last rebuild */
    float stretch; /* by which leaves have grown since a body last changed its leaf, as a share */
    bool short_of_nodes;      /* it could not be mended for lack of free ones */
    uint32_t next_reinserted; /* a node; each has its turn */
} pila_tree;

typedef struct pila_broad_phase {
    pila_tree trees[BODY_TYPES]; /* by pila_body_type */
    pila_indices places;         /* by id: each body's place in a leaf of its tree */
} pila_broad_phase;

#endif

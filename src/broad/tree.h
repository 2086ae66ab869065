/* The broad phase: a tree of padded bounds, with 16 children to a node so that one test covers
 * them.
 *
 * A leaf also keeps each body's bounds as they were when its pairs were last found. Bodies whose
 * old bounds overlapped have their pair already, so finding new pairs needs no table of old ones.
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
    uint32_t root, first_free, depth;
    uint32_t body_count;
    uint32_t inserted; /* since the last rebuild */
    uint64_t visits;   /* of nodes, in finding pairs since then */
} pila_tree;

typedef struct pila_broad_phase {
    pila_tree trees[BODY_TYPES]; /* by pila_body_type */
    pila_indices places;         /* by id: each body's place in a leaf of its tree */
} pila_broad_phase;

#endif

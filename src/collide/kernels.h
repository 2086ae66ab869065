/* The kernels that collide, and what they work on. */
#ifndef PILA_COLLIDE_KERNELS_H
#define PILA_COLLIDE_KERNELS_H

#include "contacts/pairs.h"

typedef struct pila_narrow_task {
    pila_graph *graph;
    pila_pairs *pairs;
    float metre, seconds;
    bool spend_budgets;    /* the last step's displacements are yet to be taken from them */
    uint32_t first_bundle; /* of non-touching pairs, from which the loop counts */
    const uint32_t *items; /* pairs or constraints */
    /* Out: the non-touching pairs that now touch, that have parted, or whose sensor's overlap
     * changed, and the parents that are close; or the constraints that have a `next_class`. NULL
     * for contacts that just began. */
    pila_shared_list *changed;
    _Atomic uint32_t measured, made;
} pila_narrow_task;

/* What becomes of one manifold with a surface in this step. */
typedef struct pila_patch_change {
    uint32_t pair;   /* the child; NONE for a new one, until that is made */
    uint32_t before; /* the pair that a new one follows */
    uint32_t place;  /* of its deepest triangle */
    uint16_t part;
    uint8_t row_class; /* ROW_CLASSES if it ends */
    uint8_t rank : 7;  /* among those of its part */
    uint8_t moves : 1; /* it ends, or changes its class */
} pila_patch_change;

typedef struct pila_patch_task {
    pila_graph *graph;
    pila_pairs *pairs;
    const pila_patch_change *changes;
    const float *records; /* a `patch_record` for each */
    float metre;
} pila_patch_task;

/* The context of each but the last is a pila_narrow_task. */
typedef struct pila_collide_kernels {
    pila_loop *update_non_touching;  /* over the bundles of non-touching pairs */
    pila_loop *measure_pairs;        /* the same, over the pairs in `items`, due or not */
    pila_loop *make_manifolds;       /* over the constraints in `items` */
    pila_loop *make_patch_manifolds; /* over the changes of a pila_patch_task */
} pila_collide_kernels;

#endif

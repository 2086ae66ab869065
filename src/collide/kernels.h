/* The kernels that collide, and what they work on. */
#ifndef PILA_COLLIDE_KERNELS_H
#define PILA_COLLIDE_KERNELS_H

#include "contacts/pairs.h"

typedef struct pila_narrow_task {
    pila_graph *graph;
    pila_pairs *pairs;
    float metre, seconds;
    bool spend_budgets;    /* the last step's displacements are yet to be taken from them */
    const uint32_t *items; /* pairs or constraints */
    /* Out: the non-touching pairs that now touch, that have parted, or whose sensor's overlap
     * changed, and the parents that are close; or the constraints that have a `next_class`. NULL
     * for contacts that just began. */
    pila_shared_list *changed;
    _Atomic uint32_t measured, made;
} pila_narrow_task;

/* The context of each is a pila_narrow_task. */
typedef struct pila_collide_kernels {
    pila_loop *update_non_touching; /* over the bundles of non-touching pairs */
    pila_loop *measure_pairs;       /* the same, over the pairs in `items`, due or not */
    pila_loop *make_manifolds;      /* over the constraints in `items` */
} pila_collide_kernels;

#endif

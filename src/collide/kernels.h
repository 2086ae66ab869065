/* The kernels that collide, and what they work on. */
#ifndef PILA_COLLIDE_KERNELS_H
#define PILA_COLLIDE_KERNELS_H

#include "collide/tree.h"
#include "graph/graph.h"

typedef struct pila_narrow_task {
    pila_graph *graph;
    float metre, seconds;
    bool spend_budgets; /* whether the last step's travel is yet to be taken from the near pairs'
                           slack */
    /* Out: near pairs that now touch, that have PAIR_PARTED, or whose sensor's overlap changed; or
     * stale contacts that no longer touch. */
    pila_shared_list *changed;
    _Atomic uint32_t measured, made;
} pila_narrow_task;

typedef struct pila_pair_search {
    const pila_graph *graph;
    const pila_tree *own, *other;
    const uint32_t *leaves; /* of `own`, that hold moved bodies */
    pila_keyed_list
        *found;     /* new pairs as (lower id, higher id). They are counted past its capacity. */
    uint32_t limit; /* the search gives up once the count passes this */
    _Atomic uint32_t count, visits;
} pila_pair_search;

/* Returns false to end the query. */
typedef bool pila_body_visitor(void *context, uint32_t id);

/* Two bodies' colliders, each with a `motion`, over the step that has just moved them. */
typedef struct pila_sweep {
    const void *a, *b;
    const void *displacement_a, *displacement_b;
    float depth, metre;
} pila_sweep;

typedef struct pila_collide_kernels {
    pila_loop
        *update_non_touching; /* over bundles of near pairs; the context is a pila_narrow_task */
    pila_loop *remake_stale;  /* over the list of stale contacts; the same */
    pila_loop *find_pairs;    /* over leaves; the context is a pila_pair_search */

    /* Visits the bodies whose padded bounds overlap a box of `bounds`. False if that was cut short.
     */
    bool (*query)(const pila_tree *tree, const float *box, pila_body_visitor *visit, void *context);

    /* These two serve one pair, and are only for the scalar back end. The first gives the time at
     * which the two came `depth` into each other, from -1 to 0, or a time above 0 if they did not.
     * The second gives the separation of two colliders: at most their distance, negative in
     * overlap. */
    float (*sweep)(const pila_sweep *sweep);
    float (*separation)(const void *a, const void *b, float metre);
} pila_collide_kernels;

#endif

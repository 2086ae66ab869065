/* The kernels that search the trees, and what they work on. */
#ifndef PILA_BROAD_KERNELS_H
#define PILA_BROAD_KERNELS_H

#include "broad/tree.h"
#include "contacts/pairs.h"

typedef struct pila_pair_search {
    const pila_store *store;
    const pila_pairs *pairs;
    const pila_joints *joints;
    const pila_tree *own, *other;
    const uint32_t *leaves; /* of `own`, that hold moved bodies */
    pila_keyed_list *found; /* new pairs as (lower id, higher id); counted past its capacity */
    bool encloses;          /* the searching bodies may each enclose many */
    uint32_t limit;         /* the search gives up once the count passes this */
    _Atomic uint32_t count, visits;
} pila_pair_search;

/* Returns false to end the query. */
typedef bool pila_body_visitor(void *context, uint32_t id);

typedef struct pila_broad_kernels {
    pila_loop *find_pairs; /* over leaves; the context is a pila_pair_search */

    /* Visits the bodies whose padded bounds overlap a `bounds`. False if that was cut short. */
    bool (*query)(const pila_tree *tree, const float *box, pila_body_visitor *visit, void *context);
} pila_broad_kernels;

#endif

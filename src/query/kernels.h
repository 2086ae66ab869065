/* The kernels that answer queries, and what they work on. */
#ifndef PILA_QUERY_KERNELS_H
#define PILA_QUERY_KERNELS_H

#include "broad/tree.h"
#include "query/filter.h"

/* The search for the first body that a moving ball hits. A ray is a ball of no radius. */
typedef struct pila_cast {
    const pila_body_filter *filter;
    float origin[3], direction[3], radius, metre;
    float distance; /* to the nearest body so far; at first, the ray's length */
    uint32_t id;    /* of that body; at first, NONE. Of equally near ones, the lowest wins. */
    /* Casts at the true shape of a body whose rounded box is met, and takes a nearer hit. */
    void (*confirm)(struct pila_cast *cast, uint32_t id);
} pila_cast;

static inline bool pila_cast_is_nearer(const pila_cast *cast, uint32_t id, float distance) {
    return distance < cast->distance || (distance == cast->distance && id < cast->id);
}

typedef struct pila_query_kernels {
    /* Goes on with the search in one more tree, which is not empty. */
    void (*cast)(pila_cast *cast, const pila_tree *tree);
} pila_query_kernels;

#endif

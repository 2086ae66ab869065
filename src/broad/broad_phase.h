/* The broad phase's part of a step. Compiled for each dimension. */
#ifndef PILA_BROAD_BROAD_PHASE_H
#define PILA_BROAD_BROAD_PHASE_H

#include <pila/stats.h>

#include "broad/kernels.h"
#include "broad/tree_edit.h"

typedef struct broad_task {
    pila_broad_phase *broad;
    const pila_store *store;
    uint32_t awake[BODY_TYPES]; /* how many bodies */
    pila_pairs *pairs;
    const pila_joints *joints;
    const pila_broad_kernels *kernels;
    pila_memory *memory;
    pila_workers *workers;
    pila_stats *stats;
    pila_keyed_list *keyed, *spare; /* scratch */
    pila_indices *leaves;           /* scratch */
} broad_task;

INLINE tree_ref broad_tree(pila_broad_phase *broad, unsigned type) {
    return (tree_ref){&broad->trees[type], &broad->places};
}

/* Lists in `keyed` the bodies whose padded bounds have come to overlap. Fails if that would make
 * more than `max_pairs`, or if memory runs out. */
bool PILA_N(broad_find_pairs)(pila_call *call, const broad_task *task, uint32_t max_pairs);

/* A chore, whose context is the task: creates those pairs, for which there must be room. Until then
 * the next search would find them again. */
pila_loop PILA_N(broad_create_pairs);

/* After that: rebuilds the trees that have grown dear to search. False if memory runs out. */
bool PILA_N(broad_rebuild_worn)(const broad_task *task);

/* Brings the trees up to date with the bodies that left their padded bounds. */
void PILA_N(broad_follow)(const broad_task *task, const pila_indices *escaped);

#endif

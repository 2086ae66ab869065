/* Which bodies have a pair: a hash set with linear probing, at most three quarters full. */
#ifndef PILA_CONTACTS_PAIR_SET_H
#define PILA_CONTACTS_PAIR_SET_H

#include "graph/edges.h"

/* Its count is that of its slots. An empty one is zero. */
typedef PILA_ARRAY(uint64_t) pila_pair_set;

static inline uint64_t pila_pair_key(uint32_t a, uint32_t b) {
    return (uint64_t)min_u32(a, b) << 32 | max_u32(a, b);
}

static inline uint32_t pila_pair_set_home(const pila_pair_set *set, uint64_t key) {
    return (uint32_t)((key * 0x9e3779b97f4a7c15u >> 32) * set->count >> 32);
}

static inline uint32_t pila_pair_set_next(const pila_pair_set *set, uint32_t slot) {
    return slot + 1 < set->count ? slot + 1 : 0;
}

/* The slot that holds the key, or else the empty one where it belongs. */
static inline uint32_t pila_pair_set_find(const pila_pair_set *set, uint64_t key) {
    uint32_t slot = pila_pair_set_home(set, key);
    while (set->at[slot] && set->at[slot] != key) slot = pila_pair_set_next(set, slot);
    return slot;
}

static inline bool pila_pair_set_has(const pila_pair_set *set, uint32_t a, uint32_t b) {
    return set->count && set->at[pila_pair_set_find(set, pila_pair_key(a, b))];
}

static inline void pila_pair_set_prefetch(const pila_pair_set *set, uint32_t a, uint32_t b) {
    if (set->count) prefetch(&set->at[pila_pair_set_home(set, pila_pair_key(a, b))]);
}

/* Makes room for `count` pairs in all. `pairs` are those that the set holds now. */
bool pila_pair_set_reserve(pila_pair_set *set, pila_memory *memory, const pila_edges *pairs,
                           size_t count);

/* Takes fewer slots, if `pairs` need fewer. Never allocates. */
void pila_pair_set_shrink(pila_pair_set *set, const pila_edges *pairs);

void pila_pair_set_add(pila_pair_set *set, uint32_t a, uint32_t b);
void pila_pair_set_remove(pila_pair_set *set, uint32_t a, uint32_t b);

#endif

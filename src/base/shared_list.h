/* A list that several threads append to, in no set order. It must have room. */
#ifndef PILA_BASE_SHARED_LIST_H
#define PILA_BASE_SHARED_LIST_H

#include <stdatomic.h>

#include "base/memory.h"

typedef struct pila_shared_list {
    pila_indices items; /* its count is right only once the list is closed */
    _Atomic uint32_t count;
} pila_shared_list;

/* Appends values[i] for each set bit i. */
static inline void pila_shared_append(pila_shared_list *list, const uint32_t *values,
                                      uint32_t bits) {
    if (!bits) return;
    uint32_t count = count_bits(bits);
    uint32_t place = atomic_fetch_add_explicit(&list->count, count, memory_order_relaxed);
    ASSERT(place + count <= list->items.capacity);
    while (bits) list->items.at[place++] = values[take_bit(&bits)];
}

static inline void pila_shared_open(pila_shared_list *list) {
    list->items.count = 0;
    atomic_store_explicit(&list->count, 0, memory_order_relaxed);
}

/* Opens the list empty, with room for `capacity` items. */
static inline bool pila_shared_reserve(pila_memory *memory, pila_shared_list *list,
                                       size_t capacity) {
    pila_shared_open(list);
    return pila_array_reserve(memory, &list->items.raw, capacity);
}

static inline pila_indices *pila_shared_close(pila_shared_list *list) {
    list->items.count = atomic_load_explicit(&list->count, memory_order_relaxed);
    return &list->items;
}

#endif

/* Sorting by integer key, with no allocation: the C library's qsort may allocate. */
#ifndef PILA_BASE_SORT_H
#define PILA_BASE_SORT_H

#include <string.h>

#include "base/memory.h"

typedef struct pila_keyed {
    uint32_t major, minor;
    uint32_t value;
} pila_keyed;

typedef PILA_ARRAY(pila_keyed) pila_keyed_list;

/* Sorts `items` by (major, minor), in linear time. `spare` holds as many items. */
void pila_sort(pila_keyed *items, pila_keyed *spare, uint32_t count);

/* Empties a list and its spare, and makes room in each for `count` items. */
static inline bool pila_keyed_reserve(pila_memory *memory, pila_keyed_list *list,
                                      pila_keyed_list *spare, size_t count) {
    list->count = spare->count = 0;
    return pila_array_reserve(memory, &list->raw, count) &&
           pila_array_reserve(memory, &spare->raw, count);
}

typedef uint64_t pila_key_function(const void *item);

/* Sorts the items from `first` on, of any size, by keys that do not tie. */
void pila_sort_in_place(pila_array *array, uint32_t first, pila_key_function *key);

void pila_indices_sort(pila_indices *list);

/* By the lowest `bits` of their handles, a multiple of eight, in linear time. */
void pila_sort_bodies(pila_body *bodies, uint32_t count, uint32_t bits);

/* A caller's array that is filled in any order, and ends up with the items of the least keys, in
 * order of those. */
typedef struct pila_ordered {
    void *items;
    size_t size, capacity;
    pila_key_function *key;
    size_t count; /* of all that were added */
} pila_ordered;

void pila_ordered_overflow(pila_ordered *list, const void *item);

static inline void pila_ordered_add(pila_ordered *list, const void *item, size_t size) {
    ASSERT(size == list->size);
    if (list->count < list->capacity)
        memcpy((char *)list->items + list->count * size, item, size);
    else
        pila_ordered_overflow(list, item);
    list->count++;
}

void pila_ordered_finish(const pila_ordered *list);

#endif

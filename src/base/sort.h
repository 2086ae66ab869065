/* Sorting by integer key, with no allocation: the C library's qsort may allocate. */
#ifndef PILA_BASE_SORT_H
#define PILA_BASE_SORT_H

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

/* Sorts the items from `first` on, of any size, by keys that do not tie. */
void pila_sort_in_place(pila_array *array, uint32_t first, uint64_t (*key)(const void *item));

void pila_indices_sort(pila_indices *list);

#endif

/* Sorting by integer key, in linear time and with no allocation. */
#ifndef PILA_BASE_SORT_H
#define PILA_BASE_SORT_H

#include "base/memory.h"

/* Sorts `items` by (major, minor), keeping the order of ties. `spare` holds as many items. */
typedef struct pila_keyed {
    uint32_t major, minor;
    uint32_t value;
} pila_keyed;

typedef PILA_ARRAY(pila_keyed) pila_keyed_list;

void pila_sort(pila_keyed *items, pila_keyed *spare, uint32_t count);

#endif

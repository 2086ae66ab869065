/* A list of memory ranges that will be read soon, to be prefetched a little at a time by code that
 * is busy with arithmetic. A burst of prefetches would stall just as the loads themselves would. */
#ifndef PILA_BASE_PREFETCH_LIST_H
#define PILA_BASE_PREFETCH_LIST_H

#include <stddef.h>

#include "base/index.h"

typedef struct pila_memory_range {
    const char *start, *end;
} pila_memory_range;

typedef struct pila_prefetch_list {
    pila_memory_range *next, *last; /* `last` is one past the final range */
    size_t bytes;                   /* in all */
    uint32_t pace;                  /* cache lines for each `pila_prefetch_some` */
} pila_prefetch_list;

static inline void pila_prefetch_add(pila_prefetch_list *list, const void *start, size_t bytes) {
    size_t into_line = (uintptr_t)start % CACHE_LINE;
    *list->last++ =
        (pila_memory_range){(const char *)start - into_line, (const char *)start + bytes};
    list->bytes += into_line + bytes + CACHE_LINE / 2;
}

INLINE void pila_prefetch_some(pila_prefetch_list *list) {
    pila_memory_range *range = list->next;
    if (range == list->last) return;
    const char *line = range->start, *end = range->end;
    for (uint32_t i = list->pace; i > 0; i--) {
        prefetch(line);
        if ((line += CACHE_LINE) < end) continue;
        list->next = ++range;
        if (range == list->last) return;
        line = range->start;
        end = range->end;
    }
    range->start = line;
}

#endif

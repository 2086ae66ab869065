/* A forecast: memory that will be wanted soon, to be prefetched a little at a time by code that is
 * busy with arithmetic. A burst of prefetches would stall just as the loads themselves would. */
#ifndef PILA_BASE_FORECAST_H
#define PILA_BASE_FORECAST_H

#include <stddef.h>

#include "base/index.h"

typedef struct pila_stretch {
    const char *start, *end;
} pila_stretch;

typedef struct pila_forecast {
    pila_stretch *next, *last; /* `last` is one past the final stretch */
    size_t bytes;              /* in all */
    uint32_t pace;             /* lines in each call of `pila_forecast_fetch` */
} pila_forecast;

static inline void pila_forecast_add(pila_forecast *forecast, const void *start, size_t bytes) {
    size_t into_line = (uintptr_t)start % CACHE_LINE;
    *forecast->last++ =
        (pila_stretch){(const char *)start - into_line, (const char *)start + bytes};
    forecast->bytes += into_line + bytes + CACHE_LINE / 2;
}

INLINE void pila_forecast_fetch(pila_forecast *forecast) {
    pila_stretch *stretch = forecast->next;
    if (stretch == forecast->last) return;
    const char *line = stretch->start, *end = stretch->end;
    for (uint32_t i = forecast->pace; i > 0; i--) {
        prefetch(line);
        if ((line += CACHE_LINE) < end) continue;
        forecast->next = ++stretch;
        if (stretch == forecast->last) return;
        line = stretch->start;
        end = stretch->end;
    }
    stretch->start = line;
}

#endif

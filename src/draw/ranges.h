/* The ranges that a call wrote, merged across the narrowest gaps to fit the caller's array. */
#ifndef PILA_DRAW_RANGES_H
#define PILA_DRAW_RANGES_H

#include <pila/instances.h>

/* Until `pila_ranges_finish`, the caller's array holds the gaps that are kept, not the ranges. */
typedef struct pila_ranges {
    pila_range *room;
    size_t capacity;
    size_t gap_count;
    bool is_heap;      /* the narrowest gap is first; until the room fills, they are in order */
    size_t first, end; /* of all that was added */
} pila_ranges;

static inline pila_ranges pila_ranges_of(const pila_instance_buffer *buffer) {
    return (pila_ranges){.room = buffer->ranges, .capacity = buffer->range_capacity};
}

/* Adds [first, end), which is not empty and neither starts nor ends before the last one did. */
void pila_ranges_add(pila_ranges *ranges, size_t first, size_t end);

/* Leaves the ranges in the caller's array, and returns how many there are. */
size_t pila_ranges_finish(pila_ranges *ranges);

#endif

/* The addresses of the records that a gather or a scatter moves, one for each lane. */
#ifndef PILA_LANES_PLACES_H
#define PILA_LANES_PLACES_H

#include <stdbool.h>
#include <stddef.h>

#include "base/index.h"

typedef struct places {
    float *base;
    size_t stride;         /* in floats */
    const uint32_t *index; /* of each lane's record */
    bool consecutive;      /* or lane i has record i; known when compiling, so it costs no branch */
    const float *const *each; /* or each lane has a pointer of its own; likewise */
    size_t skipped;
} places;

INLINE places places_at(const float *base, size_t stride, const uint32_t *index) {
    return (places){(float *)base, stride, index, false, NULL, 0};
}

INLINE places places_from(const float *base, size_t stride, uint32_t first) {
    return (places){(float *)base + first * stride, stride, NULL, true, NULL, 0};
}

/* For records that lie in no one array. They can only be gathered. */
INLINE places places_each(const float *const *pointers) { return (places){.each = pointers}; }

/* The same records, `floats` further in. */
INLINE places places_skip(places at, size_t floats) {
    if (at.each)
        at.skipped += floats;
    else
        at.base += floats;
    return at;
}

INLINE float *place_of(places at, uint32_t lane) {
    if (at.each) return (float *)at.each[lane] + at.skipped;
    return at.base + (at.consecutive ? lane : at.index[lane]) * at.stride;
}

INLINE void prefetch_floats(const float *start, size_t floats) {
    prefetch_bytes(start, floats * sizeof(float));
}

/* A record whose size is not a power of two may end in a further cache line. */
INLINE void prefetch_record(const float *base, uint32_t index, size_t floats) {
    prefetch_floats(base + (size_t)index * floats, floats);
    if (floats & (floats - 1)) prefetch(base + ((size_t)index + 1) * floats - 1);
}

#endif

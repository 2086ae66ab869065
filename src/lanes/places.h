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
} places;

INLINE places places_at(const float *base, size_t stride, const uint32_t *index) {
    return (places){(float *)base, stride, index, false};
}

INLINE places places_from(const float *base, size_t stride, uint32_t first) {
    return (places){(float *)base + first * stride, stride, NULL, true};
}

/* The same records, `floats` further in. */
INLINE places places_skip(places at, size_t floats) {
    at.base += floats;
    return at;
}

INLINE float *place_of(places at, uint32_t lane) {
    return at.base + (at.consecutive ? lane : at.index[lane]) * at.stride;
}

INLINE void prefetch_record(const float *base, uint32_t index, size_t floats) {
    UNROLL
    for (size_t at = 0; at < floats; at += CACHE_LINE / sizeof(float))
        prefetch(base + index * floats + at);
}

#endif

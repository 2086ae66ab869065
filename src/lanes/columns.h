/* Records that are stored as columns of 16, whatever the width. A record's `place` is its block
 * times 16 plus its lane, and its next float lies 16 floats further on. */
#ifndef PILA_LANES_COLUMNS_H
#define PILA_LANES_COLUMNS_H

#include <string.h>

#include "lanes/lanes.h"

/* The records of LANES consecutive places, from the first float of the first. */
INLINE void load_columns(void *record, const float *from, size_t floats) {
    UNROLL
    for (size_t i = 0; i < floats; i++) ((real *)record)[i] = load(from + i * BLOCK);
}

INLINE void store_columns(float *to, const void *record, size_t floats) {
    UNROLL
    for (size_t i = 0; i < floats; i++) store(to + i * BLOCK, ((const real *)record)[i]);
}

/* Those of a whole block. */
INLINE void prefetch_columns(const float *block, size_t floats) {
    prefetch_floats(block, floats * BLOCK);
}

/* One lane of a wide record, from or to a stored record at any place. */
INLINE void load_lane(void *record, uint32_t lane, const float *from, size_t floats) {
    UNROLL
    for (size_t i = 0; i < floats; i++)
        memcpy((float *)record + i * LANES + lane, from + i * BLOCK, sizeof(float));
}

INLINE void store_lane(float *to, const void *record, uint32_t lane, size_t floats) {
    UNROLL
    for (size_t i = 0; i < floats; i++)
        memcpy(to + i * BLOCK, (const float *)record + i * LANES + lane, sizeof(float));
}

#endif

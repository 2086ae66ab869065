/* State is flat arrays linked by 32-bit index, and handled in blocks of 16 on every back end. */
#ifndef PILA_BASE_INDEX_H
#define PILA_BASE_INDEX_H

#include <stddef.h>

#include "base/assert.h"
#include "base/compiler.h"

#define NONE UINT32_MAX
#define BLOCK 16u
#define CACHE_LINE 64u

INLINE uint32_t min_u32(uint32_t a, uint32_t b) { return a < b ? a : b; }
INLINE uint32_t max_u32(uint32_t a, uint32_t b) { return a > b ? a : b; }
INLINE uint32_t blocks_for(uint32_t count) { return (count + BLOCK - 1) / BLOCK; }

/* For a size that is known when compiling, from the start of a cache line. */
INLINE void prefetch_bytes(const void *start, size_t bytes) {
    UNROLL
    for (size_t at = 0; at < bytes; at += CACHE_LINE) prefetch((const char *)start + at);
}

/* The lowest `count` bits, for a count of at most 31. */
INLINE uint32_t first_bits(uint32_t count) {
    ASSERT(count < 32);
    return (1u << count) - 1;
}

#endif

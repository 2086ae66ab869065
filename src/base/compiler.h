/* The few things that compilers spell differently. */
#ifndef PILA_BASE_COMPILER_H
#define PILA_BASE_COMPILER_H

#include <stdint.h>

/* clang-cl has all of clang's extensions, but does not define __GNUC__. */
#if defined(__GNUC__) || defined(__clang__)

/* A kernel is many small functions over wide values, and is only fast as one body of code. */
#if defined(__OPTIMIZE__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif
#if defined(__clang__)
/* With a check at every access, an unrolled kernel is slow to compile. */
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define UNROLL
#else
#define UNROLL _Pragma("clang loop unroll(full)")
#endif
#else
#define UNROLL _Pragma("GCC unroll 64")
#endif
#define PILA_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
/* For the rare path of a hot loop, whose registers it would otherwise take. */
#define RARE static __attribute__((noinline, unused))
#define PILA_THREAD_LOCAL _Thread_local

/* Into the second level of cache, which can wait for three times as many lines as the first.
 * Without the empty statement, gcc would drop any call of a function that only prefetches. */
INLINE void prefetch(const void *address) {
    __builtin_prefetch(address, 0, 2);
    __asm__ volatile("");
}
INLINE uint32_t lowest_bit(uint32_t bits) { return (uint32_t)__builtin_ctz(bits); }

#else

#include <intrin.h>

#define INLINE static __forceinline
#define UNROLL
#define PILA_PRINTF(format_at)
#define RARE static __declspec(noinline)
#define PILA_THREAD_LOCAL __declspec(thread)

INLINE void prefetch(const void *address) {
#if defined(_M_X64) || defined(_M_IX86)
    _mm_prefetch((const char *)address, _MM_HINT_T1);
#else
    (void)address;
#endif
}
INLINE uint32_t lowest_bit(uint32_t bits) {
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
}

#endif

INLINE uint32_t count_bits(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return ((bits + (bits >> 4)) & 0x0f0f0f0fu) * 0x01010101u >> 24;
}

/* Removes the lowest set bit, and returns its index. */
INLINE uint32_t take_bit(uint32_t *bits) {
    uint32_t index = lowest_bit(*bits);
    *bits &= *bits - 1;
    return index;
}

#endif

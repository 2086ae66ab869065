/* Four lanes: SSE2, NEON or WebAssembly SIMD. */
#ifndef PILA_LANES_WIDTH_H
#define PILA_LANES_WIDTH_H

/* The NEON of 32-bit ARM flushes to zero, and only estimates quotients and roots. */
#if defined(__arm__) || defined(_M_ARM)
#define SIMDE_NO_NATIVE
#endif
#include <simde/x86/sse2.h>

#include "lanes/places.h"

#define LANES 4u

typedef simde__m128 real;
typedef simde__m128 mask;

INLINE real splat(float value) { return simde_mm_set1_ps(value); }
INLINE real load(const float *from) { return simde_mm_loadu_ps(from); }
INLINE void store(float *to, real value) { simde_mm_storeu_ps(to, value); }

INLINE real add(real a, real b) { return simde_mm_add_ps(a, b); }
INLINE real sub(real a, real b) { return simde_mm_sub_ps(a, b); }
INLINE real mul(real a, real b) { return simde_mm_mul_ps(a, b); }
INLINE real divide(real a, real b) { return simde_mm_div_ps(a, b); }
INLINE real real_sqrt(real a) { return simde_mm_sqrt_ps(a); }
INLINE real negate(real a) { return simde_mm_xor_ps(splat(-0.0f), a); }
INLINE real real_abs(real a) { return simde_mm_andnot_ps(splat(-0.0f), a); }

INLINE mask below(real a, real b) { return simde_mm_cmplt_ps(a, b); }
INLINE mask at_most(real a, real b) { return simde_mm_cmple_ps(a, b); }
INLINE mask equal(real a, real b) { return simde_mm_cmpeq_ps(a, b); }

INLINE mask both(mask a, mask b) { return simde_mm_and_ps(a, b); }
INLINE mask either(mask a, mask b) { return simde_mm_or_ps(a, b); }
INLINE mask unless(mask a, mask b) { return simde_mm_andnot_ps(b, a); }
INLINE real real_select(mask where, real yes, real no) {
    return either(both(where, yes), unless(no, where));
}

/* For WebAssembly, SIMDe 0.7 would loop over the lanes. */
#if defined(SIMDE_WASM_SIMD128_NATIVE)
INLINE uint32_t mask_bits(mask where) { return wasm_i32x4_bitmask(where); }
#else
INLINE uint32_t mask_bits(mask where) { return (uint32_t)simde_mm_movemask_ps(where); }
#endif

/* CPUs other than x86 differ on the minimum of two zeros, or of a NaN. */
#if defined(SIMDE_X86_SSE_NATIVE)
INLINE real real_min(real a, real b) { return simde_mm_min_ps(a, b); }
INLINE real real_max(real a, real b) { return simde_mm_max_ps(a, b); }
#elif defined(SIMDE_WASM_SIMD128_NATIVE)
INLINE real real_min(real a, real b) { return wasm_f32x4_pmin(b, a); }
INLINE real real_max(real a, real b) { return wasm_f32x4_pmax(b, a); }
#else
INLINE real real_min(real a, real b) { return real_select(below(a, b), a, b); }
INLINE real real_max(real a, real b) { return real_select(below(b, a), a, b); }
#endif

/* Two lanes of `a`, then two of `b`. Told that a lane goes unused, clang would pick another
 * shuffle for WebAssembly, which costs V8 a dozen instructions; the intrinsic stays as written. */
#if defined(SIMDE_WASM_SIMD128_NATIVE)
#define SHUFFLE(a, b, i, j, k, l) wasm_i32x4_shuffle(a, b, i, j, 4 + (k), 4 + (l))
#else
#define SHUFFLE(a, b, i, j, k, l) simde_mm_shuffle_ps(a, b, SIMDE_MM_SHUFFLE(l, k, j, i))
#endif

/* Four rows become four columns. */
INLINE void transpose(real *to, real a, real b, real c, real d) {
    real ab_low = SHUFFLE(a, b, 0, 1, 0, 1), ab_high = SHUFFLE(a, b, 2, 3, 2, 3);
    real cd_low = SHUFFLE(c, d, 0, 1, 0, 1), cd_high = SHUFFLE(c, d, 2, 3, 2, 3);
    to[0] = SHUFFLE(ab_low, cd_low, 0, 2, 0, 2);
    to[1] = SHUFFLE(ab_low, cd_low, 1, 3, 1, 3);
    to[2] = SHUFFLE(ab_high, cd_high, 0, 2, 0, 2);
    to[3] = SHUFFLE(ab_high, cd_high, 1, 3, 1, 3);
}

INLINE void gather4(real *to, places from) {
    transpose(to, load(place_of(from, 0)), load(place_of(from, 1)), load(place_of(from, 2)),
              load(place_of(from, 3)));
}

INLINE void scatter4(places to, const real *from) {
    real rows[4];
    transpose(rows, from[0], from[1], from[2], from[3]);
    UNROLL
    for (uint32_t lane = 4; lane-- > 0;) store(place_of(to, lane), rows[lane]);
}

INLINE void gather8(real *to, places from) {
    gather4(to, from);
    gather4(to + 4, places_skip(from, 4));
}

INLINE void scatter8(places to, const real *from) {
    scatter4(to, from);
    scatter4(places_skip(to, 4), from + 4);
}

#endif

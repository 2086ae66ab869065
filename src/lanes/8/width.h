/* Eight lanes: AVX2. */
#ifndef PILA_LANES_WIDTH_H
#define PILA_LANES_WIDTH_H

#include <simde/x86/avx2.h>

#include "lanes/places.h"

#define LANES 8u

typedef simde__m256 real;
typedef simde__m256 mask;

INLINE real splat(float value) { return simde_mm256_set1_ps(value); }
INLINE real load(const float *from) { return simde_mm256_loadu_ps(from); }
INLINE void store(float *to, real value) { simde_mm256_storeu_ps(to, value); }

INLINE real add(real a, real b) { return simde_mm256_add_ps(a, b); }
INLINE real sub(real a, real b) { return simde_mm256_sub_ps(a, b); }
INLINE real mul(real a, real b) { return simde_mm256_mul_ps(a, b); }
INLINE real divide(real a, real b) { return simde_mm256_div_ps(a, b); }
INLINE real real_sqrt(real a) { return simde_mm256_sqrt_ps(a); }
INLINE real negate(real a) { return simde_mm256_xor_ps(splat(-0.0f), a); }
INLINE real real_abs(real a) { return simde_mm256_andnot_ps(splat(-0.0f), a); }
INLINE real real_min(real a, real b) { return simde_mm256_min_ps(a, b); }
INLINE real real_max(real a, real b) { return simde_mm256_max_ps(a, b); }

INLINE mask below(real a, real b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_LT_OQ); }
INLINE mask at_most(real a, real b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_LE_OQ); }
INLINE mask equal(real a, real b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_EQ_OQ); }

INLINE mask both(mask a, mask b) { return simde_mm256_and_ps(a, b); }
INLINE mask either(mask a, mask b) { return simde_mm256_or_ps(a, b); }
INLINE mask unless(mask a, mask b) { return simde_mm256_andnot_ps(b, a); }
INLINE uint32_t mask_bits(mask where) { return (uint32_t)simde_mm256_movemask_ps(where); }
INLINE real real_select(mask where, real yes, real no) {
#if defined(__GNUC__) && !defined(__clang__) && defined(__AVX2__)
    /* gcc 12 would first compare the mask with zero. */
    real chosen;
    __asm__("vblendvps %3, %2, %1, %0" : "=x"(chosen) : "x"(no), "xm"(yes), "x"(where));
    return chosen;
#else
    return simde_mm256_blendv_ps(no, yes, where);
#endif
}

/* Four rows become four columns, in each half. */
INLINE void transpose(real *to, real a, real b, real c, real d) {
    real ab_low = simde_mm256_shuffle_ps(a, b, 0x44), ab_high = simde_mm256_shuffle_ps(a, b, 0xee);
    real cd_low = simde_mm256_shuffle_ps(c, d, 0x44), cd_high = simde_mm256_shuffle_ps(c, d, 0xee);
    to[0] = simde_mm256_shuffle_ps(ab_low, cd_low, 0x88);
    to[1] = simde_mm256_shuffle_ps(ab_low, cd_low, 0xdd);
    to[2] = simde_mm256_shuffle_ps(ab_high, cd_high, 0x88);
    to[3] = simde_mm256_shuffle_ps(ab_high, cd_high, 0xdd);
}

INLINE real load_halves(places from, uint32_t lane) {
    real low = simde_mm256_castps128_ps256(simde_mm_loadu_ps(place_of(from, lane)));
    return simde_mm256_insertf128_ps(low, simde_mm_loadu_ps(place_of(from, lane + 4)), 1);
}

INLINE void gather4(real *to, places from) {
    transpose(to, load_halves(from, 0), load_halves(from, 1), load_halves(from, 2),
              load_halves(from, 3));
}

INLINE void scatter4(places to, const real *from) {
    real rows[4];
    transpose(rows, from[0], from[1], from[2], from[3]);
    UNROLL
    for (uint32_t i = 4; i-- > 0;)
        simde_mm_storeu_ps(place_of(to, i + 4), simde_mm256_extractf128_ps(rows[i], 1));
    UNROLL
    for (uint32_t i = 4; i-- > 0;)
        simde_mm_storeu_ps(place_of(to, i), simde_mm256_castps256_ps128(rows[i]));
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

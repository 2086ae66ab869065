/* Sixteen lanes: AVX-512. The shuffles, which SIMDe 0.7 lacks in part, are the native ones. */
#ifndef PILA_LANES_WIDTH_H
#define PILA_LANES_WIDTH_H

#include <simde/x86/avx512/add.h>
#include <simde/x86/avx512/andnot.h>
#include <simde/x86/avx512/blend.h>
#include <simde/x86/avx512/cast.h>
#include <simde/x86/avx512/cmp.h>
#include <simde/x86/avx512/div.h>
#include <simde/x86/avx512/loadu.h>
#include <simde/x86/avx512/max.h>
#include <simde/x86/avx512/min.h>
#include <simde/x86/avx512/mul.h>
#include <simde/x86/avx512/set1.h>
#include <simde/x86/avx512/sqrt.h>
#include <simde/x86/avx512/storeu.h>
#include <simde/x86/avx512/sub.h>
#include <simde/x86/avx512/xor.h>

#include "lanes/places.h"

#define LANES 16u

typedef simde__m512 real;
typedef simde__mmask16 mask;

INLINE real splat(float value) { return simde_mm512_set1_ps(value); }
INLINE real load(const float *from) { return simde_mm512_loadu_ps(from); }
INLINE void store(float *to, real value) { simde_mm512_storeu_ps(to, value); }

INLINE real add(real a, real b) { return simde_mm512_add_ps(a, b); }
INLINE real sub(real a, real b) { return simde_mm512_sub_ps(a, b); }
INLINE real mul(real a, real b) { return simde_mm512_mul_ps(a, b); }
INLINE real divide(real a, real b) { return simde_mm512_div_ps(a, b); }
INLINE real real_sqrt(real a) { return simde_mm512_sqrt_ps(a); }
INLINE real negate(real a) { return simde_mm512_xor_ps(splat(-0.0f), a); }
INLINE real real_abs(real a) { return simde_mm512_andnot_ps(splat(-0.0f), a); }
INLINE real real_min(real a, real b) { return simde_mm512_min_ps(a, b); }
INLINE real real_max(real a, real b) { return simde_mm512_max_ps(a, b); }

INLINE mask below(real a, real b) { return simde_mm512_cmp_ps_mask(a, b, SIMDE_CMP_LT_OQ); }
INLINE mask at_most(real a, real b) { return simde_mm512_cmp_ps_mask(a, b, SIMDE_CMP_LE_OQ); }
INLINE mask equal(real a, real b) { return simde_mm512_cmp_ps_mask(a, b, SIMDE_CMP_EQ_OQ); }

INLINE mask both(mask a, mask b) { return _kand_mask16(a, b); }
INLINE mask either(mask a, mask b) { return _kor_mask16(a, b); }
INLINE mask unless(mask a, mask b) { return _kandn_mask16(b, a); }
INLINE uint32_t mask_bits(mask where) { return where; }
INLINE real real_select(mask where, real yes, real no) {
    return simde_mm512_mask_blend_ps(where, no, yes);
}

/* Four rows become four columns, in each quarter. */
INLINE void transpose(real *to, real a, real b, real c, real d) {
    real ab_low = _mm512_shuffle_ps(a, b, 0x44), ab_high = _mm512_shuffle_ps(a, b, 0xee);
    real cd_low = _mm512_shuffle_ps(c, d, 0x44), cd_high = _mm512_shuffle_ps(c, d, 0xee);
    to[0] = _mm512_shuffle_ps(ab_low, cd_low, 0x88);
    to[1] = _mm512_shuffle_ps(ab_low, cd_low, 0xdd);
    to[2] = _mm512_shuffle_ps(ab_high, cd_high, 0x88);
    to[3] = _mm512_shuffle_ps(ab_high, cd_high, 0xdd);
}

INLINE real load_quarters(places from, uint32_t lane) {
    real all = _mm512_castps128_ps512(_mm_loadu_ps(place_of(from, lane)));
    all = _mm512_insertf32x4(all, _mm_loadu_ps(place_of(from, lane + 4)), 1);
    all = _mm512_insertf32x4(all, _mm_loadu_ps(place_of(from, lane + 8)), 2);
    return _mm512_insertf32x4(all, _mm_loadu_ps(place_of(from, lane + 12)), 3);
}

INLINE real load_halves(places from, uint32_t lane) {
    real low = _mm512_castps256_ps512(_mm256_loadu_ps(place_of(from, lane)));
    return _mm512_insertf32x8(low, _mm256_loadu_ps(place_of(from, lane + 4)), 1);
}

INLINE void gather4(real *to, places from) {
    transpose(to, load_quarters(from, 0), load_quarters(from, 1), load_quarters(from, 2),
              load_quarters(from, 3));
}

INLINE void gather8(real *to, places from) {
    real front[4], back[4];
    UNROLL
    for (uint32_t i = 0; i < 4; i++) {
        real low = load_halves(from, i), high = load_halves(from, i + 8);
        front[i] = _mm512_shuffle_f32x4(low, high, 0x88);
        back[i] = _mm512_shuffle_f32x4(low, high, 0xdd);
    }
    transpose(to, front[0], front[1], front[2], front[3]);
    transpose(to + 4, back[0], back[1], back[2], back[3]);
}

INLINE void scatter4(places to, const real *from) {
    real rows[4];
    transpose(rows, from[0], from[1], from[2], from[3]);
    UNROLL
    for (uint32_t i = 4; i-- > 0;) {
        _mm_storeu_ps(place_of(to, i + 12), _mm512_extractf32x4_ps(rows[i], 3));
        _mm_storeu_ps(place_of(to, i + 8), _mm512_extractf32x4_ps(rows[i], 2));
        _mm_storeu_ps(place_of(to, i + 4), _mm512_extractf32x4_ps(rows[i], 1));
        _mm_storeu_ps(place_of(to, i), _mm512_castps512_ps128(rows[i]));
    }
}

INLINE void store_halves(places to, uint32_t lane, real halves) {
    _mm256_storeu_ps(place_of(to, lane + 4), _mm512_extractf32x8_ps(halves, 1));
    _mm256_storeu_ps(place_of(to, lane), _mm512_castps512_ps256(halves));
}

INLINE void scatter8(places to, const real *from) {
    const __m512i low = _mm512_setr_epi32(0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23);
    const __m512i high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
    real front[4], back[4];
    transpose(front, from[0], from[1], from[2], from[3]);
    transpose(back, from[4], from[5], from[6], from[7]);
    UNROLL
    for (uint32_t i = 4; i-- > 0;) {
        store_halves(to, i + 8, _mm512_permutex2var_ps(front[i], high, back[i]));
        store_halves(to, i, _mm512_permutex2var_ps(front[i], low, back[i]));
    }
}

#endif

/* SIMD values. A lane is one element of a vector register: `real` holds a float in each lane, and
 * `mask` a boolean. The include path picks the width, LANES.
 *
 * A struct made only of reals is, at one lane, a record in memory, and at any other width the same
 * record for that many bodies or contacts. `gather` and `scatter` turn one into the other. */
#ifndef PILA_LANES_LANES_H
#define PILA_LANES_LANES_H

#include "width.h"

/* How many floats a struct of reals has in each lane, and how many come before one of its fields.
 */
#define FLOATS(type) (sizeof(type) / sizeof(real))
#define FLOATS_BEFORE(type, field) (offsetof(type, field) / sizeof(real))

INLINE void gather_floats(real *to, places from, size_t floats) {
    ASSERT(floats % 4 == 0);
    UNROLL
    for (size_t at = 0; at < floats - floats % 8; at += 8) gather8(to + at, places_skip(from, at));
    if (floats % 8) gather4(to + floats - 4, places_skip(from, floats - 4));
}

INLINE void scatter_floats(places to, const real *from, size_t floats) {
    ASSERT(floats % 4 == 0);
    UNROLL
    for (size_t at = 0; at < floats - floats % 8; at += 8) scatter8(places_skip(to, at), from + at);
    if (floats % 8) scatter4(places_skip(to, floats - 4), from + floats - 4);
}

/* The floats of `*record`. Records move four floats at a time, so any other size fails to compile.
 */
#define WHOLE_QUADS(record)                                                                        \
    (sizeof *(record) / sizeof(real) +                                                             \
     0 * sizeof(struct {                                                                           \
         _Static_assert(sizeof *(record) % (4 * sizeof(real)) == 0,                                \
                        "a record must be a multiple of four floats");                             \
         int unused;                                                                               \
     }))

/* Each moves the whole of `*record`. */
#define gather(record, from) gather_floats((real *)(record), from, WHOLE_QUADS(record))
#define scatter(to, record) scatter_floats(to, (const real *)(record), WHOLE_QUADS(record))

/* Of `count` indices, those for the lanes. Spare lanes repeat the first, so that they read a valid
 * record, and what they scatter is overwritten by the first lane. */
typedef struct lane_indices {
    uint32_t at[LANES];
} lane_indices;

INLINE lane_indices indices_padded(const uint32_t *indices, uint32_t count) {
    ASSERT(count > 0);
    if (count >= LANES) return *(const lane_indices *)indices;
    lane_indices padded;
    for (uint32_t lane = 0; lane < LANES; lane++)
        padded.at[lane] = indices[lane < count ? lane : 0];
    return padded;
}

INLINE real zero(void) { return splat(0.0f); }
INLINE real one(void) { return splat(1.0f); }

INLINE bool any(mask where) { return mask_bits(where) != 0; }
INLINE bool all(mask where) { return mask_bits(where) == first_bits(LANES); }
INLINE mask everywhere(void) { return equal(zero(), zero()); }
INLINE mask nowhere(void) { return below(zero(), zero()); }
INLINE mask above(real a, real b) { return below(b, a); }
INLINE mask is_set(real flag) { return above(flag, zero()); }

/* The set lanes among the first `count`. */
INLINE uint32_t live_bits(mask where, uint32_t count) {
    return mask_bits(where) & first_bits(min_u32(count, LANES));
}

INLINE real square(real a) { return mul(a, a); }
INLINE real halve(real a) { return mul(a, splat(0.5f)); }
INLINE real times(real a, float factor) { return mul(a, splat(factor)); }
INLINE real reciprocal(real a) { return divide(one(), a); }

/* a + b * c and a - b * c, each rounded twice. */
INLINE real add_product(real a, real b, real c) { return add(a, mul(b, c)); }
INLINE real sub_product(real a, real b, real c) { return sub(a, mul(b, c)); }
INLINE real lerp(real from, real to, real t) { return add_product(from, sub(to, from), t); }

/* For a magnitude below 2^22. Adding 1.5 * 2^23 drops the fraction. */
INLINE real nearest_whole(real a) { return sub(add(a, splat(12582912.0f)), splat(12582912.0f)); }

/* A NaN becomes `low`. */
INLINE real clamp(real a, real low, real high) { return real_min(real_max(a, low), high); }
INLINE real clamp_within(real a, real limit) { return clamp(a, negate(limit), limit); }

/* -1 or 1; either zero gives 1. */
INLINE real sign_of(real a) { return real_select(below(a, zero()), splat(-1.0f), one()); }

/* 1 / a where a is above `least`, else 0. */
INLINE real reciprocal_above(real a, float least) {
    return real_select(above(a, splat(least)), reciprocal(real_max(a, splat(least))), zero());
}

/* Nothing flushes to zero in hardware, so what decays is zeroed before it can turn denormal and
 * slow. This also turns -0 and NaN into 0. */
INLINE real flush(real a, real least) { return real_select(above(real_abs(a), least), a, zero()); }

#endif

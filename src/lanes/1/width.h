/* One lane: plain floats. This file states what the wider ones must do in each of their lanes. */
#ifndef PILA_LANES_WIDTH_H
#define PILA_LANES_WIDTH_H

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "lanes/places.h"

#define LANES 1u

typedef float real;
typedef bool mask;

INLINE real splat(float value) { return value; }
INLINE real load(const float *from) { return *from; }
INLINE void store(float *to, real value) { *to = value; }

INLINE real add(real a, real b) { return a + b; }
INLINE real sub(real a, real b) { return a - b; }
INLINE real mul(real a, real b) { return a * b; }
INLINE real divide(real a, real b) { return a / b; }
INLINE real real_sqrt(real a) { return sqrtf(a); }
INLINE real negate(real a) { return -a; }
INLINE real real_abs(real a) { return fabsf(a); }

/* Where the two are equal, or either is NaN, these give `b`. */
INLINE real real_min(real a, real b) { return a < b ? a : b; }
INLINE real real_max(real a, real b) { return a > b ? a : b; }

INLINE mask below(real a, real b) { return a < b; }
INLINE mask at_most(real a, real b) { return a <= b; }
INLINE mask equal(real a, real b) { return a == b; }

INLINE mask both(mask a, mask b) { return a & b; }
INLINE mask either(mask a, mask b) { return a | b; }
INLINE mask unless(mask a, mask b) { return a & !b; }
INLINE real real_select(mask where, real yes, real no) { return where ? yes : no; }
INLINE uint32_t mask_bits(mask where) { return where; }

/* Four or eight floats of each lane's record, as that many values. Scattering writes the first
 * lane last, so it wins where several name one record. */
INLINE void gather4(real *to, places from) { memcpy(to, place_of(from, 0), 4 * sizeof(float)); }
INLINE void gather8(real *to, places from) { memcpy(to, place_of(from, 0), 8 * sizeof(float)); }
INLINE void scatter4(places to, const real *from) {
    memcpy(place_of(to, 0), from, 4 * sizeof(float));
}
INLINE void scatter8(places to, const real *from) {
    memcpy(place_of(to, 0), from, 8 * sizeof(float));
}

#endif

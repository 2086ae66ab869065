/* Clipping a line to a slab. */
#ifndef PILA_SPACE_SPAN_H
#define PILA_SPACE_SPAN_H

#include "lanes/lanes.h"

/* A range of the parameter t of a line, empty if `from` is above `to`. */
typedef struct span {
    real from, to;
} span;

/* Narrows the range to where start + t * delta is from -half to half. */
INLINE span span_clip(span range, real start, real delta, real half) {
    real rate = divide(sign_of(delta), real_max(real_abs(delta), times(half, 1e-12f)));
    real one_end = mul(sub(negate(half), start), rate), other_end = mul(sub(half, start), rate);
    return (span){real_max(real_min(one_end, other_end), range.from),
                  real_min(real_max(one_end, other_end), range.to)};
}

#endif

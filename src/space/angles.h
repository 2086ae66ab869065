/* Sines and arc tangents from + - * / alone, since C libraries round theirs differently. */
#ifndef PILA_SPACE_ANGLES_H
#define PILA_SPACE_ANGLES_H

#include "lanes/lanes.h"

#define PI 3.14159265358979f

typedef struct half_angle {
    real cosine, sine;
} half_angle;

/* 1 + x (terms[0] + x (terms[1] + ...)). The terms below interpolate their functions at Chebyshev
 * nodes, and err by less than 3e-9. */
enum { SERIES_TERMS = 5 };
INLINE real series_of(real x, const float terms[SERIES_TERMS]) {
    real sum = splat(terms[SERIES_TERMS - 1]);
    UNROLL
    for (int i = SERIES_TERMS - 2; i >= 0; i--) sum = add_product(splat(terms[i]), sum, x);
    return add_product(one(), sum, x);
}

/* The cosine and sine of half of `angle`, after whole turns are taken from it. */
INLINE half_angle half_angle_of(real angle) {
    real turns = nearest_whole(times(angle, 0.5f / PI));
    real x = sub(sub(halve(angle), times(turns, 3.140625f)), times(turns, 9.67653589793e-4f));
    const float sine[] = {-0.166666667f, 8.33333277e-3f, -1.98410864e-4f, 2.75364529e-6f,
                          -2.40799433e-8f},
                cosine[] = {-0.5f, 4.16666594e-2f, -1.38886515e-3f, 2.47745659e-5f,
                            -2.62971979e-7f};
    return (half_angle){series_of(square(x), cosine), mul(x, series_of(square(x), sine))};
}

/* Twice atan(sine / cosine), in [-pi, pi]. The pair may have any length and either sign. */
INLINE real angle_of_half(half_angle half) {
    real x = real_abs(half.cosine), y = real_abs(half.sine);
    const float arc_tangent[] = {-0.333333318f, 0.199995404f, -0.142639538f, 0.107437118f,
                                 -0.0645186311f};
    real less = real_min(x, y), more = real_max(x, y);
    mask past_eighth = above(less, times(more, 0.41421356f));
    real t = divide(real_select(past_eighth, sub(less, more), less),
                    real_select(past_eighth, add(less, more), more));
    real angle = add_product(real_select(past_eighth, splat(PI / 2), zero()), times(t, 2.0f),
                             series_of(square(t), arc_tangent));
    angle = real_select(above(y, x), sub(splat(PI), angle), angle);
    return mul(angle, mul(sign_of(half.sine), sign_of(half.cosine)));
}

#endif

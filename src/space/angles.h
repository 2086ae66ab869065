/* Sines and arc tangents from + - * / alone, since C libraries round theirs differently. */
#ifndef PILA_SPACE_ANGLES_H
#define PILA_SPACE_ANGLES_H

#include "lanes/lanes.h"

#define PI 3.14159265358979f

typedef struct half_angle {
    real cosine, sine;
} half_angle;

/* 1 + x * factor * rest: one step of a series in nested form. */
INLINE real series_step(real x, float factor, real rest) {
    return add_product(one(), times(x, factor), rest);
}

/* The cosine and sine of half of `angle`, after whole turns are taken from it. */
INLINE half_angle half_angle_of(real angle) {
    real turns = nearest_whole(times(angle, 0.5f / PI));
    real x = sub(sub(halve(angle), times(turns, 3.140625f)), times(turns, 9.67653589793e-4f));
    real x2 = square(x), sine = one(), cosine = one();
    UNROLL
    for (int n = 12; n > 0; n -= 2) {
        sine = series_step(x2, -1.0f / (float)(n * (n + 1)), sine);
        cosine = series_step(x2, -1.0f / (float)(n * (n - 1)), cosine);
    }
    return (half_angle){cosine, mul(x, sine)};
}

/* Twice atan(sine / cosine), in [-pi, pi]. The pair may have any length and either sign. */
INLINE real angle_of_half(half_angle half) {
    real x = real_abs(half.cosine), y = real_abs(half.sine);
    real ratio = divide(real_min(x, y), real_max(x, y));
    mask past_eighth = above(ratio, splat(0.41421356f));
    real t = real_select(past_eighth, divide(sub(ratio, one()), add(ratio, one())), ratio);
    real t2 = square(t), series = one();
    UNROLL
    for (int n = 17; n > 1; n -= 2) series = series_step(t2, (float)(2 - n) / (float)n, series);
    real angle =
        add_product(real_select(past_eighth, splat(PI / 2), zero()), times(t, 2.0f), series);
    angle = real_select(above(y, x), sub(splat(PI), angle), angle);
    return mul(angle, mul(sign_of(half.sine), sign_of(half.cosine)));
}

#endif

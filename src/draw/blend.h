/* The pose between two others: a lerp of positions, and a slerp of rotations.
 *
 * For rotors an angle a apart, slerp is  from * w(1 - t) + to * w(t),  w(t) = sin(t a) / sin(a).
 * David Eberly ("A Fast and Accurate Algorithm for Computing SLERP") expands w in x = cos(a) - 1:
 *
 *     w(t) = c[0] + c[1] x + c[2] x^2 + ...,   c[0] = t,   c[i] = c[i-1] (t^2 - i^2) / (i (2i + 1))
 *
 * The coefficients depend on t alone, so a body costs no trigonometry and no special case. */
#ifndef PILA_DRAW_BLEND_H
#define PILA_DRAW_BLEND_H

#include "draw/slot.h"

#define SLERP_DEGREE 7

typedef struct slerp_series {
    real terms[SLERP_DEGREE + 1];
} slerp_series;

/* All that depends on alpha alone. */
typedef struct blending {
    float alpha;
    slerp_series previous, current;
} blending;

/* Cut short, the series would be poor near half a turn, where x is -1. These factors on its terms
 * make up for the rest: they are the minimax fit over every t and x, and leave an error of 2e-7. */
INLINE void slerp_series_init(slerp_series *series, float t) {
    static const float factors[SLERP_DEGREE] = {1.0001114f, 0.9928606f,  1.1372543f, -0.16790958f,
                                                5.9942409f, -9.7638452f, 10.917978f};
    float term = t;
    series->terms[0] = splat(term);
    UNROLL
    for (int i = 1; i <= SLERP_DEGREE; i++) {
        term *= (t * t - (float)(i * i)) * (1.0f / (float)(i * (2 * i + 1)));
        series->terms[i] = splat(term * factors[i - 1]);
    }
}

INLINE void blending_init(blending *blend, float alpha) {
    blend->alpha = alpha;
    slerp_series_init(&blend->previous, 1.0f - alpha);
    /* Any less changes no bit of a unit rotor, and would fill the series with denormals. */
    slerp_series_init(&blend->current, alpha > 1e-12f ? alpha : 0.0f);
}

INLINE real cubic_at(const real *terms, real x) {
    return add_product(add_product(terms[0], terms[1], x), add_product(terms[2], terms[3], x),
                       square(x));
}

/* Estrin's scheme: less than half of Horner's chain of dependent operations. */
INLINE real slerp_weight(const slerp_series *series, real x) {
    return add_product(cubic_at(series->terms, x), cubic_at(series->terms + 4, x),
                       square(square(x)));
}

/* A rotor and its opposite are one rotation, and the nearer of them leads the short way. */
INLINE rotor rotor_slerp(const blending *blend, rotor previous, rotor current) {
    real cosine = rotor_dot(previous, current), x = sub(magnitude(cosine), one());
    real from_previous = mul(slerp_weight(&blend->previous, x), sign_of(cosine));
    return rotor_add(rotor_scale(previous, from_previous),
                     rotor_scale(current, slerp_weight(&blend->current, x)));
}

INLINE mask same_position(vec a, vec b) { return equal(vec_sum(vec_abs(vec_sub(b, a))), zero()); }

INLINE mask same_rotor(rotor a, rotor b) {
    const real *left = (const real *)&a, *right = (const real *)&b;
    mask same = equal(left[0], right[0]);
    UNROLL
    for (size_t i = 1; i < FLOATS(rotor); i++) same = both(same, equal(left[i], right[i]));
    return same;
}

/* The two ends are exact. So is what did not move, whose bits then do not depend on alpha: that is
 * what lets a buffer keep it from one frame to the next. */
INLINE pose pose_between(const blending *blend, pose previous, pose current) {
    if (blend->alpha == 1.0f) return current;
    pose moved = previous;
    if (blend->alpha > 0.0f)
        moved = (pose){vec_lerp(previous.position, current.position, splat(blend->alpha)),
                       rotor_slerp(blend, previous.rotation, current.rotation)};
    mask stayed = same_position(previous.position, current.position);
    mask unturned = same_rotor(previous.rotation, current.rotation);
    return (pose){vec_choose(stayed, current.position, moved.position),
                  rotor_choose(unturned, current.rotation, moved.rotation)};
}

/* A slot's pose as it is drawn with no origin. The rotor's length is within 1e-6 of one. */
INLINE pose slot_pose(const slot_path *path, float alpha) {
    blending blend;
    blending_init(&blend, alpha);
    return pose_between(&blend, path->previous, path->current);
}

#endif

/* The pose between two others: a lerp of positions, and a slerp of rotations.
 *
 * For rotors an angle a apart, slerp is  from * w(1 - t) + to * w(t),  w(t) = sin(t a) / sin(a).
 * David Eberly ("A Fast and Accurate Algorithm for Computing SLERP") expands w in x = cos(a) - 1:
 *
 *     w(t) = c[0] + c[1] x + c[2] x^2 + ...,   c[0] = t,   c[i] = c[i-1] (t^2 - i^2) / (i (2i + 1))
 *
 * The coefficients depend on t alone, so a body costs no trigonometry. Here the same is written
 * with the chord d = from - to, whose squared length is -2x:
 *
 *     slerp = to * (w(1 - t) + w(t)) + d * w(1 - t)
 *
 * What did not move has no chord, so its bits do not depend on t, and its zeros all come out
 * positive. That is what lets a buffer keep it from one frame to the next. */
#ifndef PILA_DRAW_BLEND_H
#define PILA_DRAW_BLEND_H

#include "draw/slot.h"

#define SLERP_DEGREE 7

/* Up to this squared chord, a turn of 20 degrees, the terms past the third come to under 2e-7. Such
 * a lane leaves them out, whatever its neighbours need. */
#define SHORT_CHORD_SQUARED (1.0f / 32)

/* In powers of the squared chord. */
typedef struct slerp_series {
    real terms[SLERP_DEGREE + 1];
} slerp_series;

/* All that depends on alpha alone. */
typedef struct blending {
    real alpha;
    slerp_series of_end, of_chord;
    /* The poses to blend: 0 is the previous and 1 the current. At an alpha of 0 or 1 they are one
     * and the same, which makes the ends exact. */
    size_t from, to;
} blending;

INLINE float next_slerp_term(float term, float t, int i) {
    return term * (t * t - (float)(i * i)) * (-0.5f / (float)(i * (2 * i + 1)));
}

/* The truncated series would be poor near half a turn, where x is -1. These factors on its terms
 * correct for those left out: they are the minimax fit over every t and x, with an error of
 * 2e-7. */
INLINE void blending_init(blending *blend, float alpha) {
    static const float factors[SLERP_DEGREE] = {1.0001114f, 0.9928606f,  1.1372543f, -0.16790958f,
                                                5.9942409f, -9.7638452f, 10.917978f};
    /* A smaller alpha changes no bit of a weight, and would fill the series with denormals. */
    float t = alpha > 1e-12f ? alpha : 0.0f, ahead = 1.0f - t, behind = t;
    blend->alpha = splat(alpha);
    blend->from = alpha == 1.0f;
    blend->to = alpha != 0.0f;
    blend->of_end.terms[0] = one();
    blend->of_chord.terms[0] = splat(ahead);
    UNROLL
    for (int i = 1; i <= SLERP_DEGREE; i++) {
        ahead = next_slerp_term(ahead, 1.0f - t, i);
        behind = next_slerp_term(behind, t, i);
        blend->of_end.terms[i] = splat((ahead + behind) * factors[i - 1]);
        blend->of_chord.terms[i] = splat(ahead * factors[i - 1]);
    }
}

INLINE real quadratic_at(const real *terms, real x) {
    return add_product(terms[0], add_product(terms[1], terms[2], x), x);
}

INLINE real slerp_weight(const slerp_series *series, real x, bool all_are_short) {
    const real *terms = series->terms;
    real weight = quadratic_at(terms, x);
    if (all_are_short) return weight;
    real far = flush(x, splat(SHORT_CHORD_SQUARED)), far_squared = square(far);
    real rest = add_product(add_product(terms[3], terms[4], far), quadratic_at(terms + 5, far),
                            far_squared);
    return add_product(weight, rest, mul(far_squared, far));
}

INLINE rotor chord_of(rotor from, rotor to) {
    return (rotor){spin_sub(from.sine, to.sine), sub(from.cosine, to.cosine)};
}

INLINE rotor slerp_by_chord(const blending *blend, rotor to, rotor chord, bool all_are_short) {
    real x = rotor_dot(chord, chord);
    return rotor_add(rotor_scale(to, slerp_weight(&blend->of_end, x, all_are_short)),
                     rotor_scale(chord, slerp_weight(&blend->of_chord, x, all_are_short)));
}

/* A rotor and its negative are the same rotation; taking the nearer one gives the shortest arc. */
INLINE rotor rotor_slerp(const blending *blend, rotor from, rotor to) {
    rotor chord = chord_of(from, to);
    mask is_long = above(rotor_dot(chord, chord), splat(SHORT_CHORD_SQUARED));
    if (!any(is_long)) return slerp_by_chord(blend, to, chord, true);
    real side = real_select(is_long, sign_of(rotor_dot(from, to)), one());
    return slerp_by_chord(blend, to, chord_of(rotor_scale(from, side), to), false);
}

INLINE mask same_position(vec a, vec b) { return equal(vec_sum(vec_abs(vec_sub(b, a))), zero()); }

INLINE mask same_rotor(rotor a, rotor b) {
    const real *left = (const real *)&a, *right = (const real *)&b;
    mask same = equal(left[0], right[0]);
    UNROLL
    for (size_t i = 1; i < FLOATS(rotor); i++) same = both(same, equal(left[i], right[i]));
    return same;
}

/* The interpolated pose, with no origin subtracted. The rotor's length is within 1e-6 of one. */
INLINE pose pose_between(const blending *blend, pose previous, pose current) {
    pose from = blend->from ? current : previous, to = blend->to ? current : previous;
    return (pose){vec_lerp(from.position, to.position, blend->alpha),
                  rotor_slerp(blend, from.rotation, to.rotation)};
}

#endif

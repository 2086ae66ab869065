/* A taut chain resists the turning of each link with a stiffness of lever times tension, and the
 * swaying of a rod with one of tension over length. For a light body that is far too stiff for a
 * substep, and the chain would shake itself apart.
 *
 * So a link gains the inertia that an implicit step would give it: the substep squared times the
 * stiffness, at the last step's tension (Andrews, Teichmann and Kry 2017). That loses no energy,
 * and a taut link hardly turns by itself. What stiffness is still too much, as in a jerk, the
 * direct solver meets with the damping of an implicit step (Tournier and others 2015). */
#ifndef PILA_LOADS_STEADYING_H
#define PILA_LOADS_STEADYING_H

#include "solve/records.h"

/* A substep is stable while its square, times a stiffness over its inertia, is below 4. */
#define STABLE_STIFFNESS 2.0f

/* The inverse of the inertia plus `added` about every axis: W (1 + added W)^-1. */
static inline inertia with_added(inertia inverse, float added) {
#if AXES == 3
    const double w[3][3] = {{inverse.xx, inverse.xy, inverse.xz},
                            {inverse.xy, inverse.yy, inverse.yz},
                            {inverse.xz, inverse.yz, inverse.zz}};
    double m[3][3], cofactors[3][3], result[3][3] = {{0}};
    for (int i = 0; i < 9; i++) m[i / 3][i % 3] = (i / 3 == i % 3) + added * w[i / 3][i % 3];
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            cofactors[i][j] = m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3] -
                              m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];
    double determinant =
        m[0][0] * cofactors[0][0] + m[0][1] * cofactors[0][1] + m[0][2] * cofactors[0][2];
    if (!(determinant >= 1)) return inverse;
    for (int i = 0; i < 27; i++)
        result[i / 9][i / 3 % 3] += w[i / 9][i % 3] * cofactors[i % 3][i / 3 % 3] / determinant;
    return (inertia){(float)result[0][0], (float)result[1][1], (float)result[2][2],
                     (float)result[0][1], (float)result[0][2], (float)result[1][2]};
#else
    return inverse / (1 + added * inverse);
#endif
}

/* The lever's length, times the mean inverse inertia across it. */
INLINE float turning_softness(inertia inverse, vec lever) {
    float length = vec_length(lever);
#if AXES == 3
    float along = vec_dot(lever, inertia_apply(inverse, lever)) * reciprocal_above(length, 1e-15f);
    return real_max(length * (inverse.xx + inverse.yy + inverse.zz) - along, 0) / 2;
#else
    return length * inverse;
#endif
}

#endif

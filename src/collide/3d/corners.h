/* The corners of the polygon in which two faces overlap, and the four that a manifold keeps. A
 * corner is a vec whose x and y lie across the normal, and whose z is its separation. */
#ifndef PILA_COLLIDE_CORNERS_H
#define PILA_COLLIDE_CORNERS_H

#include "collide/pair.h"

INLINE vec candidate(vec corner, mask valid) {
    return (vec){corner.x, corner.y, real_select(valid, corner.z, splat(FAR_APART))};
}

INLINE real area(vec a, vec b) { return sub(mul(a.x, b.y), mul(a.y, b.x)); }

INLINE vec next_axis(vec axis) { return (vec){axis.z, axis.x, axis.y}; }

typedef struct choice {
    vec corner;
    real score;
} choice;

INLINE choice no_choice(real least_score) {
    return (choice){{zero(), zero(), splat(FAR_APART)}, least_score};
}

INLINE choice prefer(choice best, vec corner, real score, real useful) {
    mask better = both(above(score, best.score), below(corner.z, useful));
    return (choice){vec_select(better, corner, best.corner),
                    real_select(better, score, best.score)};
}

/* The deepest corner, the one farthest from it, and the two that add most area. Among corners that
 * are as good as level, one side is favoured, so that the order does not follow rounding. */
INLINE void keep_four(vec kept[POINTS], const vec *corners, uint32_t count, real useful,
                      real tolerance) {
    choice best = no_choice(splat(-FAR_APART));
    for (uint32_t i = 0; i < count; i++)
        best =
            prefer(best, corners[i],
                   sub(times(add(corners[i].x, halve(corners[i].y)), 1e-4f), corners[i].z), useful);
    vec a = kept[0] = best.corner;

    best = no_choice(square(times(tolerance, 10.0f)));
    for (uint32_t i = 0; i < count; i++)
        best = prefer(best, corners[i],
                      add(square(sub(corners[i].x, a.x)), square(sub(corners[i].y, a.y))), useful);
    vec b = kept[1] = best.corner, ab = vec_sub(b, a);

    real least_area = real_select(
        point_in_use(b.z), times(mul(real_sqrt(best.score), tolerance), 10.0f), splat(1e30f));
    best = no_choice(least_area);
    for (uint32_t i = 0; i < count; i++)
        best = prefer(best, corners[i], real_abs(area(ab, vec_sub(corners[i], a))), useful);
    vec c = kept[2] = best.corner;

    real outward = negate(sign_of(area(ab, vec_sub(c, a))));
    vec sides[3] = {vec_scale(ab, outward), vec_scale(vec_sub(c, b), outward),
                    vec_scale(vec_sub(a, c), outward)};
    best = no_choice(real_select(point_in_use(c.z), least_area, splat(1e30f)));
    for (uint32_t i = 0; i < count; i++) {
        vec from_a = vec_sub(corners[i], a);
        real beyond = real_max(real_max(area(sides[0], from_a), area(sides[2], from_a)),
                               area(sides[1], vec_sub(corners[i], b)));
        best = prefer(best, corners[i], beyond, useful);
    }
    kept[3] = best.corner;
}

#endif

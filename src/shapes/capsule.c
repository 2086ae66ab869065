/* A capsule along y. Its sizes are its radius, and then the half length of its segment. */
#include "shapes/shape.h"

PILA_N(shape) PILA_N(capsule)(float half_height, float radius) {
    return (PILA_N(shape)){PILA_SHAPE_CAPSULE, {radius, half_height}, NULL};
}

#if AXES == 3
static float volume(rounded_box capsule) {
    float r = capsule.radius;
    return PI * r * r * (2 * capsule.half.y + 4 * r / 3);
}

/* A cylinder and two half balls, each with its share of the mass. */
static spin unit_inertia(rounded_box capsule) {
    float r = capsule.radius, h = capsule.half.y;
    float cylinder = 2 * h / (2 * h + 4 * r / 3), ball = 1 - cylinder;
    float across =
        cylinder * (h * h / 3 + r * r / 4) + ball * (0.4f * (r * r) + h * h + 0.75f * h * r);
    return (spin){across, (0.5f * cylinder + 0.4f * ball) * (r * r), across};
}
#else
static float volume(rounded_box capsule) {
    return capsule.radius * (4 * capsule.half.y + PI * capsule.radius);
}

/* A rectangle and two half discs, each with its share of the mass. */
static spin unit_inertia(rounded_box capsule) {
    float r = capsule.radius, h = capsule.half.y;
    float rectangle = 4 * h / (4 * h + PI * r), disc = 1 - rectangle;
    return rectangle * (h * h + r * r) / 3 + disc * (r * r / 2 + h * h + 8 * h * r / (3 * PI));
}
#endif

static bool check(pila_call *call, const float *sizes, size_limits limits, rounded_box *capsule) {
    *capsule = (rounded_box){.half.y = flush(sizes[1], 1e-6f * limits.least), .radius = sizes[0]};
    return check_shape_size(call, "shape.radius", sizes[0], limits) &&
           pila_check_not_negative(call, "shape.half_height", sizes[1], limits.most);
}

static void describe(rounded_box capsule, float *sizes) {
    sizes[0] = capsule.radius;
    sizes[1] = capsule.half.y;
}

/* Its profile across each axis but y, and in 3D a ring at each end of its segment. */
static void draw(const convex *shape, const pen *with) {
    rounded_box capsule = shape->box;
    vec top = capsule.half, bottom = vec_negate(top), up = vec_scale(vec_unit(1), capsule.radius);
    vec sides[AXES - 1];
    for (int i = 0; i < AXES - 1; i++) {
        sides[i] = vec_scale(vec_unit(2 * i), capsule.radius);
        PILA_N(pen_draw_arch)(with, top, sides[i], up);
        PILA_N(pen_draw_arch)(with, bottom, sides[i], vec_negate(up));
        if (top.y == 0) continue;
        PILA_N(pen_draw_line)(with, vec_add(bottom, sides[i]), vec_add(top, sides[i]));
        PILA_N(pen_draw_line)(with, vec_sub(bottom, sides[i]), vec_sub(top, sides[i]));
    }
    if (AXES == 3) pen_draw_ring(with, top, sides[0], sides[AXES - 2]);
    if (AXES == 3 && top.y > 0) pen_draw_ring(with, bottom, sides[0], sides[AXES - 2]);
}

const shape_type PILA_N(capsule_type) = {
    check, describe, volume, unit_inertia, PILA_N(support_of_box), PILA_N(cast_at_box), draw};

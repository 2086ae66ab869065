/* A sphere, or in 2D a circle. Its one size is its radius. */
#include "shapes/shape.h"

#if AXES == 3
pila3_shape pila3_sphere(float radius) { return (pila3_shape){PILA_SHAPE_SPHERE, {radius}, NULL}; }

static float volume(rounded_box ball) {
    return PI * ball.radius * ball.radius * (4 * ball.radius / 3);
}
static spin unit_inertia(rounded_box ball) { return spin_all(0.4f * square(ball.radius)); }

static void draw(const convex *shape, const pen *with) {
    rounded_box ball = shape->box;
    for (int axis = 0; axis < AXES; axis++)
        pen_draw_ring(with, vec_zero(), vec_scale(vec_unit(axis), ball.radius),
                      vec_scale(vec_unit((axis + 1) % AXES), ball.radius));
}
#else
pila2_shape pila2_circle(float radius) { return (pila2_shape){PILA_SHAPE_SPHERE, {radius}, NULL}; }

static float volume(rounded_box ball) { return ball.radius * (PI * ball.radius); }
static spin unit_inertia(rounded_box ball) { return square(ball.radius) / 2; }

/* A spoke shows how it has turned. */
static void draw(const convex *shape, const pen *with) {
    rounded_box ball = shape->box;
    vec spoke = {ball.radius, 0};
    pen_draw_ring(with, vec_zero(), spoke, vec_left(spoke));
    PILA_N(pen_draw_line)(with, vec_zero(), spoke);
}
#endif

static bool check(pila_call *call, const float *sizes, size_limits limits, rounded_box *ball) {
    *ball = (rounded_box){.radius = sizes[0]};
    return check_shape_size(call, "shape.radius", sizes[0], limits);
}

static void describe(rounded_box ball, float *sizes) { sizes[0] = ball.radius; }

const shape_type PILA_N(sphere_type) = {
    check, describe, volume, unit_inertia, PILA_N(support_of_box), PILA_N(cast_at_box), draw};

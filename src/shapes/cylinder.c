/* A cylinder along y, in 3D only. Its sizes are its radius, and then its half height. */
#include "shapes/shape.h"

#if AXES == 3

pila3_shape pila3_cylinder(float half_height, float radius) {
    return (pila3_shape){PILA_SHAPE_CYLINDER, {radius, half_height}, NULL};
}

static bool check(pila_call *call, const float *sizes, size_limits limits, rounded_box *box) {
    *box = (rounded_box){.half = {sizes[0], sizes[1], sizes[0]}};
    return check_shape_size(call, "shape.radius", sizes[0], limits) &&
           check_shape_size(call, "shape.half_height", sizes[1], limits);
}

static void describe(rounded_box box, float *sizes) {
    sizes[0] = box.half.x;
    sizes[1] = box.half.y;
}

static float volume(rounded_box box) { return 2 * PI * square(box.half.x) * box.half.y; }

static spin unit_inertia(rounded_box box) {
    float along = square(box.half.x) / 2, across = along / 2 + square(box.half.y) / 3;
    return (spin){across, along, across};
}

static float support(const convex *shape, vec direction) {
    return shape->box.half.x * real_sqrt(square(direction.x) + square(direction.z)) +
           shape->box.half.y * real_abs(direction.y);
}

static separating_axis axis_to(const convex *shape, vec point) {
    return axis_from_cylinder(shape->box.half, point);
}

static local_hit cast(const convex *shape, const local_ray *ray) {
    return PILA_N(cast_by_advancing)(shape, ray, axis_to);
}

static void draw(const convex *shape, const pen *with) {
    vec half = shape->box.half, top = {0, half.y, 0};
    const vec sides[4] = {{half.x, 0, 0}, {0, 0, half.x}, {-half.x, 0, 0}, {0, 0, -half.x}};
    pen_draw_ring(with, top, sides[0], sides[1]);
    pen_draw_ring(with, vec_negate(top), sides[0], sides[1]);
    for (int i = 0; i < 4; i++)
        PILA_N(pen_draw_line)(with, vec_sub(sides[i], top), vec_add(sides[i], top));
}

const shape_type PILA_N(cylinder_type) = {check,   describe, volume, unit_inertia,
                                          support, cast,     draw};

#endif

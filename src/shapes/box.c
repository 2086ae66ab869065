/* A box. Its sizes are its half sizes. */
#include "shapes/shape.h"

#if AXES == 3
pila3_shape pila3_box(float half_x, float half_y, float half_z) {
    return (pila3_shape){PILA_SHAPE_BOX, {half_x, half_y, half_z}, NULL};
}

static float volume(rounded_box box) { return 8 * box.half.x * box.half.y * box.half.z; }

static spin unit_inertia(rounded_box box) {
    vec squares = vec_mul(box.half, box.half);
    return vec_scale((vec){squares.y + squares.z, squares.z + squares.x, squares.x + squares.y},
                     1.0f / 3);
}
#else
pila2_shape pila2_box(float half_x, float half_y) {
    return (pila2_shape){PILA_SHAPE_BOX, {half_x, half_y}, NULL};
}

static float volume(rounded_box box) { return 4 * box.half.x * box.half.y; }
static spin unit_inertia(rounded_box box) { return vec_length_squared(box.half) / 3; }
#endif

static bool check(pila_call *call, const float *sizes, size_limits limits, rounded_box *box) {
    static const char *const names[] = {"shape.half_x", "shape.half_y", "shape.half_z"};
    *box = (rounded_box){.half = vec_splat(sizes)};
    for (int axis = 0; axis < AXES; axis++)
        if (!check_shape_size(call, names[axis], sizes[axis], limits)) return false;
    return true;
}

static void describe(rounded_box box, float *sizes) { memcpy(sizes, &box.half, sizeof box.half); }

static void draw(const convex *shape, const pen *with) {
    rounded_box box = shape->box;
    PILA_N(pen_draw_box)(with, vec_negate(box.half), box.half);
}

const shape_type PILA_N(box_type) = {
    check, describe, volume, unit_inertia, PILA_N(support_of_box), PILA_N(cast_at_box), draw};

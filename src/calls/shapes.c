/* Shapes as the caller gives them. A box's sizes are its half sizes; a round shape's are its radius
 * and then its half height. */
#include "calls/checks.h"

#if AXES == 3
pila3_shape pila3_box(float half_x, float half_y, float half_z) {
    return (pila3_shape){SHAPE_BOX, {half_x, half_y, half_z}};
}
pila3_shape pila3_sphere(float radius) { return (pila3_shape){SHAPE_SPHERE, {radius}}; }
#else
pila2_shape pila2_box(float half_x, float half_y) {
    return (pila2_shape){SHAPE_BOX, {half_x, half_y}};
}
pila2_shape pila2_circle(float radius) { return (pila2_shape){SHAPE_SPHERE, {radius}}; }
#endif

PILA_N(shape) PILA_N(capsule)(float half_height, float radius) {
    return (PILA_N(shape)){SHAPE_CAPSULE, {radius, half_height}};
}

static bool check_size(world_call *on, const char *field, float size) {
    float metre = on->world->metre;
    return pila_check_positive(&on->call, field, size, PILA_MIN_HALF_SIZE * metre,
                               PILA_MAX_HALF_SIZE * metre);
}

bool PILA_N(check_shape)(world_call *on, PILA_N(shape) shape, rounded_box *checked) {
    static const char *const half_names[] = {"shape.half_x", "shape.half_y", "shape.half_z"};
    float metre = on->world->metre;
    *checked = (rounded_box){.radius = shape.size[0]};
    switch (shape.kind) {
    case SHAPE_SPHERE: return check_size(on, "shape.radius", shape.size[0]);
    case SHAPE_CAPSULE:
        checked->half.y = flush(shape.size[1], 1e-9f * metre);
        return check_size(on, "shape.radius", shape.size[0]) &&
               pila_check_not_negative(&on->call, "shape.half_height", shape.size[1],
                                       PILA_MAX_HALF_SIZE * metre);
    case SHAPE_BOX:
        *checked = (rounded_box){.half = vec_splat(shape.size)};
        for (int axis = 0; axis < AXES; axis++)
            if (!check_size(on, half_names[axis], shape.size[axis])) return false;
        return true;
    default:
        return pila_fail(&on->call, PILA_ERROR_ARGUMENT,
                         "shape was not made by one of the shape functions");
    }
}

PILA_N(shape) PILA_N(shape_of)(int kind, rounded_box shape) {
    PILA_N(shape) described = {kind, {shape.radius, shape.half.y}};
    if (kind == SHAPE_BOX) memcpy(described.size, &shape.half, sizeof described.size);
    return described;
}

/* The table of the kinds of convex shape. */
#include "shapes/shape.h"

extern const shape_type PILA_N(sphere_type), PILA_N(capsule_type), PILA_N(box_type),
    PILA_N(cylinder_type), PILA_N(hull_type);

static const shape_type *const shape_types[SHAPE_KINDS] = {
    [PILA_SHAPE_SPHERE] = &PILA_N(sphere_type),     [PILA_SHAPE_CAPSULE] = &PILA_N(capsule_type),
    [PILA_SHAPE_BOX] = &PILA_N(box_type),
#if AXES == 3
    [PILA_SHAPE_CYLINDER] = &PILA_N(cylinder_type),
#endif
    [PILA_SHAPE_HULL] = &PILA_N(hull_type),
};

const shape_type *PILA_N(shape_type_of)(int kind) {
    ASSERT(shape_kind_is_known(kind) && shape_types[kind]);
    return shape_types[kind];
}

PILA_N(shape) PILA_N(shape_describe)(int kind, rounded_box shape) {
    PILA_N(shape) described = {.kind = kind};
    PILA_N(shape_type_of)(kind)->describe(shape, described.size);
    return described;
}

float PILA_N(support_of_box)(const convex *shape, vec direction) {
    return rounded_box_support(shape->box, direction);
}

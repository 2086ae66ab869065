/* The table of the kinds of shape. */
#include "shapes/shape.h"

extern const shape_type PILA_N(sphere_type), PILA_N(capsule_type), PILA_N(box_type);

static const shape_type *const shape_types[SHAPE_KINDS] = {
    [PILA_SHAPE_SPHERE] = &PILA_N(sphere_type),
    [PILA_SHAPE_CAPSULE] = &PILA_N(capsule_type),
    [PILA_SHAPE_BOX] = &PILA_N(box_type),
};

const shape_type *PILA_N(shape_type_of)(int kind) {
    ASSERT(shape_kind_is_known(kind));
    return shape_types[kind];
}

bool PILA_N(shape_check)(pila_call *call, PILA_N(shape) given, float metre, rounded_box *shape) {
    if (!shape_kind_is_known(given.kind))
        return pila_fail(call, PILA_ERROR_ARGUMENT,
                         "shape was not made by one of the shape functions");
    return shape_types[given.kind]->check(call, given.size, metre, shape);
}

PILA_N(shape) PILA_N(shape_describe)(int kind, rounded_box shape) {
    PILA_N(shape) described = {.kind = kind};
    PILA_N(shape_type_of)(kind)->describe(shape, described.size);
    return described;
}

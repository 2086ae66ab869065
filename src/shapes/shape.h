/* What each kind of shape provides, in the shape's own axes. Compiled at one lane. */
#ifndef PILA_SHAPES_SHAPE_H
#define PILA_SHAPES_SHAPE_H

#include <pila/limits.h>
#include <pila/shape.h>

#include "base/call.h"
#include "shapes/kind.h"
#include "shapes/pen.h"
#include "shapes/ray.h"

typedef struct shape_type {
    /* Checks the caller's sizes, and gives the rounded box that encloses the shape. The wide
     * kernels take the shape's bounds and extents from that. */
    bool (*check)(pila_call *call, const float *sizes, float metre, rounded_box *shape);
    /* The inverse of `check`. */
    void (*describe)(rounded_box shape, float *sizes);

    float (*volume)(rounded_box shape);
    spin (*unit_inertia)(rounded_box shape); /* the moments of inertia of unit mass */

    /* How far the shape reaches from its centre along a unit direction. */
    float (*support)(rounded_box shape, vec direction);
    /* Called only for a ray that meets the rounded box. */
    local_hit (*cast)(rounded_box shape, const local_ray *ray);
    void (*draw)(rounded_box shape, const pen *with);
} shape_type;

const shape_type *PILA_N(shape_type_of)(int kind);

/* Between a shape as the caller gives it, and its rounded box. */
bool PILA_N(shape_check)(pila_call *call, PILA_N(shape) given, float metre, rounded_box *shape);
PILA_N(shape) PILA_N(shape_describe)(int kind, rounded_box shape);

INLINE bool check_shape_size(pila_call *call, const char *field, float size, float metre) {
    return pila_check_positive(call, field, size, PILA_MIN_HALF_SIZE * metre,
                               PILA_MAX_HALF_SIZE * metre);
}

#endif

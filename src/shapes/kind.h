/* The kinds of shape. Zero is none, so that a zeroed shape is refused. */
#ifndef PILA_SHAPES_KIND_H
#define PILA_SHAPES_KIND_H

#include <stdbool.h>

typedef enum pila_shape_kind {
    SHAPE_SPHERE = 1,
    SHAPE_CAPSULE,
    SHAPE_BOX,
    SHAPE_KINDS
} pila_shape_kind;

static inline bool shape_kind_is_known(int kind) { return kind > 0 && kind < SHAPE_KINDS; }

#endif

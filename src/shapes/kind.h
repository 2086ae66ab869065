/* The kinds of shape. Zero is none, so that a zeroed shape is refused. */
#ifndef PILA_SHAPES_KIND_H
#define PILA_SHAPES_KIND_H

#include <pila/shape.h>

enum { SHAPE_KINDS = PILA_SHAPE_CHAIN + 1 };

static inline bool shape_kind_has_geometry(int kind) { return kind >= PILA_SHAPE_HULL; }
static inline bool shape_kind_is_convex(int kind) { return kind < PILA_SHAPE_COMPOUND; }
static inline bool shape_kind_is_surface(int kind) { return kind >= PILA_SHAPE_MESH; }
static inline bool shape_kind_is_known(int kind) { return kind > 0 && kind < SHAPE_KINDS; }

#endif

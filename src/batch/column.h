/* One of the caller's columns, with the range that its values must keep to. */
#ifndef PILA_BATCH_COLUMN_H
#define PILA_BATCH_COLUMN_H

#include <float.h>
#include <pila/limits.h>
#include <pila/solve.h>

#include "base/call.h"

/* That of the lightest and smallest body, in the smallest units. */
#define MAX_INVERSE_INERTIA 1e20f

/* How far the length of a quaternion or a normal may be from one. */
#define UNIT_TOLERANCE 0.01f

typedef struct batch_column {
    const char *name;
    const float *at;
    float low, high;
} batch_column;

static inline batch_column signed_column(const char *name, const float *at, float limit) {
    return (batch_column){name, at, -limit, limit};
}

static inline bool is_unit(float length_squared) {
    return length_squared >= (1 - UNIT_TOLERANCE) * (1 - UNIT_TOLERANCE) &&
           length_squared <= (1 + UNIT_TOLERANCE) * (1 + UNIT_TOLERANCE);
}

#endif

/* Bodies as columns of floats, in either dimension, and the interpolation pass over two of them. */
#ifndef BENCH_MEASURE_POSES_H
#define BENCH_MEASURE_POSES_H

#include "scenes/sim.h"

/* The floats of a scene_motion, in order. 2D uses X, Y, ANGLE, VX, VY and WZ. */
typedef enum motion_field {
    FIELD_X,
    FIELD_Y,
    FIELD_Z,
    FIELD_QX,
    FIELD_QY,
    FIELD_QZ,
    FIELD_QW,
    FIELD_ANGLE,
    FIELD_VX,
    FIELD_VY,
    FIELD_VZ,
    FIELD_WX,
    FIELD_WY,
    FIELD_WZ,
    FIELD_COUNT
} motion_field;

extern const char *const field_names[FIELD_COUNT];

float motion_get_field(const scene_motion *motion, motion_field field);

typedef struct motions {
    int dimension;
    size_t count;
    float *columns[FIELD_COUNT];
} motions;

motions motions_create(int dimension, size_t count);
void motions_free(motions *motions);
void motions_set(motions *motions, size_t index, const scene_motion *motion);

/* Both have the same count. */
void motions_copy(motions *to, const motions *from);

typedef struct blend {
    const motions *previous, *current;
    const motions *scales; /* in its X, Y and Z; or NULL */
    float alpha;
    pila_backend backend;
    bool by_reference;
} blend;

/* `interpolate`, or `interpolate_reference`, in the motions' dimension. */
pila_status blend_write(const blend *blend, pila_instance_buffer *buffer);

#endif

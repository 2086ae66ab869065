/* The kernels that draw, and what they are given. */
#ifndef PILA_DRAW_KERNELS_H
#define PILA_DRAW_KERNELS_H

#include <pila/instances.h>

/* Where and how one call writes its instances. */
typedef struct pila_draw_target {
    float *data;
    size_t floats, stride; /* of one instance, and from one to the next */
    pila_layout layout;
    bool is_large; /* the instances are too many to stay in the cache */
    float alpha;
    float mesh_radius;
    bool has_origin;
    float origin[3], origin_remainder[3];
} pila_draw_target;

/* Bounds, which a kernel grows along its dimension's axes if there is a mesh radius. */
typedef struct pila_draw_box {
    float lower[3], upper[3];
} pila_draw_box;

static inline void pila_draw_box_grow(pila_draw_box *box, int axis, float lower, float upper) {
    if (lower < box->lower[axis]) box->lower[axis] = lower;
    if (upper > box->upper[axis]) box->upper[axis] = upper;
}

/* One number of every body of another engine. */
typedef struct pila_column {
    const float *at; /* NULL if it was not given */
    size_t stride;   /* in floats */
} pila_column;

#define MAX_DRAW_COLUMNS 17

/* Another engine's bodies: the floats of the previous pose, of the current one, then of the scale.
 */
typedef struct pila_draw_columns {
    pila_column columns[MAX_DRAW_COLUMNS];
    const uint32_t *indices; /* NULL for the first `count` bodies */
    size_t count;
} pila_draw_columns;

/* A run of a group's slots. It starts at the start of a block. */
typedef struct pila_draw_run {
    const float *records;   /* of the whole pool */
    const uint32_t *blocks; /* the group's */
    uint32_t first, end;
    const float
        *extras; /* each starts with a `placement`. NULL if no slot of the group needs one. */
    size_t extra_floats;
} pila_draw_run;

typedef struct pila_draw_kernels {
    size_t slot_size;
    int axes;
    void (*draw_slots)(const pila_draw_run *run, const pila_draw_target *target,
                       pila_draw_box *box);
    void (*draw_columns)(const pila_draw_columns *source, const pila_draw_target *target,
                         pila_draw_box *box);
} pila_draw_kernels;

#endif

/* A surface as it is stored: a tree of boxes, whose leaves are blocks of 16 triangles, or square
 * patches of a height field's cells. A triangle's *place* is its block times 16 plus its lane, or
 * in a height field its index. */
#ifndef PILA_SURFACES_SURFACE_H
#define PILA_SURFACES_SURFACE_H

#include <pila/surface.h>

#include "surfaces/triangle.h"

/* A triangle's flags. The first three are shifted left by the index of an edge. */
enum {
    EDGE_COLLIDES = 1 << 0, /* it stands out or is open, and this triangle answers for it */
    EDGE_CONCAVE = 1 << 3,  /* seen from the front */
    EDGE_CONVEX = 1 << 6,
    TRIANGLE_AT_RIM =
        1 << 9 /* it touches an open or a sharp edge, which something else may adjoin */
};

/* The sine of the bend below which an edge is flat, and the cosine of that above which it is sharp.
 */
#define FLAT_BEND 1e-4f
#define SHARP_BEND 0.8f

typedef struct triangle_block {
    float columns[AXES * AXES][BLOCK];
    uint16_t flags[BLOCK];
} triangle_block;

enum { SURFACE_MAX_LEVELS = 7, NODE_FLOATS = 2 * AXES * BLOCK };

/* The tree is full but for its last nodes, so it needs no links: the children of node n are nodes
 * 16n to 16n + 15 of the next level, or after the last level, those leaves. */
typedef struct surface_tree {
    uint32_t levels;
    uint32_t starts[SURFACE_MAX_LEVELS + 1]; /* each level's first node; last, how many there are */
    float *boxes; /* for each node, columns of 16: the lower corner, then the upper */
} surface_tree;

enum { PATCH_CELLS = 8, HOLE = 255 };

typedef struct height_field {
    const float *heights;
    uint32_t count_x, count_z;
    float spacing;
    const uint32_t *patches; /* by leaf: the sample at its first corner */
} height_field;

typedef struct pila_surface {
    surface_tree tree;
    uint32_t triangle_count;
    float reach; /* its greatest coordinate */
    bool two_sided;
    const triangle_block *blocks; /* NULL in a height field */
    const uint32_t *indices;      /* by place: as the caller knows it; likewise */
    height_field field;
    uint32_t material_count;
    const pila_material *materials;  /* or NULL */
    const uint8_t *material_indices; /* by place, or by cell, where it may be HOLE; or NULL */
} pila_surface;

INLINE bool is_height_field(const pila_surface *surface) { return AXES == 3 && !surface->blocks; }

INLINE uint32_t triangles_in_block(const pila_surface *surface, uint32_t block) {
    return min_u32(surface->triangle_count - block * BLOCK, BLOCK);
}

/* LANES triangles, from a lane on. */
INLINE triangle triangles_load(const triangle_block *block, uint32_t lane) {
    triangle face;
    UNROLL
    for (size_t i = 0; i < FLOATS(triangle); i++)
        ((real *)&face)[i] = load(block->columns[i] + lane);
    return face;
}

INLINE uint32_t surface_index(const pila_surface *surface, uint32_t place) {
    return is_height_field(surface) ? place : surface->indices[place];
}

/* NULL for the body's own. */
INLINE const pila_material *surface_material(const pila_surface *surface, uint32_t place) {
    if (!surface->materials) return NULL;
    return &surface->materials[surface->material_indices[is_height_field(surface) ? place / 2
                                                                                  : place]];
}

#endif

/* Surfaces: triangle meshes and height fields in 3D, and chains of segments in 2D.
 *
 * A surface is geometry, as in geometry.h, for static and kinematic bodies. It has no inside and no
 * mass. Unless it is two-sided, it stops only bodies whose centres are in front of it, and rays and
 * casts that come from there. Contacts, hits and queries give a triangle's index as their `part`.
 */
#ifndef PILA_SURFACE_H
#define PILA_SURFACE_H

#include <pila/geometry.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pila_material {
    float friction, restitution;
} pila_material;

/* Materials in place of the body's. Zeroed, there are none. */
typedef struct pila_surface_materials {
    const pila_material *table;
    size_t count;           /* of the table: at most PILA_MAX_MATERIALS */
    const uint8_t *indices; /* into it: one for each triangle, segment, or cell of a height field */
} pila_surface_materials;

/* Triangles are counter-clockwise seen from their front. They need not share vertices. Slivers,
 * repeated triangles, T-junctions and open edges are fine, and triangles of no area are left out.
 */
typedef struct pila3_mesh_def {
    const pila_vec3 *vertices;
    size_t vertex_count;
    const uint32_t *indices; /* three for each triangle */
    size_t triangle_count;   /* from 1 to PILA_MAX_TRIANGLES */
    uint32_t cookie;
    size_t vertex_stride;       /* 0: packed; else the bytes from one vertex to the next */
    const uint16_t *indices_16; /* in place of `indices` */
    pila_surface_materials materials;
    bool two_sided;           /* false */
    pila_allocator allocator; /* zeroed: the C library's */
    uint64_t user;            /* the caller's own value */
} pila3_mesh_def;

/* Sample (i, k) lies at (i * spacing, heights[k * count_x + i], k * spacing), and the front is +y.
 * Cell (i, k) has the index c = k * (count_x - 1) + i. It is cut from (i + 1, k) to (i, k + 1) into
 * triangle 2c, which has sample (i, k), and triangle 2c + 1. */
typedef struct pila3_height_field_def {
    const float *heights;
    size_t count_x, count_z; /* each at least 2, and at most PILA_MAX_SAMPLES in all */
    float spacing;           /* 1 */
    uint32_t cookie;
    const bool *holes; /* NULL; else one for each cell, which is true to leave it out */
    pila_surface_materials materials;
    pila_allocator allocator;
    uint64_t user;
} pila3_height_field_def;

/* Segment i runs from point i to the next, and every segment collides. The front is on the left of
 * the way, so ground that runs toward +x faces up, and a counter-clockwise loop holds bodies in. */
typedef struct pila2_chain_def {
    const pila_vec2 *points; /* repeated ones are fine */
    size_t count;            /* at least 2, or 3 in a loop; at most PILA_MAX_TRIANGLES */
    bool loop;               /* false; true: a last segment goes back to the first point */
    uint32_t cookie;
    pila_surface_materials materials;
    bool two_sided;
    pila_allocator allocator;
    uint64_t user;
} pila2_chain_def;

PILA_API pila3_mesh_def pila3_mesh_def_default(void);
PILA_API pila3_height_field_def pila3_height_field_def_default(void);
PILA_API pila2_chain_def pila2_chain_def_default(void);

/* An index out of range, a value that is not finite and a count past its limit are refused. On
 * failure `*geometry` is NULL. */
PILA_API pila_status pila3_mesh_create(const pila3_mesh_def *def, pila3_geometry **geometry);
PILA_API pila_status pila3_height_field_create(const pila3_height_field_def *def,
                                               pila3_geometry **geometry);
PILA_API pila_status pila2_chain_create(const pila2_chain_def *def, pila2_geometry **geometry);

#ifdef __cplusplus
}
#endif

#endif

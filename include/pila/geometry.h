/* Geometry: convex hulls and compounds, which are too large for a value.
 *
 * Geometry is immutable and belongs to no world, so any thread can make, share and release it, and
 * any number of bodies and worlds can use it. Bodies, compounds and snapshots keep what they use
 * alive, so the caller may release it as soon as those exist. The caller's arrays are not kept.
 *
 * A builder's tolerances are relative to the geometry's size. The limits on lengths are checked
 * when a world uses it, at that scale and in that world's units. */
#ifndef PILA_GEOMETRY_H
#define PILA_GEOMETRY_H

#include <pila/common.h>
#include <pila/shape.h>

#ifdef __cplusplus
extern "C" {
#endif

/* New geometry has one reference, the caller's. The last release, which may be within destroying a
 * body or a snapshot, frees the memory on that thread. Both ignore NULL. */
PILA_API void pila3_geometry_retain(pila3_geometry *geometry);
PILA_API void pila2_geometry_retain(pila2_geometry *geometry);
PILA_API void pila3_geometry_release(pila3_geometry *geometry);
PILA_API void pila2_geometry_release(pila2_geometry *geometry);

/* ---- Hulls ---- */

typedef struct pila3_hull_def {
    const pila_vec3 *points; /* in any order; repeated and inner points are fine */
    size_t count;
    float radius; /* 0: rounds the hull outward */
    uint32_t cookie;
    pila_allocator allocator; /* zeroed: the C library's */
    uint64_t user;            /* the caller's own value */
} pila3_hull_def;

typedef struct pila2_hull_def {
    const pila_vec2 *points;
    size_t count;
    float radius;
    uint32_t cookie;
    pila_allocator allocator;
    uint64_t user;
} pila2_hull_def;

PILA_API pila3_hull_def pila3_hull_def_default(void);
PILA_API pila2_hull_def pila2_hull_def_default(void);

/* The convex hull of the points. One with more than PILA3_MAX_HULL_VERTICES (or PILA2_) is
 * simplified. Points that are too few, not finite, or all in one plane (2D: line) are refused. On
 * failure `*geometry` is NULL. */
PILA_API pila_status pila3_hull_create(const pila3_hull_def *def, pila3_geometry **geometry);
PILA_API pila_status pila2_hull_create(const pila2_hull_def *def, pila2_geometry **geometry);

/* ---- Compounds ---- */

/* One convex piece of a compound, placed in the compound's own axes. */
typedef struct pila3_part {
    pila3_shape shape; /* a cube of side 1; any convex kind */
    pila_vec3 position;
    pila_quat rotation;
    float relative_density; /* 1: times the body's density; 0 adds no mass */
    uint32_t cookie;
    float friction, restitution; /* in place of the body's, if `material_given` */
    pila_filter filter;          /* if `filter_given`, it must pass as well as the body's */
    bool material_given, filter_given;
} pila3_part;

typedef struct pila2_part {
    pila2_shape shape;
    pila_vec2 position;
    float rotation;
    float relative_density;
    uint32_t cookie;
    float friction, restitution;
    pila_filter filter;
    bool material_given, filter_given;
} pila2_part;

typedef struct pila3_compound_def {
    const pila3_part *parts; /* contacts, hits and queries name a part by its index here */
    size_t count;            /* from 1 to PILA_MAX_PARTS */
    uint32_t cookie;
    pila_allocator allocator;
    uint64_t user;
} pila3_compound_def;

typedef struct pila2_compound_def {
    const pila2_part *parts;
    size_t count;
    uint32_t cookie;
    pila_allocator allocator;
    uint64_t user;
} pila2_compound_def;

PILA_API pila3_part pila3_part_default(void);
PILA_API pila2_part pila2_part_default(void);
PILA_API pila3_compound_def pila3_compound_def_default(void);
PILA_API pila2_compound_def pila2_compound_def_default(void);

/* Parts may overlap, and the mass of each counts in full. On failure `*geometry` is NULL. */
PILA_API pila_status pila3_compound_create(const pila3_compound_def *def,
                                           pila3_geometry **geometry);
PILA_API pila_status pila2_compound_create(const pila2_compound_def *def,
                                           pila2_geometry **geometry);

/* ---- Reading ---- */

/* The geometry owns the arrays. Lengths are unscaled, in the axes that it was made in. */
typedef struct pila3_geometry_info {
    pila_shape_kind kind;
    uint64_t user;
    size_t bytes;      /* that it holds, without the hulls that a compound refers to */
    size_t part_count; /* of a compound; else 0 */
    /* The next are of a hull, before rounding. Face f has the vertices whose indices are in
     * `face_vertices`, from `face_starts[f]` to before `face_starts[f + 1]`. It is convex, and
     * counter-clockwise seen from outside. */
    float radius;
    const pila_vec3 *vertices;
    size_t vertex_count, face_count;
    const uint32_t *face_starts, *face_vertices;

    size_t triangle_count; /* that a surface keeps: not holes, nor those of no area */
} pila3_geometry_info;

typedef struct pila2_geometry_info {
    pila_shape_kind kind;
    uint64_t user;
    size_t bytes, part_count;
    float radius;
    const pila_vec2 *vertices; /* counter-clockwise */
    size_t vertex_count;
    size_t segment_count;
} pila2_geometry_info;

PILA_API pila_status pila3_geometry_get_info(const pila3_geometry *geometry,
                                             pila3_geometry_info *info);
PILA_API pila_status pila2_geometry_get_info(const pila2_geometry *geometry,
                                             pila2_geometry_info *info);

/* A compound's part, as it was given. */
PILA_API pila_status pila3_geometry_get_part(const pila3_geometry *geometry, size_t index,
                                             pila3_part *part);
PILA_API pila_status pila2_geometry_get_part(const pila2_geometry *geometry, size_t index,
                                             pila2_part *part);

#ifdef __cplusplus
}
#endif

#endif

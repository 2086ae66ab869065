/* What a body needs to know of a shape of any kind, and the whole of a geometry. Compiled at one
 * lane. */
#ifndef PILA_GEOMETRY_MEASURES_H
#define PILA_GEOMETRY_MEASURES_H

#include <pila/geometry.h>

#include "geometry/geometry.h"
#include "geometry/part.h"
#include "shapes/shape.h"

/* A rounded box that encloses a shape, at a pose in the shape's axes. */
typedef struct enclosure {
    pose at;
    rounded_box box;
} enclosure;

typedef struct shape_measures {
    double volume;       /* with each part's weighted by its relative density */
    spin unit_inertia;   /* about the principal axes */
    enclosure principal; /* about the centre of mass, in those axes */
    enclosure snug;      /* about its middle */
    float thickness;     /* that of its thinnest part */
    float least_size;    /* the least half size of any part */
} shape_measures;

/* A node of a compound's tree. Its children follow it, up to `next`. */
typedef struct part_node {
    vec centre, half;
    uint32_t next;
    uint32_t part; /* NONE if it has children */
} part_node;

typedef PILA_N(geometry) public_geometry;

struct PILA_N(geometry) {
    pila_geometry core;
    shape_measures measures;
    const part_node *nodes;     /* of a compound; the first is the root */
    const PILA_N(part) *given;  /* likewise */
    const public_vec *vertices; /* of a hull, as the caller reads them */
    const public_vec *points;   /* from which that hull is built again, bit for bit */
    uint32_t point_count;
    const struct pila_surface *surface; /* whose one part is its box */
};

/* A shape that passed its checks, at its scale. */
typedef struct checked_shape {
    PILA_N(shape) given;
    shape_measures measures;
    float scale;
    const public_geometry *compound; /* unless it is one part with no filter, as the next two say */
    const pila_part_info *info;      /* NULL for a primitive */
    part_record only;
} checked_shape;

bool PILA_N(shape_check_kind)(pila_call *call, PILA_N(shape) given);
/* `user` names what the shape is for, as in "a dynamic body". */
bool PILA_N(shape_check_not_surface)(pila_call *call, PILA_N(shape) given, const char *user);
bool PILA_N(shape_check)(pila_call *call, PILA_N(shape) given, size_limits limits,
                         checked_shape *shape);

INLINE const part_record *geometry_part(const public_geometry *geometry, uint32_t part) {
    ASSERT(part < geometry->core.part_count);
    return (const part_record *)geometry->core.records + part;
}

INLINE convex convex_of(const part_record *part, int kind, const pila_hull *hull) {
    return (convex){kind, part->box, hull, part->scale};
}

/* The half sizes of a sharp box about the origin that holds an enclosure. */
INLINE vec half_sizes_about_origin(enclosure shape) {
    return vec_add(vec_abs(shape.at.position),
                   half_sizes_around(shape.box, basis_of(shape.at.rotation)));
}

#endif

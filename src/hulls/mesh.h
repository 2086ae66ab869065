/* The exact convex hull of some points of the grid, which grows a vertex at a time. Its facets are
 * triangles, or in 2D segments.
 *
 * A point's gauge under a facet is its distance along the normal from a fixed inner centre, over
 * the facet's own. It is 1 in the facet's plane. Its greatest value over all facets is the factor
 * by which the hull must be scaled to reach the point, so unlike the height above one plane it
 * bounds the distance to the hull. */
#ifndef PILA_HULLS_MESH_H
#define PILA_HULLS_MESH_H

#include "base/index.h"
#include "hulls/doubles.h"

typedef struct mesh_vertex {
    dvec cell;        /* whole numbers */
    public_vec point; /* the caller's */
    uint32_t mark;    /* scratch; NONE between uses */
} mesh_vertex;

typedef struct mesh_facet {
    dvec normal;               /* outward, with a length in proportion to the area */
    dvec polar;                /* the gauge is its dot product with an offset from the centre */
    uint32_t vertices[AXES];   /* counter-clockwise */
    uint32_t neighbours[AXES]; /* each is opposite the vertex in the same slot */
    bool is_visible;

    /* The points whose gauge is greatest under this facet, and is over 1. */
    uint32_t first_outside;
    uint32_t peak; /* the highest of them, or NONE */
    double excess; /* the peak's gauge, less 1 */
    double weight; /* the facet with the greatest excess times weight is raised next */
} mesh_facet;

typedef struct hull_mesh {
    dvec centre;
    mesh_vertex *vertices;
    mesh_facet *facets;
    uint32_t *visible; /* the facets that the newest vertex replaces */
    uint32_t vertex_count, facet_count, visible_count;
} hull_mesh;

/* Room for a closed surface, and for a cone of new facets beside those that it replaces. */
INLINE uint32_t mesh_facet_capacity(uint32_t vertices) {
    return AXES == 3 ? 3 * vertices : vertices + 2;
}

/* Makes the facets of a simplex, from the first AXES + 1 vertices. */
void PILA_N(mesh_begin)(hull_mesh *mesh);

/* Appends a cone of facets to a vertex that is above facet `below`. Those that it covers are
 * listed in `visible`, and stay in place until they are removed. */
void PILA_N(mesh_add_vertex)(hull_mesh *mesh, mesh_vertex vertex, uint32_t below);
void PILA_N(mesh_remove_visible)(hull_mesh *mesh);

/* Removes the vertices that later ones have buried. The rest keep their order. */
void PILA_N(mesh_remove_buried)(hull_mesh *mesh);

INLINE uint32_t slot_of(const uint32_t items[AXES], uint32_t item) {
    uint32_t slot = 0;
    while (slot < AXES - 1 && items[slot] != item) slot++;
    ASSERT(items[slot] == item);
    return slot;
}

#endif

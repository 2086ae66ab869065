/* The stages of building a hull, and the scratch that they share. `polytope.c` puts them in order.
 */
#ifndef PILA_HULLS_BUILDER_H
#define PILA_HULLS_BUILDER_H

#include "hulls/grid.h"
#include "hulls/mesh.h"
#include "hulls/polytope.h"

/* The mesh stops growing here, which makes the time linear in the number of points. There is room
 * to spare for vertices that turn out to lie on an edge or a face. */
enum { MAX_MESH_VERTICES = 4 * MAX_HULL_VERTICES };

typedef struct snapped_point {
    int32_t cell[AXES];
    uint32_t next; /* in its facet's list of outside points */
} snapped_point;

static inline dvec read_cell(const void *snapped, uint32_t index) {
    const int32_t *cell = ((const snapped_point *)snapped)[index].cell;
    return (dvec){{cell[0], cell[1], AXES == 3 ? cell[AXES - 1] : 0}};
}

/* A copy of a vertex of the mesh, which pruning may drop and inflating may move. */
typedef struct loose_vertex {
    dvec position, normal;
    double clearance; /* a lower bound on its distance from the hull of the others */
    bool is_dropped;
    uint32_t witnesses[AXES + 1]; /* once dropped, it is near the hull of these; NONE pads them */
} loose_vertex;

typedef struct hull_builder {
    hull_grid grid;
    hull_mesh mesh;
    snapped_point *snapped;
    loose_vertex *loose;
    public_vec *kept; /* the points that one stage hands to the next */
    uint32_t kept_count;
} hull_builder;

typedef enum growth_order {
    OUTERMOST_FIRST, /* by gauge: adds only corners of the true hull, but for ties */
    HIGHEST_FIRST    /* by height above a facet: gets closest with few vertices */
} growth_order;

/* Makes the mesh afresh, with at most `max_vertices` of the points. Fails if they are flat. */
bool PILA_N(hull_grow)(hull_builder *builder, const public_vec *points, uint32_t count,
                       uint32_t max_vertices, growth_order order);

/* Keeps those of the mesh's vertices that stand out from the rest by more than the tolerance. */
void PILA_N(hull_prune)(hull_builder *builder);

/* Keeps all the mesh's vertices, moved outward to make up for the points that were left outside. */
void PILA_N(hull_inflate)(hull_builder *builder);

/* Writes the mesh as a polytope, with coplanar facets merged. */
void PILA_N(hull_write_faces)(const hull_builder *builder, polytope *hull);

#endif

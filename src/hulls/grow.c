/* Quickhull (Barber, Dobkin and Huhdanpaa, 1996), with the best point of the whole cloud added
 * first, so that it can stop early with a good approximation.
 *
 * Each outside point is listed under the facet where its gauge is greatest, which is the one that
 * hides it from the centre. A new cone hides the same directions as the facets that it replaces,
 * so only their points need new facets. */
#include "hulls/builder.h"
#include "hulls/simplex.h"

/* Of points that are equally high, the farthest from the centre is a corner. This much of the
 * squared distance is added to a gauge: more than the rounding of floats, less than a tolerance. */
#define TIE_BREAK (1e-5 / (GRID_CELLS * GRID_CELLS))

/* The length of the normal of a facet that has about three times the mean area, on a sphere with
 * the most vertices allowed. */
#define LARGE_NORMAL ((AXES == 3 ? 18 * GRID_CELLS : 9) * GRID_CELLS / MAX_HULL_FACES)

static mesh_vertex vertex_of(const hull_builder *builder, const public_vec *points, uint32_t i) {
    return (mesh_vertex){read_cell(builder->snapped, i), points[i], NONE};
}

/* Turns an excess into a height. That of a large facet counts by the square of its area, so that
 * the flat faces which bodies rest on come out in place. */
static double height_weight(const mesh_facet *facet) {
    return max_double(dvec_dot(facet->normal, facet->normal), LARGE_NORMAL * LARGE_NORMAL) /
           dvec_length(facet->polar);
}

static void begin_lists(hull_mesh *mesh, uint32_t first_facet, growth_order order) {
    for (uint32_t f = first_facet; f < mesh->facet_count; f++) {
        mesh_facet *facet = &mesh->facets[f];
        facet->first_outside = facet->peak = NONE;
        facet->excess = 0;
        facet->weight = order == HIGHEST_FIRST ? height_weight(facet) : 1;
    }
}

/* A point that is inside, or well within the tolerance, is forgotten: the hull only grows. */
INLINE void list_point(hull_builder *builder, uint32_t point, uint32_t first_facet) {
    hull_mesh *mesh = &builder->mesh;
    dvec offset = dvec_sub(read_cell(builder->snapped, point), mesh->centre);
    uint32_t best = first_facet;
    double greatest = 0;
    for (uint32_t f = first_facet; f < mesh->facet_count; f++) {
        double gauge = dvec_dot(mesh->facets[f].polar, offset);
        best = gauge > greatest ? f : best;
        greatest = max_double(gauge, greatest);
    }
    if (greatest <= 1 + builder->grid.least_tolerance * (0.25 / GRID_CELLS)) return;

    mesh_facet *facet = &mesh->facets[best];
    builder->snapped[point].next = facet->first_outside;
    facet->first_outside = point;
    double excess = greatest - 1 + TIE_BREAK * dvec_dot(offset, offset);
    if (excess > facet->excess) facet->excess = excess, facet->peak = point;
}

static void relist_visible(hull_builder *builder, uint32_t first_new_facet) {
    const hull_mesh *mesh = &builder->mesh;
    for (uint32_t i = 0; i < mesh->visible_count; i++) {
        uint32_t point = mesh->facets[mesh->visible[i]].first_outside;
        while (point != NONE) {
            uint32_t next = builder->snapped[point].next;
            if (next != NONE) prefetch(&builder->snapped[next]);
            list_point(builder, point, first_new_facet);
            point = next;
        }
    }
}

static uint32_t most_urgent_facet(const hull_mesh *mesh) {
    uint32_t best = NONE;
    double greatest = 0;
    for (uint32_t f = 0; f < mesh->facet_count; f++) {
        double urgency = mesh->facets[f].excess * mesh->facets[f].weight;
        if (urgency > greatest) greatest = urgency, best = f;
    }
    return best;
}

static bool begin_with_simplex(hull_builder *builder, const public_vec *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        grid_snap(&builder->grid, points[i], builder->snapped[i].cell);
    wide_simplex simplex = find_wide_simplex(read_cell, builder->snapped, count);
    if (simplex.rank < AXES) return false;
    for (uint32_t v = 0; v <= AXES; v++)
        builder->mesh.vertices[v] = vertex_of(builder, points, simplex.corners[v]);
    PILA_N(mesh_begin)(&builder->mesh);
    return true;
}

bool PILA_N(hull_grow)(hull_builder *builder, const public_vec *points, uint32_t count,
                       uint32_t max_vertices, growth_order order) {
    hull_mesh *mesh = &builder->mesh;
    if (!begin_with_simplex(builder, points, count)) return false;
    begin_lists(mesh, 0, order);
    for (uint32_t i = 0; i < count; i++) list_point(builder, i, 0);

    while (mesh->vertex_count < max_vertices) {
        uint32_t below = most_urgent_facet(mesh), first_new_facet = mesh->facet_count;
        if (below == NONE) break;
        PILA_N(mesh_add_vertex)(mesh, vertex_of(builder, points, mesh->facets[below].peak), below);
        begin_lists(mesh, first_new_facet, order);
        relist_visible(builder, first_new_facet);
        PILA_N(mesh_remove_visible)(mesh);
    }
    PILA_N(mesh_remove_buried)(mesh);
    return true;
}

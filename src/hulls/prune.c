/* Drops the vertices that lie, within the tolerance, on a face, on an edge or on another vertex.
 * Each one that is left stands clear of the rest, so no facet between them is too thin to have a
 * reliable normal. Lengths here are in tolerances. */
#include "hulls/nearest.h"

/* How far a dropped vertex may be left outside as its neighbours are dropped too. Without a limit,
 * a smooth curve would be worn away one vertex at a time. */
#define MAX_DRIFT 1.5

/* A vertex that stands out by less is dropped whatever the drift. */
#define MIN_CLEARANCE 0.1

static void set_positions_and_normals(hull_builder *builder) {
    const hull_mesh *mesh = &builder->mesh;
    dvec scale = builder->grid.tolerances_per_cell, inverse = DVEC_ZERO;
    for (int k = 0; k < AXES; k++) inverse.at[k] = 1 / scale.at[k];
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        builder->loose[v] = (loose_vertex){.position = dvec_mul(mesh->vertices[v].cell, scale),
                                           .clearance = INFINITY};
    for (uint32_t f = 0; f < mesh->facet_count; f++) {
        dvec normal = dvec_mul(mesh->facets[f].polar, inverse);
        for (uint32_t slot = 0; slot < AXES; slot++) {
            loose_vertex *vertex = &builder->loose[mesh->facets[f].vertices[slot]];
            vertex->normal = dvec_add(vertex->normal, normal);
        }
    }
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        builder->loose[v].normal = dvec_normalise(builder->loose[v].normal);
}

/* Along a vertex's normal, the next highest vertex is one of its neighbours. This spares most
 * vertices the full search. */
static void set_clearances(hull_builder *builder) {
    const hull_mesh *mesh = &builder->mesh;
    for (uint32_t f = 0; f < mesh->facet_count; f++) {
        const uint32_t *corners = mesh->facets[f].vertices;
        for (uint32_t slot = 0; slot < AXES; slot++) {
            loose_vertex *vertex = &builder->loose[corners[slot]];
            dvec neighbour = builder->loose[corners[(slot + 1) % AXES]].position;
            double lead = dvec_dot(vertex->normal, dvec_sub(vertex->position, neighbour));
            vertex->clearance = min_double(vertex->clearance, lead);
        }
    }
}

static bool has_witness(const loose_vertex *vertex, uint32_t witness) {
    for (uint32_t i = 0; i <= AXES; i++)
        if (vertex->witnesses[i] == witness) return true;
    return false;
}

static bool is_near_rest(loose_vertex *vertices, uint32_t count, uint32_t v, double reach) {
    nearest_point nearest =
        PILA_N(hull_nearest)(vertices, count, vertices[v].position, reach, reach);
    if (nearest.distance > reach) return false;
    for (uint32_t i = 0; i <= AXES; i++) vertices[v].witnesses[i] = nearest.witnesses[i];
    return true;
}

/* Finds new witnesses for the vertices that were dropped because `gone` was there. */
static bool dependents_stay_near(loose_vertex *vertices, uint32_t count, uint32_t gone) {
    for (uint32_t v = 0; v < count; v++)
        if (vertices[v].is_dropped && has_witness(&vertices[v], gone) &&
            !is_near_rest(vertices, count, v, MAX_DRIFT))
            return false;
    return true;
}

static void try_to_drop(loose_vertex *vertices, uint32_t count, uint32_t v) {
    vertices[v].is_dropped = true; /* so that the searches pass over it */
    vertices[v].is_dropped =
        is_near_rest(vertices, count, v, 1) && (dependents_stay_near(vertices, count, v) ||
                                                is_near_rest(vertices, count, v, MIN_CLEARANCE));
}

void PILA_N(hull_prune)(hull_builder *builder) {
    uint32_t count = builder->mesh.vertex_count;
    set_positions_and_normals(builder);
    set_clearances(builder);
    /* The vertices that were added last matter least. */
    for (uint32_t v = count; v-- > 0;)
        if (builder->loose[v].clearance <= 1) try_to_drop(builder->loose, count, v);

    builder->kept_count = 0;
    for (uint32_t v = 0; v < count; v++)
        if (!builder->loose[v].is_dropped)
            builder->kept[builder->kept_count++] = builder->mesh.vertices[v].point;
}

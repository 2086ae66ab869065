/* The topology of the growing hull. Visibility is decided exactly, so the visible facets always
 * form a disc and the surface stays closed and convex. */
#include "hulls/mesh.h"

/* Far more than the error of a gauge. A determinant whose gauge is this near to 1 is under 2^56. */
#define GAUGE_DOUBT 1e-12

typedef struct whole_vec {
    int64_t at[3];
} whole_vec;

INLINE whole_vec whole_offset(dvec from, dvec to) {
    dvec offset = dvec_sub(to, from);
    return (whole_vec){{(int64_t)offset.at[0], (int64_t)offset.at[1], (int64_t)offset.at[2]}};
}

INLINE dvec corner_of(const hull_mesh *mesh, const mesh_facet *facet, uint32_t slot) {
    return mesh->vertices[facet->vertices[slot]].cell;
}

INLINE whole_vec exact_normal(const hull_mesh *mesh, const mesh_facet *facet) {
    dvec origin = corner_of(mesh, facet, 0);
    whole_vec a = whole_offset(origin, corner_of(mesh, facet, 1));
    whole_vec b =
        AXES == 3 ? whole_offset(origin, corner_of(mesh, facet, AXES - 1)) : (whole_vec){{0, 0, 1}};
    return (whole_vec){{a.at[1] * b.at[2] - a.at[2] * b.at[1],
                        a.at[2] * b.at[0] - a.at[0] * b.at[2],
                        a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

/* Where doubles cannot tell, the determinant is known to be small. Its terms may overflow, but
 * their sum modulo 2^64 is then the exact value. */
static bool is_above(const hull_mesh *mesh, const mesh_facet *facet, dvec cell) {
    double excess = dvec_dot(facet->polar, dvec_sub(cell, mesh->centre)) - 1;
    if (fabs(excess) > GAUGE_DOUBT) return excess > 0;
    whole_vec normal = exact_normal(mesh, facet);
    whole_vec offset = whole_offset(corner_of(mesh, facet, 0), cell);
    uint64_t determinant = 0;
    for (int k = 0; k < AXES; k++) determinant += (uint64_t)normal.at[k] * (uint64_t)offset.at[k];
    return determinant != 0 && determinant >> 63 == 0;
}

/* Returns whether the facet faces away from the centre. */
static bool set_plane(const hull_mesh *mesh, mesh_facet *facet) {
    whole_vec normal = exact_normal(mesh, facet);
    facet->normal = (dvec){{(double)normal.at[0], (double)normal.at[1], (double)normal.at[2]}};
    double depth = dvec_dot(facet->normal, dvec_sub(corner_of(mesh, facet, 0), mesh->centre));
    facet->polar = dvec_scale(facet->normal, 1 / depth);
    facet->is_visible = false;
    return depth > 0;
}

/* Facet f lacks vertex f, so the neighbour opposite a vertex has that vertex's number. */
static void set_simplex_facet(hull_mesh *mesh, uint32_t f, bool reversed) {
    mesh_facet *facet = &mesh->facets[f];
    for (uint32_t slot = 0; slot < AXES; slot++) {
        uint32_t step = reversed ? AXES - slot : slot + 1;
        facet->vertices[slot] = facet->neighbours[slot] = (f + step) % (AXES + 1);
    }
}

void PILA_N(mesh_begin)(hull_mesh *mesh) {
    mesh->vertex_count = mesh->facet_count = AXES + 1;
    mesh->centre = DVEC_ZERO;
    for (uint32_t v = 0; v <= AXES; v++)
        mesh->centre = dvec_add_scaled(mesh->centre, mesh->vertices[v].cell, 1.0 / (AXES + 1));
    for (uint32_t f = 0; f <= AXES; f++) {
        set_simplex_facet(mesh, f, false);
        if (set_plane(mesh, &mesh->facets[f])) continue;
        set_simplex_facet(mesh, f, true);
        set_plane(mesh, &mesh->facets[f]);
    }
}

static void find_visible(hull_mesh *mesh, dvec cell, uint32_t below) {
    ASSERT(is_above(mesh, &mesh->facets[below], cell));
    mesh->facets[below].is_visible = true;
    mesh->visible[0] = below;
    mesh->visible_count = 1;
    for (uint32_t i = 0; i < mesh->visible_count; i++) {
        for (uint32_t slot = 0; slot < AXES; slot++) {
            uint32_t next = mesh->facets[mesh->visible[i]].neighbours[slot];
            mesh_facet *facet = &mesh->facets[next];
            if (facet->is_visible || !is_above(mesh, facet, cell)) continue;
            facet->is_visible = true;
            mesh->visible[mesh->visible_count++] = next;
        }
    }
}

INLINE void replace_neighbour(mesh_facet *facet, uint32_t old, uint32_t replacement) {
    facet->neighbours[slot_of(facet->neighbours, old)] = replacement;
}

/* Two facets of the cone meet at each vertex of the horizon, or in 2D at the apex. The first to
 * arrive leaves a mark there for the second. */
static void join_within_cone(hull_mesh *mesh, uint32_t f, uint32_t slot, uint32_t apex_slot) {
    mesh_facet *facet = &mesh->facets[f];
    uint32_t shared = facet->vertices[AXES == 3 ? 3 - slot - apex_slot : apex_slot];
    uint32_t *mark = &mesh->vertices[shared].mark;
    if (*mark == NONE) {
        *mark = f * AXES + slot;
        return;
    }
    facet->neighbours[slot] = *mark / AXES;
    mesh->facets[*mark / AXES].neighbours[*mark % AXES] = f;
    *mark = NONE;
}

/* A copy of a visible facet with the apex in place of one vertex keeps its winding. */
static void add_cone_facet(hull_mesh *mesh, uint32_t visible, uint32_t apex_slot, uint32_t apex) {
    uint32_t f = mesh->facet_count++;
    mesh_facet *facet = &mesh->facets[f];
    *facet = mesh->facets[visible];
    facet->vertices[apex_slot] = apex;
    replace_neighbour(&mesh->facets[facet->neighbours[apex_slot]], visible, f);
    for (uint32_t slot = 0; slot < AXES; slot++)
        if (slot != apex_slot) join_within_cone(mesh, f, slot, apex_slot);
    bool faces_outward = set_plane(mesh, facet);
    ASSERT(faces_outward);
}

void PILA_N(mesh_add_vertex)(hull_mesh *mesh, mesh_vertex vertex, uint32_t below) {
    uint32_t apex = mesh->vertex_count++;
    mesh->vertices[apex] = vertex;
    find_visible(mesh, vertex.cell, below);
    for (uint32_t i = 0; i < mesh->visible_count; i++) {
        const mesh_facet *facet = &mesh->facets[mesh->visible[i]];
        for (uint32_t slot = 0; slot < AXES; slot++)
            if (!mesh->facets[facet->neighbours[slot]].is_visible)
                add_cone_facet(mesh, mesh->visible[i], slot, apex);
    }
    ASSERT(mesh->facet_count <= mesh_facet_capacity(mesh->vertex_count));
}

void PILA_N(mesh_remove_visible)(hull_mesh *mesh) {
    for (uint32_t i = 0; i < mesh->visible_count; i++) {
        while (mesh->facets[mesh->facet_count - 1].is_visible) mesh->facet_count--;
        uint32_t hole = mesh->visible[i];
        if (hole >= mesh->facet_count) continue;
        uint32_t last = --mesh->facet_count;
        mesh->facets[hole] = mesh->facets[last];
        for (uint32_t slot = 0; slot < AXES; slot++)
            replace_neighbour(&mesh->facets[mesh->facets[hole].neighbours[slot]], last, hole);
    }
}

void PILA_N(mesh_remove_buried)(hull_mesh *mesh) {
    /* Euler's formula gives the number of vertices that are in use. */
    uint32_t used = AXES == 3 ? mesh->facet_count / 2 + 2 : mesh->facet_count;
    if (used == mesh->vertex_count) return;
    mesh_vertex *vertices = mesh->vertices;
    for (uint32_t f = 0; f < mesh->facet_count; f++)
        for (uint32_t slot = 0; slot < AXES; slot++)
            vertices[mesh->facets[f].vertices[slot]].mark = 0;
    for (uint32_t v = 0, number = 0; v < mesh->vertex_count; v++)
        if (vertices[v].mark != NONE) vertices[v].mark = number++;
    for (uint32_t f = 0; f < mesh->facet_count; f++)
        for (uint32_t slot = 0; slot < AXES; slot++)
            mesh->facets[f].vertices[slot] = vertices[mesh->facets[f].vertices[slot]].mark;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        mesh_vertex vertex = vertices[v];
        if (vertex.mark != NONE)
            vertices[vertex.mark] = (mesh_vertex){vertex.cell, vertex.point, NONE};
    }
    mesh->vertex_count = used;
}

/* A simplified hull is inscribed in the true one, so it is too small wherever that is curved. This
 * moves its vertices outward until the error lies to both sides. Large flat faces stay where they
 * are, since bodies rest on them. Lengths here are in cells. */
#include "hulls/builder.h"

/* If no point is left higher than this above its facet, the caller's own points are kept. */
#define NEGLIGIBLE_HEIGHT (0.003 * GRID_CELLS)

/* The mean height of a curved surface above a facet, over its greatest height. It is 2/3 for a
 * parabola over its chord, and 3/4 for a paraboloid over an equilateral triangle. */
#define MEAN_HEIGHT_SHARE (2.0 / 3)

/* A flat face is large if it has more than one part in this many of the whole surface. */
enum { MAX_FLAT_FACES = MAX_HULL_FACES / 4 };

typedef struct flat_face {
    dvec normal;
    double offset;
} flat_face;

typedef struct flat_faces {
    uint32_t count;
    flat_face at[MAX_FLAT_FACES];
    bool has_facet[MAX_HULL_FACES];
} flat_faces;

static double peak_height(const mesh_facet *facet) {
    return facet->excess / dvec_length(facet->polar);
}

static double depth_below(flat_face face, dvec cell) {
    return face.offset - dvec_dot(face.normal, cell);
}

static bool lies_in(const hull_builder *builder, const mesh_facet *facet, flat_face face) {
    for (uint32_t slot = 0; slot < AXES; slot++) {
        dvec cell = builder->mesh.vertices[facet->vertices[slot]].cell;
        if (depth_below(face, cell) > builder->grid.greatest_tolerance) return false;
    }
    return true;
}

static void add_if_large(const hull_builder *builder, const mesh_facet *seed, double least_area,
                         flat_faces *faces) {
    const hull_mesh *mesh = &builder->mesh;
    flat_face face = {.normal = dvec_normalise(seed->normal)};
    face.offset = dvec_dot(face.normal, mesh->vertices[seed->vertices[0]].cell);
    double area = 0;
    for (uint32_t f = 0; f < mesh->facet_count; f++)
        if (!faces->has_facet[f] && lies_in(builder, &mesh->facets[f], face))
            area += dvec_length(mesh->facets[f].normal);
    if (area <= least_area || faces->count == MAX_FLAT_FACES) return;
    for (uint32_t f = 0; f < mesh->facet_count; f++)
        if (lies_in(builder, &mesh->facets[f], face)) faces->has_facet[f] = true;
    faces->at[faces->count++] = face;
}

static void find_flat_faces(const hull_builder *builder, flat_faces *faces) {
    const hull_mesh *mesh = &builder->mesh;
    double area = 0;
    for (uint32_t f = 0; f < mesh->facet_count; f++) area += dvec_length(mesh->facets[f].normal);
    for (uint32_t f = 0; f < mesh->facet_count; f++)
        if (!faces->has_facet[f] &&
            peak_height(&mesh->facets[f]) <= builder->grid.greatest_tolerance)
            add_if_large(builder, &mesh->facets[f], area / MAX_FLAT_FACES, faces);
}

/* Along the mean normal of the curved facets around a vertex, by their mean height. */
static dvec wanted_move(const hull_mesh *mesh, const flat_faces *faces, uint32_t vertex) {
    dvec normal = DVEC_ZERO;
    double area = 0, volume = 0;
    for (uint32_t f = 0; f < mesh->facet_count; f++) {
        const mesh_facet *facet = &mesh->facets[f];
        for (uint32_t slot = 0; slot < AXES; slot++) {
            if (facet->vertices[slot] != vertex || faces->has_facet[f]) continue;
            normal = dvec_add(normal, facet->normal);
            area += dvec_length(facet->normal);
            volume += dvec_length(facet->normal) * peak_height(facet) * MEAN_HEIGHT_SHARE;
        }
    }
    return area > 0 ? dvec_scale(dvec_normalise(normal), volume / area) : DVEC_ZERO;
}

/* A vertex slides within the flat faces that it is on, and stops at any other. */
static dvec allowed_move(const flat_faces *faces, double tolerance, dvec cell, dvec move) {
    dvec barred[AXES];
    uint32_t barred_count = 0;
    for (uint32_t i = 0; i < faces->count && barred_count < AXES; i++) {
        if (depth_below(faces->at[i], cell) > tolerance) continue;
        dvec normal = faces->at[i].normal;
        for (uint32_t k = 0; k < barred_count; k++) normal = dvec_reject(normal, barred[k]);
        barred[barred_count] = dvec_normalise(normal);
        move = dvec_reject(move, barred[barred_count++]);
    }
    for (uint32_t i = 0; i < faces->count; i++) {
        double depth = depth_below(faces->at[i], cell), rise = dvec_dot(faces->at[i].normal, move);
        if (depth > tolerance && rise > depth) move = dvec_scale(move, depth / rise);
    }
    return move;
}

static bool is_close_enough(const hull_mesh *mesh) {
    for (uint32_t f = 0; f < mesh->facet_count; f++)
        if (peak_height(&mesh->facets[f]) > NEGLIGIBLE_HEIGHT) return false;
    return true;
}

void PILA_N(hull_inflate)(hull_builder *builder) {
    const hull_mesh *mesh = &builder->mesh;
    ASSERT(mesh->facet_count <= MAX_HULL_FACES);
    builder->kept_count = mesh->vertex_count;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) builder->kept[v] = mesh->vertices[v].point;
    if (is_close_enough(mesh)) return;

    flat_faces faces = {0};
    find_flat_faces(builder, &faces);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        dvec move = allowed_move(&faces, builder->grid.greatest_tolerance, mesh->vertices[v].cell,
                                 wanted_move(mesh, &faces, v));
        builder->kept[v] = grid_displace(&builder->grid, builder->kept[v], move);
    }
}

/* A simplified hull is inscribed in the true one, so it is too small wherever that is curved. This
 * moves its vertices outward until the error lies to both sides. Large flat faces stay where they
 * are, since bodies rest on them. Lengths here are in cells. */
#include "hulls/nearest.h"

/* If no point is left higher than this above its facet, the caller's own points are kept. */
#define NEGLIGIBLE_HEIGHT (0.003 * GRID_CELLS)

/* How far outside points should be left, and how far they may be. The rest of 1% is for those of
 * the cloud that are no longer listed. */
#define WANTED_HEIGHT (0.007 * GRID_CELLS)
#define MAX_DISTANCE (0.008 * GRID_CELLS)

/* The mean height of a curved surface above a facet, over its greatest height. It is 2/3 for a
 * parabola over its chord, and 3/4 for a paraboloid over an equilateral triangle. */
#define MEAN_HEIGHT_SHARE (2.0 / 3)

/* A face counts as flat if its vertices, and its peaks, are this near to one plane. The few
 * vertices that are kept around a rounded rim are seldom exactly in the face. */
#define FLAT_DEPTH (0.001 * GRID_CELLS)

/* A flat face is large if it has more than one part in this many of the whole surface. */
enum { MAX_FLAT_FACES = MAX_HULL_FACES / 4 };

/* Moving a vertex toward one point can take it a little away from another. */
enum { MAX_REACHING_ROUNDS = 3 };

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

static bool lies_in(const hull_mesh *mesh, const mesh_facet *facet, flat_face face) {
    for (uint32_t slot = 0; slot < AXES; slot++) {
        dvec cell = mesh->vertices[facet->vertices[slot]].cell;
        if (depth_below(face, cell) > FLAT_DEPTH) return false;
    }
    return true;
}

static void add_if_large(const hull_mesh *mesh, const mesh_facet *seed, double least_area,
                         flat_faces *faces) {
    flat_face face = {.normal = dvec_normalise(seed->normal)};
    face.offset = dvec_dot(face.normal, mesh->vertices[seed->vertices[0]].cell);
    double area = 0;
    for (uint32_t f = 0; f < mesh->facet_count; f++)
        if (!faces->has_facet[f] && lies_in(mesh, &mesh->facets[f], face))
            area += dvec_length(mesh->facets[f].normal);
    if (area <= least_area || faces->count == MAX_FLAT_FACES) return;
    for (uint32_t f = 0; f < mesh->facet_count; f++)
        if (lies_in(mesh, &mesh->facets[f], face)) faces->has_facet[f] = true;
    faces->at[faces->count++] = face;
}

static void find_flat_faces(const hull_mesh *mesh, flat_faces *faces) {
    double area = 0;
    for (uint32_t f = 0; f < mesh->facet_count; f++) area += dvec_length(mesh->facets[f].normal);
    for (uint32_t f = 0; f < mesh->facet_count; f++)
        if (!faces->has_facet[f] && peak_height(&mesh->facets[f]) <= FLAT_DEPTH)
            add_if_large(mesh, &mesh->facets[f], area / MAX_FLAT_FACES, faces);
}

static bool is_curved_at(const hull_mesh *mesh, const flat_faces *faces, uint32_t f,
                         uint32_t vertex) {
    const uint32_t *corners = mesh->facets[f].vertices;
    return (corners[0] == vertex || corners[1] == vertex || corners[AXES - 1] == vertex) &&
           !faces->has_facet[f];
}

/* Makes up the volume: along the mean normal of the curved facets there, by their mean height. */
static dvec mean_move(const hull_mesh *mesh, const flat_faces *faces, uint32_t vertex) {
    dvec normal = DVEC_ZERO;
    double area = 0, volume = 0;
    for (uint32_t f = 0; f < mesh->facet_count; f++) {
        if (!is_curved_at(mesh, faces, f, vertex)) continue;
        const mesh_facet *facet = &mesh->facets[f];
        normal = dvec_add(normal, facet->normal);
        area += dvec_length(facet->normal);
        volume += dvec_length(facet->normal) * peak_height(facet) * MEAN_HEIGHT_SHARE;
    }
    return area > 0 ? dvec_scale(dvec_normalise(normal), volume / area) : DVEC_ZERO;
}

/* Adds to a move wherever it would leave a facet too far below its peak. */
static dvec lift(const hull_mesh *mesh, const flat_faces *faces, uint32_t vertex, dvec move) {
    for (uint32_t f = 0; f < mesh->facet_count; f++) {
        if (!is_curved_at(mesh, faces, f, vertex)) continue;
        dvec normal = dvec_normalise(mesh->facets[f].normal);
        double shortfall = peak_height(&mesh->facets[f]) - dvec_dot(move, normal) - WANTED_HEIGHT;
        if (shortfall > 0) move = dvec_add_scaled(move, normal, shortfall);
    }
    return move;
}

/* A vertex slides within the flat faces that it is on, and stops at any other. */
static dvec allowed_move(const flat_faces *faces, dvec cell, dvec move) {
    dvec barred[AXES];
    uint32_t barred_count = 0;
    for (uint32_t i = 0; i < faces->count && barred_count < AXES; i++) {
        if (depth_below(faces->at[i], cell) > FLAT_DEPTH) continue;
        dvec normal = faces->at[i].normal;
        for (uint32_t k = 0; k < barred_count; k++) normal = dvec_reject(normal, barred[k]);
        barred[barred_count] = dvec_normalise(normal);
        move = dvec_reject(move, barred[barred_count++]);
    }
    for (uint32_t i = 0; i < faces->count; i++) {
        double depth = depth_below(faces->at[i], cell), rise = dvec_dot(faces->at[i].normal, move);
        if (depth > FLAT_DEPTH && rise > depth) move = dvec_scale(move, depth / rise);
    }
    return move;
}

/* Moves the nearest vertices toward a point that is too far outside, and says whether it was. */
static bool reach_for(loose_vertex *vertices, uint32_t count, dvec point) {
    nearest_point nearest = PILA_N(hull_nearest)(vertices, count, point, MAX_DISTANCE, INFINITY);
    if (nearest.distance <= MAX_DISTANCE) return false;
    dvec move = dvec_scale(nearest.offset, WANTED_HEIGHT / nearest.distance - 1);
    for (uint32_t i = 0; i <= AXES && nearest.witnesses[i] != NONE; i++) {
        dvec *position = &vertices[nearest.witnesses[i]].position;
        *position = dvec_add(*position, move);
    }
    return true;
}

/* Heights above facets miss points that are off to one side, so this measures true distances. Even
 * a flat face gives way here. */
static bool reach_for_outliers(hull_builder *builder) {
    const hull_mesh *mesh = &builder->mesh;
    bool moved = false;
    for (uint32_t f = 0; f < mesh->facet_count; f++) {
        const mesh_facet *facet = &mesh->facets[f];
        for (uint32_t i = facet->first_outside; i != NONE; i = builder->snapped[i].next) {
            dvec point = read_cell(builder->snapped, i), offset = dvec_sub(point, mesh->centre);
            double bound = (dvec_dot(facet->polar, offset) - 1) * dvec_length(offset);
            if (bound > MAX_DISTANCE) moved |= reach_for(builder->loose, mesh->vertex_count, point);
        }
    }
    return moved;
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
    find_flat_faces(mesh, &faces);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        dvec cell = mesh->vertices[v].cell,
             move = lift(mesh, &faces, v, mean_move(mesh, &faces, v));
        builder->loose[v] =
            (loose_vertex){.position = dvec_add(cell, allowed_move(&faces, cell, move))};
    }
    for (int round = 0; round < MAX_REACHING_ROUNDS; round++)
        if (!reach_for_outliers(builder)) break;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        dvec move = dvec_sub(builder->loose[v].position, mesh->vertices[v].cell);
        builder->kept[v] = grid_displace(&builder->grid, builder->kept[v], move);
    }
}

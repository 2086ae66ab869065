/* Merges the mesh's triangles into convex polygons.
 *
 * A face starts from the largest triangle that is left, and takes in its neighbours one at a time.
 * Each is measured against that first plane, so a face cannot creep around a curve. Each adds one
 * new corner, so the face stays a disc with no vertex inside it. */
#include "hulls/builder.h"

/* A small triangle can be near a plane and still be steep to it. */
#define MIN_COPLANAR_COSINE 0.99

typedef struct face_merger {
    const hull_mesh *mesh;
    polytope *hull;
    double coplanar_distance;
    double areas[MAX_HULL_FACES];       /* of triangles, doubled; negative once in a face */
    uint8_t degrees[MAX_HULL_VERTICES]; /* the number of faces and free triangles at a vertex */
} face_merger;

/* Corners are linked in a ring, and are named by their vertices. */
typedef struct growing_face {
    dvec origin, normal; /* of the first triangle */
    dvec area;           /* the sum of the triangles' area vectors */
    uint8_t next[MAX_HULL_VERTICES], previous[MAX_HULL_VERTICES];
    uint8_t beyond[MAX_HULL_VERTICES]; /* the triangle across the edge to the next corner */
    bool has_vertex[MAX_HULL_VERTICES];
} growing_face;

_Static_assert(MAX_HULL_FACES <= UINT8_MAX, "triangles and vertices are numbered in bytes");

INLINE dvec position_of(const face_merger *merger, uint32_t vertex) {
    return dvec_of(merger->hull->vertices[vertex]);
}

INLINE dvec area_vector(const face_merger *merger, uint32_t a, uint32_t b, uint32_t c) {
    dvec origin = position_of(merger, a);
    return dvec_cross(dvec_sub(position_of(merger, b), origin),
                      dvec_sub(position_of(merger, c), origin));
}

static dvec area_of_triangle(const face_merger *merger, uint32_t triangle) {
    const uint32_t *corners = merger->mesh->facets[triangle].vertices;
    return area_vector(merger, corners[0], corners[1], corners[2]);
}

/* Makes the edge that leaves a triangle's corner an edge of the face. */
static void link_edge(growing_face *face, const mesh_facet *triangle, uint32_t slot) {
    uint32_t from = triangle->vertices[slot], to = triangle->vertices[(slot + 1) % 3];
    face->next[from] = (uint8_t)to;
    face->previous[to] = (uint8_t)from;
    face->beyond[from] = (uint8_t)triangle->neighbours[(slot + 2) % 3];
    face->has_vertex[from] = true;
}

static bool turns_left(const face_merger *merger, const growing_face *face, uint32_t a, uint32_t b,
                       uint32_t c) {
    return dvec_dot(area_vector(merger, a, b, c), face->normal) > 0;
}

/* Whether `tip` can become a corner between `from` and the next. A vertex must keep three faces. */
static bool can_insert(const face_merger *merger, const growing_face *face, uint32_t from,
                       uint32_t tip) {
    uint32_t to = face->next[from];
    double height = dvec_dot(dvec_sub(position_of(merger, tip), face->origin), face->normal);
    return fabs(height) <= merger->coplanar_distance && !face->has_vertex[tip] &&
           merger->degrees[from] > 3 && merger->degrees[to] > 3 &&
           dvec_dot(area_vector(merger, from, tip, to), face->normal) >
               MIN_COPLANAR_COSINE * merger->areas[face->beyond[from]] &&
           turns_left(merger, face, face->previous[from], from, tip) &&
           turns_left(merger, face, tip, to, face->next[to]);
}

static bool try_to_cross_edge(face_merger *merger, growing_face *face, uint32_t from) {
    uint32_t index = face->beyond[from];
    if (merger->areas[index] < 0) return false;
    const mesh_facet *triangle = &merger->mesh->facets[index];
    uint32_t slot = slot_of(triangle->vertices, from), tip_slot = (slot + 1) % 3;
    if (!can_insert(merger, face, from, triangle->vertices[tip_slot])) return false;
    merger->degrees[from]--;
    merger->degrees[face->next[from]]--;
    merger->areas[index] = -1;
    face->area = dvec_add(face->area, area_of_triangle(merger, index));
    link_edge(face, triangle, slot);
    link_edge(face, triangle, tip_slot);
    return true;
}

static void append_face(polytope *hull, growing_face *face, uint32_t first) {
    uint32_t f = hull->face_count++, end = hull->face_starts[f];
    for (uint32_t corner = first; face->has_vertex[corner]; corner = face->next[corner]) {
        hull->corners[end++] = corner;
        face->has_vertex[corner] = false;
    }
    hull->face_starts[f + 1] = end;
    dvec normal = dvec_normalise(face->area);
    for (int k = 0; k < AXES; k++) hull->normals[f][k] = normal.at[k];
}

static void grow_face(face_merger *merger, growing_face *face, uint32_t seed) {
    const mesh_facet *triangle = &merger->mesh->facets[seed];
    uint32_t first = triangle->vertices[0], corner = first;
    ASSERT(merger->areas[seed] > 0);
    face->origin = position_of(merger, first);
    face->area = area_of_triangle(merger, seed);
    face->normal = dvec_scale(face->area, 1 / merger->areas[seed]);
    merger->areas[seed] = -1;
    for (uint32_t slot = 0; slot < 3; slot++) link_edge(face, triangle, slot);
    do {
        while (try_to_cross_edge(merger, face, corner)) continue;
        corner = face->next[corner];
    } while (corner != first);
    append_face(merger->hull, face, first);
}

static uint32_t largest_free_triangle(const face_merger *merger) {
    uint32_t largest = NONE;
    double greatest = -1;
    for (uint32_t t = 0; t < merger->mesh->facet_count; t++)
        if (merger->areas[t] > greatest) greatest = merger->areas[t], largest = t;
    return largest;
}

void PILA_N(hull_write_faces)(const hull_builder *builder, polytope *hull) {
    const hull_mesh *mesh = &builder->mesh;
    ASSERT(mesh->vertex_count <= MAX_HULL_VERTICES);
    hull->vertex_count = mesh->vertex_count;
    hull->face_count = hull->face_starts[0] = 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        hull->vertices[v] = vec_in(mesh->vertices[v].point);

    face_merger merger = {
        .mesh = mesh, .hull = hull, .coplanar_distance = builder->grid.coplanar_distance};
    for (uint32_t t = 0; t < mesh->facet_count; t++) {
        merger.areas[t] = dvec_length(area_of_triangle(&merger, t));
        for (uint32_t slot = 0; slot < 3; slot++) merger.degrees[mesh->facets[t].vertices[slot]]++;
    }
    growing_face face = {0};
    for (uint32_t seed; (seed = largest_free_triangle(&merger)) != NONE;)
        grow_face(&merger, &face, seed);
}

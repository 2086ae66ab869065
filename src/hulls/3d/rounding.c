/* The rounding of a polyhedron: a prism on each face, a wedge of a cylinder on each edge, and a
 * sector of a ball at each vertex. Wedges and sectors are summed in shares, one for each corner of
 * each face. */
#include "hulls/integrals.h"

enum { NO_EDGE = UINT16_MAX };

/* The directed edges that leave each vertex, in linked lists. An edge has its corner's number. */
typedef struct edge_lists {
    uint16_t first[MAX_HULL_VERTICES];
    struct {
        uint16_t next, to, face;
    } at[MAX_HULL_CORNERS];
} edge_lists;

static uint32_t next_corner(const polytope *hull, uint32_t face, uint32_t corner) {
    return corner + 1 < hull->face_starts[face + 1] ? corner + 1 : hull->face_starts[face];
}

static void list_edges(const polytope *hull, edge_lists *edges) {
    for (uint32_t v = 0; v < MAX_HULL_VERTICES; v++) edges->first[v] = NO_EDGE;
    for (uint32_t f = 0; f < hull->face_count; f++) {
        for (uint32_t c = hull->face_starts[f]; c < hull->face_starts[f + 1]; c++) {
            edges->at[c].next = edges->first[hull->corners[c]];
            edges->at[c].to = (uint16_t)hull->corners[next_corner(hull, f, c)];
            edges->at[c].face = (uint16_t)f;
            edges->first[hull->corners[c]] = (uint16_t)c;
        }
    }
}

/* The surface is closed, so it has each edge in both directions. */
static uint32_t face_of_edge(const edge_lists *edges, uint32_t from, uint32_t to) {
    uint32_t edge = edges->first[from];
    while (edge != NO_EDGE && edges->at[edge].to != to) edge = edges->at[edge].next;
    ASSERT(edge != NO_EDGE);
    return edge != NO_EDGE ? edges->at[edge].face : 0;
}

static void add_prism(integrals *sum, const polytope *hull, uint32_t face, dvec origin,
                      double radius) {
    dvec normal = normal_of_face(hull, face);
    integrals offsets = slab_offsets(normal, radius);
    uint32_t first = hull->face_starts[face];
    for (uint32_t last = first + 2; last < hull->face_starts[face + 1]; last++) {
        dvec corners[] = {corner_from(hull, first, origin), corner_from(hull, last - 1, origin),
                          corner_from(hull, last, origin)};
        dvec area = dvec_cross(dvec_sub(corners[1], corners[0]), dvec_sub(corners[2], corners[0]));
        add_swept(sum, simplex_integrals(corners, 3, dvec_dot(area, normal) / 2), offsets);
    }
}

/* One face's share of a wedge. A direction u turns about the edge t from this face's normal to the
 * other's, at the rate w = t x u. Then u integrates to -w, and u u^T to
 * angle (1 - t t^T) / 2 - (u w^T + w u^T) / 4. A face takes its own end, and half of the angle. */
static integrals wedge_offsets(dvec normal, dvec along, double angle, double radius) {
    double squared = radius * radius, fourth = squared * squared / 4;
    dvec outward = dvec_cross(along, normal);
    integrals offsets = {.measure = angle * squared / 4,
                         .first = dvec_scale(outward, squared * radius / 3)};
    for (int k = 0; k < AXES; k++) offsets.second[k][k] = fourth * angle / 4;
    add_outer(&offsets, along, along, -fourth * angle / 4);
    add_outer(&offsets, normal, outward, fourth / 2);
    return offsets;
}

/* A share of the sector at a vertex. Its solid angle is a full turn less the angles of the faces
 * there (Descartes). Its directions integrate to half the sum, over the edges that arrive there,
 * of each edge's direction times its wedge's angle. */
static void add_sector(integrals *sum, dvec vertex, double solid_angle, dvec directions,
                       double radius) {
    double cubed = radius * radius * radius;
    integrals offsets = {.measure = solid_angle * cubed / 3,
                         .first = dvec_scale(directions, cubed * radius / 4)};
    add_swept(sum, simplex_integrals(&vertex, 1, 1), offsets);
}

static void add_rim(integrals *sum, const polytope *hull, const edge_lists *edges, uint32_t face,
                    dvec origin, double radius) {
    dvec normal = normal_of_face(hull, face);
    for (uint32_t from = hull->face_starts[face]; from < hull->face_starts[face + 1]; from++) {
        uint32_t to = next_corner(hull, face, from);
        uint32_t other = face_of_edge(edges, hull->corners[to], hull->corners[from]);
        dvec ends[] = {corner_from(hull, from, origin), corner_from(hull, to, origin)};
        dvec edge = dvec_sub(ends[1], ends[0]), along = dvec_normalise(edge);
        double angle = unsigned_angle(normal, normal_of_face(hull, other));
        add_swept(sum, simplex_integrals(ends, 2, dvec_length(edge)),
                  wedge_offsets(normal, along, angle, radius));

        /* Measured in the face's plane, so that the sectors fill exactly one ball. */
        dvec onward = dvec_sub(corner_from(hull, next_corner(hull, face, to), origin), ends[1]);
        double turn = unsigned_angle(dvec_reject(edge, normal), dvec_reject(onward, normal));
        add_sector(sum, ends[1], turn - HALF_TURN, dvec_scale(along, angle / 2), radius);
    }
}

void PILA_N(hull_add_rounding)(integrals *sum, const polytope *hull, dvec origin, double radius) {
    edge_lists edges;
    list_edges(hull, &edges);
    for (uint32_t v = 0; v < hull->vertex_count; v++)
        add_sector(sum, dvec_sub(dvec_of(hull->vertices[v]), origin), 2 * HALF_TURN, DVEC_ZERO,
                   radius);
    for (uint32_t f = 0; f < hull->face_count; f++) {
        add_prism(sum, hull, f, origin, radius);
        add_rim(sum, hull, &edges, f, origin, radius);
    }
}

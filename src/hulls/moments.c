/* The volume, centroid and second moments of a polytope, rounded or not. */
#include "hulls/integrals.h"

/* Integrating about an inner point keeps the precision of a hull that is far from its origin. */
static dvec mean_vertex(const polytope *hull) {
    dvec sum = DVEC_ZERO;
    for (uint32_t v = 0; v < hull->vertex_count; v++)
        sum = dvec_add(sum, dvec_of(hull->vertices[v]));
    return dvec_scale(sum, 1.0 / hull->vertex_count);
}

/* Joins the origin to each triangle of a fan over the face, or in 2D to the edge. */
static void add_pyramid(integrals *sum, const polytope *hull, uint32_t face, dvec origin) {
    uint32_t first = hull->face_starts[face];
    for (uint32_t last = first + AXES - 1; last < hull->face_starts[face + 1]; last++) {
        dvec corners[] = {DVEC_ZERO, corner_from(hull, first, origin),
                          corner_from(hull, last, origin),
                          AXES == 3 ? corner_from(hull, last - 1, origin) : DVEC_Z};
        double determinant = dvec_dot(corners[1], dvec_cross(corners[2], corners[3]));
        integrals simplex =
            simplex_integrals(corners, AXES + 1, determinant / (AXES == 3 ? -6 : 2));
        add_swept(sum, simplex, (integrals){.measure = 1});
    }
}

/* The integral of x^2 over a ball or a disc. */
static double ball_second_moment(double radius) {
    double fourth = radius * radius * radius * radius;
    return AXES == 3 ? 4 * HALF_TURN / 15 * fourth * radius : HALF_TURN / 4 * fourth;
}

solid_moments PILA_N(polytope_moments)(const polytope *hull, double radius) {
    dvec origin = mean_vertex(hull);
    integrals sum = {0};
    for (uint32_t f = 0; f < hull->face_count; f++) add_pyramid(&sum, hull, f, origin);
    if (radius > 0) PILA_N(hull_add_rounding)(&sum, hull, origin, radius);

    dvec centroid = dvec_scale(sum.first, 1 / sum.measure);
    add_outer(&sum, centroid, centroid, -sum.measure);
    solid_moments moments = {.volume = sum.measure};
    for (int i = 0; i < AXES; i++) {
        moments.centroid[i] = origin.at[i] + centroid.at[i];
        for (int j = 0; j < AXES; j++) moments.second[i][j] = sum.second[i][j];
        moments.second[i][i] += ball_second_moment(radius);
    }
    return moments;
}

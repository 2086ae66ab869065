/* Integrals of 1, x and x x^T over the pieces of a rounded polytope.
 *
 * As in Steiner's formula, the rounding splits into a piece for each face, edge and vertex: all
 * sums of a point of that feature and an offset along one of its normals. */
#ifndef PILA_HULLS_INTEGRALS_H
#define PILA_HULLS_INTEGRALS_H

#include "hulls/doubles.h"
#include "hulls/polytope.h"

#define HALF_TURN 3.14159265358979323846

typedef struct integrals {
    double measure;
    dvec first;
    double second[AXES][AXES];
} integrals;

/* Adds the pieces of all faces, edges and vertices, with positions measured from `origin`. Together
 * the vertices' offsets fill one ball, whose own second moment is left to the caller. */
void PILA_N(hull_add_rounding)(integrals *sum, const polytope *hull, dvec origin, double radius);

INLINE dvec normal_of_face(const polytope *hull, uint32_t face) {
    const double *normal = hull->normals[face];
    return (dvec){{normal[0], normal[1], AXES == 3 ? normal[AXES - 1] : 0}};
}

INLINE dvec corner_from(const polytope *hull, uint32_t corner, dvec origin) {
    return dvec_sub(dvec_of(hull->vertices[hull->corners[corner]]), origin);
}

/* Adds factor (a b^T + b a^T) / 2. */
static inline void add_outer(integrals *sum, dvec a, dvec b, double factor) {
    for (int i = 0; i < AXES; i++)
        for (int j = 0; j < AXES; j++)
            sum->second[i][j] += factor / 2 * (a.at[i] * b.at[j] + b.at[i] * a.at[j]);
}

/* Of a point, segment, triangle or tetrahedron with this length, area or volume. */
static inline integrals simplex_integrals(const dvec *corners, int count, double measure) {
    integrals simplex = {.measure = measure};
    double factor = measure / (count * (count + 1));
    dvec total = DVEC_ZERO;
    for (int i = 0; i < count; i++) {
        total = dvec_add(total, corners[i]);
        add_outer(&simplex, corners[i], corners[i], factor);
    }
    add_outer(&simplex, total, total, factor);
    simplex.first = dvec_scale(total, measure / count);
    return simplex;
}

/* The offsets from a face: a segment along its normal. */
static inline integrals slab_offsets(dvec normal, double radius) {
    dvec ends[] = {DVEC_ZERO, dvec_scale(normal, radius)};
    return simplex_integrals(ends, 2, radius);
}

/* Adds the piece that holds every point of `base` plus every one of the `offsets`, which are
 * perpendicular to it. */
static inline void add_swept(integrals *sum, integrals base, integrals offsets) {
    sum->measure += base.measure * offsets.measure;
    sum->first = dvec_add_scaled(sum->first, base.first, offsets.measure);
    sum->first = dvec_add_scaled(sum->first, offsets.first, base.measure);
    add_outer(sum, base.first, offsets.first, 2);
    for (int i = 0; i < AXES; i++)
        for (int j = 0; j < AXES; j++)
            sum->second[i][j] +=
                base.second[i][j] * offsets.measure + offsets.second[i][j] * base.measure;
}

/* From 0 to pi, and good to 1e-10. The C library's arctangent differs between platforms, so this
 * halves the angle three times and sums the Taylor series. */
static inline double unsigned_angle(dvec a, dvec b) {
    dvec across = dvec_cross(a, b);
    double cosine = dvec_dot(a, b), x = fabs(cosine);
    double y = AXES == 3 ? dvec_length(across) : fabs(across.at[2]);
    if (y == 0) return cosine < 0 ? HALF_TURN : 0;
    for (int halving = 0; halving < 3; halving++) x += sqrt(x * x + y * y);
    double tangent = y / x, series = 0;
    for (int power = 13; power > 0; power -= 2) series = 1.0 / power - tangent * tangent * series;
    double acute = 8 * tangent * series;
    return cosine < 0 ? HALF_TURN - acute : acute;
}

#endif

/* A large tetrahedron, or in 2D a triangle, among a cloud's points. Each corner is the point
 * farthest from the span of those before it. */
#ifndef PILA_HULLS_SIMPLEX_H
#define PILA_HULLS_SIMPLEX_H

#include "hulls/doubles.h"

typedef dvec point_reader(const void *points, uint32_t index);

typedef struct wide_simplex {
    int rank; /* the number of axes that the cloud spans */
    uint32_t corners[AXES + 1];
    dvec axes[AXES]; /* orthonormal; axis k leads from the span of k + 1 corners to the next */
} wide_simplex;

INLINE uint32_t farthest_from_span(point_reader *read, const void *points, uint32_t count,
                                   dvec origin, const dvec *axes, int rank) {
    uint32_t farthest = 0;
    double greatest = -1;
    for (uint32_t i = 0; i < count; i++) {
        dvec offset = dvec_sub(read(points, i), origin);
        for (int k = 0; k < rank; k++) offset = dvec_reject(offset, axes[k]);
        double squared = dvec_dot(offset, offset);
        if (squared > greatest) greatest = squared, farthest = i;
    }
    return farthest;
}

INLINE wide_simplex find_wide_simplex(point_reader *read, const void *points, uint32_t count) {
    wide_simplex simplex = {0};
    simplex.corners[0] = farthest_from_span(read, points, count, read(points, 0), NULL, 0);
    dvec origin = read(points, simplex.corners[0]);
    double least_height = 0;
    UNROLL
    for (int rank = 0; rank < AXES; rank++) {
        uint32_t corner = farthest_from_span(read, points, count, origin, simplex.axes, rank);
        dvec offset = dvec_sub(read(points, corner), origin);
        for (int k = 0; k < rank; k++) offset = dvec_reject(offset, simplex.axes[k]);
        double height = dvec_length(offset);
        if (height <= least_height) break;
        /* An axis found from a lower height than this would be mostly rounding error. */
        if (rank == 0) least_height = 1e-7 * height;
        simplex.corners[rank + 1] = corner;
        simplex.axes[rank] = dvec_scale(offset, 1 / height);
        simplex.rank = rank + 1;
    }
    return simplex;
}

#endif

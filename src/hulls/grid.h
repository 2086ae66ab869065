/* The integer grid on which a hull is built, and the builder's tolerances.
 *
 * The grid is a box that is turned and stretched to fit the cloud. An affine map does not change
 * which points are on the hull, and in this one even a needle is about as wide as it is long. */
#ifndef PILA_HULLS_GRID_H
#define PILA_HULLS_GRID_H

#include "hulls/doubles.h"

/* The cloud's extent along each axis, in cells, centred on zero. Points may lie twice as far out
 * before a facet's normal overflows 64 bits. */
#define GRID_CELLS 0x1p30

typedef struct hull_grid {
    dvec centre;
    dvec axes[AXES]; /* orthonormal and right-handed */
    dvec cells_per_length;
    dvec tolerances_per_cell; /* a vertex that stands out by less than a tolerance is dropped */
    double least_tolerance, greatest_tolerance; /* of any axis, in cells */
    double coplanar_distance;                   /* in the caller's units */
} hull_grid;

/* Refuses a cloud that is too small or flat. The points must be finite. */
bool PILA_N(hull_grid_fit)(pila_call *call, const public_vec *points, uint32_t count,
                           hull_grid *grid);

INLINE bool refuse_flat(pila_call *call) {
    return pila_fail(call, PILA_ERROR_ARGUMENT,
                     "points are flat: they all lie in one %s, to within rounding",
                     AXES == 3 ? "plane" : "line");
}

INLINE void grid_snap(const hull_grid *grid, public_vec point, int32_t cell[AXES]) {
    dvec offset = dvec_sub(dvec_of(vec_in(point)), grid->centre);
    for (int k = 0; k < AXES; k++) {
        double coordinate = dvec_dot(offset, grid->axes[k]) * grid->cells_per_length.at[k];
        ASSERT(fabs(coordinate) < GRID_CELLS);
        cell[k] = (int32_t)coordinate;
    }
}

/* Moves a point of the caller's by a displacement that is measured in cells. */
INLINE public_vec grid_displace(const hull_grid *grid, public_vec point, dvec cells) {
    dvec moved = dvec_of(vec_in(point));
    for (int k = 0; k < AXES; k++)
        moved = dvec_add_scaled(moved, grid->axes[k], cells.at[k] / grid->cells_per_length.at[k]);
    return vec_out(dvec_rounded(moved));
}

#endif

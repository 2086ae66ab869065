/* Fits the grid to a cloud, and chooses the tolerances. */
#include "hulls/grid.h"

#include <float.h>
#include <pila/limits.h>

#include "hulls/simplex.h"

/* The tolerance along an axis is a share of the cloud's size, but less across a thin cloud. Far
 * from the origin it grows to cover the rounding of the floats, up to a greater share. */
#define SHARE_OF_SIZE 1e-4
#define SHARE_OF_EXTENT 1e-3
#define ROUNDING_SHARE_OF_EXTENT 1e-2

/* A cloud is flat if it is thinner than this share of its size, plus the rounding of its floats. */
#define FLAT_SHARE_OF_SIZE 1e-6

typedef struct cloud_bounds {
    dvec low, high;
} cloud_bounds;

static dvec read_point(const void *points, uint32_t index) {
    return dvec_of(vec_in(((const public_vec *)points)[index]));
}

static cloud_bounds bounds_of(const public_vec *points, uint32_t count) {
    vec low = vec_in(points[0]), high = low;
    for (uint32_t i = 1; i < count; i++) {
        low = vec_min(low, vec_in(points[i]));
        high = vec_max(high, vec_in(points[i]));
    }
    return (cloud_bounds){dvec_of(low), dvec_of(high)};
}

static cloud_bounds bounds_along(const public_vec *points, uint32_t count, const dvec *axes) {
    cloud_bounds bounds = {DVEC_ZERO, DVEC_ZERO};
    dvec origin = read_point(points, 0);
    for (uint32_t i = 1; i < count; i++) {
        dvec offset = dvec_sub(read_point(points, i), origin);
        for (int k = 0; k < AXES; k++) {
            double along = dvec_dot(offset, axes[k]);
            bounds.low.at[k] = min_double(bounds.low.at[k], along);
            bounds.high.at[k] = max_double(bounds.high.at[k], along);
        }
    }
    return bounds;
}

/* The most that rounding to floats can have moved a point along a direction. */
static double rounding_along(cloud_bounds bounds, dvec direction) {
    double sum = 0;
    for (int k = 0; k < AXES; k++)
        sum += fabs(direction.at[k]) * max_double(-bounds.low.at[k], bounds.high.at[k]);
    return sum * (FLT_EPSILON / 2);
}

static double tolerance_for(double size, double extent, double rounding) {
    return max_double(min_double(SHARE_OF_SIZE * size, SHARE_OF_EXTENT * extent),
                      min_double(3 * rounding, ROUNDING_SHARE_OF_EXTENT * extent));
}

static void set_tolerances(hull_grid *grid, dvec extents, dvec roundings) {
    double size = extents.at[0], thickness = size, rounding = 0;
    grid->least_tolerance = GRID_CELLS;
    for (int k = 0; k < AXES; k++) {
        double cells =
            tolerance_for(size, extents.at[k], roundings.at[k]) * grid->cells_per_length.at[k];
        grid->tolerances_per_cell.at[k] = 1 / cells;
        grid->least_tolerance = min_double(grid->least_tolerance, cells);
        grid->greatest_tolerance = max_double(grid->greatest_tolerance, cells);
        thickness = min_double(thickness, extents.at[k]);
        rounding = max_double(rounding, roundings.at[k]);
    }
    grid->coplanar_distance = tolerance_for(size, thickness, rounding);
}

/* A mirrored grid would turn every face inside out. */
static void set_right_handed_axes(hull_grid *grid, const dvec *axes) {
    for (int k = 0; k < AXES - 1; k++) grid->axes[k] = axes[k];
    grid->axes[AXES - 1] = AXES == 3 ? dvec_cross(axes[0], axes[1]) : dvec_cross(DVEC_Z, axes[0]);
}

/* A single point is left to be refused as flat. */
static bool check_size(pila_call *call, cloud_bounds bounds) {
    double size = dvec_length(dvec_sub(bounds.high, bounds.low));
    return size == 0 || size >= PILA_MIN_GEOMETRY_LENGTH ||
           pila_fail(call, PILA_ERROR_LIMIT, "points span %.9g, below the limit of %g", size,
                     PILA_MIN_GEOMETRY_LENGTH);
}

bool PILA_N(hull_grid_fit)(pila_call *call, const public_vec *points, uint32_t count,
                           hull_grid *grid) {
    cloud_bounds bounds = bounds_of(points, count);
    if (!check_size(call, bounds)) return false;
    wide_simplex simplex = find_wide_simplex(read_point, points, count);
    if (simplex.rank < AXES) return refuse_flat(call);

    *grid = (hull_grid){.centre = read_point(points, 0)};
    set_right_handed_axes(grid, simplex.axes);
    cloud_bounds box = bounds_along(points, count, grid->axes);
    dvec extents = dvec_sub(box.high, box.low), roundings = DVEC_ZERO;
    for (int k = 0; k < AXES; k++) {
        /* Rounding scatters a plane's points to both sides, and also tilts the axis. */
        roundings.at[k] = rounding_along(bounds, grid->axes[k]);
        if (extents.at[k] <= FLAT_SHARE_OF_SIZE * extents.at[0] + 4 * roundings.at[k])
            return refuse_flat(call);
        grid->centre =
            dvec_add_scaled(grid->centre, grid->axes[k], (box.low.at[k] + box.high.at[k]) / 2);
        grid->cells_per_length.at[k] = GRID_CELLS / extents.at[k];
    }
    set_tolerances(grid, extents, roundings);
    return true;
}

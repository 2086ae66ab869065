/* For libFuzzer: any points are either refused for a reason that holds, or give a sound hull that
 * contains them. */
#include <float.h>

#include "geometry/hull_checks.h"
#include "geometry/hull_clouds.h"
#include "support/allocator.h"
#include "support/script.h"

enum { MAX_POINTS = 700 };

static vec read_lattice_point(script *bytes, unsigned steps) {
    vec point = ZERO;
    for (int axis = 0; axis < DIMENSIONS; axis++)
        point.at[axis] = 2.0 * read_below(bytes, steps + 1) / steps - 1;
    return point;
}

/* Lattices are full of coplanar and collinear points, and curves have too many corners. */
static api_vec read_point(script *bytes, rng *random, cloud_map map, unsigned style) {
    if (style == 0) return read_vec(bytes, -1, 1);
    vec point = read_lattice_point(bytes, style == 1 ? 4 : 255);
    if (style == 3) point = unit(point);
    if (style == 4) point.y = dot(point, point) - point.y * point.y;
    return map_point(random, map, point);
}

static int read_points(script *bytes, api_vec *points) {
    bytes->hostility = read_below(bytes, 4);
    unsigned style = read_below(bytes, 5);
    rng random = {read_below(bytes, 256)};
    random.state = 256 * random.state + read_below(bytes, 256);
    cloud_map map = read_one_in(bytes, 4) ? UNMAPPED : random_cloud_map(&random);
    if (read_one_in(bytes, 8)) map.offset = times(map.offset, read_below(bytes, 256));
    if (read_one_in(bytes, 8)) map.stretch.x /= 1 + read_below(bytes, 256);
    int count = 0;
    while (count < MAX_POINTS && bytes->at < bytes->size)
        points[count++] = read_point(bytes, &random, map, style);
    return count;
}

static bool are_within_limits(const api_vec *points, int count) {
    for (int i = 0; i < count; i++)
        for (int axis = 0; axis < DIMENSIONS; axis++)
            if (!(fabs(unpack_vec(points[i]).at[axis]) <= PILA_MAX_GEOMETRY_LENGTH)) return false;
    return count > DIMENSIONS;
}

/* Flattens the cloud along its longest offset, until one axis is left to measure. */
static bool is_tiny_or_thin(const api_vec *points, int count) {
    static vec offsets[MAX_POINTS];
    vec origin = unpack_vec(points[0]);
    for (int i = 0; i < count; i++) offsets[i] = minus(unpack_vec(points[i]), origin);
    double size = 0;
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        vec longest = ZERO;
        for (int i = 0; i < count; i++)
            if (length(offsets[i]) > length(longest)) longest = offsets[i];
        size = fmax(size, length(longest));
        if (size < PILA_MIN_GEOMETRY_LENGTH) return true;
        if (length(longest) < 1e-5 * size + 16 * FLT_EPSILON * length(origin)) return true;
        vec along = unit(longest);
        for (int i = 0; i < count; i++)
            offsets[i] = moved(offsets[i], along, -dot(offsets[i], along));
    }
    return false;
}

static void assert_hull_fits(const PILA(geometry) *geometry, const api_vec *points, int count) {
    surface hull = surface_of(geometry);
    assert_sound(&hull);
    double allowed = 3 * tolerance_of(&hull);
    if (count > MAX_VERTICES)
        allowed += 0.01 * diameter_of(&hull);
    else
        assert_that(has_only_given_points(&hull, points, count));
    assert_below(farthest_outside(&hull, points, count), allowed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static api_vec points[MAX_POINTS];
    script bytes = {.bytes = data, .size = size};
    int count = read_points(&bytes, points);
    test_heap heap = {0};
    PILA(hull_def) def = hull_def_of(points, count);
    def.allocator = heap_allocator(&heap);
    PILA(geometry) *geometry;
    if (PILA(hull_create)(&def, &geometry) == PILA_OK) {
        assert_that(are_within_limits(points, count));
        assert_hull_fits(geometry, points, count);
    } else {
        assert_that(geometry == NULL);
        assert_that(!are_within_limits(points, count) || is_tiny_or_thin(points, count));
    }
    PILA(geometry_release)(geometry);
    assert_count(heap.bytes, 0);
    return 0;
}

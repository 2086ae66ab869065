/* Points that make no hull are refused by name, and so is a lack of memory. */
#include <stdio.h>

#include "geometry/hull_checks.h"
#include "geometry/hull_clouds.h"
#include "support/allocator.h"
#include "support/refusal.h"

#define ARGUMENT PILA_ERROR_ARGUMENT
#define LIMIT PILA_ERROR_LIMIT

static api_vec points[1000];

static void assert_points_refused(const api_vec *given, int count, pila_status status,
                                  const char *words) {
    test_heap heap = {0};
    PILA(hull_def) def = hull_def_of(given, count);
    def.allocator = heap_allocator(&heap);
    PILA(geometry) *geometry = (PILA(geometry) *)&def;
    assert_refused(PILA(hull_create)(&def, &geometry), status, words);
    assert_that(geometry == NULL);
    assert_count(heap.bytes, 0);
}

/* There are far fewer points than the last count says, so reading them would be caught. */
TEST(the_array_and_its_count_are_checked) {
    assert_points_refused(NULL, 8, ARGUMENT, "points");
    for (int count = 0; count <= DIMENSIONS; count++)
        assert_points_refused(points, count, ARGUMENT, "count");
    assert_points_refused(points, PILA_MAX_HULL_POINTS + 1, LIMIT, "count");
}

TEST(a_bad_point_is_named) {
    for (int i = 0; i < BAD_NUMBERS; i++) {
        rng random = begin_trial(i);
        fill_cloud(&random, CLOUD_IN_CUBE, UNMAPPED, points, 20);
        bad_number bad = bad_signed(i, PILA_MAX_GEOMETRY_LENGTH);
        int index = 19 * i / (BAD_NUMBERS - 1);
        points[index] = vec_ending_in(bad.value);
        char name[32];
        snprintf(name, sizeof name, "points[%d]", index);
        assert_points_refused(points, 20, bad.status, name);
    }
}

static void fill_cube_of_side(double side) {
    rng random = begin_trial(0);
    cloud_map map = UNMAPPED;
    map.stretch = times(map.stretch, side / 2);
    fill_cloud(&random, CLOUD_ON_CUBE, map, points, 400);
}

TEST(sizes_are_accepted_up_to_the_limits) {
    fill_cube_of_side(2.0 * PILA_MAX_GEOMETRY_LENGTH);
    assert_count(hull_of(points, 400).vertex_count, 1 << DIMENSIONS);
    fill_cube_of_side(PILA_MIN_GEOMETRY_LENGTH);
    assert_count(hull_of(points, 400).vertex_count, 1 << DIMENSIONS);
    fill_cube_of_side(PILA_MIN_GEOMETRY_LENGTH / 2);
    assert_points_refused(points, 400, LIMIT, "points");
}

TEST(a_point_a_line_or_a_plane_is_flat_however_it_is_placed) {
    for (int trial = 0; trial < 1000; trial++) {
        rng random = begin_trial(trial);
        cloud_map map = random_cloud_map(&random);
        for (int axis = trial % DIMENSIONS; axis < 3; axis++) map.stretch.at[axis] = 0;
        int count = (int)random_magnitude(&random, DIMENSIONS + 1, 300);
        fill_cloud(&random, CLOUD_IN_CUBE, map, points, count);
        assert_points_refused(points, count, ARGUMENT, "flat");
    }
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    rng random = begin_trial(0);
    fill_cloud(&random, CLOUD_ON_BALL, UNMAPPED, points, COUNT_OF(points));
    for (size_t request = 1;; request++) {
        test_heap heap = {.fail_at = request};
        PILA(hull_def) def = hull_def_of(points, COUNT_OF(points));
        def.allocator = heap_allocator(&heap);
        PILA(geometry) *geometry;
        pila_status status = PILA(hull_create)(&def, &geometry);
        assert_count(status, heap.refusals ? PILA_ERROR_MEMORY : PILA_OK);
        assert_that((geometry == NULL) == (status != PILA_OK));
        PILA(geometry_release)(geometry);
        assert_count(heap.bytes, 0);
        if (status != PILA_OK) continue;
        assert_above((double)request, 2);
        return;
    }
}

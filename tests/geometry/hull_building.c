/* Hulls that need no simplifying: they hold their points, and have only true corners and faces. */
#include <string.h>

#include "geometry/hull_checks.h"
#include "geometry/hull_clouds.h"

enum { CUBE_CORNERS = 1 << DIMENSIONS, CUBE_FACES = 2 * DIMENSIONS };

static api_vec points[8000];

TEST(a_hull_is_made_of_its_points_and_holds_them_all) {
    for (int trial = 0; trial < 900; trial++) {
        rng random = begin_trial(trial);
        int count = (int)random_magnitude(&random, DIMENSIONS + 1, MAX_VERTICES + 1);
        cloud_map map = random_cloud_map(&random);
        fill_cloud(&random, (cloud_kind)(trial % CLOUD_KINDS), map, points, count);
        shuffle_cloud(&random, points, count);
        surface hull = hull_of(points, count);
        assert_that(has_only_given_points(&hull, points, count));
        assert_below(farthest_outside(&hull, points, count), 3 * tolerance_of(&hull));
    }
}

static int fill_grid(rng *random, cloud_map map, int side, int copies) {
    int count = copies * side * side * (DIMENSIONS == 3 ? side : 1);
    for (int i = 0; i < count; i++) {
        int x = i % side, y = i / side % side, z = i / side / side % side;
        vec point = minus(times(xyz(x, y, z), 2.0 / (side - 1)), xyz(1, 1, 1));
        points[i] = map_point(random, map, in_space(point));
    }
    shuffle_cloud(random, points, count);
    return count;
}

static double box_volume(cloud_map map) {
    return 4 * map.stretch.x * map.stretch.y * (DIMENSIONS == 3 ? 2 * map.stretch.z : 1);
}

TEST(a_noisy_turned_grid_with_repeated_points_is_a_cube) {
    for (int trial = 0; trial < 200; trial++) {
        rng random = begin_trial(trial);
        cloud_map map = UNMAPPED;
        map.stretch = times(map.stretch, random_magnitude(&random, 1e-11, 1e11));
        if (trial % 2) map.rotation = random_rotation(&random);
        if (trial % 3) map.noise = random_magnitude(&random, 1e-7, 5e-5);
        int side = 2 + random_below(&random, 11), copies = 1 + random_below(&random, 3);
        surface hull = hull_of(points, fill_grid(&random, map, side, copies));
        assert_count(hull.vertex_count, CUBE_CORNERS);
        assert_count(hull.face_count, CUBE_FACES);
        assert_near(volume_of(&hull) / box_volume(map), 1, 1e-3);
    }
}

TEST(a_box_stays_a_box_when_thin_or_far_from_the_origin) {
    for (int trial = 0; trial < 300; trial++) {
        rng random = begin_trial(trial);
        cloud_map map = random_cloud_map(&random);
        map.noise = 0;
        surface hull = hull_of(points, fill_grid(&random, map, 5, 1));
        assert_count(hull.vertex_count, CUBE_CORNERS);
        assert_count(hull.face_count, CUBE_FACES);
        assert_near(volume_of(&hull) / box_volume(map), 1, 1e-2);
    }
}

/* Rings between the two ends add points on every edge of the wall. */
TEST(a_prism_keeps_every_side_up_to_the_limit) {
    enum { RINGS = 5, ENDS = DIMENSIONS - 1 };
    for (int sides = 3; sides * ENDS <= MAX_VERTICES; sides++) {
        rng random = begin_trial(sides);
        cloud_map map = UNMAPPED;
        map.stretch.y = random_magnitude(&random, 0.01, 100);
        if (sides % 2) map.rotation = random_rotation(&random);
        for (int i = 0; i < RINGS * sides; i++) {
            int ring = i / sides;
            points[i] = map_point(&random, map, ring_point(i, sides, ring));
        }
        shuffle_cloud(&random, points, RINGS * sides);
        surface hull = hull_of(points, RINGS * sides);
        assert_count(hull.vertex_count, ENDS * sides);
        assert_count(hull.face_count, DIMENSIONS == 3 ? sides + 2 : sides);
    }
}

#if DIMENSIONS == 3
TEST(a_cone_has_one_base_and_keeps_every_side) {
    for (int sides = 3; sides < MAX_VERTICES; sides += 4) {
        rng random = begin_trial(sides);
        cloud_map map = UNMAPPED;
        map.rotation = random_rotation(&random);
        for (int i = 0; i < sides; i++)
            points[i] = map_point(&random, map, ring_point(i, sides, 0));
        points[sides] = map_point(&random, map, along_y(2));
        surface hull = hull_of(points, sides + 1);
        assert_count(hull.vertex_count, sides + 1);
        assert_count(hull.face_count, sides + 1);
    }
}
#endif

/* Each strip of the roof is within the tolerance of the next, but the whole arch is not. */
TEST(merging_does_not_flatten_a_gentle_arch) {
    enum { STRIPS = 400 };
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        double rise = random_magnitude(&random, 1e-3, 2e-2);
        int count = fill_grid(&random, UNMAPPED, 2, 1);
        for (int i = 0; i < 2 * STRIPS; i++) {
            double x = 2.0 * (i % STRIPS) / STRIPS - 1;
            points[count++] = pack_vec(xyz(x, 1 + rise * (1 - x * x), i < STRIPS ? -1 : 1));
        }
        surface hull = hull_of(points, count);
        assert_below(farthest_outside(&hull, points, count), 2 * tolerance_of(&hull));
    }
}

/* Scaling by a power of two is exact, so only an absolute tolerance could make a difference. */
TEST(a_hull_is_the_same_at_every_scale) {
    static api_vec scaled[COUNT_OF(points)];
    for (int trial = 0; trial < 2 * CLOUD_KINDS; trial++) {
        rng random = begin_trial(trial);
        int count = trial < CLOUD_KINDS ? 30 : 600;
        double scale = ldexp(1, random_below(&random, 70) - 35);
        fill_cloud(&random, (cloud_kind)(trial % CLOUD_KINDS), UNMAPPED, points, count);
        for (int i = 0; i < count; i++) scaled[i] = pack_vec(times(unpack_vec(points[i]), scale));
        surface first = hull_of(points, count), second = hull_of(scaled, count);
        assert_count(second.vertex_count, first.vertex_count);
        for (int v = 0; v < first.vertex_count; v++)
            assert_vec_near(second.vertices[v], times(first.vertices[v], scale), 0);
        assert_that(memcmp(first.corners, second.corners, sizeof first.corners) == 0);
    }
}

/* Clouds with more corners than a hull may keep. */
#include "geometry/hull_checks.h"
#include "geometry/hull_clouds.h"

enum { MANY = 10000 };

static api_vec points[MANY];

/* How far the hull reaches past the cloud, along the normals of its faces. */
static double farthest_overshoot(const surface *hull, int count) {
    double farthest = 0;
    for (const hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        double gap = INFINITY;
        for (int i = 0; i < count && gap > farthest; i++)
            gap = fmin(gap, dot(face->normal, minus(face->centre, unpack_vec(points[i]))));
        farthest = fmax(farthest, gap);
    }
    return farthest;
}

TEST(a_simplified_hull_is_within_a_hundredth_of_the_size) {
    for (int trial = 0; trial < 6 * CLOUD_KINDS; trial++) {
        rng random = begin_trial(trial);
        int count = (int)random_magnitude(&random, MAX_VERTICES, 2000);
        cloud_map map = random_cloud_map(&random);
        fill_cloud(&random, (cloud_kind)(trial % CLOUD_KINDS), map, points, count);
        surface hull = hull_of(points, count);
        double allowed = 0.01 * diameter_of(&hull);
        assert_below(farthest_outside(&hull, points, count), allowed);
        assert_below(farthest_overshoot(&hull, count), allowed);
    }
}

TEST(a_ball_keeps_its_volume_and_its_points) {
    for (int trial = 0; trial < 3; trial++) {
        rng random = begin_trial(trial);
        fill_cloud(&random, CLOUD_ON_BALL, UNMAPPED, points, MANY);
        surface hull = hull_of(points, MANY);
        assert_near(volume_of(&hull) / (DIMENSIONS == 3 ? 4 * PI / 3 : PI), 1, 0.02);
        assert_below(farthest_outside(&hull, points, MANY), 0.01 * 2);
    }
}

TEST(a_thin_ellipsoid_keeps_its_volume) {
    for (int trial = 0; trial < 10; trial++) {
        rng random = begin_trial(trial);
        cloud_map map = UNMAPPED;
        map.stretch.x = random_magnitude(&random, 1e-4, 1);
        map.stretch.z = random_magnitude(&random, 1e-4, 1);
        map.rotation = random_rotation(&random);
        fill_cloud(&random, CLOUD_ON_BALL, map, points, MANY / 2);
        surface hull = hull_of(points, MANY / 2);
        double volume = PI * map.stretch.x * (DIMENSIONS == 3 ? 4 * map.stretch.z / 3 : 1);
        assert_near(volume_of(&hull) / volume, 1, 0.02);
    }
}

/* The hull must have one face with the whole of this area, level at this height. */
static void assert_base_kept(cloud_kind kind, double height, double area) {
    for (int trial = 0; trial < 5; trial++) {
        rng random = begin_trial(trial);
        cloud_map map = UNMAPPED;
        map.rotation = random_rotation(&random);
        fill_cloud(&random, kind, map, points, 3000);
        surface hull = hull_of(points, 3000);
        vec down = rotate(map.rotation, along_y(-1));
        const hull_face *base = hull.faces;
        for (const hull_face *face = base; face < hull.faces + hull.face_count; face++)
            if (dot(face->normal, down) > dot(base->normal, down)) base = face;
        assert_vec_near(base->normal, down, 1e-3);
        assert_near(-dot(base->centre, down), height, 2 * tolerance_of(&hull));
        assert_above(base->area, 0.95 * area);
    }
}

TEST(flat_faces_stay_whole_and_in_place) {
    double disc = DIMENSIONS == 3 ? PI : 2;
    assert_base_kept(CLOUD_DOME, 0, disc);
    assert_base_kept(CLOUD_CYLINDER, -1, disc);
    assert_base_kept(CLOUD_CONE, -1, disc);
}

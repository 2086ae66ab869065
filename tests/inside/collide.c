/* The collision routines of every pairing of kinds, against brute force in doubles. */
#include "solids.h"

/* A face is clipped slightly wide, so a point can be that much deeper than the overlap. */
#define CLIP_TOLERANCE 1e-4

typedef struct solid_pair {
    solid a, b;
} solid_pair;

/* Trials take the pairings in turn. One in four has parallel faces and edges. */
static solid_pair random_pair(rng *random, int trial) {
    solid_pair pair;
    pair.a = random_solid(random, trial % FORM_KINDS);
    pair.b = random_solid(random, trial / FORM_KINDS % FORM_KINDS);
    if (random_chance(random, 0.25))
        pair.b.rotation = compose(pair.a.rotation, turn_z(random_below(random, 4) * PI / 2));
    return pair;
}

/* Puts b in a random direction from a, at the given separation or just under it. */
static void set_separation(solid_pair *pair, rng *random, double separation) {
    vec direction = random_direction(random);
    double near = 0, far = bounding_radius(pair->a.form) + bounding_radius(pair->b.form) + 0.1;
    for (int i = 0; i < 12; i++) {
        double middle = (near + far) / 2;
        pair->b.position = moved(pair->a.position, direction, middle);
        *(separation_between(pair->a, pair->b) < separation ? &near : &far) = middle;
    }
    pair->b.position = moved(pair->a.position, direction, near);
}

static bool are_boxes(solid_pair pair) {
    return pair.a.form.kind == BOX && pair.b.form.kind == BOX;
}

/* Boxes are compared only along their faces' normals and across their edges, so the distance
 * between two corners can be short by a factor of the root of the dimension. */
static double least_separation(solid_pair pair, double truth) {
    if (truth > 0 && !are_boxes(pair)) return truth - ROUNDING;
    return (truth > 0 ? truth / sqrt(DIMENSIONS) : truth) - AXIS_TOLERANCE;
}

static void assert_distance(solid_pair pair) {
    double truth = separation_between(pair.a, pair.b);
    shim_axis found = shim_distance(shim_body_of(pair.a), shim_body_of(pair.b));
    vec normal = from_shim(found.normal);
    assert_near(length(normal), 1, ROUNDING);
    assert_between(found.separation, least_separation(pair, truth), truth + ROUNDING);
    assert_near(separation_along(pair.a, pair.b, normal), found.separation, 10 * ROUNDING);
    assert_between(shim_separation_between(shim_body_of(pair.a), shim_body_of(pair.b)),
                   least_separation(pair, truth), truth + ROUNDING);
}

TEST(distance_is_right_from_deep_overlap_to_far_apart) {
    for (int trial = 0; trial < 300 * PAIRINGS; trial++) {
        rng random = begin_trial(trial);
        assert_distance(random_pair(&random, trial));
    }
}

TEST(distance_is_right_for_shapes_that_nearly_touch) {
    for (int trial = 0; trial < 60 * PAIRINGS; trial++) {
        rng random = begin_trial(trial);
        solid_pair pair = random_pair(&random, trial);
        double separation = random_between(&random, -0.02, 0.02);
        set_separation(&pair, &random, separation);
        assert_distance(pair);
    }
}

TEST(distance_is_right_for_shapes_with_one_centre) {
    for (int trial = 0; trial < 30 * PAIRINGS; trial++) {
        rng random = begin_trial(trial);
        solid_pair pair = random_pair(&random, trial);
        pair.b.position = pair.a.position;
        assert_distance(pair);
    }
}

/* A point lies midway between the surfaces, so it is within half its separation of each. A
 * capsule's second point may overhang the other shape, and its separation is then an estimate. */
static void assert_manifold(solid_pair pair) {
    double truth = separation_between(pair.a, pair.b), deepest = INFINITY;
    shim_manifold found = shim_collide(shim_body_of(pair.a), shim_body_of(pair.b));
    vec normal = from_shim(found.normal);
    double along_normal = separation_along(pair.a, pair.b, normal);
    assert_near(length(normal), 1, ROUNDING);
    assert_between(along_normal, truth - AXIS_TOLERANCE, truth + ROUNDING);
    assert_above(found.count, 1);
    for (int i = 0; i < found.count; i++) {
        vec point = from_shim(found.points[i]);
        double separation = found.separations[i], limit = fabs(separation) / 2 + AXIS_TOLERANCE;
        if (i > 0 && !are_boxes(pair)) limit += fabs(separation) / 2 + fabs(truth);
        assert_above(separation, along_normal - CLIP_TOLERANCE);
        assert_near(distance_to_point(pair.a, point), 0, limit);
        assert_near(distance_to_point(pair.b, point), 0, limit);
        deepest = fmin(deepest, separation);
    }
    assert_near(deepest, truth, AXIS_TOLERANCE);
}

TEST(a_manifold_has_the_depth_of_the_overlap_and_lies_between_the_surfaces) {
    for (int trial = 0; trial < 100 * PAIRINGS; trial++) {
        rng random = begin_trial(trial);
        solid_pair pair = random_pair(&random, trial);
        double depth = random_between(&random, 0, 0.02);
        set_separation(&pair, &random, -depth);
        assert_manifold(pair);
    }
}

TEST(a_shape_that_lies_on_a_slab_has_a_point_at_each_corner_of_its_core) {
    const int corners[FORM_KINDS] = {[BOX] = 2 * (DIMENSIONS - 1), [BALL] = 1, [CAPSULE] = 2};
    const double depth = 0.004;
    for (int trial = 0; trial < 20 * FORM_KINDS; trial++) {
        rng random = begin_trial(trial);
        solid slab = {box(4, 1, 4), along_y(-1), UNTURNED};
        solid body = random_solid(&random, trial % FORM_KINDS);
        body.rotation = compose(random_yaw(&random), turn_z(PI / 2));
        body.position.y = reach_along(body, along_y(1)) - depth;
        shim_manifold found = shim_collide(shim_body_of(slab), shim_body_of(body));
        assert_count(found.count, corners[body.form.kind]);

        vec foot = xyz(body.position.x, -depth / 2, body.position.z), sum = ZERO;
        for (int i = 0; i < found.count; i++) {
            vec offset = minus(from_shim(found.points[i]), foot);
            assert_near(found.separations[i], -depth, ROUNDING);
            assert_near(length(offset), hypot(body.form.half.y, body.form.half.z), 10 * ROUNDING);
            sum = plus(sum, offset);
        }
        assert_vec_near(sum, ZERO, 10 * ROUNDING);
    }
}

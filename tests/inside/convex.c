/* Hulls and cylinders against every kind, and casts at them, against brute force in doubles. */
#include "convex_solids.h"

enum { TRIALS = 15 };

enum { NEW_KINDS = CONVEX_KINDS - ROCK, CONVEX_PAIRINGS = NEW_KINDS * CONVEX_KINDS };

/* Beyond the margin, a separation may be short by this share. */
#define FAR_SHARE 0.11

typedef struct convex_pair {
    convex_solid a, b;
} convex_pair;

/* Trials take the pairings in turn. Some have parallel axes, and in some one shape is vast. */
static convex_pair random_pair(rng *random, int trial) {
    convex_pair pair;
    int large = (int)random_below(random, 8);
    pair.a = random_convex(random, ROCK + trial % NEW_KINDS, large == 0 ? 20 : 1);
    pair.b = random_convex(random, trial / NEW_KINDS % CONVEX_KINDS, large == 1 ? 20 : 1);
    if (random_chance(random, 0.25))
        pair.b.placed.rotation =
            compose(pair.a.placed.rotation, turn_z(random_below(random, 4) * PI / 2));
    return pair;
}

static void release_pair(const convex_pair *pair) {
    release_convex(&pair->a);
    release_convex(&pair->b);
}

static shim_axis distance_of(const convex_pair *pair) {
    return shim_distance(shim_convex(&pair->a), shim_convex(&pair->b));
}

/* Brings b in from a random direction until the two nearly touch, and then on along their axis. */
static void set_separation(convex_pair *pair, rng *random, double separation) {
    vec *position = &pair->b.placed.position, axis = random_direction(random);
    *position = moved(*position, axis, 60);
    for (int i = 0; i < 40 && (i < 2 || distance_of(pair).separation > 1.1e-3); i++) {
        axis = from_shim(distance_of(pair).normal);
        *position =
            moved(*position, axis, 1e-3 - convex_separation_along(&pair->a, &pair->b, axis));
        if (i == 0) *position = plus(*position, random_vec(random, 0.3));
    }
    *position = moved(*position, axis, separation - 1e-3);
}

/* What floats lose grows with the shapes. */
static double rounding_of(const convex_pair *pair) {
    vec up = along_y(1), down = along_y(-1);
    return 5 * ROUNDING *
           (1 + 0.2 * (convex_reach(&pair->a, up) + convex_reach(&pair->a, down) +
                       convex_reach(&pair->b, up) + convex_reach(&pair->b, down)));
}

/* The axis is a true one, and no other is better. In overlap, no other nearby. */
static void assert_distance(const convex_pair *pair, rng *random) {
    shim_axis found = distance_of(pair);
    vec normal = from_shim(found.normal), best_axis = normal;
    assert_near(length(normal), 1, ROUNDING);
    assert_near(convex_separation_along(&pair->a, &pair->b, normal), found.separation,
                AXIS_TOLERANCE);
    double nearby = improve_axis(random, &pair->a, &pair->b, &best_axis),
           best = convex_separation(random, &pair->a, &pair->b, &best_axis);
    best = fmax(best, nearby);
    if (best < -0.001) {
        assert_above(found.separation, 1.1 * nearby - AXIS_TOLERANCE);
        return;
    }
    /* In 2D the distance between two sharp corners is taken along an edge's normal. */
    double share = DIMENSIONS == 2 ? 1 : FAR_SHARE * (best > 0.005);
    assert_between(found.separation, best - share * fmax(best, 0) - AXIS_TOLERANCE / 2,
                   best + rounding_of(pair));
}

TEST(distance_is_right_from_deep_overlap_to_far_apart) {
    for (int trial = 0; trial < TRIALS * CONVEX_PAIRINGS; trial++) {
        rng random = begin_trial(trial);
        convex_pair pair = random_pair(&random, trial);
        if (random_chance(&random, 0.1)) pair.b.placed.position = pair.a.placed.position;
        assert_distance(&pair, &random);
        release_pair(&pair);
    }
}

TEST(distance_is_right_for_shapes_that_nearly_touch) {
    for (int trial = 0; trial < TRIALS * CONVEX_PAIRINGS; trial++) {
        rng random = begin_trial(trial);
        convex_pair pair = random_pair(&random, trial);
        set_separation(&pair, &random, random_between(&random, -0.005, 0.01));
        assert_distance(&pair, &random);
        release_pair(&pair);
    }
}

/* A point lies midway between the surfaces, so half its separation either way leads to each. */
static void assert_manifold(const convex_pair *pair, rng *random) {
    shim_manifold found = shim_collide(shim_convex(&pair->a), shim_convex(&pair->b));
    vec normal = from_shim(found.normal);
    double deepest = INFINITY;
    assert_near(length(normal), 1, ROUNDING);
    assert_above(found.count, 1);
    for (int i = 0; i < found.count; i++) {
        vec point = from_shim(found.points[i]);
        double half = found.separations[i] / 2, slack = AXIS_TOLERANCE + fabs(half);
        assert_below(convex_distance_to(random, &pair->a, moved(point, normal, -half), normal),
                     slack);
        assert_below(
            convex_distance_to(random, &pair->b, moved(point, normal, half), times(normal, -1)),
            slack);
        deepest = fmin(deepest, found.separations[i]);
    }
    assert_near(deepest, distance_of(pair).separation, AXIS_TOLERANCE);
}

TEST(a_manifold_has_the_depth_of_the_overlap_and_lies_between_the_surfaces) {
    for (int trial = 0; trial < TRIALS * CONVEX_PAIRINGS; trial++) {
        rng random = begin_trial(trial);
        convex_pair pair = random_pair(&random, trial);
        set_separation(&pair, &random, -random_between(&random, 0, 0.005));
        assert_manifold(&pair, &random);
        release_pair(&pair);
    }
}

TEST(support_is_the_reach_of_the_solid) {
    for (int trial = 0; trial < 20 * NEW_KINDS; trial++) {
        rng random = begin_trial(trial);
        convex_solid body = random_convex(&random, ROCK + trial % NEW_KINDS, 1);
        body.placed = (solid){body.placed.form, ZERO, UNTURNED};
        vec direction = random_direction(&random);
        assert_near(shim_support(shim_convex(&body).shape, to_shim(direction)),
                    convex_reach(&body, direction), ROUNDING);
        release_convex(&body);
    }
}

/* A hit is where the plane of its normal touches both the solid and the ball. A miss has the whole
 * path clear. */
static void assert_cast(const convex_solid *body, rng *random, vec origin, vec direction,
                        double radius) {
    shim_hit hit = shim_cast(shim_convex(body), to_shim(origin), to_shim(direction), (float)radius);
    if (isinf(hit.distance)) {
        vec middle = moved(origin, direction, 4), axis = cross(along_y(1), direction);
        quat turn = turn_about(unit(axis), acos(direction.y));
        convex_solid path = convex_of((solid){capsule(4, radius), middle, turn});
        assert_above(
            distance_of(
                &(convex_pair){
                    *body, radius > 0 ? path : convex_of((solid){capsule(4, 1e-3), middle, turn})})
                .separation,
            -2 * AXIS_TOLERANCE);
        return;
    }
    vec normal = from_shim(hit.normal), point = from_shim(hit.point);
    assert_below(dot(normal, direction), 0);
    assert_vec_near(moved(origin, direction, hit.distance), moved(point, normal, radius),
                    5 * ROUNDING);
    assert_near(convex_reach(body, normal), dot(point, normal), AXIS_TOLERANCE / 10);
    assert_below(convex_distance_to(random, body, point, normal), AXIS_TOLERANCE / 10);
}

TEST(a_ray_or_a_ball_stops_where_it_first_touches) {
    for (int trial = 0; trial < 10 * TRIALS * NEW_KINDS; trial++) {
        rng random = begin_trial(trial);
        convex_solid body = random_convex(&random, ROCK + trial % NEW_KINDS, 1);
        vec direction = random_direction(&random),
            aim = plus(body.placed.position, random_vec(&random, 0.4));
        double radius = random_chance(&random, 0.5) ? 0 : random_magnitude(&random, 0.01, 1);
        assert_cast(&body, &random, moved(aim, direction, -4), direction, radius);
        release_convex(&body);
    }
}

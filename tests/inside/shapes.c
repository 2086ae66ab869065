/* Every entry of the table of shapes, for every kind, against brute force in doubles. */
#include "solids.h"

static solid unposed(form shape) { return (solid){shape, ZERO, UNTURNED}; }

static vec unit_axis(int axis) {
    vec v = ZERO;
    v.at[axis] = 1;
    return v;
}

/* Where a line that is outside at one distance and inside at another comes within `radius`. */
static double surface_between(solid body, vec origin, vec direction, double radius, double outside,
                              double inside) {
    for (int i = 0; i < 26; i++) {
        double middle = (outside + inside) / 2;
        *(distance_to_point(body, moved(origin, direction, middle)) > radius ? &outside : &inside) =
            middle;
    }
    return inside;
}

TEST(check_gives_the_rounded_box_and_describe_gives_the_sizes_back) {
    for (int trial = 0; trial < 20 * FORM_KINDS; trial++) {
        rng random = begin_trial(trial);
        form shape = random_solid(&random, trial % FORM_KINDS).form;
        shim_shape given = shim_shape_of(shape), described;
        shim_vec half;
        float radius;
        assert_that(shim_check(given, &half, &radius, &described));
        assert_vec_near(from_shim(half), shape.half, 1e-7);
        assert_near(radius, shape.radius, 1e-7);
        for (int i = 0; i < 3; i++) assert_near(described.size[i], given.size[i], 0);
    }
}

TEST(check_refuses_a_bad_value_of_each_size) {
    const float bad[] = {NAN, INFINITY, -1, 2 * PILA_MAX_HALF_SIZE};
    for (int kind = 0; kind < FORM_KINDS; kind++) {
        rng random = begin_trial(kind);
        shim_shape good = shim_shape_of(random_solid(&random, kind).form), described;
        for (int i = 0; i < 3 * COUNT_OF(bad); i++) {
            shim_shape spoiled = good;
            shim_vec half;
            float radius;
            spoiled.size[i % 3] = bad[i / 3];
            if (good.size[i % 3] > 0) assert_that(!shim_check(spoiled, &half, &radius, &described));
        }
    }
}

typedef struct integrals {
    double volume;
    vec squares; /* of x, y and z, over the volume */
} integrals;

/* Sums thin columns along y over one corner of the shape, which is the same in all its corners. */
static integrals integrate(form shape) {
    const int across = DIMENSIONS == 3 ? 48 : 1000, deep = DIMENSIONS == 3 ? across : 1;
    solid body = unposed(shape);
    double dx = reach_along(body, along_x(1)) / across, top = reach_along(body, along_y(1));
    double dz = DIMENSIONS == 3 ? reach_along(body, along_z(1)) / deep : 0.5;
    integrals sum = {0, ZERO};
    for (int i = 0; i < across; i++)
        for (int k = 0; k < deep; k++) {
            vec foot = in_space(xyz((i + 0.5) * dx, 0, (k + 0.5) * dz));
            double height = surface_between(body, foot, along_y(1), 0, top, 0);
            double volume = 8 * dx * dz * height;
            sum.volume += volume;
            sum.squares = moved(sum.squares,
                                xyz(foot.x * foot.x, height * height / 3, foot.z * foot.z), volume);
        }
    return sum;
}

TEST(volume_and_inertia_are_the_integrals_over_the_shape) {
    for (int trial = 0; trial < 6 * FORM_KINDS; trial++) {
        rng random = begin_trial(trial);
        form shape = random_solid(&random, trial % FORM_KINDS).form;
        integrals sum = integrate(shape);
        vec mean = times(sum.squares, 1 / sum.volume);
        vec inertia = spin_in_space(xyz(mean.y + mean.z, mean.z + mean.x, mean.x + mean.y));
        vec found = from_shim(shim_unit_inertia(shim_shape_of(shape)));
        assert_near(shim_volume(shim_shape_of(shape)), sum.volume, 0.004 * sum.volume);
        for (int axis = 0; axis < 3; axis++)
            assert_near(found.at[axis], inertia.at[axis], 0.004 * inertia.at[axis]);
    }
}

TEST(support_is_the_extent_along_a_direction) {
    for (int trial = 0; trial < 200 * FORM_KINDS; trial++) {
        rng random = begin_trial(trial);
        form shape = random_solid(&random, trial % FORM_KINDS).form;
        vec direction = random_direction(&random);
        assert_near(shim_support(shim_shape_of(shape), to_shim(direction)),
                    reach_along(unposed(shape), direction), ROUNDING);
    }
}

/* The distance to a convex solid is convex along a line, so a ternary search finds its minimum. */
static double nearest_approach(solid body, vec origin, vec direction) {
    double low = 0, high = 20;
    for (int i = 0; i < 40; i++) {
        double early = (2 * low + high) / 3, late = (low + 2 * high) / 3;
        if (distance_to_point(body, moved(origin, direction, early)) <
            distance_to_point(body, moved(origin, direction, late)))
            high = late;
        else
            low = early;
    }
    return low;
}

TEST(a_cast_stops_where_the_ray_or_the_ball_first_touches) {
    enum { TRIALS = 500 * FORM_KINDS };
    int hits = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        rng random = begin_trial(trial);
        solid body = random_solid(&random, trial % FORM_KINDS);
        double radius = random_chance(&random, 0.5) ? 0 : random_between(&random, 0.05, 0.5);
        vec direction = random_direction(&random);
        if (random_chance(&random, 0.25))
            direction = rotate(body.rotation, unit_axis(random_below(&random, DIMENSIONS)));
        vec origin = moved(plus(body.position, random_vec(&random, 1)), direction, -6);

        double nearest = nearest_approach(body, origin, direction);
        double clearance = distance_to_point(body, moved(origin, direction, nearest)) - radius;
        shim_hit hit =
            shim_cast(shim_body_of(body), to_shim(origin), to_shim(direction), (float)radius);
        if (clearance > 1e-3) assert_that(isinf(hit.distance));
        if (clearance > -1e-3) continue;

        vec point = from_shim(hit.point), normal = from_shim(hit.normal);
        assert_near(hit.distance, surface_between(body, origin, direction, radius, 0, nearest),
                    10 * ROUNDING);
        assert_near(distance_to_point(body, point), 0, ROUNDING);
        assert_near(distance_to_point(body, plus(point, normal)), 1, ROUNDING);
        assert_vec_near(moved(point, normal, radius), moved(origin, direction, hit.distance),
                        10 * ROUNDING);
        hits++;
    }
    assert_between(hits, 0.1 * TRIALS, 0.9 * TRIALS);
}

typedef struct drawing {
    solid body;
    vec lower, upper; /* of the lines, in the body's axes */
    double length;
} drawing;

static void take_end(drawing *drawn, vec end) {
    vec local = rotate(inverse(drawn->body.rotation), minus(end, drawn->body.position));
    bool starts_spoke =
        DIMENSIONS == 2 && drawn->body.form.kind == BALL && length(local) < ROUNDING;
    if (!starts_spoke) assert_near(distance_to_point(drawn->body, end), 0, ROUNDING);
    for (int axis = 0; axis < 3; axis++) {
        drawn->lower.at[axis] = fmin(drawn->lower.at[axis], local.at[axis]);
        drawn->upper.at[axis] = fmax(drawn->upper.at[axis], local.at[axis]);
    }
}

static void take_line(void *context, shim_vec from, shim_vec to) {
    drawing *drawn = context;
    take_end(drawn, from_shim(from));
    take_end(drawn, from_shim(to));
    drawn->length += distance(from_shim(from), from_shim(to));
}

/* A box's edges; a ball's rings, or its ring and spoke; a capsule's profiles, and its two rings. */
static double wireframe_length(form shape) {
    double ring = 2 * PI * shape.radius, profile = ring + 4 * shape.half.y;
    if (shape.kind == BOX) return 4 * (DIMENSIONS - 1) * dot(shape.half, xyz(1, 1, 1));
    if (shape.kind == BALL) return DIMENSIONS == 3 ? 3 * ring : ring + shape.radius;
    return DIMENSIONS == 3 ? 2 * (profile + ring) : profile;
}

TEST(drawn_lines_lie_on_the_surface_and_go_all_round_it) {
    for (int trial = 0; trial < 20 * FORM_KINDS; trial++) {
        rng random = begin_trial(trial);
        drawing drawn = {.body = random_solid(&random, trial % FORM_KINDS)};
        form shape = drawn.body.form;
        shim_draw(shim_body_of(drawn.body), take_line, &drawn);
        vec extent = in_space(moved(shape.half, xyz(1, 1, 1), shape.radius));
        assert_vec_near(drawn.upper, extent, ROUNDING);
        assert_vec_near(drawn.lower, times(extent, -1), ROUNDING);
        assert_near(drawn.length / wireframe_length(shape), 1, 0.005);
    }
}

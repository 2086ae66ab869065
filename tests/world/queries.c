/* Rays, casts and overlaps, against brute force in doubles. */
#include "support/scene.h"

enum { COUNT = 60 };

/* Within this of a surface, either answer is right. */
#define GRAZE 1e-3

typedef struct field {
    any_world *world;
    pila_body bodies[COUNT];
    solid solids[COUNT];
    vec centre;
} field;

static const double ROOM = DIMENSIONS == 3 ? 4 : 9;

static solid random_solid(rng *random, vec centre) {
    solid body = {.form = random_form(random, 0.1, 1)};
    body.position = plus(centre, random_vec(random, ROOM));
    body.rotation = random_rotation(random);
    return body;
}

static void put_body(field *all, int i, rng *random) {
    all->solids[i] = random_solid(random, all->centre);
    all->bodies[i] = add(all->world, def_of_solid((pila_body_type)(i % 3), all->solids[i]));
}

/* Odd rounds step the world. Even ones make, move and reshape bodies, and take no step. */
static void stir(field *all, rng *random, int round) {
    for (int i = round % 2; i < COUNT; i += 2) {
        solid next = random_solid(random, all->centre);
        if (round % 2) {
            if (i % 3 != PILA_BODY_STATIC)
                set_velocity(all->world, all->bodies[i], random_vec(random, 9),
                             random_spin(random, 9));
        } else if (i % 8 == 0) {
            assert_ok(PILA(body_destroy)(all->world, all->bodies[i]));
            put_body(all, i, random);
        } else if (i % 8 == 2) {
            all->solids[i].form = next.form;
            assert_ok(PILA(body_set_shape)(all->world, all->bodies[i], to_shape(next.form)));
        } else {
            teleport(all->world, all->bodies[i], next.position, next.rotation);
        }
    }
    if (round % 2) run_steps(all->world, 4);
    for (int i = 0; i < COUNT; i++)
        all->solids[i] = solid_of(all->world, all->bodies[i], all->solids[i].form);
}

static void ask_in_every_state(void (*ask)(const field *, rng *), int questions) {
    static field all;
    rng random = begin_trial(0);
    all.world = new_sleepy_world();
    all.centre = in_space(xyz(30, -20, 10));
    for (int i = 0; i < COUNT; i++) put_body(&all, i, &random);
    for (int round = 0; round < 5; round++) {
        if (round > 0) stir(&all, &random, round);
        for (int question = 0; question < questions; question++) {
            describe_case("round %d, question %d", round, question);
            ask(&all, &random);
        }
    }
    end_world(all.world);
}

/* The fraction of the path at which it first comes within `radius` of the solid, or 1. Distance to
 * a convex solid is convex along a line, so a search can bracket its minimum. */
static double first_approach(solid body, vec origin, vec path, double radius) {
    double nearest = fmin(fmax(dot(minus(body.position, origin), path) / dot(path, path), 0), 1);
    if (distance(moved(origin, path, nearest), body.position) > bounding_radius(body.form) + radius)
        return 1;
    double low = 0, high = 1;
    for (int i = 0; i < 40; i++) {
        double left = (2 * low + high) / 3, right = (low + 2 * high) / 3;
        if (distance_to_point(body, moved(origin, path, left)) <
            distance_to_point(body, moved(origin, path, right)))
            high = right;
        else
            low = left;
    }
    if (distance_to_point(body, moved(origin, path, high)) > radius) return 1;
    low = 0;
    for (int i = 0; i < 30; i++) {
        double middle = (low + high) / 2;
        *(distance_to_point(body, moved(origin, path, middle)) > radius ? &low : &high) = middle;
    }
    return high;
}

static void assert_first_hit(const field *all, PILA(ray) ray, double radius, PILA(ray_hit) hit) {
    vec origin = from_vec(ray.origin), path = from_vec(ray.translation);
    bool found = false;
    for (int i = 0; i < COUNT; i++) {
        solid body = all->solids[i];
        double start = distance_to_point(body, origin) - radius;
        if (start > GRAZE)
            assert_below(hit.fraction, first_approach(body, origin, path, radius - GRAZE));
        if (hit.body.id != all->bodies[i].id) continue;
        found = true;
        vec point = from_vec(hit.point), normal = from_direction(hit.normal);
        assert_above(start, -GRAZE);
        assert_near(distance_to_point(body, point), 0, GRAZE);
        assert_near(length(normal), 1, 1e-4);
        assert_near(dot(minus(point, body.position), normal), reach_along(body, normal), 2 * GRAZE);
        assert_vec_near(moved(point, normal, radius), moved(origin, path, hit.fraction), 2 * GRAZE);
        assert_below(dot(normal, unit(path)), 0.01);
    }
    assert_that(found ? hit.fraction >= 0 && hit.fraction <= 1 : !hit.body.id && hit.fraction == 1);
}

/* One in four runs along an axis. */
static PILA(ray) random_ray(const field *all, rng *random) {
    vec origin = plus(all->centre, random_vec(random, 1.3 * ROOM)),
        path = random_vec(random, 2 * ROOM);
    if (random_chance(random, 0.25)) {
        int kept = random_below(random, DIMENSIONS);
        for (int axis = 0; axis < 3; axis++) path.at[axis] *= axis == kept;
    }
    return (PILA(ray)){to_vec(origin), to_vec(path)};
}

static void ask_rays(const field *all, rng *random) {
    enum { MOST = 37 };
    PILA(ray) rays[MOST];
    PILA(ray_hit) hits[MOST], alone;
    int count = 1 + random_below(random, MOST);
    for (int i = 0; i < count; i++) rays[i] = random_ray(all, random);
    assert_ok(PILA(world_cast_rays)(all->world, rays, (size_t)count, NULL, hits));
    for (int i = 0; i < count; i++) {
        assert_first_hit(all, rays[i], 0, hits[i]);
        assert_ok(PILA(world_cast_ray)(all->world, rays[i], NULL, &alone));
        assert_that(alone.body.id == hits[i].body.id && alone.fraction == hits[i].fraction);
    }
}

TEST_IN_ALL_UNITS(a_ray_gives_the_nearest_hit_alone_or_in_a_batch) {
    ask_in_every_state(ask_rays, 10);
}

static void ask_cast(const field *all, rng *random) {
    PILA(ray) ray = random_ray(all, random);
    PILA(ray_hit) hit;
    double radius = random_magnitude(random, 0.02, 1);
    assert_ok(api_cast_ball(all->world, ray, (float)(radius * test_units()), NULL, &hit));
    assert_first_hit(all, ray, radius, hit);
}

TEST_IN_ALL_UNITS(a_cast_ball_stops_at_the_first_body) { ask_in_every_state(ask_cast, 120); }

static void ask_overlap(const field *all, rng *random) {
    pila_body bodies[COUNT];
    pila_body_list list = {.bodies = bodies, .capacity = COUNT};
    solid probe = random_solid(random, all->centre);
    if (random_chance(random, 0.3)) {
        probe = (solid){random_form_of(random, BOX, 0.05, 3), probe.position, UNTURNED};
        /* Half a turn, in pixels, swaps the corners. */
        vec half = times(probe.form.half, test_units()),
            centre = unpack_vec(to_vec(probe.position));
        assert_ok(PILA(world_overlap_box)(all->world, pack_vec(minus(centre, half)),
                                          pack_vec(plus(centre, half)), NULL, &list));
    } else {
        PILA(pose) pose = {to_vec(probe.position), to_rotation(probe.rotation)};
        assert_ok(PILA(world_overlap_shape)(all->world, to_shape(probe.form), pose, NULL, &list));
    }
    size_t listed = 0;
    for (int i = 0; i < COUNT; i++) {
        solid body = all->solids[i];
        double gap = distance(body.position, probe.position) - bounding_radius(body.form) -
                     bounding_radius(probe.form);
        if (gap < 0) gap = separation_between(body, probe);
        listed += list_holds(&list, all->bodies[i]);
        if (fabs(gap) > GRAZE) assert_that(list_holds(&list, all->bodies[i]) == (gap < 0));
    }
    assert_count(list.count, listed);
}

TEST_IN_ALL_UNITS(an_overlap_lists_exactly_the_bodies_that_it_meets) {
    ask_in_every_state(ask_overlap, 60);
}

/* Each kind of query, along a row of balls on the x axis, meets `first` first and `count` in all.
 */
static void assert_meets(const any_world *world, const pila_query_filter *filter, pila_body first,
                         int count) {
    PILA(ray) ray = {to_vec(ZERO), to_vec(along_x(20))};
    PILA(ray_hit) hits[3];
    assert_ok(PILA(world_cast_ray)(world, ray, filter, &hits[0]));
    assert_ok(PILA(world_cast_rays)(world, &ray, 1, filter, &hits[1]));
    assert_ok(api_cast_ball(world, ray, 0.2f, filter, &hits[2]));
    for (int i = 0; i < 3; i++) assert_that(hits[i].body.id == first.id);
    pila_body bodies[8];
    pila_body_list list = {.bodies = bodies, .capacity = 8};
    assert_ok(PILA(world_overlap_box)(world, ray.origin, to_vec(xyz(20, 1, 1)), filter, &list));
    assert_count(list.count, count);
    PILA(pose) pose = {ray.origin, to_rotation(UNTURNED)};
    assert_ok(PILA(world_overlap_shape)(world, to_shape(ball(20)), pose, filter, &list));
    assert_count(list.count, count);
}

TEST(a_query_hits_only_what_its_filter_accepts) {
    enum { DISABLED, SENSOR, PLAIN, CHOOSY, HIGH, ROW };
    any_world *world = new_world();
    pila_body row[ROW];
    for (int i = 0; i < ROW; i++) {
        body_def def = dynamic_at(ball(0.5), along_x(2 + 2 * i));
        def.enabled = i != DISABLED;
        def.sensor = i == SENSOR;
        if (i == CHOOSY) def.filter.mask = 4;
        if (i == HIGH) def.filter.category = (uint64_t)1 << 63;
        row[i] = add(world, def);
    }
    pila_query_filter filter = pila_query_filter_default();
    assert_meets(world, NULL, row[PLAIN], 3);
    assert_meets(world, &filter, row[PLAIN], 3);
    filter.sensors = true;
    assert_meets(world, &filter, row[SENSOR], 4);
    filter = pila_query_filter_default();
    filter.ignored = row[PLAIN];
    assert_meets(world, &filter, row[CHOOSY], 2);
    filter.filter.category = 1;
    assert_meets(world, &filter, row[HIGH], 1);
    filter.filter.mask = 1;
    assert_meets(world, &filter, NO_BODY, 0);
    end_world(world);
}

TEST(a_ray_of_no_length_or_in_an_empty_world_misses) {
    any_world *world = new_world();
    assert_that(!body_on_ray(world, ZERO, along_x(5)).id);
    add_cube(world, ZERO);
    assert_that(!body_on_ray(world, along_x(2), along_x(2)).id);
    assert_that(!body_on_ray(world, ZERO, ZERO).id);
    end_world(world);
}

TEST(a_ray_from_far_away_finds_a_small_body) {
    for (int trial = 0; trial < 30; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        pila_body target = add(world, static_at(random_form(&random, 0.1, 0.11), ZERO));
        quat frame = random_rotation(&random);
        assert_that(body_on_ray(world, rotate(frame, xyz(2000, 0.08, 0)),
                                rotate(frame, xyz(-2000, 0.08, 0)))
                        .id == target.id);
        assert_that(!body_on_ray(world, rotate(frame, xyz(2000, 0.25, 0)),
                                 rotate(frame, xyz(-2000, 0.25, 0)))
                         .id);
        end_world(world);
    }
}

/* Trees that are mended as their bodies move are never rebuilt, and miss nothing. */
#include "support/large_scenes.h"

enum { COUNT = 2000, FLIERS = 60, REACH = DIMENSIONS == 3 ? 20 : 80 };

#define RADIUS 0.4

static pila_body bodies[COUNT];
static vec centres[COUNT];

static void add_balls(any_world *world, rng *random, pila_body_type type) {
    for (int i = 0; i < COUNT; i++) {
        body_def def = dynamic_at(ball(RADIUS), random_vec(random, REACH));
        def.type = type;
        def.filter.mask = 0;
        bodies[i] = add(world, def);
    }
}

static void check_overlap(const any_world *world, vec centre) {
    static pila_body found[COUNT];
    pila_body_list list = {.bodies = found, .capacity = COUNT};
    PILA(pose) pose = {.position = to_vec(centre), .rotation = to_rotation(UNTURNED)};
    assert_ok(PILA(world_overlap_shape)(world, to_shape(ball(5)), pose, NULL, &list));
    for (int i = 0; i < COUNT; i++) {
        double separation = distance(centres[i], centre) - 5 - RADIUS;
        if (fabs(separation) > 1e-3) assert_that(list_holds(&list, bodies[i]) == (separation < 0));
    }
}

/* The ray ends at the centre of a ball, so it must hit. It starts outside them all. */
static void check_ray(const any_world *world, vec from, vec to) {
    vec direction = unit(minus(to, from));
    double nearest = INFINITY;
    for (int i = 0; i < COUNT; i++) {
        vec offset = minus(centres[i], from);
        double along = dot(offset, direction);
        double square = RADIUS * RADIUS - dot(offset, offset) + along * along;
        if (fabs(square) < 1e-3) return;
        if (square > 0 && along > 0) nearest = fmin(nearest, along - sqrt(square));
    }
    PILA(ray_hit) hit;
    PILA(ray) ray = {to_vec(from), to_vec(minus(to, from))};
    assert_ok(PILA(world_cast_ray)(world, ray, NULL, &hit));
    assert_near(hit.fraction * distance(from, to), nearest, 0.01);
}

static void check_queries(const any_world *world, rng *random) {
    for (int i = 0; i < COUNT; i++) centres[i] = position_of(world, bodies[i]);
    for (int i = 0; i < 10; i++) {
        vec target = centres[random_below(random, i % 2 ? COUNT : FLIERS)];
        check_overlap(world, target);
        check_ray(world, times(random_direction(random), 10 * REACH), target);
    }
    assert_valid(world);
}

TEST(static_bodies_that_hop_and_leap_are_found_without_a_rebuild) {
    rng random = begin_trial(1);
    any_world *world = new_weightless_world();
    add_balls(world, &random, PILA_BODY_STATIC);
    run_steps(world, 1);
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < COUNT; i++) {
            vec hop = plus(position_of(world, bodies[i]), random_vec(&random, 0.5));
            teleport(world, bodies[i], (i + round) % 20 ? hop : random_vec(&random, REACH),
                     UNTURNED);
        }
        if (round % 2) check_queries(world, &random);
        run_steps(world, 1);
        assert_count(stats_of(world).rebuilt_bodies, 0);
    }
    end_world(world);
}

static any_world *new_world_of_fliers(rng *random, test_heap *heap) {
    world_def def = test_world_def();
    def.gravity = to_vec(ZERO);
    def.settings.sleep = true;
    def.allocator = heap_allocator(heap);
    any_world *world = make_world(def);
    add_balls(world, random, PILA_BODY_DYNAMIC);
    run_seconds(world, 0.75);
    return world;
}

static void aim_fliers(any_world *world, rng *random) {
    for (int i = 0; i < FLIERS; i++)
        set_velocity(world, bodies[i],
                     minus(random_vec(random, REACH), position_of(world, bodies[i])), ZERO);
}

TEST(fliers_among_sleepers_are_found_without_a_rebuild_or_more_memory) {
    rng random = begin_trial(2);
    test_heap heap = {0};
    any_world *world = new_world_of_fliers(&random, &heap);
    size_t bytes = heap.bytes;
    for (int step = 0; step < 1200; step++) {
        if (step % 60 == 0) aim_fliers(world, &random);
        step_through_failures(world, &heap);
        assert_count(stats_of(world).awake_bodies, FLIERS);
        assert_count(stats_of(world).rebuilt_bodies, 0);
        if (step % 50 == 0) check_queries(world, &random);
    }
    assert_below((double)heap.bytes, 1.2 * (double)bytes);
    end_world(world);
}

/* The validator holds the set of pairs against the pairs themselves. */
TEST(the_set_of_pairs_follows_thousands_that_come_and_go) {
    enum { SENSORS = 40 };
    rng random = begin_trial(3);
    any_world *world = new_weightless_world();
    for (int i = 0; i < COUNT; i++) {
        centres[i] = random_vec(&random, REACH);
        add(world, static_at(ball(RADIUS), centres[i]));
    }
    pila_body sensors[SENSORS] = {0};
    vec places[SENSORS];
    double inside = 0;
    for (int step = 0; step < 60; step++) {
        for (int i = step % 3; i < SENSORS && step > 0; i += 3)
            assert_ok(PILA(body_destroy)(world, sensors[i]));
        for (int i = 0; i < SENSORS; i++) {
            if (PILA(body_exists)(world, sensors[i])) continue;
            places[i] = random_vec(&random, REACH);
            body_def def = kinematic_at(ball(0.4 * REACH), places[i]);
            def.sensor = true;
            sensors[i] = add(world, def);
        }
        run_steps(world, 1);
        assert_valid(world);
        PILA(events) all = events_of(world);
        for (size_t i = 0; i < all.event_count; i++)
            inside += all.events[i].kind == PILA_EVENT_SENSOR_ENTERED ? 1 : -1;
    }
    double least = 0, most = 0;
    for (int i = 0; i < SENSORS * COUNT; i++) {
        double separation = distance(places[i / COUNT], centres[i % COUNT]) - 0.4 * REACH - RADIUS;
        least += separation < -1e-4;
        most += separation < 1e-4;
    }
    assert_above(least, 1000);
    assert_between(inside, least, most);
    end_world(world);
}

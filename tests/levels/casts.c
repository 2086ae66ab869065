/* Casting shapes. */
#include "support/levels.h"

static PILA(pose) pose_of(vec position, quat rotation) {
    return (PILA(pose)){to_vec(position), to_rotation(rotation)};
}

static PILA(ray_hit) cast_shape(const any_world *world, any_shape shape, vec from, quat rotation,
                                vec translation) {
    PILA(ray_hit) hit;
    assert_ok(PILA(world_cast_shape)(world, shape, pose_of(from, rotation), to_vec(translation),
                                     NULL, &hit));
    return hit;
}

static bool overlaps(const any_world *world, any_shape shape, vec at, quat rotation) {
    pila_body bodies[20];
    pila_body_list list = {bodies, COUNT_OF(bodies), 0};
    assert_ok(PILA(world_overlap_shape)(world, shape, pose_of(at, rotation), NULL, &list));
    return list.count > 0;
}

static double distance_from(const any_world *world, pila_body body, vec point) {
    PILA(nearest_point) nearest;
    assert_ok(PILA(body_get_nearest_point)(world, body, to_vec(point), &nearest));
    return nearest.distance / test_units();
}

/* It is clear all the way, and a little further it is not. The point is on both. */
static void assert_stops_in_touch(any_world *world, any_shape shape, vec from, quat rotation,
                                  vec way) {
    PILA(ray_hit) hit = cast_shape(world, shape, from, rotation, way);
    assert_that(hit.body.id != 0);
    vec stop = moved(from, way, hit.fraction), normal = from_direction(hit.normal);
    for (int i = 1; i <= 4; i++)
        assert_that(!overlaps(world, shape,
                              moved(moved(from, way, i / 4.0 * hit.fraction), unit(way), -2e-4),
                              rotation));
    assert_that(overlaps(world, shape, moved(stop, normal, -1e-3), rotation));
    assert_below(dot(normal, way), 0);
    assert_near(distance_from(world, hit.body, from_vec(hit.point)), 0, 2e-3);

    PILA(ray_hit) again = cast_shape(world, shape, stop, rotation, way);
    assert_that(again.body.id != 0);
    assert_below(again.fraction * -dot(way, normal), 1e-4);

    body_def def = shaped_at(PILA_BODY_KINEMATIC, shape, stop);
    def.rotation = to_rotation(rotation);
    pila_body own = add(world, def);
    assert_near(distance_from(world, own, from_vec(hit.point)), 0, 2e-3);
    assert_ok(PILA(body_destroy)(world, own));
}

TEST_IN_ALL_UNITS(every_shape_stops_in_touch_with_hills) {
    for (ground_kind kind = 0; kind < GROUND_KINDS; kind++) {
        any_world *world = new_world();
        add_terrain(world, kind, rolling_hills, 48, 0.5);
        for (int trial = 0; trial < 60; trial++) {
            rng random = begin_trial(100 * (int)kind + trial);
            vec from = plus(random_vec(&random, 2), along_y(5.5)),
                way = plus(random_vec(&random, 6), along_y(-16));
            assert_stops_in_touch(world, rider_of_kind(trial % RIDER_KINDS).shape, from,
                                  random_rotation(&random), way);
        }
        end_scene(world);
    }
}

TEST(every_shape_stops_in_touch_with_every_other) {
    for (int trial = 0; trial < 10 * RIDER_KINDS * RIDER_KINDS; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        body_def def = shaped_at(PILA_BODY_DYNAMIC, rider_of_kind(trial % RIDER_KINDS).shape, ZERO);
        def.rotation = to_rotation(random_rotation(&random));
        add(world, def);
        vec from = times(random_direction(&random), 3), aim = random_vec(&random, 0.04);
        assert_stops_in_touch(world, rider_of_kind(trial / RIDER_KINDS % RIDER_KINDS).shape, from,
                              random_rotation(&random), times(minus(aim, from), 2));
        end_scene(world);
    }
}

TEST(a_shape_that_has_stopped_on_flat_ground_slides_and_rises_freely_but_never_creeps_in) {
    for (ground_kind kind = 0; kind < GROUND_KINDS; kind++) {
        any_world *world = new_world();
        add_terrain(world, kind, flat_ground, 32, 0.5);
        for (int trial = 0; trial < 3 * RIDER_KINDS; trial++) {
            rng random = begin_trial(100 * (int)kind + trial);
            any_shape shape = rider_of_kind(trial % RIDER_KINDS).shape;
            quat rotation = trial < RIDER_KINDS ? UNTURNED : random_rotation(&random);
            PILA(ray_hit) hit = cast_shape(world, shape, along_y(2), rotation, along_y(-4));
            assert_vec_near(from_direction(hit.normal), along_y(1), 2e-3);
            vec at = along_y(2 - 4 * hit.fraction), way = times(random_heading(&random), 5);
            assert_that(cast_shape(world, shape, at, rotation, way).body.id == 0);
            assert_that(cast_shape(world, shape, at, rotation, plus(way, along_y(0.05))).body.id ==
                        0);
            assert_below(cast_shape(world, shape, at, rotation, plus(way, along_y(-0.05))).fraction,
                         0.01);
            for (int i = 0; i < 30; i++)
                at.y -= 5e-5 * cast_shape(world, shape, at, rotation, along_y(-5e-5)).fraction;
            assert_near(at.y, 2 - 4 * hit.fraction, 1e-4);
        }
        end_scene(world);
    }
}

TEST(a_ball_cast_at_a_surface_is_that_of_the_shape) {
    any_world *world = new_world();
    add_terrain(world, GROUND_MESH, rolling_hills, 48, 0.5);
    for (int trial = 0; trial < 40; trial++) {
        rng random = begin_trial(trial);
        vec from = plus(random_vec(&random, 2), along_y(6)),
            way = plus(random_vec(&random, 6), along_y(-16));
        PILA(ray_hit) hit;
        assert_ok(api_cast_ball(world, (PILA(ray)){to_vec(from), to_vec(way)}, 0.7f, NULL, &hit));
        assert_near(distance_from(world, hit.body, moved(from, way, hit.fraction)), 0.7, 1e-4);
        assert_near(hit.fraction,
                    cast_shape(world, to_shape(ball(0.7)), from, UNTURNED, way).fraction, 1e-6);
    }
    end_scene(world);
}

TEST(what_it_overlaps_from_the_start_is_skipped_and_the_rest_of_that_body_is_not) {
    const vec corner[] = {along_x(-1), along_x(3), xyz(3, 3, 0)};
    any_part parts[] = {part_at(to_shape(box(2, 0.5, 4)), xyz(1, -0.5, 0)),
                        part_at(to_shape(box(0.5, 2, 4)), xyz(3.5, 1, 0))};
    for (int compound = 0; compound < 2; compound++) {
        any_world *world = new_world();
        if (compound)
            add(world, shaped_at(PILA_BODY_STATIC, compound_shape(parts, 2), ZERO));
        else
            add_profile(world, corner, 3);
        PILA(ray_hit) hit =
            cast_shape(world, to_shape(box(1.2, 0.5, 0.3)), xyz(1, 0.4, 0.5), UNTURNED, along_x(2));
        assert_near(hit.fraction, 0.4, 1e-4);
        assert_vec_near(from_direction(hit.normal), along_x(-1), 1e-4);
        assert_that(hit.part / (compound ? 1 : TRIANGLES_OF_SEGMENT) == 1);
        end_scene(world);
    }
}

TEST(a_cast_passes_a_one_sided_surface_from_behind_and_obeys_its_filter) {
    const vec floor[] = {along_x(-2), ZERO, along_x(2)};
    for (int trial = 0; trial < 2 * RIDER_KINDS; trial++) {
        describe_case("%d", trial);
        surface_def options = surface_def_default();
        options.two_sided = trial % 2;
        any_world *world = new_world();
        pila_query_filter filter = pila_query_filter_default();
        filter.ignored =
            add(world, surface_at(PILA_BODY_STATIC, profile_shape(floor, 3, &options), ZERO));
        any_shape shape = rider_of_kind(trial / 2).shape;
        assert_count(cast_shape(world, shape, xyz(-0.5, -1, 0), UNTURNED, xyz(1, 2, 0)).body.id !=
                         0,
                     options.two_sided);
        PILA(ray_hit) hit;
        assert_ok(PILA(world_cast_shape)(world, shape, pose_of(along_y(1), UNTURNED),
                                         to_vec(along_y(-2)), &filter, &hit));
        assert_that(hit.body.id == 0 && hit.fraction == 1);
        assert_refused(PILA(world_cast_shape)(world, shape, pose_of(ZERO, UNTURNED),
                                              to_vec(along_y(NAN)), NULL, &hit),
                       PILA_ERROR_ARGUMENT, "translation");
        end_scene(world);
    }
}

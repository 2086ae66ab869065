/* Rays against surfaces, and the list of every hit. */
#include "support/levels.h"

static PILA(ray_hit) cast_from(const any_world *world, vec from, vec to) {
    PILA(ray_hit) hit;
    assert_ok(PILA(world_cast_ray)(world, (PILA(ray)){to_vec(from), to_vec(minus(to, from))}, NULL,
                                   &hit));
    return hit;
}

TEST_IN_ALL_UNITS(no_ray_misses_at_a_vertex_or_an_edge) {
    for (ground_kind kind = 0; kind < GROUND_KINDS; kind++) {
        any_world *world = new_world();
        add_terrain(world, kind, rolling_hills, 16, 0.7);
        for (int i = 0; i < (DIMENSIONS == 3 ? 33 * 33 : 33); i++) {
            describe_case("ground %d, ray %d", kind, i);
            int row = i / 33;
            vec at = in_space(times(xyz(i % 33 - 16, 0, row - 16), 0.35));
            at.y = terrain_height(rolling_hills, 0.7, at);
            PILA(ray) ray = {to_vec(plus(at, along_y(10))), to_vec(along_y(-20))};
            PILA(ray_hit) hits[4];
            size_t count;
            assert_ok(PILA(world_cast_ray_all)(world, ray, NULL, hits, COUNT_OF(hits), &count));
            assert_between((double)count, 1, kind == GROUND_CHUNKS ? 4 : 1);
            assert_ok(PILA(world_cast_ray)(world, ray, NULL, hits));
            assert_vec_near(from_vec(hits[0].point), at, 2e-5);
            assert_near(hits[0].fraction, 0.5, 2e-6);
        }
        end_scene(world);
    }
}

/* By marching: the first place at which the ray goes from above the ground to below. */
static double first_crossing(vec from, vec to) {
    enum { SAMPLES = 4000 };
    double last = 0;
    for (int i = 0; i <= SAMPLES; i++) {
        vec at = moved(from, minus(to, from), (double)i / SAMPLES);
        double height = at.y - terrain_height(rolling_hills, 0.5, at);
        if (last > 0 && height <= 0) return (i - height / (height - last)) / SAMPLES;
        last = height;
    }
    return 1;
}

TEST(a_slanting_ray_stops_where_it_first_goes_under_the_ground) {
    for (ground_kind kind = 0; kind < GROUND_KINDS; kind++) {
        rng random = begin_trial((int)kind);
        any_world *world = new_world();
        add_terrain(world, kind, rolling_hills, 80, 0.5);
        for (int i = 0; i < 60; i++) {
            vec from = random_vec(&random, 19), to = random_vec(&random, 19);
            from.y /= 5;
            to.y /= 5;
            PILA(ray_hit) hit = cast_from(world, from, to);
            assert_near(hit.fraction, first_crossing(from, to), 5e-4);
            if (hit.body.id)
                assert_between(dot(from_direction(hit.normal), unit(minus(from, to))), 0, 1.00001);
        }
        end_scene(world);
    }
}

TEST(a_hit_names_its_triangle) {
    for (ground_kind kind = GROUND_MESH; kind <= GROUND_FIELD; kind++) {
        any_world *world = new_world();
        add_terrain(world, kind, rolling_hills, 48, 1);
        for (int i = 0; i < (DIMENSIONS == 3 ? 2 * 48 * 48 : 48); i++) {
            int cell = DIMENSIONS == 3 ? i / 2 : i, row = cell / 48;
            double within = i % 2 ? 0.7 : 0.3;
            vec at = in_space(xyz(cell % 48 - 24 + within, 5, row - 24 + within));
            assert_count(cast_from(world, at, plus(at, along_y(-10))).part, i);
        }
        end_scene(world);
    }
}

TEST(only_a_two_sided_surface_is_hit_from_behind) {
    const vec floor[] = {along_x(-2), along_x(2)};
    for (int two_sided = 0; two_sided < 2; two_sided++) {
        surface_def options = surface_def_default();
        options.two_sided = two_sided;
        any_world *world = new_world();
        add(world, surface_at(PILA_BODY_STATIC, profile_shape(floor, 2, &options), along_y(100)));
        PILA(ray_hit) hit = cast_from(world, along_y(99), along_y(101));
        assert_near(hit.fraction, two_sided ? 0.5 : 1, 1e-6);
        assert_vec_near(from_direction(hit.normal), along_y(-two_sided), 1e-6);

        hit = cast_from(world, xyz(-9000, 9000, 0), xyz(9000, -8800, 0));
        assert_vec_near(from_vec(hit.point), along_y(100), 0.005);
        assert_near(cast_from(world, from_vec(hit.point), ZERO).fraction, 0, 0);
        end_scene(world);
    }
}

TEST(every_hit_is_listed_nearest_first) {
    const vec zigzag[] = {xyz(1, -1, 0), xyz(1, 1, 0),  xyz(2, 1, 0),
                          xyz(2, -1, 0), xyz(5, -1, 0), xyz(5, 1, 0)};
    any_part parts[] = {part_at(to_shape(cube(0.5)), along_x(7.5)),
                        part_at(to_shape(cube(0.5)), along_x(3.5))};
    any_world *world = new_world();
    pila_body pair = add(world, shaped_at(PILA_BODY_STATIC, compound_shape(parts, 2), ZERO)),
              wall = add_profile(world, zigzag, COUNT_OF(zigzag));
    pila_body last = add(world, dynamic_at(ball(0.5), along_x(9.5)));
    add_cube(world, ZERO);

    const pila_body bodies[] = {wall, pair, wall, pair, last};
    const uint32_t parts_hit[] = {0, 1, 4, 0, 0};
    PILA(ray) ray = {to_vec(ZERO), to_vec(along_x(10))};
    for (size_t capacity = 0; capacity <= 6; capacity++) {
        PILA(ray_hit) hits[6];
        size_t count;
        pila_status status =
            PILA(world_cast_ray_all)(world, ray, NULL, capacity ? hits : NULL, capacity, &count);
        assert_that(status == (capacity < 5 ? PILA_ERROR_CAPACITY : PILA_OK) && count == 5);
        for (size_t i = 0; i < capacity && i < count; i++) {
            assert_that(hits[i].body.id == bodies[i].id);
            assert_near(hits[i].fraction, 0.1 + 0.2 * (double)i, 1e-6);
            assert_that(hits[i].part / (bodies[i].id == wall.id ? TRIANGLES_OF_SEGMENT : 1) ==
                        parts_hit[i]);
        }
    }
    assert_refused(PILA(world_cast_ray_all)(world, ray, NULL, NULL, 1, &(size_t){0}),
                   PILA_ERROR_ARGUMENT, "hits");
    end_scene(world);
}

/* A hit on a triangle that reaches a thousand kilometres is far from exact. It must still not come
 * before its body's box, or another body would hide it only if the tree offered that one first. */
TEST(the_first_hit_is_the_nearest_of_all_beside_vast_triangles) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_world();
        vec spike[] = {xyz(-3, 0, 0), xyz(0, 9e4, 0), xyz(0.001, 0, 0)};
        body_def def = surface_at(PILA_BODY_STATIC, profile_shape(spike, 3, NULL), ZERO);
        def.rotation = to_rotation(random_rotation(&random));
        add(world, def);
        for (int i = 0; i < 30; i++)
            add(world, static_at(cube(0.5), times(random_direction(&random), 4)));
        for (int i = 0; i < 500; i++) {
            vec from = times(random_direction(&random), 9);
            PILA(ray) ray = {to_vec(from),
                             to_vec(moved(times(from, -2), random_direction(&random), 6))};
            PILA(ray_hit) hits[40], first;
            size_t count;
            assert_ok(PILA(world_cast_ray_all)(world, ray, NULL, hits, COUNT_OF(hits), &count));
            assert_ok(PILA(world_cast_ray)(world, ray, NULL, &first));
            assert_that(first.body.id == (count ? hits[0].body.id : 0));
        }
        end_scene(world);
    }
}

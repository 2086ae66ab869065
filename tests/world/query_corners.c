/* Queries where rounding or order could decide: ties, corners, and vast or empty boxes. */
#include "support/scene.h"

static size_t count_in_box(const any_world *world, vec lower, vec upper) {
    pila_body bodies[4];
    pila_body_list list = {.bodies = bodies, .capacity = 4};
    assert_ok(PILA(world_overlap_box)(world, to_vec(lower), to_vec(upper), NULL, &list));
    return list.count;
}

TEST(of_equally_near_bodies_the_first_made_is_hit_in_whatever_tree) {
    for (int first_type = 0; first_type < 3; first_type++) {
        any_world *world = new_world();
        pila_body bodies[100];
        for (int i = 0; i < 100; i++) {
            body_def def = dynamic_at(ball(0.5), along_x(5));
            def.type = (pila_body_type)((first_type + i) % 3);
            bodies[i] = add(world, def);
        }
        for (int i = 0; i < 100; i++) {
            assert_that(body_on_ray(world, ZERO, along_x(9)).id == bodies[i].id);
            assert_ok(PILA(body_destroy)(world, bodies[i]));
        }
        end_world(world);
    }
}

TEST(a_ball_cast_along_the_diagonal_stops_at_the_corner) {
    any_world *world = new_world();
    add_cube(world, ZERO);
    vec diagonal = in_space(xyz(1, 1, 1));
    PILA(ray) ray = {to_vec(times(diagonal, 4)), to_vec(times(diagonal, -4))};
    PILA(ray_hit) hit;
    assert_ok(api_cast_ball(world, ray, 1, NULL, &hit));
    assert_near(hit.fraction, (3.5 - 1 / length(diagonal)) / 4, 1e-6);
    assert_vec_near(from_vec(hit.point), times(diagonal, 0.5), 1e-6);
    assert_vec_near(from_direction(hit.normal), unit(diagonal), 1e-6);
    end_world(world);
}

TEST(the_face_of_a_vast_box_is_where_it_was_given) {
    any_world *world = new_world();
    add(world, static_at(ball(0.5), ZERO));
    assert_count(count_in_box(world, xyz(-1e6, 0.499, -1e6), xyz(1e6, 1e6, 1e6)), 1);
    assert_count(count_in_box(world, xyz(-1e6, 0.501, -1e6), xyz(1e6, 1e6, 1e6)), 0);
    end_world(world);
}

TEST(a_box_of_no_size_picks_the_body_that_holds_it) {
    for (int trial = 0; trial < 30; trial++) {
        rng random = begin_trial(trial);
        solid body = {random_form(&random, 0.3, 1), ZERO, random_rotation(&random)};
        any_world *world = new_world();
        add(world, def_of_solid(PILA_BODY_STATIC, body));
        for (int i = 0; i < 30; i++) {
            vec point = random_vec(&random, 1);
            double gap = distance_to_point(body, point);
            if (fabs(gap) > 1e-3) assert_count(count_in_box(world, point, point), gap < 0);
        }
        end_world(world);
    }
}

TEST(a_filter_that_ignores_a_destroyed_body_is_refused) {
    any_world *world = new_world();
    pila_query_filter filter = pila_query_filter_default();
    filter.ignored = add_cube(world, ZERO);
    assert_ok(PILA(body_destroy)(world, filter.ignored));
    PILA(ray) ray = {to_vec(ZERO), to_vec(along_x(1))};
    PILA(ray_hit) hit;
    assert_that(PILA(world_cast_ray)(world, ray, &filter, &hit) == PILA_ERROR_HANDLE);
    end_world(world);
}

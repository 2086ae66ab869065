/* Queries refuse bad input by name, and write nothing. */
#include <string.h>

#include "support/refusal.h"

#define ARGUMENT PILA_ERROR_ARGUMENT

static PILA(ray) fine_ray(void) { return (PILA(ray)){to_vec(along_y(3)), to_vec(along_y(-5))}; }

static void assert_ray_refused(const any_world *world, PILA(ray) ray, pila_status status,
                               const char *field) {
    PILA(ray) rays[] = {fine_ray(), ray};
    PILA(ray_hit) hits[2] = {{.fraction = 7}};
    assert_refused(PILA(world_cast_ray)(world, ray, NULL, hits), status, field);
    assert_refused(api_cast_ball(world, ray, 1, NULL, hits), status, field);
    assert_refused(PILA(world_cast_rays)(world, rays, 2, NULL, hits), status, field);
    assert_that(strstr(pila_last_error(), "rays[1]"));
    assert_that(hits[0].fraction == 7);
}

TEST(every_number_of_a_query_is_checked) {
    any_world *world = new_witness().world;
    pila_body_list list = {0};
    PILA(ray_hit) hit;
    api_vec zero = to_vec(ZERO);
    for (int i = 0; i < BAD_NUMBERS; i++) {
        describe_case("bad number %d", i);
        bad_number bad = bad_signed(i, 1e30f);
        api_vec wrong = vec_ending_in(bad.value);
        assert_ray_refused(world, (PILA(ray)){wrong, fine_ray().translation}, bad.status, "origin");
        assert_ray_refused(world, (PILA(ray)){zero, wrong}, bad.status, "translation");
        assert_refused(PILA(world_overlap_box)(world, wrong, zero, NULL, &list), bad.status,
                       "lower");
        assert_refused(PILA(world_overlap_box)(world, zero, wrong, NULL, &list), bad.status,
                       "upper");
        PILA(pose) pose = {wrong, to_rotation(UNTURNED)};
        assert_refused(PILA(world_overlap_shape)(world, to_shape(ball(1)), pose, NULL, &list),
                       bad.status, "position");
        bad = bad_size(i, PILA_MAX_HALF_SIZE);
        assert_refused(api_cast_ball(world, fine_ray(), bad.value, NULL, &hit), bad.status,
                       "radius");
    }
    PILA(pose) pose = {zero, to_rotation(turn_z(NAN))};
    assert_refused(PILA(world_overlap_shape)(world, to_shape(ball(1)), pose, NULL, &list), ARGUMENT,
                   "rotation");
    assert_refused(PILA(world_overlap_box)(world, vec_ending_in(1), zero, NULL, &list), ARGUMENT,
                   "upper");
    end_world(world);
}

static void ignore_line(void *context, api_vec from, api_vec to, uint32_t colour) {
    (void)context, (void)from, (void)to, (void)colour;
}

TEST(every_pointer_of_a_query_is_checked) {
    any_world *world = new_witness().world;
    PILA(ray) ray = fine_ray();
    PILA(ray_hit) hit;
    PILA(shape) shape = to_shape(ball(1));
    PILA(pose) pose = {to_vec(ZERO), to_rotation(UNTURNED)};
    pila_body_list list = {0};
    assert_refused(PILA(world_cast_ray)(NULL, ray, NULL, &hit), ARGUMENT, "world is NULL");
    assert_refused(PILA(world_cast_rays)(NULL, &ray, 1, NULL, &hit), ARGUMENT, "world is NULL");
    assert_refused(api_cast_ball(NULL, ray, 1, NULL, &hit), ARGUMENT, "world is NULL");
    assert_refused(PILA(world_overlap_shape)(NULL, shape, pose, NULL, &list), ARGUMENT,
                   "world is NULL");
    assert_refused(PILA(world_overlap_box)(NULL, ray.origin, ray.origin, NULL, &list), ARGUMENT,
                   "world is NULL");
    assert_refused(PILA(world_draw_lines)(NULL, 1, ignore_line, NULL), ARGUMENT, "world is NULL");

    assert_refused(PILA(world_cast_ray)(world, ray, NULL, NULL), ARGUMENT, "hit is NULL");
    assert_refused(api_cast_ball(world, ray, 1, NULL, NULL), ARGUMENT, "hit is NULL");
    assert_refused(PILA(world_cast_rays)(world, NULL, 1, NULL, &hit), ARGUMENT, "rays is NULL");
    assert_refused(PILA(world_cast_rays)(world, &ray, 1, NULL, NULL), ARGUMENT, "hits is NULL");
    assert_refused(PILA(world_overlap_shape)(world, shape, pose, NULL, NULL), ARGUMENT,
                   "list is NULL");
    assert_refused(PILA(world_overlap_box)(world, ray.origin, ray.origin, NULL, NULL), ARGUMENT,
                   "list is NULL");
    assert_refused(PILA(world_draw_lines)(world, 1, NULL, NULL), ARGUMENT, "line is NULL");
    assert_refused(PILA(world_draw_lines)(world, 16, ignore_line, NULL), ARGUMENT, "what");
    assert_ok(PILA(world_cast_rays)(world, NULL, 0, NULL, NULL));
    end_world(world);
}

TEST(a_list_that_is_too_small_says_what_is_needed_and_is_not_overrun) {
    any_world *world = new_witness().world;
    pila_body bodies[2] = {NO_BODY, {7}};
    pila_body_list list = {.bodies = bodies, .capacity = 1};
    api_vec lower = to_vec(xyz(-9, -9, -9)), upper = to_vec(xyz(9, 9, 9));
    assert_refused(PILA(world_overlap_box)(world, lower, upper, NULL, &list), PILA_ERROR_CAPACITY,
                   "capacity");
    assert_count(list.count, 3);
    assert_count(bodies[1].id, 7);
    end_world(world);
}

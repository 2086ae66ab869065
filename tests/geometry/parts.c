/* Contacts, hits and queries name the caller's parts. */
#include "support/geometry.h"

enum { ROW = 23 };

/* Part i of a shuffled row of pedestals, with their tops at y = 0. */
static vec pedestal(int part) { return along_x(3 * (part * 7 % ROW)); }

static pila_body add_pedestals(any_world *world, pila_body_type type) {
    any_part parts[ROW];
    any_shape hull = block_hull(xyz(1, 0.5, 1), ZERO);
    for (int i = 0; i < ROW; i++) {
        parts[i] =
            part_at(i % 2 ? hull : to_shape(box(1, 0.5, 1)), plus(pedestal(i), along_y(-0.5)));
        parts[i].filter_given = i == 5;
        parts[i].filter = (pila_filter){4, UINT64_MAX};
    }
    body_def def = shaped_at(type, compound_shape(parts, ROW), ZERO);
    def.filter.category = 5;
    def.gravity_scale = 0;
    def.density = 1e5f;
    return add(world, def);
}

static size_t overlap_parts(const any_world *world, form shape, vec place,
                            const pila_query_filter *filter, pila_body_part found[ROW]) {
    size_t count = 0;
    PILA(pose) pose = {to_vec(place), to_rotation(UNTURNED)};
    assert_ok(PILA(world_overlap_parts)(world, to_shape(shape), pose, filter, found, ROW, &count));
    return count;
}

static void assert_casts_find(const any_world *world, vec top, pila_body body, int part) {
    PILA(ray) ray = {to_vec(plus(top, along_y(2))), to_vec(along_y(-4))};
    PILA(ray_hit) hits[3];
    assert_ok(PILA(world_cast_ray)(world, ray, NULL, &hits[0]));
    assert_ok(PILA(world_cast_rays)(world, &ray, 1, NULL, &hits[1]));
    assert_ok(api_cast_ball(world, ray, (float)(0.05 * test_units()), NULL, &hits[2]));
    for (int i = 0; i < 3; i++) {
        assert_that(hits[i].body.id == body.id);
        assert_count(hits[i].part, part);
        assert_vec_near(from_vec(hits[i].point), top, 2e-3);
        assert_vec_near(from_direction(hits[i].normal), along_y(1), 1e-3);
    }
    pila_body_part found[ROW];
    assert_count(overlap_parts(world, ball(0.05), top, NULL, found), 1);
    assert_that(found[0].body.id == body.id);
    assert_count(found[0].part, part);
}

TEST_IN_ALL_UNITS(queries_name_the_part_and_miss_between_parts) {
    for (int type = 0; type < 3; type++) {
        any_world *world = new_world();
        pila_body row = add_pedestals(world, (pila_body_type)type), bodies[2];
        pila_body_part found[ROW];
        pila_body_list list = {.bodies = bodies, .capacity = 2};
        for (int part = 0; part < ROW; part++) {
            describe_case("type %d, part %d", type, part);
            assert_casts_find(world, pedestal(part), row, part);
            vec gap = plus(pedestal(part), xyz(1.5, -0.5, 0)), half = xyz(0.4, 0.4, 0.4);
            assert_count(body_on_ray(world, plus(gap, along_y(3)), plus(gap, along_y(-3))).id, 0);
            assert_count(overlap_parts(world, cube(0.4), gap, NULL, found), 0);
            PILA(pose) pose = {to_vec(gap), to_rotation(UNTURNED)};
            assert_ok(PILA(world_overlap_shape)(world, block_hull(half, ZERO), pose, NULL, &list));
            assert_count(list.count, 0);
            assert_ok(PILA(world_overlap_shape)(world, table_shape(), pose, NULL, &list));
            assert_count(list.count, 1);
        }
        assert_count(overlap_parts(world, cube(100), ZERO, NULL, found), ROW);
        uint32_t seen = 0;
        for (int i = 0; i < ROW; i++) seen |= 1u << found[i].part;
        assert_count(seen, (1u << ROW) - 1);
        end_scene(world);
    }
}

TEST(queries_obey_the_filters_of_parts_and_say_how_much_room_they_need) {
    any_world *world = new_world();
    pila_body row = add_pedestals(world, PILA_BODY_STATIC);
    pila_query_filter filter = pila_query_filter_default();
    filter.filter.mask = 1;
    pila_body_part found[ROW];
    assert_count(overlap_parts(world, cube(100), ZERO, &filter, found), ROW - 1);
    for (int part = 4; part <= 5; part++) {
        PILA(ray) ray = {to_vec(plus(pedestal(part), along_y(2))), to_vec(along_y(-4))};
        PILA(ray_hit) hit;
        assert_ok(PILA(world_cast_ray)(world, ray, &filter, &hit));
        assert_that(hit.body.id == (part == 5 ? 0 : row.id));
        assert_ok(api_cast_ball(world, ray, 0.1f, &filter, &hit));
        assert_that(hit.body.id == (part == 5 ? 0 : row.id));
    }
    size_t count = 0;
    PILA(pose) pose = {.rotation = to_rotation(UNTURNED)};
    assert_refused(
        PILA(world_overlap_parts)(world, to_shape(cube(100)), pose, NULL, found, 2, &count),
        PILA_ERROR_CAPACITY, "capacity");
    assert_count(count, ROW);
    assert_refused(PILA(world_overlap_parts)(world, table_shape(), pose, NULL, found, ROW, &count),
                   PILA_ERROR_ARGUMENT, "shape");
    end_scene(world);
}

TEST(a_ray_from_inside_one_part_hits_the_next) {
    any_world *world = new_world();
    pila_body row = add_pedestals(world, PILA_BODY_STATIC);
    PILA(ray_hit) hit;
    assert_ok(PILA(world_cast_ray)(world, (PILA(ray)){to_vec(along_y(-0.5)), to_vec(along_x(10))},
                                   NULL, &hit));
    assert_that(hit.body.id == row.id);
    assert_near(hit.fraction, 0.2, 1e-5);
    assert_vec_near(pedestal((int)hit.part), along_x(3), 0);
    end_scene(world);
}

/* Part 1 is its foot, and the others are above that. */
static any_shape top_shape(void) {
    any_part parts[] = {part_at(to_shape(ball(0.1)), xyz(0.2, 0.5, 0)),
                        part_at(to_shape(box(0.4, 0.1, 0.4)), along_y(0.1)),
                        part_at(to_shape(ball(0.1)), xyz(-0.2, 0.5, 0))};
    return compound_shape(parts, 3);
}

TEST_IN_ALL_UNITS(hits_and_contacts_name_both_parts) {
    for (int part = 0; part < ROW; part++) {
        describe_case("part %d", part);
        any_world *world = new_world();
        body_def def =
            shaped_at(PILA_BODY_DYNAMIC, top_shape(), plus(pedestal(part), along_y(0.8)));
        def.reports = PILA_REPORT_HIT;
        pila_body body = part % 2 ? add(world, def) : NO_BODY;
        pila_body row = add_pedestals(world, (pila_body_type)(part % 3));
        if (!body.id) body = add(world, def);
        size_t hits = 0;
        for (int step = 0; step < 40; step++) {
            run_steps(world, 1);
            PILA(events) all = events_of(world);
            hits += all.hit_count;
            if (!all.hit_count) continue;
            bool row_first = all.hits->a.id == row.id;
            assert_count(row_first ? all.hits->part_a : all.hits->part_b, part);
            assert_count(row_first ? all.hits->part_b : all.hits->part_a, 1);
            assert_vec_near(from_vec(all.hits->point), pedestal(part), 0.1);
            assert_near(all.hits->speed / test_units(), 4, 0.2);
        }
        assert_count(hits, 1);
        any_contact own, other;
        assert_that(find_contact(world, body, row, &own) && find_contact(world, row, body, &other));
        assert_that(own.part == 1 && other.other_part == 1);
        assert_that(own.other_part == (uint32_t)part && other.part == (uint32_t)part);
        end_scene(world);
    }
}

TEST(a_compound_of_the_most_parts_bears_bodies_and_names_its_last_part) {
    enum { ALONG = DIMENSIONS == 3 ? 256 : PILA_MAX_PARTS, LAST = PILA_MAX_PARTS - 1 };
    const double side = 0.125;
    any_world *world = new_sleepy_world();
    vec corner = in_space(times(xyz(ALONG - 1, 0, 255), side));
    pila_body deck =
        add(world, shaped_at(PILA_BODY_STATIC, deck_shape(ALONG, 256, side), times(corner, -1)));
    assert_casts_find(world, ZERO, deck, LAST);
    pila_body pea = add(world, dynamic_at(ball(0.03), along_y(0.05)));
    pila_body crate = add_cube(world, xyz(-9, 0.6, -9));
    pila_body table = add(world, shaped_at(PILA_BODY_DYNAMIC, table_shape(), xyz(-5, 0.1, -5)));
    run_seconds(world, 2);
    any_contact contact;
    assert_that(find_contact(world, pea, deck, &contact));
    assert_count(contact.other_part, LAST);
    assert_vec_near(position_of(world, crate), in_space(xyz(-9, 0.5, -9)), 0.01);
    assert_vec_near(position_of(world, table), in_space(xyz(-5, 0, -5)), 0.01);
    assert_count(stats_of(world).awake_bodies, 0);
    assert_below((double)stats_of(world).pairs, 1000);
    end_scene(world);
}

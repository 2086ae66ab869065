/* Geometry lives for as long as something uses it, and a want of memory leaks nothing. */
#include "support/allocator.h"
#include "support/geometry.h"

static pila_status make_wedge(test_heap *heap, any_geometry **wedge) {
    api_vec points[] = {to_vec(xyz(-1, 0, -1)), to_vec(xyz(1, 0, -1)), to_vec(xyz(0, 0, 1)),
                        to_vec(along_y(1))};
    PILA(hull_def) def = PILA(hull_def_default)();
    def.points = points;
    def.count = COUNT_OF(points);
    def.allocator = heap_allocator(heap);
    return PILA(hull_create)(&def, wedge);
}

static pila_status make_pair(test_heap *heap, const any_geometry *wedge, any_geometry **pair) {
    any_part parts[] = {part_at(PILA(shape_of)(wedge, 1), along_x(-1)),
                        part_at(PILA(shape_of)(wedge, 0.5f), along_x(1))};
    PILA(compound_def) def = PILA(compound_def_default)();
    def.parts = parts;
    def.count = COUNT_OF(parts);
    def.allocator = heap_allocator(heap);
    return PILA(compound_create)(&def, pair);
}

/* Only the body keeps the compound alive, and only the compound its hull. */
static pila_body add_only_holder(any_world *world, test_heap *heap) {
    any_geometry *wedge, *pair;
    assert_ok(make_wedge(heap, &wedge));
    assert_ok(make_pair(heap, wedge, &pair));
    PILA(geometry_release)(wedge);
    pila_body body =
        add(world, shaped_at(PILA_BODY_DYNAMIC, PILA(shape_of)(pair, 1), along_y(0.5)));
    PILA(geometry_release)(pair);
    return body;
}

TEST(geometry_is_freed_when_its_last_user_goes) {
    for (int way = 0; way < 4; way++) {
        describe_case("way %d", way);
        test_heap heap = {0};
        any_world *first = new_world(), *second = new_world();
        add_ground(second);
        pila_body original = add_only_holder(first, &heap);
        size_t bytes = heap.bytes;
        pila_body body = add(second, def_of(first, original));
        end_world(first);
        assert_ok(PILA(body_set_shape)(second, body, def_of(second, body).shape));
        run_seconds(second, 1);
        assert_near(position_of(second, body).y, 0, 0.01);
        assert_that(bytes > 0 && heap.bytes == bytes);
        if (way == 0) assert_ok(PILA(body_destroy)(second, body));
        if (way == 1) assert_ok(PILA(body_destroy_many)(second, &body, 1));
        if (way == 2) assert_ok(PILA(body_set_shape)(second, body, to_shape(ball(1))));
        assert_count(heap.bytes, way < 3 ? 0 : bytes);
        run_steps(second, 1);
        end_world(second);
        assert_count(heap.bytes, 0);
    }
}

TEST(each_retain_needs_a_release) {
    test_heap heap = {0};
    any_geometry *wedge;
    assert_ok(make_wedge(&heap, &wedge));
    PILA(geometry_retain)(wedge);
    PILA(geometry_release)(wedge);
    PILA(geometry_info) info;
    assert_ok(PILA(geometry_get_info)(wedge, &info));
    assert_count(info.bytes, heap.bytes);
    PILA(geometry_release)(wedge);
    assert_count(heap.bytes, 0);
    PILA(geometry_retain)(NULL);
    PILA(geometry_release)(NULL);
}

TEST(a_snapshot_keeps_the_geometry_of_its_time_and_no_other) {
    test_heap early = {0}, late = {0};
    any_world *world = new_world();
    add_ground(world);
    pila_body body = add_only_holder(world, &early);
    run_steps(world, 25);
    pila_snapshot *snapshot = NULL;
    assert_ok(PILA(world_capture)(world, &snapshot));
    run_steps(world, 20);
    uint64_t hash = hash_of(world);
    for (int round = 0; round < 2; round++) {
        assert_ok(PILA(body_destroy)(world, body));
        add_only_holder(world, &late);
        run_steps(world, 5);
        assert_ok(PILA(world_restore)(world, snapshot));
        assert_that(early.bytes > 0 && late.bytes == 0);
        run_steps(world, 20);
        assert_that(hash_of(world) == hash);
    }
    assert_ok(PILA(body_destroy)(world, body));
    add_only_holder(world, &late);
    assert_ok(PILA(world_capture)(world, &snapshot));
    end_world(world);
    assert_that(early.bytes == 0 && late.bytes > 0);
    pila_snapshot_destroy(snapshot);
    assert_count(late.bytes, 0);
}

TEST(a_compound_that_cannot_be_made_holds_nothing) {
    for (size_t request = 1;; request++) {
        describe_case("request %zu", request);
        test_heap of_hull = {0}, heap = {.fail_at = request};
        any_geometry *wedge, *pair = (any_geometry *)&heap;
        assert_ok(make_wedge(&of_hull, &wedge));
        pila_status status = make_pair(&heap, wedge, &pair);
        assert_refused(status, heap.refusals ? PILA_ERROR_MEMORY : PILA_OK,
                       status ? "memory" : NULL);
        assert_that((pair == NULL) == (status != PILA_OK));
        PILA(geometry_release)(wedge);
        PILA(geometry_release)(pair);
        assert_count(heap.bytes + of_hull.bytes, 0);
        if (!status) break;
    }
}

static pila_status change_for_the_first_time(any_world *world, pila_body body, any_shape shape,
                                             int call) {
    body_def defs[20];
    for (int i = 0; i < COUNT_OF(defs); i++)
        defs[i] = shaped_at(PILA_BODY_DYNAMIC, shape, along_y(3 * i));
    switch (call) {
    case 0: return PILA(body_set_shape)(world, body, shape);
    case 1: return PILA(body_set_centre_of_mass)(world, body, &defs[1].position);
    case 2: return PILA(body_set_rolling_resistance)(world, body, 0.5f);
    case 3: return PILA(body_set_surface_velocity)(world, body, defs[1].position);
    default: return PILA(body_create_many)(world, defs, COUNT_OF(defs), NULL);
    }
}

TEST(a_change_that_runs_out_of_memory_changes_nothing_and_holds_nothing) {
    for (int call = 0; call < 5; call++) {
        for (size_t request = 1;; request++) {
            describe_case("call %d, request %zu", call, request);
            test_heap of_hull = {0}, heap = {0};
            world_def def = test_world_def();
            def.allocator = heap_allocator(&heap);
            any_world *world = make_world(def);
            pila_body body = add_cube(world, ZERO);
            any_geometry *wedge;
            assert_ok(make_wedge(&of_hull, &wedge));
            uint64_t hash = hash_of(world);
            heap.fail_at = heap.requests + request;
            pila_status status =
                change_for_the_first_time(world, body, PILA(shape_of)(wedge, 1), call);
            PILA(geometry_release)(wedge);
            assert_refused(status, heap.refusals ? PILA_ERROR_MEMORY : PILA_OK, NULL);
            body_def now = def_of(world, body);
            if (status)
                assert_that(hash_of(world) == hash && of_hull.bytes == 0 && now.mass == 1000 &&
                            !now.centre_given && now.rolling_resistance == 0 &&
                            now.surface_velocity.y == 0);
            end_world(world);
            assert_count(heap.bytes + of_hull.bytes, 0);
            if (status) continue;
            assert_above((double)request, 2);
            break;
        }
    }
}

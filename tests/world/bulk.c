/* Many bodies are made and destroyed in one call, all or none. */
#include "support/allocator.h"
#include "support/large_scenes.h"

enum { BATCH = 1000 };

static body_def defs[BATCH];

/* A layer on the ground, in rows of a hundred. */
static void fill_defs(rng *random) {
    for (int i = 0; i < BATCH; i++) {
        int column = i % 100, row = i / 100;
        vec place =
            DIMENSIONS == 3 ? xyz(column - 50, 0.3, row) : xyz(column - 50, 0.3 + 0.6 * row, 0);
        defs[i] = dynamic_at(i % 2 ? cube(0.3) : ball(0.3), place);
        defs[i].linear_velocity = to_vec(random_vec(random, 1));
        defs[i].reports = PILA_REPORT_TOUCH;
        defs[i].user = (uint64_t)i;
    }
}

TEST(a_batch_does_what_its_single_calls_would) {
    static pila_body batch[BATCH], singles[BATCH];
    rng random = begin_trial(0);
    fill_defs(&random);
    any_world *at_once = new_world(), *one_by_one = new_world();
    add_ground(at_once);
    add_ground(one_by_one);
    assert_ok(PILA(body_create_many)(at_once, defs, BATCH, batch));
    for (int i = 0; i < BATCH; i++) {
        singles[i] = add(one_by_one, defs[i]);
        assert_count(def_of(at_once, batch[i]).user, i);
    }
    assert_step_alike(at_once, one_by_one, 5);
    assert_ok(PILA(body_destroy_many)(at_once, batch + 100, 500));
    for (int i = 100; i < 600; i++) assert_ok(PILA(body_destroy)(one_by_one, singles[i]));
    assert_step_alike(at_once, one_by_one, 5);
    end_world(at_once);
    end_world(one_by_one);
}

TEST(a_batch_with_a_handle_given_twice_destroys_nothing) {
    any_world *world = new_world();
    pila_body cubes[4];
    add_column(world, ZERO, 3, cubes);
    cubes[3] = cubes[1];
    assert_refused(PILA(body_destroy_many)(world, cubes, 4), PILA_ERROR_HANDLE, "bodies[3]");
    assert_count(stats_of(world).bodies, 3);
    assert_ok(PILA(body_destroy_many)(world, cubes, 3));
    assert_count(stats_of(world).bodies, 0);
    end_world(world);
}

TEST(an_empty_batch_and_unwanted_handles_are_fine) {
    any_world *world = new_world();
    body_def def = ground_def();
    assert_ok(PILA(body_create_many)(world, NULL, 0, NULL));
    assert_ok(PILA(body_destroy_many)(world, NULL, 0));
    assert_ok(PILA(body_create_many)(world, &def, 1, NULL));
    assert_count(stats_of(world).bodies, 1);
    end_world(world);
}

TEST(a_thousand_bodies_made_and_destroyed_each_step_leave_memory_flat) {
    static pila_body bodies[BATCH];
    rng random = begin_trial(0);
    fill_defs(&random);
    test_heap heap = {0};
    world_def def = test_world_def();
    def.allocator = heap_allocator(&heap);
    def.settings.sleep = true;
    any_world *world = make_world(def);
    add_ground(world);
    size_t requests = 0;
    for (int step = 0; step < 150; step++) {
        if (step == 20) requests = heap.requests;
        assert_ok(PILA(body_create_many)(world, defs, BATCH, bodies));
        run_steps(world, 1);
        assert_ok(PILA(body_destroy_many)(world, bodies, BATCH));
    }
    assert_count(heap.requests, requests);
    assert_count(stats_of(world).pairs, 0);
    end_world(world);
}

TEST(bodies_made_and_destroyed_with_no_step_between_leave_memory_flat) {
    static pila_body bodies[BATCH];
    rng random = begin_trial(0);
    fill_defs(&random);
    any_world *world = new_world();
    size_t bytes = 0;
    for (int round = 0; round < 50; round++) {
        if (round == 5) bytes = stats_of(world).bytes;
        assert_ok(PILA(body_create_many)(world, defs, BATCH, bodies));
        assert_ok(PILA(body_destroy_many)(world, bodies, BATCH));
    }
    assert_count(stats_of(world).bytes, bytes);
    end_world(world);
}

/* A world gives back its spare memory after so large a load, and must keep what it has promised. */
TEST(a_very_large_load_can_be_rolled_back_and_destroyed_with_no_more_memory) {
    enum { COLUMNS = 9000, COUNT = 4 * COLUMNS + 1 };
    static pila_body bodies[COUNT];
    uint64_t hashes[2];
    for (int captures_first = 0; captures_first < 2; captures_first++) {
        test_heap heap = {0};
        world_def def = test_world_def();
        def.allocator = heap_allocator(&heap);
        any_world *world = make_world(def);
        add_village(world, COLUMNS);
        pila_snapshot *snapshot = NULL;
        run_steps(world, 1 - captures_first);
        assert_ok(PILA(world_capture)(world, &snapshot));
        run_steps(world, 1 + captures_first);
        hashes[captures_first] = hash_of(world);

        size_t requests = heap.requests;
        pila_body_list list = {.bodies = bodies, .capacity = COUNT};
        assert_ok(PILA(world_list_awake)(world, &list));
        assert_ok(PILA(body_destroy_many)(world, bodies, list.count));
        assert_ok(PILA(world_restore)(world, snapshot));
        assert_count(heap.requests, requests);
        run_steps(world, 1 + captures_first);
        assert_that(hash_of(world) == hashes[captures_first]);
        pila_snapshot_destroy(snapshot);
        end_world(world);
        assert_count(heap.bytes, 0);
    }
    assert_that(hashes[0] == hashes[1]);
}

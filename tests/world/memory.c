/* Running out of memory loses nothing, and what need not allocate does not. */
#include "support/allocator.h"
#include "support/large_scenes.h"
#include "support/play.h"

static world_def def_on(test_heap *heap) {
    world_def def = test_world_def();
    def.allocator = heap_allocator(heap);
    def.settings.sleep = true;
    return def;
}

TEST(a_world_that_cannot_be_made_leaks_nothing) {
    for (int threads = 1; threads <= 3; threads += 2) {
        for (size_t request = 1;; request++) {
            describe_case("%d threads, request %zu", threads, request);
            test_heap heap = {.fail_at = request};
            world_def def = def_on(&heap);
            def.settings.threads = threads;
            any_world *world = (any_world *)&heap;
            pila_status status = PILA(world_create)(&def, &world);
            assert_refused(status, heap.refusals ? PILA_ERROR_MEMORY : PILA_OK,
                           status ? "memory" : NULL);
            assert_that((world == NULL) == (status != PILA_OK));
            end_world(world);
            assert_count(heap.bytes, 0);
            if (!status) break;
        }
    }
}

/* Makes one call. While it fails for want of memory, checks the world, and tries it again with
 * `increment` more allocations allowed each time. With 0, none fails after the first. */
static void play_until_served(player *self, script *bytes, test_heap *heap, size_t increment) {
    for (size_t served = increment;; served += increment) {
        script attempt = *bytes;
        uint64_t hash = hash_of(self->world);
        pila_stats before = stats_of(self->world);
        size_t refusals = heap->refusals;
        pila_status status = play_call(self, &attempt);
        assert_that((status == PILA_ERROR_MEMORY) == (heap->refusals > refusals));
        if (status != PILA_ERROR_MEMORY) {
            self->digest += status;
            *bytes = attempt;
            return;
        }
        assert_refused(status, PILA_ERROR_MEMORY, "memory");
        pila_stats after = stats_of(self->world);
        assert_count(after.bodies, before.bodies);
        if (after.steps == before.steps) assert_that(hash_of(self->world) == hash);
        heap->fail_at = increment ? heap->requests + served + 1 : 0;
    }
}

TEST(each_allocation_of_a_run_may_fail) {
    enum { CALLS = 100 };
    static uint8_t room[1 << 13];
    rng random = begin_trial(1);
    const script start = random_script(&random, room, sizeof room);
    test_heap ample = {0};
    player unfailed = {.world = make_world(def_on(&ample))};
    size_t first = ample.requests + 1;
    play_calls(&unfailed, &(script){.bytes = room, .size = sizeof room}, CALLS);
    assert_above((double)(ample.requests - first), 20);

    for (size_t request = first; request <= ample.requests; request++) {
        describe_case("request %zu", request);
        test_heap heap = {.fail_at = request, .stays_empty = request % 2};
        player failing = {.world = make_world(def_on(&heap))};
        script bytes = start;
        for (int call = 0; call < CALLS; call++) play_until_served(&failing, &bytes, &heap, 0);
        assert_above((double)heap.refusals, 1);
        assert_players_agree(&unfailed, &failing);
        end_player(&failing);
        assert_count(heap.bytes, 0);
    }
    end_player(&unfailed);
}

TEST(every_call_that_allocates_may_fail_again_and_again) {
    static uint8_t room[1 << 14];
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        script bytes = random_script(&random, room, sizeof room), same_bytes = bytes;
        test_heap ample = {0}, heap = {.stays_empty = true};
        player unfailed = {.world = make_world(def_on(&ample))};
        player failing = {.world = make_world(def_on(&heap)), .allocator = heap_allocator(&heap)};
        for (int call = 0; call < 300; call++) {
            describe_case("trial %d, call %d", trial, call);
            heap.fail_at = heap.requests + 1;
            play_until_served(&failing, &bytes, &heap, 1);
            play_calls(&unfailed, &same_bytes, 1);
            assert_players_agree(&unfailed, &failing);
        }
        end_player(&unfailed);
        end_player(&failing);
        assert_count(heap.bytes + ample.bytes, 0);
    }
}

/* Lets one more request through each time. */
#define until_served(heap, call)                                                                   \
    for (size_t served = 0; ((heap).fail_at = (heap).requests + ++served, (call) != PILA_OK);)     \
    assert_below((double)served, 500)

TEST(a_large_step_on_several_threads_may_fail_at_any_point) {
    test_heap ample = {0}, heap = {0};
    any_world *unfailed = make_world(def_on(&ample)), *failing = make_world(def_on(&heap));
    add_jumble(unfailed, 1500, 8);
    add_jumble(failing, 1500, 8);
    pila_settings settings = settings_of(failing);
    settings.threads = 3;
    until_served(heap, PILA(world_set_settings)(failing, &settings));
    for (int step = 0; step < 10; step++) {
        until_served(heap, PILA(world_step)(failing));
        run_steps(unfailed, 1);
        assert_that(hash_of(failing) == hash_of(unfailed));
    }
    assert_above((double)heap.refusals, 5);
    end_world(unfailed);
    end_world(failing);
    assert_count(heap.bytes, 0);
}

TEST(destroying_restoring_and_asking_never_allocate) {
    enum { COUNT = 300 };
    static float matrices[COUNT][16];
    test_heap heap = {0};
    any_world *world = make_world(def_on(&heap));
    add_jumble(world, COUNT, 9);
    run_steps(world, 30);
    pila_snapshot *snapshot = NULL;
    assert_ok(PILA(world_capture)(world, &snapshot));

    size_t requests = heap.requests;
    pila_body bodies[COUNT];
    pila_body_list list = {.bodies = bodies, .capacity = COUNT};
    pila_instance_buffer buffer = {.data = matrices, .capacity = COUNT};
    assert_ok(PILA(world_write_instances)(world, 0, 0.5f, &buffer));
    assert_that(body_on_ray(world, along_y(50), along_y(-10)).id);
    assert_ok(PILA(world_list_moved)(world, &list));
    assert_ok(PILA(world_list_awake)(world, &list));
    assert_ok(PILA(world_overlap_box)(world, to_vec(xyz(-500, -500, -500)),
                                      to_vec(xyz(500, 500, 500)), NULL, &list));
    assert_count(list.count, COUNT);
    for (int i = 0; i < COUNT / 2; i++) assert_ok(PILA(body_destroy)(world, bodies[i]));
    assert_ok(PILA(body_destroy_many)(world, bodies + COUNT / 2, COUNT / 2));
    assert_ok(PILA(world_restore)(world, snapshot));
    assert_ok(PILA(body_destroy_many)(world, bodies, COUNT));
    end_world(world);
    pila_snapshot_destroy(snapshot);
    assert_count(heap.requests, requests);
    assert_count(heap.bytes, 0);
}

TEST(a_warmed_up_scene_allocates_nothing) {
    test_heap heap = {0};
    world_def def = def_on(&heap);
    def.settings.sleep = false;
    any_world *world = make_world(def);
    add_wall(world, 12, 12);
    for (int i = 0; i < 20; i++) {
        body_def bouncer = dynamic_at(ball(0.3), xyz(-2 - i, 1 + 0.1 * i, 0));
        bouncer.restitution = 1;
        bouncer.reports = PILA_REPORT_TOUCH | PILA_REPORT_HIT;
        add(world, bouncer);
    }
    run_seconds(world, 10);
    assert_count(stats_of(world).bytes, heap.bytes);
    pila_snapshot *snapshot = NULL;
    assert_ok(PILA(world_capture)(world, &snapshot));
    size_t requests = heap.requests;
    run_seconds(world, 10);
    assert_count(heap.requests, requests);

    assert_ok(PILA(world_capture)(world, &snapshot));
    requests = heap.requests;
    assert_ok(PILA(world_capture)(world, &snapshot));
    assert_count(heap.requests, requests);
    pila_snapshot_destroy(snapshot);
    end_world(world);
}

/* Only the last requests of the first step are for smaller blocks. */
TEST(room_that_could_not_be_given_back_is_given_back_later) {
    enum { COLUMNS = 9000 };
    test_heap ample = {0};
    any_world *unfailed = make_world(def_on(&ample));
    add_village(unfailed, COLUMNS);
    run_steps(unfailed, 1);
    size_t requests = ample.requests;
    run_steps(unfailed, 1);

    test_heap heap = {.fail_at = requests};
    any_world *world = make_world(def_on(&heap));
    add_village(world, COLUMNS);
    run_steps(world, 2);
    assert_count(heap.refusals, 1);
    assert_that(hash_of(world) == hash_of(unfailed));
    assert_below((double)heap.bytes, (double)ample.bytes);
    end_world(unfailed);
    end_world(world);
}

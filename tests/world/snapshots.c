/* A restored world goes on as it did the first time. */
#include "support/allocator.h"
#include "support/digest.h"
#include "support/large_scenes.h"
#include "support/play.h"

static pila_snapshot *capture(const any_world *world) {
    pila_snapshot *snapshot = NULL;
    assert_ok(PILA(world_capture)(world, &snapshot));
    return snapshot;
}

/* Only whole steps, since a restore leaves the accumulator alone. */
TEST(the_same_calls_give_the_same_answers_after_a_restore) {
    static uint8_t room[1 << 14];
    for (int trial = 0; trial < 16; trial++) {
        rng random = begin_trial(trial);
        script bytes = random_script(&random, room, sizeof room);
        player first = {
            .world = new_sleepy_world(), .never_restores = true, .never_advances = true};
        play_calls(&first, &bytes, 20 + 15 * trial);
        pila_snapshot *snapshot = capture(first.world);
        uint64_t captured_hash = hash_of(first.world);
        player again = first;
        script same_bytes = bytes;

        play_calls(&first, &bytes, 150);
        uint64_t hash = hash_of(first.world);
        assert_ok(PILA(world_restore)(again.world, snapshot));
        assert_that(hash_of(again.world) == captured_hash);
        play_calls(&again, &same_bytes, 150);
        assert_that(hash_of(again.world) == hash);
        assert_that(again.digest == first.digest);
        pila_snapshot_destroy(snapshot);
        end_player(&again);
    }
}

TEST(a_world_rolled_back_at_every_step_keeps_up_with_one_that_never_is) {
    any_world *steady = new_sleepy_world(), *rolled = new_sleepy_world();
    add_jumble(steady, 300, 10);
    add_jumble(rolled, 300, 10);
    pila_snapshot *snapshot = NULL;
    for (int step = 0; step < 25; step++) {
        assert_ok(PILA(world_capture)(rolled, &snapshot));
        add_column(rolled, xyz(3, 0, 3), step, NULL);
        run_steps(rolled, 2);
        assert_ok(PILA(world_restore)(rolled, snapshot));
        assert_step_alike(steady, rolled, 1);
    }
    pila_snapshot_destroy(snapshot);
    end_world(steady);
    end_world(rolled);
}

TEST(handles_from_the_capture_work_again_and_later_ones_never_do) {
    any_world *world = new_world();
    pila_body old = add_cube(world, along_y(1));
    pila_snapshot *early = capture(world);
    assert_ok(PILA(body_destroy)(world, old));
    pila_body later[] = {add_cube(world, along_y(2)), add_cube(world, along_y(3))};
    pila_snapshot *late = capture(world);

    assert_ok(PILA(world_restore)(world, early));
    assert_vec_near(position_of(world, old), along_y(1), 0);
    assert_ok(PILA(body_destroy)(world, old));
    pila_body again[] = {add_cube(world, ZERO), add_cube(world, ZERO)};
    for (int i = 0; i < 2; i++) assert_that(!PILA(body_exists)(world, later[i]));

    assert_ok(PILA(world_restore)(world, late));
    for (int i = 0; i < 2; i++) {
        assert_vec_near(position_of(world, later[i]), along_y(2 + i), 0);
        assert_that(!PILA(body_exists)(world, again[i]));
    }
    end_world(world);
    pila_snapshot_destroy(early);
    pila_snapshot_destroy(late);
}

TEST(settings_go_back_but_threads_back_end_and_the_accumulator_do_not) {
    any_world *world = new_world();
    add_ground(world);
    run_steps(world, 3);
    pila_snapshot *snapshot = capture(world);
    pila_settings settings = settings_of(world);
    settings.substeps = 7;
    settings.threads = 2;
    settings.backend = PILA_BACKEND_SCALAR;
    assert_ok(PILA(world_set_settings)(world, &settings));
    assert_ok(PILA(world_set_gravity)(world, to_vec(along_y(-1))));
    assert_ok(PILA(body_set_reports)(world, add_cube(world, along_y(0.49)), PILA_REPORT_TOUCH));
    pila_frame frame;
    assert_ok(PILA(world_advance)(world, 1.5 * STEP_SECONDS, &frame));
    assert_count(events_of(world).event_count, 1);

    assert_ok(PILA(world_restore)(world, snapshot));
    settings = settings_of(world);
    api_vec gravity;
    assert_ok(PILA(world_get_gravity)(world, &gravity));
    assert_vec_near(from_vec(gravity), along_y(-GRAVITY), 0);
    assert_that(settings.substeps == 4 && settings.threads == 2 &&
                settings.backend == PILA_BACKEND_SCALAR);
    assert_count(stats_of(world).steps, 3);
    assert_count(events_of(world).event_count, 0);
    assert_ok(PILA(world_advance)(world, 0, &frame));
    assert_near(frame.alpha, 0.5, 1e-6);
    pila_snapshot_destroy(snapshot);
    end_world(world);
}

TEST(what_a_call_caused_before_the_capture_is_reported_after_the_restore_too) {
    any_world *world = new_world();
    pila_body ground = add_ground(world), body = add_cube(world, along_y(0.5));
    assert_ok(PILA(body_set_reports)(world, body, PILA_REPORT_TOUCH));
    run_steps(world, 2);
    assert_ok(PILA(body_destroy)(world, ground));
    pila_snapshot *snapshot = capture(world);
    for (int round = 0; round < 2; round++) {
        run_steps(world, 1);
        assert_count(count_events(world, PILA_EVENT_TOUCH_ENDED, ground, body), 1);
        assert_ok(PILA(world_restore)(world, snapshot));
        assert_count(events_of(world).event_count, 0);
    }
    pila_snapshot_destroy(snapshot);
    end_world(world);
}

TEST(a_snapshot_serves_only_its_own_world) {
    any_world *gone = new_world();
    pila_snapshot *orphan = capture(gone);
    end_world(gone);
    any_world *world = new_world(), *other = new_world();
    pila_snapshot *foreign[] = {orphan, capture(other)};
    add_cube(world, ZERO);
    for (int i = 0; i < 2; i++) {
        assert_refused(PILA(world_restore)(world, foreign[i]), PILA_ERROR_HANDLE, "snapshot");
        assert_refused(PILA(world_capture)(world, &foreign[i]), PILA_ERROR_HANDLE, "snapshot");
        pila_snapshot_destroy(foreign[i]);
    }
    assert_count(stats_of(world).bodies, 1);
    end_world(world);
    end_world(other);
}

TEST(a_capture_that_fails_leaves_the_snapshot_as_it_was) {
    test_heap heap = {.stays_empty = true};
    world_def def = test_world_def();
    def.allocator = heap_allocator(&heap);
    any_world *world = make_world(def);
    add_cube(world, along_y(50));
    pila_snapshot *snapshot = capture(world);
    uint64_t hash = hash_of(world);
    add_jumble(world, 300, 11);
    run_steps(world, 3);
    heap.fail_at = heap.requests + 1;
    assert_refused(PILA(world_capture)(world, &snapshot), PILA_ERROR_MEMORY, "memory");
    assert_ok(PILA(world_restore)(world, snapshot));
    assert_that(hash_of(world) == hash);
    end_world(world);
    pila_snapshot_destroy(snapshot);
    assert_count(heap.bytes, 0);
}

TEST(a_buffer_that_keeps_its_contents_stays_right_across_restores) {
    static uint8_t room[1 << 14];
    static float kept[CAST_SIZE][16], fresh[CAST_SIZE][16];
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        script bytes = random_script(&random, room, sizeof room);
        player self = {.world = new_sleepy_world()};
        pila_instance_buffer partial = {
            .data = kept, .capacity = CAST_SIZE, .keeps_contents = true};
        for (int round = 0; round < 200; round++) {
            describe_case("trial %d, round %d", trial, round);
            play_calls(&self, &bytes, 1 + round % 3);
            pila_instance_buffer full = {.data = fresh, .capacity = CAST_SIZE};
            float alpha = (float)random_between(&random, 0, 1);
            assert_ok(PILA(world_write_instances)(self.world, 0, alpha, &partial));
            assert_ok(PILA(world_write_instances)(self.world, 0, alpha, &full));
            assert_count(partial.count, full.count);
            assert_that(digest_floats(kept, full.count * sizeof kept[0]) ==
                        digest_floats(fresh, full.count * sizeof fresh[0]));
        }
        end_player(&self);
    }
}

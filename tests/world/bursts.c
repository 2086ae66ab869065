/* The memory that a burst of contacts took is given back, and nothing else changes. */
#include "support/large_scenes.h"

enum { CUBES = 200, SCATTERING_STEPS = 150 };

typedef struct burst {
    any_world *world;
    test_heap heap;
    pila_body cubes[CUBES];
} burst;

/* The cubes are made at one spot. Two columns stand far off. */
static void begin_burst(burst *self) {
    *self = (burst){0};
    world_def def = test_world_def();
    def.settings.sleep = true;
    def.allocator = heap_allocator(&self->heap);
    self->world = make_world(def);
    add(self->world, static_at(box(1000, 1, 1000), along_y(-1)));
    for (int i = 0; i < CUBES; i++) {
        body_def body = dynamic_at(cube(0.5), along_y(2));
        body.reports = PILA_REPORT_TOUCH;
        self->cubes[i] = add(self->world, body);
    }
    run_steps(self->world, 1);
    assert_above((double)stats_of(self->world).contacts, 0.5 * CUBES * (CUBES - 1));
    /* These contacts come last in every pool, so that they are the ones to be moved. */
    add_column(self->world, along_x(-400), 5, NULL);
    add_column(self->world, along_x(400), 5, NULL);
    run_steps(self->world, 1);
}

static void end_burst(burst *self) {
    end_world(self->world);
    assert_count(self->heap.bytes, 0);
}

/* Ends the burst at once. */
static void spread_out(burst *self) {
    for (int i = 0; i < CUBES; i++)
        teleport(self->world, self->cubes[i], xyz(1.5 * i - 150, 0.5, 0), UNTURNED);
}

TEST(memory_falls_back_once_cubes_made_at_one_spot_have_scattered) {
    burst self;
    begin_burst(&self);
    for (int step = 0; step < SCATTERING_STEPS; step++) {
        size_t bytes = self.heap.bytes;
        run_steps(self.world, 1);
        if (self.heap.bytes < bytes) assert_valid(self.world);
    }
    assert_count(stats_of(self.world).bytes, self.heap.bytes);
    assert_below((double)self.heap.bytes, 0.2 * (double)self.heap.peak_bytes);
    end_burst(&self);
}

/* A world that was captured at its peak keeps its room, and the other does not. */
TEST(a_burst_replays_from_its_peak_to_the_same_bits_and_restoring_allocates_nothing) {
    burst kept, trimmed;
    begin_burst(&kept);
    begin_burst(&trimmed);
    pila_snapshot *snapshot = NULL;
    assert_ok(PILA(world_capture)(kept.world, &snapshot));
    size_t peak_pairs = stats_of(kept.world).pairs;
    assert_step_alike(kept.world, trimmed.world, SCATTERING_STEPS);
    assert_below((double)stats_of(kept.world).pairs, 0.15 * (double)peak_pairs);
    assert_below((double)stats_of(trimmed.world).bytes, 0.5 * (double)stats_of(kept.world).bytes);

    size_t requests = kept.heap.requests;
    assert_ok(PILA(world_restore)(kept.world, snapshot));
    assert_count(kept.heap.requests, requests);
    assert_count(stats_of(kept.world).pairs, peak_pairs);
    assert_valid(kept.world);
    run_steps(kept.world, SCATTERING_STEPS);
    assert_that(hash_of(kept.world) == hash_of(trimmed.world));
    pila_snapshot_destroy(snapshot);
    end_burst(&kept);
    end_burst(&trimmed);
}

TEST(moving_contacts_to_give_memory_back_changes_no_bit_of_the_bodies_that_have_them) {
    burst self;
    begin_burst(&self);
    any_world *calm = new_sleepy_world();
    add(calm, static_at(box(1000, 1, 1000), along_y(-1)));
    pila_body column[6], twins[6];
    add_column(self.world, xyz(300, 0.02, 0), COUNT_OF(column), column);
    add_column(calm, xyz(300, 0.02, 0), COUNT_OF(twins), twins);
    for (int step = 0; step < 20; step++) {
        if (step == 6) spread_out(&self);
        run_steps(self.world, 1);
        run_steps(calm, 1);
        for (int i = 0; i < COUNT_OF(column); i++)
            assert_vec_near(velocity_of(self.world, column[i]), velocity_of(calm, twins[i]), 0);
    }
    assert_below((double)self.heap.bytes, 0.5 * (double)self.heap.peak_bytes);
    end_world(calm);
    end_burst(&self);
}

TEST(pairs_end_when_their_bodies_are_teleported_far_apart) {
    burst self;
    begin_burst(&self);
    spread_out(&self);
    run_steps(self.world, 2);
    assert_count(stats_of(self.world).pairs, CUBES + 10);
    end_burst(&self);
}

TEST(destroying_allocates_nothing_at_the_peak_or_after_memory_was_given_back) {
    for (int trial = 0; trial < 3; trial++) {
        describe_case("trial %d", trial);
        burst self;
        begin_burst(&self);
        pila_snapshot *snapshot = NULL;
        if (trial == 2) assert_ok(PILA(world_capture)(self.world, &snapshot));
        if (trial > 0) {
            size_t bytes = self.heap.bytes;
            spread_out(&self);
            run_steps(self.world, 2);
            assert_below((double)self.heap.bytes, (double)bytes - 1);
        }
        size_t requests = self.heap.requests;
        if (snapshot) assert_ok(PILA(world_restore)(self.world, snapshot));
        for (int i = 0; i < CUBES; i++) assert_ok(PILA(body_destroy)(self.world, self.cubes[i]));
        assert_count(self.heap.requests, requests);
        run_steps(self.world, 2);
        pila_snapshot_destroy(snapshot);
        end_burst(&self);
    }
}

TEST(every_allocation_may_fail_while_memory_is_given_back_and_a_second_burst_takes_it) {
    burst failing, unfailed;
    begin_burst(&failing);
    begin_burst(&unfailed);
    spread_out(&failing);
    spread_out(&unfailed);
    for (int step = 0; step < 24; step++) {
        if (step == 22)
            assert_below((double)failing.heap.bytes, 0.5 * (double)failing.heap.peak_bytes);
        for (int i = 0; i < CUBES / 2 && step == 22; i++) {
            teleport(failing.world, failing.cubes[i], along_y(5), UNTURNED);
            teleport(unfailed.world, unfailed.cubes[i], along_y(5), UNTURNED);
        }
        if (step % 2 || step == 0 || step == 22)
            step_through_failures(failing.world, &failing.heap);
        else
            run_steps(failing.world, 1);
        run_steps(unfailed.world, 1);
        assert_that(hash_of(failing.world) == hash_of(unfailed.world));
    }
    assert_above((double)failing.heap.refusals, 10);
    end_burst(&failing);
    end_burst(&unfailed);
}

/* Real time becomes fixed steps, and the rate of frames changes no result. */
#include "support/digest.h"

static pila_frame advance(any_world *world, double seconds) {
    pila_frame frame;
    assert_ok(PILA(world_advance)(world, seconds, &frame));
    return frame;
}

typedef struct outcome {
    uint64_t hash, events;
} outcome;

/* A steady 10 N on 1 kg, beside a ball that bounces, for 60 steps. */
static outcome run_at(double frames_a_second) {
    any_world *world = new_world();
    add_ground(world);
    body_def pushed = dynamic_at(cube(0.5), along_y(9)),
             bouncer = dynamic_at(ball(0.5), along_y(0.7));
    pushed.mass = 1;
    bouncer.restitution = 0.9f;
    bouncer.reports = PILA_REPORT_TOUCH | PILA_REPORT_HIT;
    pila_body body = add(world, pushed);
    add(world, bouncer);
    assert_ok(PILA(body_set_force)(world, body, to_vec(along_x(10)), to_spin(ZERO)));
    outcome end = {0};
    for (int steps = 0; steps < 60;) {
        steps += advance(world, 1 / frames_a_second).steps;
        end.events += digest_events(world, 0);
    }
    assert_count(stats_of(world).steps, 60);
    assert_near(velocity_of(world, body).x, 10, 1e-3);
    end.hash = hash_of(world);
    end_world(world);
    return end;
}

TEST_IN_ALL_UNITS(the_frame_rate_changes_no_bit_and_no_event) {
    outcome steady = run_at(60);
    assert_that(steady.events != 0);
    const double rates[] = {10, 30, 144};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        describe_case("%g frames a second", rates[i]);
        outcome other = run_at(rates[i]);
        assert_that(other.hash == steady.hash);
        assert_that(other.events == steady.events);
    }
}

TEST(a_long_frame_is_capped_and_says_what_it_dropped) {
    any_world *world = new_world();
    pila_frame frame = advance(world, 20.5 * STEP_SECONDS);
    assert_count(frame.steps, 8);
    assert_near(frame.dropped_seconds, 12 * STEP_SECONDS, 1e-9);
    assert_near(frame.alpha, 0.5, 1e-6);
    assert_count(stats_of(world).steps, 8);
    end_world(world);
}

TEST(a_frame_that_fails_keeps_its_time) {
    world_def def = test_world_def();
    def.settings.max_contacts = 2;
    any_world *world = make_world(def);
    for (int i = 0; i < 4; i++) add_cube(world, ZERO);
    pila_frame frame = {.steps = -1};
    assert_refused(PILA(world_advance)(world, 3.5 * STEP_SECONDS, &frame), PILA_ERROR_LIMIT,
                   "max_contacts");
    assert_count(frame.steps, 0);
    def.settings.max_contacts = 0;
    assert_ok(PILA(world_set_settings)(world, &def.settings));
    frame = advance(world, 0);
    assert_count(frame.steps, 3);
    assert_near(frame.alpha, 0.5, 1e-6);
    end_world(world);
}

typedef struct driver {
    any_world *world;
    pila_body body;
    pila_snapshot *snapshot;
    uint64_t calls;
} driver;

static void drive(void *context, uint64_t step) {
    driver *self = context;
    assert_count(step, ++self->calls);
    assert_count(stats_of(self->world).steps, step - 1);
    set_velocity(self->world, self->body, along_x((double)step), ZERO);
    add_cube(self->world, along_y(5 * (double)step));
    assert_refused(PILA(world_step)(self->world), PILA_ERROR_ARGUMENT, "callback");
    assert_refused(PILA(world_advance)(self->world, 1, &(pila_frame){0}), PILA_ERROR_ARGUMENT,
                   "callback");
    assert_refused(PILA(world_restore)(self->world, self->snapshot), PILA_ERROR_ARGUMENT,
                   "callback");
}

TEST(the_callback_runs_before_each_step_and_may_change_bodies_but_not_step) {
    driver self = {.world = new_weightless_world()};
    self.body = add_cube(self.world, ZERO);
    assert_ok(PILA(world_capture)(self.world, &self.snapshot));
    assert_ok(PILA(world_set_step_callback)(self.world, drive, &self));
    advance(self.world, 3.2 * STEP_SECONDS);
    advance(self.world, 0.2 * STEP_SECONDS);
    run_steps(self.world, 1);
    assert_near(position_of(self.world, self.body).x, (1 + 2 + 3 + 4) * STEP_SECONDS, 1e-5);
    assert_ok(PILA(world_set_step_callback)(self.world, NULL, NULL));
    run_steps(self.world, 1);
    assert_count(self.calls, 4);
    assert_count(stats_of(self.world).bodies, 5);
    pila_snapshot_destroy(self.snapshot);
    end_world(self.world);
}

TEST(a_new_step_length_holds_from_the_next_step) {
    any_world *world = new_world();
    add_ground(world);
    pila_body resting = add_cube(world, along_y(0.5)), falling = add_cube(world, along_y(50));
    run_seconds(world, 1);
    pila_settings settings = settings_of(world);
    settings.step_seconds = 0.01;
    settings.substeps = 8;
    assert_ok(PILA(world_set_settings)(world, &settings));
    assert_count(advance(world, 0.015).steps, 1);
    assert_near(velocity_of(world, falling).y, -1.01 * GRAVITY, 1e-3);
    assert_below(length(velocity_of(world, resting)), 0.005);
    end_world(world);
}

TEST(the_stages_are_named_and_their_times_fit_in_the_step) {
    any_world *world = new_world();
    add_ground(world);
    add_column(world, ZERO, 5, NULL);
    run_steps(world, 2);
    pila_stats stats = stats_of(world);
    double sum = 0;
    for (pila_stage stage = 0; stage < PILA_STAGE_COUNT; stage++) {
        assert_string_not_equal(pila_stage_name(stage), "unknown");
        assert_above(stats.stage_seconds[stage], 0);
        sum += stats.stage_seconds[stage];
    }
    assert_string_equal(pila_stage_name(PILA_STAGE_COUNT), "unknown");
    assert_between(sum, 1e-9, stats.step_seconds + 1e-9);
    assert_between(stats.serial_seconds, 0, stats.step_seconds);
    end_world(world);
}

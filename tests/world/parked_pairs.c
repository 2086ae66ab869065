/* A large kinematic body pays only for the still bodies near its surface, and misses none. */
#include "support/large_scenes.h"

enum {
    COLUMNS = DIMENSIONS == 3 ? 20 : 60,
    LAYERS = DIMENSIONS == 3 ? 7 : 40,
    COUNT = COLUMNS * LAYERS * (DIMENSIONS == 3 ? COLUMNS : 1)
};

/* Sleepers and static bodies that float 2 m apart, and what the events have said of them. */
typedef struct field {
    any_world *world;
    test_heap heap;
    bool starves; /* every allocation of a step fails once */
    pila_body sensor, bodies[COUNT];
    form sensor_form;
    solid solids[COUNT];
    bool inside[COUNT];
    bool stirred; /* so that `solids` must be read afresh */
    double events, work, pairs;
} field;

static field the;

static form sensor_box(void) { return box(0.7 * COLUMNS, 0.7 * LAYERS, 0.7 * COLUMNS); }
static form sensor_ball(void) { return ball(0.7 * COLUMNS); }

/* The box's underside is just inside a layer. */
static void begin_field(form sensor_form) {
    the = (field){.sensor_form = sensor_form};
    world_def def = test_world_def();
    def.settings.sleep = true;
    def.allocator = heap_allocator(&the.heap);
    the.world = make_world(def);
    rng random = {1};
    for (int i = 0; i < COUNT; i++) {
        int x = i % COLUMNS, y = i / COLUMNS % LAYERS, z = i / COLUMNS / LAYERS;
        vec place = xyz(2 * x - COLUMNS, 2 * y - LAYERS, 2 * z - COLUMNS);
        place = in_space(plus(place, times(random_heading(&random), 0.5)));
        the.solids[i] = (solid){i % 5 ? ball(0.25) : cube(0.25), place, UNTURNED};
        body_def body = def_of_solid(i % 3 ? PILA_BODY_DYNAMIC : PILA_BODY_STATIC, the.solids[i]);
        body.gravity_scale = 0;
        body.user = (uint64_t)i;
        the.bodies[i] = add(the.world, body);
    }
    run_seconds(the.world, 0.75);
    assert_count(stats_of(the.world).awake_bodies, 0);
    body_def sensor = kinematic_at(sensor_form, along_y(2.15 - 0.3 * LAYERS));
    sensor.sensor = true;
    the.sensor = add(the.world, sensor);
}

static double separation_from(solid sensor, int i) {
    if (the.stirred && !PILA(body_exists)(the.world, the.bodies[i])) return INFINITY;
    if (the.stirred) the.solids[i] = solid_of(the.world, the.bodies[i], the.solids[i].form);
    solid body = the.solids[i];
    double centre = distance_to_point(sensor, body.position);
    if (body.form.kind == BALL) return centre - body.form.radius;
    return centre < 0 || centre > bounding_radius(body.form) ? centre
                                                             : separation_between(sensor, body);
}

static void take_events(void) {
    PILA(events) all = events_of(the.world);
    for (size_t i = 0; i < all.event_count; i++) {
        bool entered = all.events[i].kind == PILA_EVENT_SENSOR_ENTERED;
        assert_that(the.inside[all.events[i].user_b] != entered);
        the.inside[all.events[i].user_b] = entered;
    }
    the.events += (double)all.event_count;
}

/* A step reports the overlaps with which it began. */
static void watch(int steps) {
    static double separations[COUNT];
    for (int step = 0; step < steps; step++) {
        solid sensor = solid_of(the.world, the.sensor, the.sensor_form);
        for (int i = 0; i < COUNT; i++) separations[i] = separation_from(sensor, i);
        if (the.starves)
            step_through_failures(the.world, &the.heap);
        else
            run_steps(the.world, 1);
        take_events();
        pila_stats stats = stats_of(the.world);
        for (int i = 0; i < COUNT; i++)
            if (fabs(separations[i]) > 1e-3 && the.inside[i] != (separations[i] < 0))
                fail_at(__FILE__, __LINE__, "step %d is wrong about body %d, at a distance of %g",
                        (int)stats.steps, i, separations[i]);
        the.work += (double)(stats.tracked_pairs + stats.measured_pairs);
        the.pairs += (double)stats.pairs;
    }
    assert_valid(the.world);
}

static void drive(vec velocity, vec spin, int steps) {
    set_velocity(the.world, the.sensor, velocity, spin);
    watch(steps);
}

/* Drives the sensor until it has parked what it can, and counts from there. */
static void start_driving(vec velocity, vec spin) {
    drive(velocity, spin, 18);
    the.events = the.work = the.pairs = 0;
}

static void end_field(void) {
    assert_above(the.events, 10);
    end_world(the.world);
    assert_count(the.heap.bytes, 0);
}

TEST(a_steady_sensor_reports_every_crossing_and_follows_few_pairs) {
    const vec velocities[] = {along_x(1), along_y(1), xyz(-0.7, 0, 0.7), along_x(0.2)};
    for (int trial = 0; trial < 2 * COUNT_OF(velocities); trial++) {
        describe_case("trial %d", trial);
        begin_field(trial % 2 ? sensor_ball() : sensor_box());
        start_driving(velocities[trial / 2], along_z(trial / 2 == 3 ? 0.02 : 0));
        watch(110);
        assert_below(the.work / the.pairs, trial / 2 == 3 ? 0.5 : 0.3);
        end_field();
    }
}

TEST(a_sensor_may_stop_reverse_race_turn_and_jump) {
    for (int trial = 0; trial < 2; trial++) {
        describe_case("trial %d", trial);
        begin_field(trial ? sensor_ball() : sensor_box());
        start_driving(along_x(0.5), ZERO);
        drive(ZERO, ZERO, 10);
        drive(along_x(-0.5), ZERO, 16);
        drive(along_y(0.5), ZERO, 20);
        drive(along_x(40), ZERO, 5);
        drive(along_x(-0.2), ZERO, 16);
        drive(ZERO, xyz(0.3, 1, 0.5), 10);
        drive(along_x(-0.2), ZERO, 16);
        teleport(the.world, the.sensor, xyz(-3, 1, 2), UNTURNED);
        watch(16);
        the.sensor_form = capsule(4, 0.5 * COLUMNS);
        assert_ok(PILA(body_set_shape)(the.world, the.sensor, to_shape(the.sensor_form)));
        watch(16);
        end_field();
    }
}

TEST(a_sensor_may_be_led_by_targets_with_pauses_and_leaps) {
    begin_field(sensor_box());
    vec target = position_of(the.world, the.sensor);
    for (int step = 1; step <= 120; step++) {
        target = plus(target, step % 40 ? xyz(0.01, 0.001, 0) : xyz(-3, 1, 1));
        if (step % 7)
            assert_ok(PILA(body_set_target)(the.world, the.sensor, to_vec(target),
                                            to_rotation(turn_z(1e-4 * step))));
        watch(1);
    }
    assert_below(the.work / the.pairs, 0.7);
    end_field();
}

TEST(a_sensor_that_slid_over_a_layer_may_leave_it_after_gravity_turns) {
    begin_field(sensor_box());
    start_driving(along_x(1), ZERO);
    assert_ok(PILA(world_set_gravity)(the.world, to_vec(along_x(GRAVITY))));
    drive(along_y(1), ZERO, 30);
    drive(along_x(2), ZERO, 40);
    end_field();
}

static void stir_a_body(rng *random) {
    int i = random_below(random, COUNT), how = random_below(random, 5);
    pila_body body = the.bodies[i];
    the.stirred = true;
    if (!PILA(body_exists)(the.world, body)) return;
    if (how == 0) {
        assert_ok(PILA(body_destroy)(the.world, body));
    } else if (how == 1) {
        teleport(the.world, body, random_vec(random, COLUMNS), UNTURNED);
    } else if (how == 2) {
        assert_ok(PILA(body_set_type)(the.world, body, PILA_BODY_KINEMATIC));
        set_velocity(the.world, body, random_vec(random, 0.5), ZERO);
    } else if (def_of(the.world, body).type == PILA_BODY_DYNAMIC) {
        set_velocity(the.world, body, random_vec(random, 15), ZERO);
    }
}

TEST(parked_bodies_may_wake_move_and_be_destroyed_while_allocations_fail) {
    rng random = begin_trial(1);
    begin_field(sensor_box());
    the.starves = true;
    start_driving(along_x(1), ZERO);
    for (int step = 0; step < 60; step++) {
        for (int i = 0; i < 3; i++) stir_a_body(&random);
        watch(1);
    }
    assert_above((double)the.heap.refusals, 5);
    end_field();
}

TEST(a_snapshot_holds_what_was_parked) {
    static field captured;
    begin_field(sensor_box());
    start_driving(along_x(1), ZERO);
    pila_snapshot *snapshot = NULL;
    assert_ok(PILA(world_capture)(the.world, &snapshot));
    captured = the;
    watch(40);
    double work = the.work, events = the.events;
    drive(xyz(-30, 10, 0), ZERO, 10);

    assert_ok(PILA(world_restore)(the.world, snapshot));
    captured.heap = the.heap;
    the = captured;
    watch(40);
    assert_count(the.work, work);
    assert_count(the.events, events);
    pila_snapshot_destroy(snapshot);
    end_field();
}

/* The sleepers lie in a corner of the ball's bounds, each on a line of its own along x. */
TEST(a_large_solid_kinematic_ball_meets_each_sleeper_on_time) {
    enum { SLEEPERS = 400, RADIUS = 100 };
    any_world *world = new_sleepy_world();
    pila_body sleepers[SLEEPERS];
    for (int i = 0; i < SLEEPERS; i++) {
        double y = 30 + 0.125 * i, gap = i % 10 ? 3 + i % 7 * 0.25 : 0.6 + i * 0.002;
        body_def def = dynamic_at(ball(0.05), xyz(sqrt(RADIUS * RADIUS - y * y) + gap, y, 0));
        def.gravity_scale = 0;
        sleepers[i] = add(world, def);
    }
    run_seconds(world, 0.75);
    pila_body pusher = add(world, kinematic_at(ball(RADIUS), ZERO));
    set_velocity(world, pusher, along_x(1), ZERO);
    for (int step = 0; step < 100; step++) {
        run_steps(world, 1);
        if (step == 20) assert_below((double)stats_of(world).tracked_pairs, 0.25 * SLEEPERS);
        for (int i = 0; i < SLEEPERS; i++) {
            double apart = distance(position_of(world, sleepers[i]), position_of(world, pusher));
            assert_above(apart - RADIUS - 0.05, -0.005);
        }
    }
    for (int i = 0; i < SLEEPERS; i++) assert_that(is_awake(world, sleepers[i]) == (i % 10 == 0));
    end_world(world);
}

/* Touches, hits and sleep are reported once each, to those who ask. */
#include "support/mechanics.h"
#include "support/play.h"

enum {
    ALL_REPORTS = PILA_REPORT_TOUCH | PILA_REPORT_HIT | PILA_REPORT_SLEEP,
    GROUND_USER = 11,
    BALL_USER = 22
};

typedef struct drop {
    any_world *world;
    pila_body ground, ball;
} drop;

static drop new_drop(double height, uint32_t ground_reports, uint32_t ball_reports) {
    drop scene = {.world = new_sleepy_world()};
    body_def ground = ground_def(), def = dynamic_at(ball(0.5), xyz(3, 0.5 + height, 0));
    ground.reports = ground_reports;
    ground.user = GROUND_USER;
    def.reports = ball_reports;
    def.user = BALL_USER;
    scene.ground = add(scene.world, ground);
    scene.ball = add(scene.world, def);
    return scene;
}

typedef struct tally {
    int kinds[PILA_EVENT_WOKE + 1], hits;
    uint64_t began_step;
    PILA(hit) last_hit;
} tally;

static tally tally_events(drop scene, int steps) {
    tally sum = {0};
    for (int step = 0; step < steps; step++) {
        run_steps(scene.world, 1);
        PILA(events) all = events_of(scene.world);
        for (size_t i = 0; i < all.event_count; i++) {
            pila_event event = all.events[i];
            assert_count(event.step, stats_of(scene.world).steps);
            assert_count(event.user_a, event.a.id == scene.ball.id ? BALL_USER : GROUND_USER);
            if (event.kind >= PILA_EVENT_FELL_ASLEEP)
                assert_that(event.a.id == scene.ball.id && !event.b.id);
            else
                assert_count(event.user_a + event.user_b, BALL_USER + GROUND_USER);
            if (event.kind == PILA_EVENT_TOUCH_BEGAN) sum.began_step = event.step;
            sum.kinds[event.kind]++;
        }
        for (size_t i = 0; i < all.hit_count; i++, sum.hits++) sum.last_hit = all.hits[i];
    }
    return sum;
}

TEST(a_pair_reports_what_either_body_asks_for_and_no_more) {
    for (uint32_t asked = 0; asked < 64; asked++) {
        describe_case("the ground asks for %u and the ball for %u", asked / 8, asked % 8);
        drop scene = new_drop(0.5, asked / 8, asked % 8);
        tally sum = tally_events(scene, 70);
        uint32_t either = asked / 8 | asked % 8;
        assert_count(sum.kinds[PILA_EVENT_TOUCH_BEGAN], (either & PILA_REPORT_TOUCH) != 0);
        assert_count(sum.kinds[PILA_EVENT_TOUCH_ENDED], 0);
        assert_count(sum.hits, (either & PILA_REPORT_HIT) != 0);
        assert_count(sum.kinds[PILA_EVENT_FELL_ASLEEP], (asked & PILA_REPORT_SLEEP) != 0);
        end_world(scene.world);
    }
}

TEST_IN_ALL_UNITS(a_hit_gives_its_time_point_normal_speed_and_impulse) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        double height = random_between(&random, 0.3, 8), speed = sqrt(2 * GRAVITY * height);
        drop scene = new_drop(height, 0, ALL_REPORTS);
        tally sum = tally_events(scene, 90);
        PILA(hit) hit = sum.last_hit;
        double mass = mass_of(scene.world, scene.ball);
        assert_count(sum.hits, 1);
        assert_near((double)hit.step, speed / GRAVITY / STEP_SECONDS + 0.5, 1.6);
        assert_near((double)sum.began_step, (double)hit.step, 1);
        assert_count(hit.user_a, hit.a.id == scene.ball.id ? BALL_USER : GROUND_USER);
        assert_vec_near(from_vec(hit.point), along_x(3), speed * STEP_SECONDS);
        assert_vec_near(from_direction(hit.normal), along_y(hit.a.id == scene.ball.id ? -1 : 1),
                        1e-4);
        assert_near(hit.speed / test_units(), speed, 0.35);
        assert_near(hit.impulse / test_units() / mass, speed, 0.35);
        end_world(scene.world);
    }
}

TEST_IN_ALL_UNITS(an_impact_slower_than_the_setting_is_no_hit) {
    drop gentle = new_drop(0.025, 0, ALL_REPORTS), ignored = new_drop(1, 0, ALL_REPORTS);
    pila_settings settings = settings_of(ignored.world);
    settings.min_hit_speed = 5;
    assert_ok(PILA(world_set_settings)(ignored.world, &settings));
    assert_count(tally_events(gentle, 40).hits, 0);
    assert_count(tally_events(ignored, 40).hits, 0);
    end_world(gentle.world);
    end_world(ignored.world);
}

TEST(a_bullet_reports_its_hit_and_its_touch) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        drop scene = new_drop(random_between(&random, 3, 6), 0, ALL_REPORTS);
        assert_ok(PILA(body_set_material)(scene.world, scene.ball, 0.6f, trial % 2 ? 0.8f : 0));
        set_velocity(scene.world, scene.ball, along_y(-150), ZERO);
        tally sum = tally_events(scene, 10);
        assert_count(sum.hits, 1);
        assert_near(sum.last_hit.speed, 150, 1.5);
        assert_count(sum.kinds[PILA_EVENT_TOUCH_BEGAN], 1);
        assert_count(sum.kinds[PILA_EVENT_TOUCH_ENDED], trial % 2);
        end_world(scene.world);
    }
}

TEST(a_near_miss_is_no_touch) {
    drop scene = new_drop(0.015, 0, ALL_REPORTS);
    assert_ok(PILA(body_set_gravity_scale)(scene.world, scene.ball, 0));
    set_velocity(scene.world, scene.ball, along_x(5), ZERO);
    assert_count(tally_events(scene, 20).kinds[PILA_EVENT_TOUCH_BEGAN], 0);
    end_world(scene.world);
}

TEST(what_a_call_causes_is_reported_with_the_next_step) {
    for (int way = 0; way < 4; way++) {
        describe_case("way %d", way);
        drop scene = new_drop(0, 0, ALL_REPORTS);
        tally_events(scene, 60);
        if (way == 0) assert_ok(PILA(body_destroy)(scene.world, scene.ground));
        if (way == 1) assert_ok(PILA(body_set_enabled)(scene.world, scene.ground, false));
        if (way == 2) teleport(scene.world, scene.ball, along_y(9), UNTURNED);
        if (way == 3) assert_ok(PILA(body_set_filter)(scene.world, scene.ball, (pila_filter){0}));
        assert_count(events_of(scene.world).event_count, 0);
        tally sum = tally_events(scene, 1);
        assert_count(sum.kinds[PILA_EVENT_TOUCH_ENDED], 1);
        assert_count(sum.kinds[PILA_EVENT_WOKE], 1);
        end_world(scene.world);
    }
}

TEST(events_stand_while_their_bodies_are_destroyed_and_others_made) {
    enum { COUNT = 200 };
    any_world *world = new_world();
    add_ground(world);
    body_def def = dynamic_at(ball(0.2), ZERO);
    def.reports = ALL_REPORTS;
    for (int i = 0; i < COUNT; i++) {
        def.position = to_vec(xyz(0.5 * i - 50, 0.199, 0));
        def.user = 1;
        add(world, def);
    }
    run_steps(world, 1);
    PILA(events) all = events_of(world);
    assert_count(all.event_count, COUNT);
    for (size_t i = 0; i < all.event_count; i++) {
        assert_that(all.events[i].kind == PILA_EVENT_TOUCH_BEGAN);
        assert_ok(
            PILA(body_destroy)(world, all.events[i].user_a ? all.events[i].a : all.events[i].b));
        for (int k = 0; k < 3; k++) add(world, static_at(ball(0.2), along_y(9)));
    }
    run_steps(world, 1);
    assert_count(events_of(world).event_count, COUNT);
    end_world(world);
}

/* Which of the player's bodies touch or sense each other, according to the events so far. */
typedef struct ledger {
    int open[2][CAST_SIZE + 1][CAST_SIZE + 1];
    uint64_t step;
    int entries, open_count;
} ledger;

static void enter_events(ledger *book, const any_world *world) {
    PILA(events) all = events_of(world);
    for (size_t i = 0; i < all.event_count; i++) {
        pila_event event = all.events[i];
        if (i > 0) assert_that(event.step >= all.events[i - 1].step);
        if (event.step <= book->step || event.kind > PILA_EVENT_SENSOR_LEFT) continue;
        bool ordered = event.user_a < event.user_b;
        int *open = &book->open[event.kind / 2][ordered ? event.user_a : event.user_b]
                               [ordered ? event.user_b : event.user_a];
        int change = event.kind % 2 ? -1 : 1;
        *open += change;
        book->open_count += change;
        assert_between(*open, 0, 1);
        book->entries++;
    }
    book->step = stats_of(world).steps;
}

TEST(every_touch_that_began_ends_once_through_random_calls) {
    static uint8_t room[1 << 14];
    static ledger book;
    for (int trial = 0; trial < 10; trial++) {
        rng random = begin_trial(trial);
        script bytes = random_script(&random, room, sizeof room);
        player self = {.world = new_sleepy_world(), .never_restores = true};
        book = (ledger){0};
        for (int call = 0; call < 400; call++) {
            describe_case("trial %d, call %d", trial, call);
            play_calls(&self, &bytes, 1);
            enter_events(&book, self.world);
        }
        for (int i = 0; i < CAST_SIZE; i++) PILA(body_destroy)(self.world, self.cast.bodies[i]);
        run_steps(self.world, 1);
        enter_events(&book, self.world);
        assert_above(book.entries, 20);
        assert_count(book.open_count, 0);
        end_player(&self);
    }
}

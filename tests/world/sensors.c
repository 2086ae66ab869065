/* Sensors report overlap, and exert no force. */
#include "support/scene.h"

static pila_body add_sensor(any_world *world, pila_body_type type, solid zone) {
    body_def def = def_of_solid(type, zone);
    def.sensor = true;
    def.gravity_scale = 0;
    return add(world, def);
}

static int entries_less_exits(const any_world *world, pila_body sensor, pila_body visitor) {
    return count_events(world, PILA_EVENT_SENSOR_ENTERED, sensor, visitor) -
           count_events(world, PILA_EVENT_SENSOR_LEFT, sensor, visitor);
}

/* An event may tell of the start of its step or of the end. */
TEST_IN_ALL_UNITS(a_body_passes_through_a_sensor_and_is_reported_while_inside) {
    for (int trial = 0; trial < 27; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        solid zone = {.form = random_form(&random, 0.3, 0.8)};
        zone.rotation = random_rotation(&random);
        pila_body sensor = add_sensor(world, (pila_body_type)(trial % 3), zone);
        vec heading = random_direction(&random);
        form shape = random_form(&random, 0.1, 0.4);
        pila_body visitor = add(world, dynamic_at(shape, times(heading, -3)));
        set_velocity(world, visitor, times(heading, 6), ZERO);

        int inside = 0, events = 0;
        for (int step = 0; step < 60; step++) {
            double before = separation_between(zone, solid_of(world, visitor, shape));
            run_steps(world, 1);
            double after = separation_between(zone, solid_of(world, visitor, shape));
            inside += entries_less_exits(world, sensor, visitor);
            if (fmax(before, after) < -0.01) assert_count(inside, 1);
            if (fmin(before, after) > 0.01) assert_count(inside, 0);
            PILA(events) all = events_of(world);
            for (size_t i = 0; i < all.event_count; i++, events++)
                assert_that(all.events[i].a.id == sensor.id);
        }
        assert_count(events, 2);
        assert_vec_near(position_of(world, visitor), times(heading, 3), 1e-4);
        assert_vec_near(position_of(world, sensor), ZERO, 0);
        end_world(world);
    }
}

typedef struct visit {
    any_world *world;
    pila_body sensor, visitor;
} visit;

/* A cube that has fallen asleep on the ground, inside a sensor. */
static visit new_visit(void) {
    visit scene = {.world = new_sleepy_world()};
    add_ground(scene.world);
    scene.sensor =
        add_sensor(scene.world, PILA_BODY_STATIC, (solid){cube(1), along_y(1.5), UNTURNED});
    scene.visitor = add_cube(scene.world, along_y(0.5));
    int inside = 0;
    for (int step = 0; step < 90; step++) {
        run_steps(scene.world, 1);
        inside += entries_less_exits(scene.world, scene.sensor, scene.visitor);
        assert_count(inside, 1);
    }
    assert_that(!is_awake(scene.world, scene.visitor));
    assert_that(!find_contact(scene.world, scene.visitor, scene.sensor, NULL));
    return scene;
}

TEST(a_sensor_overlap_ends_however_the_two_are_parted) {
    for (int trial = 0; trial < 8; trial++) {
        describe_case("trial %d", trial);
        visit scene = new_visit();
        pila_body body = trial % 2 ? scene.sensor : scene.visitor;
        switch (trial / 2) {
        case 0: assert_ok(PILA(body_destroy)(scene.world, body)); break;
        case 1: assert_ok(PILA(body_set_enabled)(scene.world, body, false)); break;
        case 2: assert_ok(PILA(body_set_filter)(scene.world, body, (pila_filter){0})); break;
        default: teleport(scene.world, body, along_y(30), UNTURNED);
        }
        run_steps(scene.world, 1);
        assert_count(entries_less_exits(scene.world, scene.sensor, scene.visitor), -1);
        end_world(scene.world);
    }
}

TEST(a_sensor_put_around_a_sleeper_reports_it) {
    visit scene = new_visit();
    pila_body late =
        add_sensor(scene.world, PILA_BODY_STATIC, (solid){ball(0.3), along_y(1), UNTURNED});
    run_steps(scene.world, 1);
    assert_count(entries_less_exits(scene.world, late, scene.visitor), 1);
    end_world(scene.world);
}

TEST(a_static_sensor_sees_a_kinematic_character) {
    any_world *world = new_world();
    pila_body sensor = add_sensor(world, PILA_BODY_STATIC, (solid){cube(1), ZERO, UNTURNED});
    pila_body character = add(world, kinematic_at(capsule(0.5, 0.3), along_x(-2)));
    set_velocity(world, character, along_x(15), ZERO);
    pila_frame frame;
    assert_ok(PILA(world_advance)(world, 8 * STEP_SECONDS, &frame));
    assert_count(entries_less_exits(world, sensor, character), 1);
    end_world(world);
}

TEST(a_sensor_does_not_stop_a_fast_body) {
    any_world *world = new_weightless_world();
    add_sensor(world, PILA_BODY_STATIC, (solid){box(0.05, 9, 9), along_x(5), UNTURNED});
    pila_body bullet = add(world, dynamic_at(ball(0.1), ZERO));
    set_velocity(world, bullet, along_x(120), ZERO);
    run_steps(world, 5);
    assert_vec_near(position_of(world, bullet), along_x(10), 1e-4);
    end_world(world);
}

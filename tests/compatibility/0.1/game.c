/* A game written against release 0.1. It relies on the documented defaults, and checks what it sees
 * against mechanics, never against bits. */
#include "dimension.h"

static bool is_near(double value, double expected, double tolerance) {
    return value >= expected - tolerance && value <= expected + tolerance;
}

static vec xy(float x, float y) { return (vec){x, y IN_3D(, 0)}; }

static PILA(body_state) state_of(const PILA(world) *world, pila_body body) {
    PILA(body_state) state;
    CHECK_OK(PILA(body_get_state)(world, body, &state));
    return state;
}

/* Frames come at 100 Hz. Returns the number of touches that began. */
static int play(PILA(world) *world, int frames) {
    int touches = 0;
    for (int i = 0; i < frames; i++) {
        pila_frame frame;
        PILA(events) events;
        CHECK_OK(PILA(world_advance)(world, 0.01, &frame));
        CHECK_OK(PILA(world_get_events)(world, &events));
        for (size_t e = 0; e < events.event_count; e++)
            touches += events.events[e].kind == PILA_EVENT_TOUCH_BEGAN;
    }
    return touches;
}

static void add_ground(PILA(world) *world) {
    PILA(body_def) def = PILA(body_def_default)();
    def.type = PILA_BODY_STATIC;
    def.shape = PILA(box)(50, 0.5f IN_3D(, 50));
    def.position = xy(0, -0.5f);
    def.group = PILA_GROUP_NONE;
    CHECK_OK(PILA(body_create_many)(world, &def, 1, NULL));
}

/* The default body is a cube of 1 m and 1,000 kg. It lands, bears its weight, and falls asleep. */
static pila_body drop_crate(PILA(world) *world) {
    PILA(body_def) def = PILA(body_def_default)();
    def.position = xy(0, 3);
    def.reports = PILA_REPORT_TOUCH;
    pila_body crate;
    CHECK_OK(PILA(body_create)(world, &def, &crate));
    CHECK(play(world, 51) == 0);
    CHECK(is_near(state_of(world, crate).linear_velocity.y, -0.5 * 9.81, 0.01));
    CHECK(play(world, 250) >= 1);
    CHECK(is_near(state_of(world, crate).position.y, 0.5, 0.01) && !state_of(world, crate).awake);

    PILA(contact) contact;
    size_t count;
    CHECK_OK(PILA(body_get_contacts)(world, crate, &contact, 1, &count));
    CHECK(count == 1 && is_near(contact.normal_force, 9810, 200) && contact.normal.y > 0.99f);
    return crate;
}

static void draw_and_pick(const PILA(world) *world, pila_body crate) {
    float matrix[16];
    pila_instance_buffer buffer = {.data = matrix, .capacity = 1};
    CHECK_OK(PILA(world_write_instances)(world, 0, 0.5f, &buffer));
    CHECK(buffer.count == 1 && is_near(matrix[13], 0.5, 0.01) && is_near(matrix[5], 1, 0.01));

    PILA(ray_hit) hit;
    CHECK_OK(PILA(world_cast_ray)(world, (PILA(ray)){xy(0, 5), xy(0, -8)}, NULL, &hit));
    CHECK(hit.body.id == crate.id && is_near(hit.fraction, 0.5, 0.01));

    pila_body_list no_room = {.capacity = 0};
    vec lower = {-1, -1 IN_3D(, -1)}, upper = {1, 1 IN_3D(, 1)};
    CHECK(PILA(world_overlap_box)(world, lower, upper, NULL, &no_room) == PILA_ERROR_CAPACITY);
    CHECK(no_room.count == 2);
}

/* From 4 m/s, the default friction of 0.6 stops the crate in v^2 / (2 * 0.6 * g). */
static void shove_and_roll_back(PILA(world) *world, pila_body crate) {
    pila_snapshot *snapshot = NULL;
    CHECK_OK(PILA(world_capture)(world, &snapshot));
    CHECK_OK(PILA(body_apply_impulse)(world, crate, xy(4000, 0)));
    play(world, 150);
    CHECK(is_near(state_of(world, crate).position.x, 16 / (1.2 * 9.81), 0.1));
    CHECK_OK(PILA(body_destroy)(world, crate));
    CHECK(PILA(body_wake)(world, crate) == PILA_ERROR_HANDLE);
    CHECK_OK(PILA(world_restore)(world, snapshot));
    CHECK(is_near(state_of(world, crate).position.x, 0, 0.02));
    pila_snapshot_destroy(snapshot);
}

int main(void) {
    PILA(world_def) def = PILA(world_def_default)();
    PILA(world) *world;
    CHECK_OK(PILA(world_create)(&def, &world));
    add_ground(world);
    pila_body crate = drop_crate(world);
    draw_and_pick(world, crate);
    shove_and_roll_back(world, crate);
    PILA(world_destroy)(world);
    return EXIT_SUCCESS;
}

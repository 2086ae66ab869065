/* A world that version 1 of the format holds opens whole, and goes on. The file is the argument. */
#include <math.h>
#include <pila/pila.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct known_body {
    pila_body_type type;
    pila_shape_kind kind;
    bool awake;
    double x, y, speed_x;
} known_body;

#if DIMENSION == 2
#define PILA(name) pila2_##name
static const known_body known[] = {
    {PILA_BODY_STATIC, PILA_SHAPE_BOX, false, 0.0000, -1.0000, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_BOX, false, -0.0001, 0.4997, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_BOX, false, -0.0001, 1.4985, 0.0000},
    {PILA_BODY_KINEMATIC, PILA_SHAPE_BOX, true, 1.2708, 1.0000, 0.2500},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_COMPOUND, false, 3.0000, -0.0001, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_SPHERE, false, 0.0000, 20.0000, 0.0000},
    {PILA_BODY_STATIC, PILA_SHAPE_CHAIN, false, 10.0000, 1.0000, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_HULL, true, 10.0148, 1.4167, 0.2554},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_BOX, true, -10.8662, 4.4996, -0.9814},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_BOX, true, -11.6549, 3.8973, -3.0312},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_HULL, true, -20.0243, 0.4157, -0.4062},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_HULL, true, -21.0000, 0.2444, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_HULL, true, -22.0000, 0.2444, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_COMPOUND, true, -23.0000, 0.2444, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_COMPOUND, true, -24.0423, 0.2734, -0.5356},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_COMPOUND, true, -24.9958, 0.2753, 1.3963},
};
#else
#define PILA(name) pila3_##name
static const known_body known[] = {
    {PILA_BODY_STATIC, PILA_SHAPE_BOX, false, 0.0000, -1.0000, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_BOX, false, 0.0001, 0.4998, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_BOX, false, 0.0001, 1.4988, 0.0000},
    {PILA_BODY_KINEMATIC, PILA_SHAPE_BOX, true, 1.2708, 1.0000, 0.2500},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_COMPOUND, false, 3.0000, -0.0000, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_SPHERE, false, 0.0000, 20.0000, 0.0000},
    {PILA_BODY_STATIC, PILA_SHAPE_MESH, false, 10.0000, 1.0000, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_HULL, true, 10.1582, 1.3422, 0.0000},
    {PILA_BODY_STATIC, PILA_SHAPE_HEIGHT_FIELD, false, 14.0000, 1.0000, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_SPHERE, true, 15.5046, 1.4284, 0.9383},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_BOX, true, -10.8504, 4.4732, -1.0810},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_BOX, true, -11.6622, 3.8921, -2.9105},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_HULL, true, -19.9913, 0.4330, 0.1100},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_HULL, true, -21.0000, 0.2444, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_CYLINDER, true, -22.0000, 0.2444, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_COMPOUND, true, -23.0000, 0.2444, 0.0000},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_COMPOUND, true, -23.9683, 0.3469, 0.7369},
    {PILA_BODY_DYNAMIC, PILA_SHAPE_COMPOUND, true, -25.0065, 0.3005, -0.5339},
};
#endif

enum {
    BODIES = sizeof known / sizeof *known,
    LOWER_CRATE = 1,
    SENSOR = 3,
    DISABLED = 5,
    VALLEY = 6
};

#define EXPECT(condition) expect(condition, #condition)

static void expect(bool holds, const char *text) {
    if (holds) return;
    fprintf(stderr, "false: %s\nthe last error: %s\n", text, pila_last_error());
    exit(1);
}

static PILA(world) *open_world(const char *path) {
    static unsigned char bytes[1 << 14];
    FILE *file = fopen(path, "rb");
    EXPECT(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    PILA(world_def) def = PILA(world_def_default)();
    PILA(world) *world;
    EXPECT(PILA(world_load)(&def, bytes, size, &world) == PILA_OK);
    return world;
}

static void check_body(const PILA(world) *world, pila_body body, int index) {
    PILA(body_def) def;
    PILA(body_state) state;
    PILA(shape_info) shape;
    PILA(geometry_info) geometry;
    EXPECT(!PILA(body_get_def)(world, body, &def) && !PILA(body_get_state)(world, body, &state) &&
           !PILA(shape_get_info)(def.shape, &shape));
    const known_body *own = &known[index];
    EXPECT(def.user == (uint64_t)index + 1 && def.type == own->type && shape.kind == own->kind);
    EXPECT(fabs(def.position.x - own->x) < 1e-3 && fabs(def.position.y - own->y) < 1e-3);
    EXPECT(fabs(def.linear_velocity.x - own->speed_x) < 1e-3 && state.awake == own->awake);
    EXPECT(def.sensor == (index == SENSOR) && def.enabled == (index != DISABLED));
    if (index == LOWER_CRATE + 1) EXPECT(state.group == 2 && state.slot == 1 && def.mass == 1000);
    if (index == VALLEY)
        EXPECT(!PILA(geometry_get_info)(shape.geometry, &geometry) && geometry.user == 77);
}

static void check_joints(const PILA(world) *world) {
    pila_joint joints[2];
    pila_joint_list list = {joints, 2, 0};
    PILA(joint_def) ball, hinge;
    EXPECT(!PILA(world_list_joints)(world, &list) && list.count == 2);
    EXPECT(!PILA(joint_get_def)(world, joints[0], &ball) &&
           !PILA(joint_get_def)(world, joints[1], &hinge));
    EXPECT(ball.user == 101 && ball.a.id == 0 && ball.b.id == hinge.a.id);
    EXPECT(hinge.user == 103 && hinge.break_force == 1e6f);
    EXPECT(hinge.axes[PILA_AXIS_TURN_Z].speed == 1 && hinge.axes[PILA_AXIS_TURN_Z].max_force == 50);
    for (int i = 0; i < 2; i++) {
        PILA(joint_state) state;
        EXPECT(!PILA(joint_get_state)(world, joints[i], &state));
        EXPECT(state.positions[PILA_AXIS_DISTANCE] < 0.05f);
    }
}

int main(int count, char **arguments) {
    EXPECT(count == 2);
    PILA(world) *world = open_world(arguments[1]);
    pila_settings settings;
    pila_stats stats;
    EXPECT(!PILA(world_get_settings)(world, &settings) && !PILA(world_get_stats)(world, &stats));
    EXPECT(settings.substeps == 3 && settings.sleep && stats.steps == 65);
    pila_body bodies[BODIES];
    pila_body_list list = {bodies, BODIES, 0};
    EXPECT(!PILA(world_list_bodies)(world, &list) && list.count == BODIES);
    for (int i = 0; i < BODIES; i++) check_body(world, bodies[i], i);
    check_joints(world);

    /* A ball on the ground was destroyed just before the save. */
    PILA(events) events;
    EXPECT(!PILA(world_step)(world) && !PILA(world_get_events)(world, &events));
    EXPECT(events.event_count == 1 && events.events[0].kind == PILA_EVENT_TOUCH_ENDED);
    for (int step = 0; step < 60; step++) EXPECT(!PILA(world_step)(world));
    check_body(world, bodies[LOWER_CRATE], LOWER_CRATE);
    check_joints(world);
    for (int i = 1; i < BODIES; i++) {
        PILA(body_state) state;
        EXPECT(!PILA(body_get_state)(world, bodies[i], &state) && state.position.y > -0.1f);
    }
    PILA(world_destroy)(world);
    return 0;
}

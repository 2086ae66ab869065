/* Bodies that are made after a scene's, and share at most its static ground, change none of its
 * bits. */
#include "support/digest.h"

enum { GROUND_CATEGORY = 2, CROWD = 40, TRAY_BODIES = 96 };

static any_world *new_ground(bool sleep) {
    any_world *world = sleep ? new_sleepy_world() : new_world();
    body_def def = static_at(box(600, 1, 600), along_y(-1));
    def.filter.category = GROUND_CATEGORY;
    add(world, def);
    return world;
}

/* A square in 3D and a row in 2D, which starts at `corner`. */
static vec grid_place(vec corner, int index, int count, double pitch) {
    int columns = DIMENSIONS == 3 ? (int)ceil(sqrt(count)) : count;
    int column = index % columns, row = index / columns;
    return plus(corner, xyz(pitch * column, 0, pitch * row));
}

/* How far a tray of 60 kg sinks under crates of 10 kg, with more boxes 100 m to its right. */
static double sink_of_tray(int crates, int far_boxes) {
    const double pitch = 0.55, half = 0.25;
    vec span = grid_place(ZERO, crates - 1, crates, pitch);
    any_world *world = new_ground(false);
    body_def def = dynamic_at(box(span.x / 2 + pitch, 0.1, span.z / 2 + pitch),
                              xyz(-span.x / 2, 0.1, -span.z / 2));
    def.mass = 60;
    pila_body tray = add(world, def);
    for (int i = 0; i < crates; i++) {
        def =
            dynamic_at(cube(half), grid_place(minus(along_y(0.2 + half), span), i, crates, pitch));
        def.mass = 10;
        add(world, def);
    }
    for (int i = 0; i < far_boxes; i++)
        add(world, dynamic_at(cube(half), grid_place(xyz(100, half, 0), i, far_boxes, pitch)));
    run_seconds(world, 2);
    double sink = 0.1 - position_of(world, tray).y;
    end_world(world);
    return sink;
}

TEST(far_boxes_on_the_same_ground_do_not_sink_a_loaded_tray) {
    double alone = sink_of_tray(900, 0);
    assert_near(alone, 0, 0.03);
    assert_near(sink_of_tray(900, 900), alone, 0);
}

TEST(no_number_of_far_boxes_sinks_a_loaded_tray) {
    for (int trial = 0; trial < 3; trial++) {
        rng random = begin_trial(trial);
        int side = 10 + random_below(&random, 12), far_boxes = 100 + random_below(&random, 500);
        double alone = sink_of_tray(side * side, 0);
        assert_near(alone, 0, 0.03);
        assert_near(sink_of_tray(side * side, far_boxes), alone, 0);
    }
}

typedef enum sort {
    TUMBLING,
    BOUNCY,
    HEAVY_ON_LIGHT,
    FAST,
    OVERLAPPING,
    SUNKEN_TRAY,
    KINEMATIC, /* the sorts up to here also serve as scenes */
    SENSORS,
    FILTERED,
    RESTING,
    SORTS
} sort;

static const char *const sort_names[SORTS] = {
    "tumbling",    "bouncy",    "heavy on light", "fast",     "overlapping",
    "sunken tray", "kinematic", "sensors",        "filtered", "resting"};

/* One of a group of bodies near `centre`. In two seconds, none gets 100 m from there. */
static body_def member_def(rng *random, sort kind, vec centre, int index, int count) {
    solid body = {.form = random_form(random, 0.1, 0.4)};
    body.rotation = random_rotation(random);
    body.position = plus(centre, plus(random_vec(random, 0.4), along_y(1.2 + 0.9 * index)));
    if (kind == OVERLAPPING) body.position = plus(centre, random_vec(random, 0.2));
    body_def def = def_of_solid(PILA_BODY_DYNAMIC, body);
    def.angular_velocity = to_spin(random_spin(random, 3));
    if (kind == BOUNCY) def.restitution = (float)random_between(random, 0.5, 1);
    if (kind == FAST) def.linear_velocity = to_vec(along_y(-random_between(random, 20, 45)));
    if (kind == SENSORS) def.sensor = index % 2;
    if (kind == FILTERED) def.filter.mask = GROUND_CATEGORY;
    if (kind == KINEMATIC && index % 3 == 0) {
        def.type = PILA_BODY_KINEMATIC;
        def.linear_velocity = to_vec(random_vec(random, 3));
    }
    if (kind == HEAVY_ON_LIGHT) {
        int stack = index / 3, level = index % 3;
        def = dynamic_at(cube(0.25), plus(centre, xyz(stack, 0.25 + 0.5 * level, 0)));
        if (level == 2) def.density *= (float)random_magnitude(random, 30, 3000);
    }
    if (kind == SUNKEN_TRAY)
        def = index ? dynamic_at(cube(0.05), plus(centre, xyz(0.125 * index - 6, 0.65, 0)))
                    : dynamic_at(box(7, 0.5, 1), plus(centre, along_y(0.1)));
    if (kind == RESTING)
        def = dynamic_at(cube(0.25), grid_place(plus(centre, along_y(0.25)), index, count, 0.6));
    return def;
}

static void add_extras(any_world *world, rng *random, sort kind) {
    int count = kind == RESTING ? 300 : kind == OVERLAPPING ? CROWD : 9 + random_below(random, 16);
    /* Those that meet only the ground fall right through the scene. */
    vec centre = along_x(kind == FILTERED ? 0 : 300);
    for (int i = 0; i < count; i++) add(world, member_def(random, kind, centre, i, count));
}

static uint64_t bits_of(const any_world *world, pila_body body) {
    PILA(body_state) state;
    assert_ok(PILA(body_get_state)(world, body, &state));
    return digest_floats(&state, offsetof(PILA(body_state), awake)) + state.awake;
}

static void assert_extras_change_nothing(sort extras) {
    for (int trial = 0; trial < 2 * (KINEMATIC + 1); trial++) {
        rng random = begin_trial(SORTS * trial + (int)extras);
        sort scene = (sort)(trial / 2);
        bool sleep = trial % 2;
        int arrival = random_chance(&random, 0.7) ? 0 : random_below(&random, 10);
        any_world *alone = new_ground(sleep), *shared = new_ground(sleep);
        pila_body bodies[TRAY_BODIES], twins[TRAY_BODIES];
        int count = scene == SUNKEN_TRAY ? TRAY_BODIES : scene == OVERLAPPING ? CROWD : 12;
        for (int i = 0; i < count; i++) {
            body_def def = member_def(&random, scene, ZERO, i, count);
            bodies[i] = add(alone, def);
            twins[i] = add(shared, def);
        }
        for (int step = 0; step < 90; step++) {
            describe_case("%s scene, sleep %s, step %d", sort_names[scene], sleep ? "on" : "off",
                          step);
            if (step == arrival) add_extras(shared, &random, extras);
            run_steps(alone, 1);
            run_steps(shared, 1);
            for (int i = 0; i < count; i++)
                assert_that(bits_of(alone, bodies[i]) == bits_of(shared, twins[i]));
        }
        end_world(alone);
        end_world(shared);
    }
}

TEST(far_tumbling_bodies_change_no_bit) { assert_extras_change_nothing(TUMBLING); }
TEST(far_bouncy_bodies_change_no_bit) { assert_extras_change_nothing(BOUNCY); }
TEST(far_heavy_loads_change_no_bit) { assert_extras_change_nothing(HEAVY_ON_LIGHT); }
TEST(far_fast_bodies_change_no_bit) { assert_extras_change_nothing(FAST); }
TEST(far_bodies_in_deep_overlap_change_no_bit) { assert_extras_change_nothing(OVERLAPPING); }
TEST(far_kinematic_bodies_change_no_bit) { assert_extras_change_nothing(KINEMATIC); }
TEST(far_sensors_change_no_bit) { assert_extras_change_nothing(SENSORS); }
TEST(bodies_that_a_filter_keeps_apart_change_no_bit) { assert_extras_change_nothing(FILTERED); }
TEST(hundreds_of_boxes_on_the_same_ground_change_no_bit) { assert_extras_change_nothing(RESTING); }

static body_def rubble_def(rng *random, int index) {
    solid body = {.form = random_form(random, 0.1, 0.45)};
    body.rotation = random_rotation(random);
    body.position = plus(random_vec(random, 1), along_y(1.6 + 0.1 * index));
    body_def def = def_of_solid(PILA_BODY_DYNAMIC, body);
    def.density = (float)random_magnitude(random, 10, 100000);
    return def;
}

/* In such a heap, bodies that touch often lose their loans in the same step. It is enabled after
 * the far bodies, so as those are destroyed its own take their places, in another order. */
TEST(a_heap_of_very_mixed_masses_does_not_depend_on_what_shares_its_tile) {
    enum { COUNT = 100 };
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        any_world *worlds[2] = {new_ground(false), new_ground(false)};
        pila_body bodies[2][COUNT], far[COUNT];
        for (int i = 0; i < COUNT; i++) {
            body_def def = rubble_def(&random, i);
            def.enabled = false;
            for (int w = 0; w < 2; w++) bodies[w][i] = add(worlds[w], def);
        }
        for (int i = 0; i < COUNT; i++) far[i] = add_cube(worlds[1], xyz(300 + 2 * i, 0.5, 0));
        for (int w = 0; w < 2; w++) run_steps(worlds[w], 1);
        for (int i = 0; i < 2 * COUNT; i++)
            assert_ok(PILA(body_set_enabled)(worlds[i % 2], bodies[i % 2][i / 2], true));
        double pressed = 0;
        for (int step = 0; step < 150; step++) {
            if (step == 1) assert_ok(PILA(body_destroy_many)(worlds[1], far, COUNT));
            for (int w = 0; w < 2; w++) run_steps(worlds[w], 1);
            pressed += (double)stats_of(worlds[0]).pressed_bodies;
        }
        assert_above(pressed, 500);
        for (int i = 0; i < COUNT; i++)
            assert_that(bits_of(worlds[0], bodies[0][i]) == bits_of(worlds[1], bodies[1][i]));
        for (int w = 0; w < 2; w++) end_world(worlds[w]);
    }
}

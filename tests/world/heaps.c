/* Heaps of thin bodies fall asleep, and a press pushes no body through the floor. */
#include "support/scene.h"

enum { MAX_BODIES = 100 };

static void add_bin(any_world *world, double half_width) {
    add_ground(world);
    for (int wall = 0; wall < 2 * (DIMENSIONS - 1); wall++) {
        vec half = xyz(half_width + 1, 40, half_width + 1), position = along_y(40);
        int axis = wall < 2 ? 0 : 2;
        half.at[axis] = 0.5;
        position.at[axis] = (half_width + 0.5) * (wall % 2 ? 1 : -1);
        add(world, static_at(box(half.x, half.y, half.z), position));
    }
}

/* Each body is turned at random, and starts clear of the walls and of the others. */
static void pour(any_world *world, rng *random, form shape, int count, double half_width) {
    solid bodies[MAX_BODIES];
    double radius = bounding_radius(shape), height = radius + 0.1;
    for (int placed = 0; placed < count;) {
        solid body = {.form = shape, .position = random_vec(random, half_width - radius)};
        body.position.y = height;
        body.rotation = random_rotation(random);
        height += 0.02;
        bool clear = true;
        for (int i = 0; i < placed && clear; i++)
            clear = distance(body.position, bodies[i].position) > 2 * radius ||
                    separation_between(body, bodies[i]) > 0.01;
        if (!clear) continue;
        bodies[placed++] = body;
        add(world, def_of_solid(PILA_BODY_DYNAMIC, body));
    }
}

/* A few bodies may still roll about. */
static bool heap_sleeps(rng *random, form shape, int count, double half_width) {
    const size_t few = 3;
    any_world *world = new_sleepy_world();
    add_bin(world, half_width);
    pour(world, random, shape, count, half_width);
    for (int second = 0; second < 20; second++) {
        run_seconds(world, 1);
        if (stats_of(world).awake_bodies <= few) break;
    }
    bool sleeps = stats_of(world).awake_bodies <= few;
    end_world(world);
    return sleeps;
}

TEST(a_heap_of_planks_falls_asleep) {
    for (int trial = 0; trial < 4; trial++) {
        rng random = begin_trial(trial);
        assert_that(heap_sleeps(&random, box(1, 0.01, 0.1), 100, 3));
    }
}

/* Nothing resists rolling, so a capsule that rocks in a hollow can keep its heap awake. */
TEST(most_heaps_of_long_capsules_fall_asleep) {
    int asleep = 0;
    for (int trial = 0; trial < 10; trial++) {
        rng random = begin_trial(trial);
        asleep += heap_sleeps(&random, capsule(0.95, 0.05), 100, 3);
    }
    assert_above(asleep, 7);
}

TEST(any_heap_of_thin_bodies_falls_asleep) {
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        double half = random_between(&random, 0.5, 1.2);
        double thickness = random_between(&random, 0.01, 0.025);
        form plank = box(half, thickness, random_between(&random, 0.05, 0.2));
        int count = 30 + random_below(&random, 30);
        assert_that(heap_sleeps(&random, trial % 2 ? plank : capsule(half, 0.03 + thickness), count,
                                2.5 * half));
    }
}

typedef struct press_plan {
    int count;
    double size, floor_thickness;
    double speed, gap; /* of the press, and where it stops above the floor */
} press_plan;

/* A box, a ball or a capsule that lies on the floor, and is `size` across. */
static solid lying_body(rng *random, double size) {
    const form shapes[] = {cube(size / 2), ball(size / 2), capsule(size / 6, size / 3)};
    solid body = {.form = shapes[random_below(random, FORM_KINDS)]};
    body.rotation = random_rotation(random);
    body.position = along_y(reach_along(body, along_y(1)));
    return body;
}

static void assert_floor_holds(rng *random, press_plan plan) {
    int columns = DIMENSIONS == 3 ? (int)ceil(sqrt(plan.count)) : plan.count;
    double pitch = 1.8 * plan.size, half = pitch * columns / 2, start = 2 * plan.size;
    any_world *world = new_world();
    add(world,
        static_at(box(400, plan.floor_thickness / 2, 400), along_y(-plan.floor_thickness / 2)));
    pila_body bodies[MAX_BODIES];
    for (int i = 0; i < plan.count; i++) {
        int column = i % columns, row = i / columns;
        solid body = lying_body(random, plan.size);
        body.position.x = pitch * (column + 0.5) - half;
        body.position.z = pitch * (row + 0.5) - half;
        bodies[i] = add(world, def_of_solid(PILA_BODY_DYNAMIC, body));
    }
    pila_body press = add(world, kinematic_at(box(half + 1, 0.5, half + 1), along_y(start + 0.5)));
    int steps = (int)ceil((start - plan.gap) / (plan.speed * STEP_SECONDS));
    vec velocity = along_y((plan.gap - start) / (steps * STEP_SECONDS));

    /* Down, hold, and up again. A body that went through then falls away. */
    for (int phase = 1; phase >= -1; phase--) {
        set_velocity(world, press, times(velocity, phase), ZERO);
        run_steps(world, phase ? steps : 30);
    }
    for (int i = 0; i < plan.count; i++) assert_above(position_of(world, bodies[i]).y, 0);
    end_world(world);
}

TEST_IN_ALL_UNITS(a_press_pushes_no_body_through_a_thin_floor) {
    rng random = begin_trial(0);
    press_plan plan = {
        .count = 100, .size = 0.3, .floor_thickness = 0.1, .speed = 0.5, .gap = 0.05};
    assert_floor_holds(&random, plan);
}

TEST(no_press_pushes_a_body_through_the_floor) {
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        press_plan plan = {.count = 10 + random_below(&random, 40)};
        plan.size = random_between(&random, 0.15, 0.5);
        plan.floor_thickness = random_between(&random, 0.08, 0.2);
        plan.speed = random_magnitude(&random, 0.4, 2);
        plan.gap = plan.size * random_between(&random, 0.15, 0.5);
        assert_floor_holds(&random, plan);
    }
}

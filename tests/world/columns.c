/* Columns stand and sag little, however small their boxes are and however heavy their load is. */
#include "support/mechanics.h"

enum { MAX_HEIGHT = 24 };

typedef struct column {
    form shape;
    int height;
    double offset;     /* the most that a box is off the axis, as a share of its width */
    double load_ratio; /* if above 0, one more box lies on top, this many times as dense */
    bool untidy;       /* the column is turned about y, and its boxes are made in any order */
} column;

/* Returns the top box. */
static pila_body add_offset_column(any_world *world, rng *random, column plan) {
    body_def defs[MAX_HEIGHT];
    int count = plan.height + (plan.load_ratio > 0);
    quat yaw = plan.untidy ? random_yaw(random) : UNTURNED;
    for (int i = 0; i < count; i++) {
        vec position = random_vec(random, 2 * plan.shape.half.x * plan.offset);
        position.y = (2 * i + 1) * plan.shape.half.y;
        defs[i] = def_of_solid(PILA_BODY_DYNAMIC, (solid){plan.shape, position, yaw});
        defs[i].user = i == count - 1;
        if (i == plan.height) defs[i].density *= (float)plan.load_ratio;
    }
    pila_body top = NO_BODY;
    for (int i = 0; i < count; i++) {
        int next = plan.untidy ? i + random_below(random, count - i) : i;
        pila_body body = add(world, defs[next]);
        if (defs[next].user) top = body;
        defs[next] = defs[i];
    }
    return top;
}

/* The farthest that a body gets below and beside where it is now. */
typedef struct excursion {
    double sag, sway;
} excursion;

static excursion watch(any_world *world, pila_body body, int seconds) {
    vec start = position_of(world, body);
    excursion most = {0, 0};
    for (int step = 0; step < 60 * seconds; step++) {
        run_steps(world, 1);
        vec move = minus(position_of(world, body), start);
        assert_that(isfinite(length(move)));
        most.sag = fmax(most.sag, -move.y);
        most.sway = fmax(most.sway, hypot(move.x, move.z));
    }
    return most;
}

static excursion move_of_top(rng *random, column plan, int seconds) {
    any_world *world = new_world();
    add_ground(world);
    pila_body top = add_offset_column(world, random, plan);
    excursion move = watch(world, top, seconds);
    end_world(world);
    return move;
}

/* The top stays over the foot, and never drops by a box. */
static void assert_stands(rng *random, column plan, int seconds) {
    excursion move = move_of_top(random, plan, seconds);
    assert_below(move.sway / plan.shape.half.x, 1);
    assert_below(move.sag / plan.shape.half.y, 2);
}

TEST_IN_ALL_UNITS(a_column_of_small_cubes_stands) {
    const column columns[] = {{.shape = cube(0.025), .height = 8, .offset = 0.01},
                              {.shape = cube(0.05), .height = 15, .offset = 0.01},
                              {.shape = cube(0.075), .height = 20, .offset = 0.01}};
    for (int trial = 0; trial < 9; trial++) {
        rng random = begin_trial(trial);
        assert_stands(&random, columns[trial % 3], 15);
    }
}

/* On contacts of one frequency, a column buckles at a height that goes with the cube root of its
 * width. These stay below 15 boxes of 10 cm by that measure. */
TEST(any_column_of_small_boxes_stands) {
    for (int trial = 0; trial < 16; trial++) {
        rng random = begin_trial(trial);
        double half = random_magnitude(&random, 0.02, 0.15);
        double half_height = half * random_between(&random, 0.7, 1);
        column plan = {.offset = 0.01, .untidy = true};
        plan.shape = box(half, half_height, half * random_between(&random, 1, 1.5));
        plan.height = (int)(15 * cbrt(half / 0.05) * random_between(&random, 0.6, 0.9));
        assert_stands(&random, plan, 10);
    }
}

TEST_IN_ALL_UNITS(a_column_bears_a_far_denser_cube) {
    const column columns[] = {
        {.shape = cube(0.25), .height = 7, .offset = 0.005, .load_ratio = 40},
        {.shape = cube(0.25), .height = 7, .offset = 0.005, .load_ratio = 1000},
        {.shape = cube(0.25), .height = 3, .offset = 0.005, .load_ratio = 10000}};
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        excursion move = move_of_top(&random, columns[trial % 3], 10);
        assert_below(move.sag, 0.05);
        assert_below(move.sway, 0.1);
    }
}

TEST(any_short_column_bears_a_far_denser_box) {
    for (int trial = 0; trial < 20; trial++) {
        rng random = begin_trial(trial);
        double half = random_magnitude(&random, 0.25, 0.8);
        double half_height = half * random_between(&random, 0.5, 1);
        column plan = {.offset = 0.005, .untidy = true};
        plan.shape = box(half, half_height, half * random_between(&random, 1, 1.5));
        plan.height = 2 + random_below(&random, 6);
        plan.load_ratio = random_magnitude(&random, 20, plan.height > 3 ? 1000 : 10000);
        excursion move = move_of_top(&random, plan, 6);
        assert_below(move.sag, 0.05);
        assert_below(move.sway, 0.4 * half);
    }
}

/* How far a box sinks on chips that lie in a ring under it: in 2D, in a row. */
static double sink_on_chips(form shape, solid chip, int count, bool chips_first) {
    any_world *world = new_world();
    add_ground(world);
    double rest = reach_along(chip, along_y(1)), height = 2 * rest + shape.half.y;
    pila_body load = chips_first ? NO_BODY : add(world, dynamic_at(shape, along_y(height)));
    for (int i = 0; i < count; i++) {
        double angle = 2 * PI * i / count;
        double x = DIMENSIONS == 3 ? cos(angle) : 2.0 * i / (count - 1) - 1;
        chip.position = xyz(0.7 * shape.half.x * x, rest, 0.7 * shape.half.z * sin(angle));
        add(world, def_of_solid(PILA_BODY_DYNAMIC, chip));
    }
    if (chips_first) load = add(world, dynamic_at(shape, along_y(height)));
    double sink = watch(world, load, 4).sag;
    end_world(world);
    return sink;
}

TEST_IN_ALL_UNITS(a_cube_rests_on_three_chips) {
    assert_below(sink_on_chips(cube(0.5), (solid){cube(0.05), ZERO, UNTURNED}, 3, true), 0.015);
}

TEST(any_box_rests_on_a_few_chips) {
    for (int trial = 0; trial < 16; trial++) {
        rng random = begin_trial(trial);
        form shape = random_form_of(&random, BOX, 0.5, 1);
        solid chip = {.form = random_form_of(&random, BOX, 0.035, 0.07)};
        chip.form.half.y = fmin(chip.form.half.y, chip.form.half.x);
        chip.rotation = random_yaw(&random);
        int count = 3 + random_below(&random, 3);
        assert_below(sink_on_chips(shape, chip, count, trial % 2), 0.015);
    }
}

/* The farthest that the top of a settled pyramid moves once it bears a chip and a cube on that. */
static double move_under_chip(int base, double half, double chip_half) {
    any_world *world = new_world();
    add_ground(world);
    pila_body top = NO_BODY;
    for (int row = 0; row < base; row++) {
        for (int i = 0; i < base - row; i++) {
            vec position = times(xyz(2 * i + row + 1 - base, 2 * row + 1, 0), half);
            top = add(world, dynamic_at(cube(half), position));
        }
    }
    run_seconds(world, base / 12.0);
    vec start = position_of(world, top);
    add(world, dynamic_at(cube(chip_half), plus(start, along_y(half + chip_half))));
    add(world, dynamic_at(cube(half), plus(start, along_y(2 * (half + chip_half)))));
    double farthest = 0;
    for (int step = 0; step < 60; step++) {
        run_steps(world, 1);
        double move = distance(position_of(world, top), start);
        if (!(move <= farthest)) farthest = move;
    }
    end_world(world);
    return farthest;
}

TEST(a_loaded_chip_does_not_move_the_pyramid_under_it) {
    assert_below(move_under_chip(60, 0.5, 0.1), 0.02);
}

TEST(no_loaded_chip_moves_a_pyramid) {
    for (int trial = 0; trial < 4; trial++) {
        rng random = begin_trial(trial);
        int base = 20 + random_below(&random, 16);
        double half = random_between(&random, 0.35, 0.8);
        assert_below(move_under_chip(base, half, half * random_between(&random, 0.15, 0.3)), 0.01);
    }
}

/* Flush parts are one surface, and fast bodies do not pass through thin ones. */
#include "support/geometry.h"

enum { RIDERS = 4 };

/* Each has its base at y = 0. */
static body_def slippery_rider(int kind, double half) {
    body_def def = dynamic_at(kind == 0 ? cube(half) : ball(half), along_y(half));
    if (kind == 2) def.shape = block_hull(xyz(half, half, 0.7 * half), ZERO);
    if (kind == 3) def = shaped_at(PILA_BODY_DYNAMIC, at_scale(table_shape(), half), ZERO);
    def.friction = 0;
    return def;
}

static void assert_glides(any_world *world, pila_body body, vec velocity, double seconds) {
    double height = position_of(world, body).y;
    set_velocity(world, body, velocity, ZERO);
    for (int step = 0; step < seconds * 60; step++) {
        run_steps(world, 1);
        assert_near(position_of(world, body).y, height, 0.006);
    }
    assert_vec_near(velocity_of(world, body), velocity, 0.01 * length(velocity));
}

static void assert_riders_glide_over(pila_body_type type) {
    for (int trial = 0; trial < 4 * RIDERS; trial++) {
        rng random = begin_trial(trial);
        double side = random_between(&random, 0.8, 2), speed = random_between(&random, 2, 10);
        vec heading = in_space(xyz(1, 0, random_between(&random, 0, 0.2)));
        any_world *world = new_world();
        if (type == PILA_BODY_DYNAMIC) add(world, static_at(box(100, 1, 100), along_y(-1 - side)));
        body_def deck = shaped_at(type, deck_shape(16, 6, side), times(xyz(-1.2, 0, -1.4), side));
        deck.linear_velocity = to_vec(along_x(type == PILA_BODY_KINEMATIC ? -0.5 : 0));
        add(world, deck);
        pila_body body =
            add(world, slippery_rider(trial % RIDERS, random_between(&random, 0.25, 0.6)));
        assert_glides(world, body, times(heading, speed), fmin(10 * side / speed, 2));
        end_scene(world);
    }
}

TEST_IN_ALL_UNITS(a_slippery_body_glides_over_a_static_deck) {
    assert_riders_glide_over(PILA_BODY_STATIC);
}
TEST(a_slippery_body_glides_over_a_kinematic_deck) {
    assert_riders_glide_over(PILA_BODY_KINEMATIC);
}
TEST(a_slippery_body_glides_over_a_dynamic_deck) { assert_riders_glide_over(PILA_BODY_DYNAMIC); }

TEST(a_slippery_body_glides_over_a_deck_of_hulls_and_on_to_the_next) {
    for (int trial = 0; trial < 2 * RIDERS; trial++) {
        rng random = begin_trial(trial);
        any_shape slab = block_hull(xyz(0.5, 0.25, 2), along_y(-0.25));
        any_part parts[5];
        for (int i = 0; i < 5; i++) parts[i] = part_at(slab, along_x(i));
        any_world *world = new_world();
        for (int i = 0; i < 3; i++)
            add(world, shaped_at(PILA_BODY_STATIC, compound_shape(parts, 5), along_x(5 * i - 1)));
        double speed = random_between(&random, 4, 10);
        assert_glides(world, add(world, slippery_rider(trial % RIDERS, 0.5)), along_x(speed),
                      11 / speed);
        end_scene(world);
    }
}

/* Its leading parts hang over the ledge's edge, and its trailing ones come on to it. */
TEST_IN_ALL_UNITS(a_flush_compound_glides_over_a_ledge) {
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        double speed = random_between(&random, 1, 8), side = random_between(&random, 0.3, 1);
        any_world *world = new_world();
        add(world, static_at(box(4 * side, 1, 5), xyz(8 * side, -1, 0)));
        body_def def =
            shaped_at(PILA_BODY_DYNAMIC, deck_shape(12, 1 + trial % 2, side), along_y(side));
        def.friction = 0;
        assert_glides(world, add(world, def), along_x(speed), 4 * side / speed);
        end_scene(world);
    }
}

TEST(a_real_step_between_parts_still_stops_a_body) {
    for (int trial = 0; trial < 2 * RIDERS; trial++) {
        rng random = begin_trial(trial);
        any_part parts[] = {
            part_at(to_shape(box(3, 0.5, 3)), along_y(-0.5)),
            part_at(to_shape(box(3, 0.5, 3)), xyz(6, random_between(&random, 0.08, 0.2) - 0.5, 0))};
        any_world *world = new_world();
        add_ground(world);
        pila_body_type type = trial < RIDERS ? PILA_BODY_STATIC : PILA_BODY_DYNAMIC;
        add(world, shaped_at(type, compound_shape(parts, 2), along_y(1)));
        body_def def = slippery_rider(trial % RIDERS, 0.4);
        def.position = to_vec(plus(from_vec(def.position), xyz(2, 1, 0)));
        def.linear_velocity = to_vec(along_x(0.7));
        pila_body body = add(world, def);
        run_seconds(world, 3);
        assert_below(position_of(world, body).x, 3);
        end_scene(world);
    }
}

/* 4 cm thick about x = 0: a box, a hull away from its origin, or a compound of panes. */
static body_def thin_wall(int kind) {
    enum { SIDE = 9, PANES = DIMENSIONS == 3 ? SIDE * SIDE : SIDE };
    if (kind == 0) return static_at(box(0.02, 18, 18), ZERO);
    if (kind == 1)
        return shaped_at(PILA_BODY_STATIC, block_hull(xyz(0.02, 18, 18), xyz(3, 1, 0)),
                         xyz(-3, -1, 0));
    any_part panes[PANES];
    for (int i = 0; i < PANES; i++) {
        int row = i / SIDE;
        panes[i] = part_at(to_shape(box(0.02, 2, 2)), xyz(0, 4 * (i % SIDE - 4), 4 * (row - 4)));
    }
    return shaped_at(PILA_BODY_STATIC, compound_shape(panes, PANES), ZERO);
}

static body_def spinning_sample(rng *random, int index, vec position) {
    body_def def = shaped_at(PILA_BODY_DYNAMIC, sample_shape(random, index), position);
    if (random_chance(random, 0.15)) def.shape = to_shape(random_form(random, 0.05, 0.3));
    def.rotation = to_rotation(random_rotation(random));
    def.angular_velocity = to_spin(random_spin(random, 20));
    return def;
}

/* Once the body has left the wall's sides it may go where it likes. */
static void assert_stays_before(any_world *world, pila_body body, pila_body wall, double offset) {
    for (int step = 0; step < 20; step++) {
        run_steps(world, 1);
        vec centre = centre_of(world, body);
        if (hypot(centre.y, centre.z) > 16) return;
        assert_below(centre.x - position_of(world, wall).x + offset, 0);
    }
}

TEST_IN_ALL_UNITS(a_fast_spinning_body_stops_at_a_thin_wall) {
    for (int trial = 0; trial < 30 * SAMPLE_SHAPES; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        body_def wall = thin_wall(trial / SAMPLE_SHAPES % 3);
        body_def def = spinning_sample(&random, trial, plus(random_vec(&random, 2), along_x(-4)));
        vec heading = plus(random_vec(&random, 0.3), along_x(1));
        def.linear_velocity = to_vec(times(heading, random_magnitude(&random, 20, 300)));
        pila_body body = add(world, def);
        assert_stays_before(world, body, add(world, wall), from_vec(wall.position).x);
        end_scene(world);
    }
}

TEST(a_fast_kinematic_wall_carries_what_it_meets) {
    for (int trial = 0; trial < 12 * SAMPLE_SHAPES; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        body_def wall = thin_wall(trial / SAMPLE_SHAPES % 3);
        wall.type = PILA_BODY_KINEMATIC;
        wall.linear_velocity = to_vec(along_x(-random_magnitude(&random, 20, 150)));
        pila_body body =
            add(world, spinning_sample(&random, trial, plus(random_vec(&random, 2), along_x(-4))));
        assert_stays_before(world, body, add(world, wall), from_vec(wall.position).x);
        end_scene(world);
    }
}

TEST(a_fast_body_flies_through_the_gap_between_parts) {
    any_part posts[] = {part_at(to_shape(box(0.1, 2, 3)), along_y(3)),
                        part_at(to_shape(box(0.1, 2, 3)), along_y(-3))};
    for (int trial = 0; trial < SAMPLE_SHAPES; trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_weightless_world();
        add(world, shaped_at(PILA_BODY_STATIC, compound_shape(posts, 2), ZERO));
        pila_body body =
            add(world, shaped_at(PILA_BODY_DYNAMIC, sample_shape(&random, trial), along_x(-5)));
        set_velocity(world, body, along_x(120), ZERO);
        run_steps(world, 6);
        assert_vec_near(position_of(world, body), along_x(7), 1e-3);
        end_scene(world);
    }
}

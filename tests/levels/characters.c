/* Characters, on levels that are surfaces and on the same levels built of boxes. */
#include <string.h>

#include "support/allocator.h"
#include "support/levels.h"
#include "support/refusal.h"

typedef PILA(character) character;

#define FOOT 0.9
#define RADIUS 0.3
#define FALL along_y(-0.02)

static character character_at(vec foot) {
    character own = PILA(character_default)();
    float units = (float)test_units();
    own.position = to_vec(plus(foot, along_y(FOOT)));
    own.half_height *= units;
    own.radius *= units;
    own.step_height *= units;
    own.up = pack_vec(from_direction(pack_vec(along_y(1))));
    return own;
}

static vec foot_of(const character *own) { return minus(from_vec(own->position), along_y(FOOT)); }

/* Returns how far it went. */
static vec move_by(const any_world *world, character *own, vec translation) {
    vec before = foot_of(own);
    own->translation = to_vec(translation);
    assert_ok(PILA(world_move_characters)(world, own, 1));
    return minus(foot_of(own), before);
}

static character landed_at(const any_world *world, vec above) {
    character own = character_at(above);
    move_by(world, &own, along_y(-20));
    assert_that(own.ground.id != 0);
    return own;
}

/* As a surface, or with a slab behind each segment. */
static any_world *level_of(const vec *points, int count, bool of_boxes) {
    any_world *world = new_world();
    if (!of_boxes) add_profile(world, points, count);
    for (int i = 0; of_boxes && i + 1 < count; i++) {
        vec along = minus(points[i + 1], points[i]);
        quat turn = turn_z(atan2(along.y, along.x));
        body_def def = static_at(box(length(along) / 2, 0.02, 4),
                                 plus(moved(points[i], along, 0.5), rotate(turn, along_y(-0.02))));
        def.rotation = to_rotation(turn);
        add(world, def);
    }
    return world;
}

/* Ten steps from x = 0, a landing of 2 m, and a step of 50 cm. */
static any_world *stairs(double rise, double tread, bool of_boxes) {
    vec points[25] = {along_x(-3)};
    for (int i = 0; i < 20; i++) {
        int stair = i / 2;
        points[1 + i] = xyz(stair * tread, (stair + i % 2) * rise, 0);
    }
    points[21] = plus(points[20], along_x(2));
    points[22] = plus(points[21], along_y(0.5));
    points[23] = plus(points[22], along_x(2));
    return level_of(points, 24, of_boxes);
}

TEST_IN_ALL_UNITS(it_walks_up_stairs_and_down_again_and_stops_at_a_high_step) {
    const struct {
        double rise, tread, pace;
    } cases[] = {{0.25, 0.5, 0.05},
                 {0.25, 0.25, 0.03},
                 {0.18, 0.3, 0.15},
                 {0.34, 0.4, 0.004},
                 {0.25, 0.4, 0.8}};
    for (int trial = 0; trial < 2 * COUNT_OF(cases); trial++) {
        describe_case("%d", trial);
        double rise = cases[trial / 2].rise, tread = cases[trial / 2].tread,
               pace = cases[trial / 2].pace, end = 9 * tread + 2 - RADIUS;
        any_world *world = stairs(rise, tread, trial % 2);
        character own = landed_at(world, xyz(-1, 1, 0.3));
        int calls = (int)(1.3 * (end + 1) / pace) + 2;
        for (int call = 0; call < 2 * calls; call++) {
            move_by(world, &own,
                    plus(along_x(call < calls           ? pace
                                 : foot_of(&own).x > -1 ? -pace
                                                        : 0),
                         FALL));
            vec foot = foot_of(&own);
            assert_that(own.ground.id != 0);
            assert_below(foot.y,
                         rise * fmin(fmax(floor((foot.x + RADIUS + 0.003) / tread) + 1, 0), 10) +
                             0.005);
            if (call != calls - 1) continue;
            assert_vec_near(foot, in_space(xyz(end, 10 * rise, 0.3)), 0.005);
            assert_count(own.hit_count, 1);
            assert_vec_near(from_direction(own.hits->normal), along_x(-1), 1e-3);
        }
        assert_that(foot_of(&own).x <= -1 && foot_of(&own).y < 0.005);
        end_scene(world);
    }
}

TEST(it_steps_over_a_log_but_not_under_a_low_ceiling) {
    for (int low = 0; low < 2; low++) {
        any_world *world = new_world();
        add_ground(world);
        body_def def = static_at(DIMENSIONS == 3 ? capsule(3, 0.12) : ball(0.12), along_y(0.12));
        if (DIMENSIONS == 3) def.rotation = to_rotation(turn_about(along_x(1), PI / 2));
        add(world, def);
        add(world, static_at(box(5, 0.1, 5), along_y(low ? 1.95 : 2.2)));
        character own = landed_at(world, xyz(-1, 0.02, 0));
        for (int call = 0; call < 60; call++) move_by(world, &own, plus(along_x(0.05), FALL));
        assert_between(foot_of(&own).x, low ? -0.5 : 1.7, low ? -0.3 : 2.01);
        end_world(world);
    }
}

TEST_IN_ALL_UNITS(it_walks_and_stands_on_a_gentle_slope_and_cannot_climb_a_steep_one) {
    vec top = rotate(turn_z(PI / 6), along_x(5));
    const vec hill[] = {along_x(-3), ZERO, top, plus(top, along_x(1)),
                        plus(plus(top, along_x(1)), rotate(turn_z(PI / 3), along_x(5)))};
    for (int of_boxes = 0; of_boxes < 2; of_boxes++) {
        describe_case("%d", of_boxes);
        any_world *world = level_of(hill, COUNT_OF(hill), of_boxes);
        character own = landed_at(world, xyz(2, 3, 0.4));
        assert_vec_near(from_direction(own.ground_normal), xyz(-0.5, sqrt(0.75), 0), 1e-4);
        assert_near(foot_of(&own).x, 2, 1e-5);
        vec start = foot_of(&own);
        for (int call = 0; call < 100; call++) move_by(world, &own, along_y(-0.1));
        assert_vec_near(foot_of(&own), start, 1e-5);

        for (int call = 0; call < 320; call++) {
            vec went = move_by(world, &own, plus(along_x(call < 160 ? 0.05 : -0.05), FALL));
            assert_that(own.ground.id != 0);
            assert_below(call < 160 ? length(went) : -went.x, 0.0501);
            if (call < 40) assert_near(length(went), 0.05, 1e-3);
            if (call == 159)
                assert_vec_near(foot_of(&own),
                                in_space(plus(top, xyz(1 - RADIUS * tan(PI / 6), 0, 0.4))), 0.005);
        }
        assert_near(foot_of(&own).y, 0, 0.005);

        own = character_at(plus(top, xyz(2, 3, 0)));
        for (int call = 0; call < 150; call++) {
            assert_below(move_by(world, &own, xyz(0.1, -0.05, 0)).y, 1e-4);
            if (foot_of(&own).y > top.y + 0.1) assert_that(own.ground.id == 0);
        }
        assert_near(foot_of(&own).y, top.y, 0.005);
        end_scene(world);
    }
}

TEST(it_keeps_to_hills_however_they_are_given) {
    for (ground_kind kind = 0; kind < GROUND_KINDS; kind++) {
        any_world *world = new_world();
        add_terrain(world, kind, rolling_hills, 64, 0.5);
        for (int trial = 0; trial < 4; trial++) {
            rng random = begin_trial(10 * (int)kind + trial);
            character own = landed_at(world, plus(random_vec(&random, 3), along_y(7)));
            vec way = times(random_heading(&random), 0.08);
            for (int call = 0; call < 120; call++) {
                vec went = move_by(world, &own, plus(way, FALL)), foot = foot_of(&own);
                assert_that(own.ground.id != 0 && own.hit_count == 0);
                assert_between(dot(went, way) / dot(way, way), 0.7, 1.001);
                assert_between(foot.y - terrain_height(rolling_hills, 0.5, foot), 0, 0.1);
            }
        }
        end_scene(world);
    }
}

TEST(it_falls_off_a_ledge_and_jumps_up_through_a_platform_but_not_a_ceiling) {
    const vec ledge[] = {xyz(-3, 1.2, 0), along_y(1.2), ZERO, along_x(9)},
              platform[] = {xyz(3, 2, 0), xyz(5, 2, 0)};
    any_world *world = level_of(ledge, COUNT_OF(ledge), false);
    pila_body above = add_profile(world, platform, 2),
              ceiling = add(world, static_at(box(1, 0.1, 4), xyz(4, 5.1, 0)));
    character own = landed_at(world, xyz(-1, 2, 0));
    int airborne = 0;
    for (int call = 0; call < 100; call++) {
        assert_above(move_by(world, &own, plus(along_x(0.05), FALL)).y, -0.2);
        airborne += own.ground.id == 0;
    }
    assert_between(airborne, 40, 55);
    for (int call = 0; call < 32; call++) {
        assert_near(move_by(world, &own, along_y(0.099)).y, 0.099, 1e-5);
        assert_that(own.ground.id == 0);
    }
    move_by(world, &own, along_y(5));
    assert_that(own.hit_count == 1 && own.hits->body.id == ceiling.id);
    move_by(world, &own, along_y(-5));
    assert_that(own.ground.id == above.id);
    assert_near(foot_of(&own).y, 2, 0.005);
    end_scene(world);
}

/* Two walls that meet at the origin, and open toward -x. In 2D they are a floor and a roof. */
static void add_corner(any_world *world, double angle, bool of_boxes) {
    const vec sides[2][2] = {{along_x(-9), ZERO}, {ZERO, rotate(turn_z(-angle), along_x(-9))}};
    quat upright = DIMENSIONS == 3 ? turn_about(along_x(1), PI / 2) : UNTURNED;
    for (int i = 0; i < 2; i++) {
        quat turn = turn_z(i ? PI - angle : 0);
        body_def def =
            of_boxes ? static_at(box(4.5, 0.1, 4),
                                 rotate(upright, plus(times(plus(sides[i][0], sides[i][1]), 0.5),
                                                      rotate(turn, along_y(-0.1)))))
                     : surface_at(PILA_BODY_STATIC, profile_shape(sides[i], 2, NULL), ZERO);
        def.rotation = to_rotation(of_boxes ? compose(upright, turn) : upright);
        add(world, def);
    }
}

TEST(it_comes_to_rest_in_a_corner_and_stays_outside_the_walls) {
    const double degrees[] = {10, 30, 90, 135};
    for (int trial = 0; trial < 6 * COUNT_OF(degrees); trial++) {
        describe_case("%d", trial);
        double angle = degrees[trial / 6] * PI / 180,
               aside = (trial / 2 % 3 - 1) * 0.3 * fmin(angle, PI - angle);
        if (DIMENSIONS == 2 && degrees[trial / 6] != 30 && degrees[trial / 6] != 90) continue;
        any_world *world = new_world();
        add_corner(world, angle, trial % 2);
        if (DIMENSIONS == 3) add_ground(world);
        vec middle = DIMENSIONS == 3 ? xyz(-cos(angle / 2), 0, sin(angle / 2)) : along_x(-1);
        character own =
            landed_at(world, plus(times(middle, DIMENSIONS == 3 ? RADIUS / sin(angle / 2) + 1 : 6),
                                  along_y(0.1)));
        vec way =
            times(DIMENSIONS == 3 ? rotate(turn_about(along_y(1), aside), middle) : middle, -0.06);
        for (int call = 0; call < 260; call++) {
            vec went = move_by(world, &own, plus(way, FALL));
            if (call > 200) assert_below(length(went), 1e-5);
        }
        size_t overlaps;
        assert_ok(PILA(world_overlap_parts)(world, to_shape(capsule(0.6, RADIUS)),
                                            (PILA(pose)){own.position, to_rotation(UNTURNED)}, NULL,
                                            NULL, 0, &overlaps));
        if (DIMENSIONS == 3) assert_near(length(foot_of(&own)) * sin(angle / 2), RADIUS, 0.004);
        end_scene(world);
    }
}

#if DIMENSIONS == 3
TEST(it_slides_along_a_wall_at_the_speed_that_is_left) {
    const vec corner[] = {along_x(-3), ZERO, along_y(0.7), along_y(3)};
    for (int of_boxes = 0; of_boxes < 2; of_boxes++) {
        any_world *world = level_of(corner, COUNT_OF(corner), of_boxes);
        character own = landed_at(world, xyz(-0.302, 0.1, -3.5));
        for (int call = 0; call < 100; call++)
            assert_vec_near(move_by(world, &own, xyz(0.03, -0.02, 0.07)), along_z(0.07), 1e-4);
        end_scene(world);
    }
}
#endif

TEST(it_gets_out_of_overlap_and_never_goes_through_a_wall) {
    const vec room[] = {xyz(-2, 4, 0), along_x(-2), along_x(2), xyz(2, 4, 0)};
    for (int trial = 0; trial < 40; trial++) {
        rng random = begin_trial(trial);
        any_world *world = level_of(room, COUNT_OF(room), false);
        add(world,
            shaped_at(PILA_BODY_STATIC, rider_of_kind(trial % RIDER_KINDS).shape, along_y(0.5)));
        vec foot = along_x(random_between(&random, -1.95, 1.95));
        foot.y = random_between(&random, -0.8, 0.5);
        character own = character_at(foot);
        for (int call = 0; call < 4; call++) {
            move_by(world, &own, call ? xyz(random_between(&random, -300, 300), -50, 0) : ZERO);
            size_t overlaps;
            assert_ok(PILA(world_overlap_parts)(world, to_shape(capsule(0.6, RADIUS)),
                                                (PILA(pose)){own.position, to_rotation(UNTURNED)},
                                                NULL, NULL, 0, &overlaps));
            assert_that(fabs(foot_of(&own).x) < 1.7 && foot_of(&own).y > 0);
        }
        end_scene(world);
    }
}

TEST(it_rides_a_platform_by_the_ground_velocity) {
    const vec deck[] = {along_x(-2), along_x(2)}, velocities[] = {xyz(2, 1.5, 0), xyz(-1, -3, 0)};
    for (int trial = 0; trial < 8; trial++) {
        describe_case("%d", trial);
        any_world *world = new_world();
        body_def def = trial % 2
                           ? surface_at(PILA_BODY_KINEMATIC, profile_shape(deck, 2, NULL), ZERO)
                           : kinematic_at(box(2, 0.1, 2), along_y(-0.1));
        def.linear_velocity = to_vec(velocities[trial / 2 % 2]);
        def.surface_velocity = to_vec(along_x(0.5));
        pila_body platform = add(world, def);
        character own = landed_at(world, along_y(1));
        for (int step = 0; step < 60; step++) {
            run_steps(world, 1);
            vec carried = times(from_vec(own.ground_velocity), STEP_SECONDS);
            move_by(world, &own, trial < 4 ? carried : along_x(carried.x));
            assert_that(own.ground.id == platform.id);
        }
        assert_vec_near(foot_of(&own), plus(velocities[trial / 2 % 2], along_x(0.5)), 0.005);
        end_scene(world);
    }
}

TEST(it_stands_the_way_that_up_says_and_meets_only_what_its_filter_passes) {
    any_world *world = new_world();
    pila_body wall = add(world, static_at(box(0.5, 9, 9), along_x(5.5)));
    body_def def = static_at(box(0.1, 9, 9), along_x(2));
    def.sensor = true;
    add(world, def);
    def = static_at(box(0.1, 9, 9), along_x(3));
    def.filter.category = 2;
    add(world, def);
    character own = character_at(along_y(-FOOT));
    own.up = to_vec(along_x(-1.005));
    own.filter.filter.mask = 1;
    own.filter.ignored = add(world, kinematic_at(capsule(0.6, RADIUS), ZERO));
    own.ground = add_cube(world, along_y(50));
    assert_ok(PILA(body_destroy)(world, own.ground));
    assert_vec_near(move_by(world, &own, xyz(9, 1, 0)), xyz(5 - FOOT, 1, 0), 0.005);
    assert_that(own.ground.id == wall.id);
    assert_vec_near(from_vec(own.ground_point), xyz(5, 1, 0), 1e-3);
    end_world(world);
}

TEST(one_bad_character_fails_the_call_before_any_moves) {
    witness scene = new_witness();
    static const char *const fields[] = {"cookie",      "position", "translation",
                                         "half_height", "radius",   "max_slope",
                                         "step_height", "up",       "filter.ignored"};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        character both[] = {character_at(along_y(9)), character_at(along_y(9))}, *bad = &both[1];
        both[0].translation = to_vec(along_x(1));
        float *const numbers[] = {
            NULL,         &bad->position.y, &bad->translation.x, &bad->half_height,
            &bad->radius, &bad->max_slope,  &bad->step_height,   &bad->up.x,
            NULL};
        if (numbers[i]) *numbers[i] = i == 7 ? 1 : NAN;
        if (i == 0) bad->cookie = 0;
        if (i == 8) bad->filter.ignored.id = 12345;
        assert_harmless(scene, PILA(world_move_characters)(scene.world, both, 2),
                        i == 8 ? PILA_ERROR_HANDLE : PILA_ERROR_ARGUMENT, fields[i]);
        assert_that(strstr(pila_last_error(), "characters[1]") && both[0].position.x == 0);
    }
    assert_ok(PILA(world_move_characters)(scene.world, NULL, 0));
    end_world(scene.world);
}

/* The triangles are too many for it to keep. */
TEST(it_walks_alike_on_every_back_end_over_fine_ground_and_allocates_nothing) {
    vec first = ZERO;
    for (pila_backend backend = PILA_BACKEND_SCALAR; backend <= pila_backend_widest(); backend++) {
        if (!pila_backend_available(backend)) continue;
        test_heap heap = {0};
        world_def def = test_world_def();
        def.settings.backend = backend;
        def.allocator = heap_allocator(&heap);
        any_world *world = make_world(def);
        add_terrain(world, GROUND_MESH, rolling_hills, DIMENSIONS == 3 ? 96 : 1920,
                    DIMENSIONS == 3 ? 0.04 : 0.002);
        size_t requests = heap.requests;
        character own = landed_at(world, xyz(-1, 3, -1));
        for (int call = 0; call < 40; call++) move_by(world, &own, xyz(0.05, -0.02, 0.04));
        assert_that(heap.requests == requests && own.ground.id != 0);
        assert_between(foot_of(&own).x, 0.4, 1);
        if (backend == PILA_BACKEND_SCALAR) first = foot_of(&own);
        assert_vec_near(foot_of(&own), first, 0);
        end_scene(world);
    }
}

TEST(it_stands_in_a_crease_between_steep_slopes) {
    const vec crease[] = {xyz(-2, 3, 0), ZERO, xyz(1, 3, 0)};
    for (int of_boxes = 0; of_boxes < 2; of_boxes++) {
        any_world *world = level_of(crease, 3, of_boxes);
        character own = landed_at(world, xyz(-1, 3, 0));
        for (int call = 0; call < 20; call++) {
            assert_vec_near(move_by(world, &own, xyz(0, -0.02, 0.05)), in_space(along_z(0.05)),
                            1e-3);
            assert_that(own.ground.id != 0);
        }
        end_scene(world);
    }
}

TEST(a_ribbed_cliff_is_no_stairs) {
    for (int trial = 0; trial < 12; trial++) {
        describe_case("%d", trial);
        any_world *world = stairs(trial % 2 ? 0.3 : 0.15, trial % 2 ? 0.1 : 0.03, false);
        character own = landed_at(world, xyz(-1, 1, 0.3));
        for (int call = 0; call < 100; call++)
            move_by(world, &own, plus(along_x(0.02 + 0.01 * trial), FALL));
        assert_below(foot_of(&own).y, 0.01);
        end_scene(world);
    }
}

TEST(a_one_way_platform_that_it_does_not_reach_does_not_lift_it) {
    const vec floor[] = {along_x(-9), along_x(9)},
              shelf[] = {along_y(0.8), xyz(2, 0.8, 0), xyz(4, 0.8, 0)};
    any_world *world = level_of(floor, 2, false);
    add_profile(world, shelf, 3);
    character own = landed_at(world, xyz(-1, 1, 0));
    for (int call = 0; call < 60; call++)
        assert_vec_near(move_by(world, &own, plus(along_x(0.05), FALL)), along_x(0.05), 1e-4);
    for (int call = 0; call < 8; call++)
        assert_near(move_by(world, &own, along_y(call < 4 ? 0.1 : -0.1)).y, call < 4 ? 0.1 : -0.1,
                    0.003);
    for (int call = 0; call < 8; call++) move_by(world, &own, along_y(call < 5 ? 0.1 : -0.1));
    assert_near(foot_of(&own).y, 0.8, 0.005);
    end_scene(world);
}

TEST(a_lid_does_not_press_it_through_the_floor) {
    const vec floor[] = {along_x(-9), along_x(9)};
    any_world *world = level_of(floor, 2, false);
    body_def def = kinematic_at(box(5, 1, 5), along_y(3));
    def.linear_velocity = to_vec(along_y(-1));
    add(world, def);
    character own = character_at(along_y(0.01));
    for (int step = 0; step < 115; step++) {
        run_steps(world, 1);
        move_by(world, &own, FALL);
        assert_above(foot_of(&own).y, 0);
    }
    end_scene(world);
}

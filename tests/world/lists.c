/* The lists of awake and moved bodies, and reading many poses at once. */
#include "support/play.h"

enum { ROOM = CAST_SIZE };

static pila_body_list list_from(pila_status (*fill)(const any_world *, pila_body_list *),
                                const any_world *world) {
    static pila_body bodies[ROOM];
    pila_body_list list = {.bodies = bodies, .capacity = ROOM};
    assert_ok(fill(world, &list));
    return list;
}

TEST(the_awake_list_holds_each_awake_body_once) {
    static uint8_t room[1 << 14];
    for (int trial = 0; trial < 6; trial++) {
        rng random = begin_trial(trial);
        script bytes = random_script(&random, room, sizeof room);
        player self = {.world = new_sleepy_world()};
        for (int call = 0; call < 400; call++) {
            describe_case("trial %d, call %d", trial, call);
            play_calls(&self, &bytes, 1);
            pila_body_list list = list_from(PILA(world_list_awake), self.world);
            size_t alive = 0, awake = 0;
            for (int i = 0; i < CAST_SIZE; i++) {
                pila_body body = self.cast.bodies[i];
                if (!PILA(body_exists)(self.world, body)) continue;
                alive++;
                awake += is_awake(self.world, body);
                assert_that(list_holds(&list, body) == is_awake(self.world, body));
            }
            assert_count(list.count, awake);
            assert_count(stats_of(self.world).awake_bodies, awake);
            assert_count(stats_of(self.world).bodies, alive);
        }
        end_player(&self);
    }
}

TEST(a_list_that_is_too_small_says_what_is_needed) {
    any_world *world = new_world();
    add_column(world, ZERO, 3, NULL);
    run_steps(world, 1);
    pila_body_list awake = {0}, moved = {0};
    assert_refused(PILA(world_list_awake)(world, &awake), PILA_ERROR_CAPACITY, "capacity");
    assert_refused(PILA(world_list_moved)(world, &moved), PILA_ERROR_CAPACITY, "capacity");
    assert_count(awake.count, 3);
    assert_count(moved.count, 3);
    end_world(world);
}

static bool same_pose(PILA(pose) a, PILA(pose) b) {
    return distance(unpack_vec(a.position), unpack_vec(b.position)) == 0 &&
           angle_between(unpack_rotation(a.rotation), unpack_rotation(b.rotation)) < 1e-12;
}

TEST(a_copy_that_follows_the_moved_list_shows_every_body_as_drawn) {
    enum { COUNT = 12 };
    const double frame_rates[] = {144, 60, 25};
    for (int trial = 0; trial < COUNT_OF(frame_rates); trial++) {
        rng random = begin_trial(trial);
        any_world *world = new_sleepy_world();
        pila_body bodies[COUNT] = {add_ground(world)};
        for (int i = 1; i < COUNT; i++) bodies[i] = add_cube(world, xyz(3 * i, 0.5 + 0.2 * i, 0));
        PILA(pose) copy[COUNT] = {0}, drawn[COUNT];
        size_t listed = 0;
        for (int index = 0; index < 8 * (int)frame_rates[trial]; index++) {
            describe_case("trial %d, frame %d", trial, index);
            int chosen = 1 + random_below(&random, COUNT - 1);
            if (index < 4 * frame_rates[trial] && random_chance(&random, 3 / frame_rates[trial]))
                teleport(world, bodies[chosen], xyz(3 * chosen, 0.7, 0), UNTURNED);
            pila_frame frame;
            assert_ok(PILA(world_advance)(world, 1 / frame_rates[trial], &frame));
            assert_ok(PILA(world_read_poses)(world, bodies, COUNT, frame.alpha, drawn));
            pila_body_list moved = list_from(PILA(world_list_moved), world);
            size_t found = 0;
            for (int i = 0; i < COUNT; i++) {
                if (list_holds(&moved, bodies[i])) copy[i] = drawn[i], found++;
                assert_that(same_pose(copy[i], drawn[i]));
            }
            assert_count(moved.count, found);
            listed = moved.count;
        }
        assert_count(listed, 0);
        end_world(world);
    }
}

TEST(a_static_body_is_listed_as_moved_for_one_frame_and_a_destroyed_one_not_at_all) {
    any_world *world = new_world();
    pila_body wall = add_ground(world), doomed = add_cube(world, along_y(9));
    for (int round = 0; round < 2; round++) {
        run_steps(world, 1);
        if (round == 0) assert_ok(PILA(body_destroy)(world, doomed));
        pila_body_list moved = list_from(PILA(world_list_moved), world);
        assert_that(moved.count == 1 && list_holds(&moved, wall));
        run_steps(world, 1);
        assert_count(list_from(PILA(world_list_moved), world).count, 0);
        teleport(world, wall, along_x(1), UNTURNED);
    }
    end_world(world);
}

TEST_IN_ALL_UNITS(poses_are_read_between_the_last_two_states) {
    any_world *world = new_weightless_world();
    pila_body bodies[] = {add_cube(world, ZERO), add_cube(world, along_y(5))};
    for (int i = 0; i < 2; i++) set_velocity(world, bodies[i], along_x(6), along_z(3));
    run_steps(world, 2);
    teleport(world, bodies[1], along_y(9), turn_z(1));
    for (int quarter = 0; quarter <= 4; quarter++) {
        float alpha = 0.25f * (float)quarter;
        double seconds = (1 + alpha) * STEP_SECONDS;
        PILA(pose) poses[2], alone;
        assert_ok(PILA(world_read_poses)(world, bodies, 2, alpha, poses));
        assert_ok(PILA(body_get_pose)(world, bodies[0], alpha, &alone));
        assert_that(same_pose(alone, poses[0]));
        assert_vec_near(from_vec(poses[0].position), along_x(6 * seconds), 1e-5);
        assert_below(angle_between(from_rotation(poses[0].rotation), turn_z(3 * seconds)), 1e-4);
        assert_vec_near(from_vec(poses[1].position), along_y(9), 1e-6);
        assert_below(angle_between(from_rotation(poses[1].rotation), turn_z(1)), 1e-5);
    }
    end_world(world);
}

/* Every back end gives the same bits. */
#include "support/large_scenes.h"
#include "support/play.h"

static any_world *new_world_on(pila_backend backend, pila_solver solver) {
    world_def def = test_world_def();
    def.settings.backend = backend;
    def.settings.solver = solver;
    def.settings.sleep = true;
    any_world *world = make_world(def);
    assert_that(stats_of(world).backend == backend);
    return world;
}

/* The scalar back end comes first. */
static int list_backends(pila_backend backends[4]) {
    int count = 0;
    for (pila_backend backend = PILA_BACKEND_SCALAR; backend <= PILA_BACKEND_AVX512; backend++)
        if (pila_backend_available(backend)) backends[count++] = backend;
    assert_above(count, 2);
    return count;
}

static void assert_jumbles_agree(int bodies, pila_solver solver, int steps) {
    pila_backend backends[4];
    uint64_t hashes[4];
    int count = list_backends(backends);
    for (int i = 0; i < count; i++) {
        describe_case("%d bodies on %s", bodies, pila_backend_name(backends[i]));
        any_world *world = new_world_on(backends[i], solver);
        add_jumble(world, bodies, 1);
        run_steps(world, steps);
        hashes[i] = hash_of(world);
        assert_that(hashes[i] == hashes[0]);
        end_world(world);
    }
}

TEST(the_hash_is_the_same_for_any_count_of_bodies) {
    const int counts[] = {0, 1, 2, 7, 15, 16, 17, 18, 33, 1000};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        assert_jumbles_agree(counts[i], PILA_SOLVER_SOFT, counts[i] < 100 ? 120 : 25);
        assert_jumbles_agree(counts[i], PILA_SOLVER_PLAIN, 15);
    }
}

TEST(every_answer_is_the_same_through_random_calls) {
    static uint8_t room[1 << 14];
    pila_backend backends[4];
    int count = list_backends(backends);
    for (int trial = 0; trial < 12; trial++) {
        rng random = begin_trial(trial);
        player players[4];
        script scripts[4] = {random_script(&random, room, sizeof room)};
        scripts[0].hostility = trial % 3 == 2 ? 10 : 0;
        for (int i = 0; i < count; i++) {
            players[i] = (player){.world = new_world_on(backends[i], PILA_SOLVER_SOFT)};
            scripts[i] = scripts[0];
        }
        for (int call = 0; call < 400; call++) {
            for (int i = 0; i < count; i++) {
                describe_case("trial %d, call %d, %s", trial, call, pila_backend_name(backends[i]));
                play_calls(&players[i], &scripts[i], 1);
                assert_players_agree(&players[0], &players[i]);
            }
            assert_cast_is_finite(&players[0]);
        }
        for (int i = 0; i < count; i++) end_player(&players[i]);
    }
}

TEST(the_back_end_may_change_between_steps) {
    pila_backend backends[4];
    int count = list_backends(backends);
    any_world *steady = new_sleepy_world(), *changing = new_sleepy_world();
    add_jumble(steady, 300, 2);
    add_jumble(changing, 300, 2);
    for (int round = 0; round < 20; round++) {
        pila_settings settings = settings_of(changing);
        settings.backend = backends[round % count];
        assert_ok(PILA(world_set_settings)(changing, &settings));
        assert_step_alike(steady, changing, 3);
        assert_that(stats_of(changing).backend == settings.backend);
    }
    assert_that(stats_of(steady).backend == pila_backend_widest());
    end_world(steady);
    end_world(changing);
}

TEST(an_island_moves_the_same_whatever_else_is_in_the_world) {
    any_world *worlds[] = {new_world(), new_world()};
    pila_body cubes[2][4];
    for (int w = 0; w < 2; w++) {
        add(worlds[w], static_at(box(10, 1, 10), xyz(0, 99, 0)));
        add_column(worlds[w], along_y(100), 4, cubes[w]);
        set_velocity(worlds[w], cubes[w][3], along_x(2), along_z(1));
    }
    add_jumble(worlds[1], 200, 3);
    for (int w = 0; w < 2; w++) run_seconds(worlds[w], 1);
    for (int i = 0; i < 4; i++)
        assert_vec_near(position_of(worlds[1], cubes[1][i]), position_of(worlds[0], cubes[0][i]),
                        0);
    for (int w = 0; w < 2; w++) end_world(worlds[w]);
}

TEST(the_hash_sees_pose_velocity_and_wakefulness) {
    any_world *world = new_sleepy_world();
    uint64_t hashes[7] = {hash_of(world)};
    pila_body body = add_cube(world, ZERO);
    hashes[1] = hash_of(world);
    assert_ok(PILA(body_sleep)(world, body));
    hashes[2] = hash_of(world);
    teleport(world, body, along_y(1e-6), UNTURNED);
    hashes[3] = hash_of(world);
    teleport(world, body, ZERO, turn_z(1e-3));
    hashes[4] = hash_of(world);
    set_velocity(world, body, along_x(1e-3), ZERO);
    hashes[5] = hash_of(world);
    set_velocity(world, body, ZERO, along_z(1e-3));
    hashes[6] = hash_of(world);
    for (int i = 0; i < COUNT_OF(hashes); i++)
        for (int j = 0; j < i; j++) assert_that(hashes[i] != hashes[j]);
    end_world(world);
}

/* Hubs come and go as bodies change, and their bits depend on nothing but the calls. */
#include "support/large_scenes.h"

enum { SIDE = 10, COUNT = SIDE * SIDE, TILE_SIDE = DIMENSIONS == 3 ? 16 : 13 };

/* The deck is a hub twice over: it lies on tiles, and carries crates. */
typedef struct yard {
    any_world *world;
    pila_body deck, crates[COUNT], tiles[TILE_SIDE * TILE_SIDE];
} yard;

static yard new_yard(world_def def) {
    yard self = {.world = make_world(def)};
    add_tiles(self.world, TILE_SIDE, self.tiles);
    self.deck = add(self.world, slab_def(grid_half_width(SIDE, 0.75)));
    add_crates(self.world, SIDE, 0.5, self.crates);
    return self;
}

/* The crates land one after another, and some bounce. */
static yard new_busy_yard(world_def def) {
    yard self = new_yard(def);
    rng random = {1};
    for (int i = 0; i < COUNT; i++) {
        vec place = grid_point(i, SIDE, 0.75, random_between(&random, 0.8, 1.3));
        teleport(self.world, self.crates[i], place, turn_z(random_between(&random, -0.1, 0.1)));
        assert_ok(PILA(body_set_material)(self.world, self.crates[i], 0.6f, i % 4 ? 0 : 0.5f));
    }
    return self;
}

static world_def sleepy_def(void) {
    world_def def = test_world_def();
    def.settings.sleep = true;
    return def;
}

static void run_checked(any_world *world, int steps) {
    for (int step = 0; step < steps; step++) {
        assert_valid(world);
        run_steps(world, 1);
    }
}

static double copies_in(const yard *self) { return (double)stats_of(self->world).hub_copies; }

static void assert_crates_are_on_deck(const yard *self) {
    for (int i = 0; i < COUNT; i++)
        assert_vec_near(position_of(self->world, self->crates[i]), grid_point(i, SIDE, 0.75, 0.75),
                        0.02);
}

TEST(a_hub_sleeps_and_wakes_with_all_that_it_carries) {
    yard self = new_yard(sleepy_def());
    run_checked(self.world, 5);
    double copies = copies_in(&self);
    assert_above(copies, 6);
    run_checked(self.world, 90);
    assert_count(stats_of(self.world).awake_bodies, 0);
    assert_count(copies_in(&self), 0);
    assert_ok(PILA(body_wake)(self.world, self.crates[0]));
    run_checked(self.world, 5);
    assert_count(stats_of(self.world).awake_bodies, COUNT + 1);
    assert_count(copies_in(&self), copies);
    assert_crates_are_on_deck(&self);
    end_world(self.world);
}

TEST(a_deck_is_a_hub_only_while_it_is_dynamic) {
    yard self = new_yard(test_world_def());
    const pila_body_type types[] = {PILA_BODY_STATIC, PILA_BODY_DYNAMIC, PILA_BODY_KINEMATIC,
                                    PILA_BODY_DYNAMIC};
    run_checked(self.world, 10);
    for (int i = 0; i < COUNT_OF(types); i++) {
        assert_ok(PILA(body_set_type)(self.world, self.deck, types[i]));
        run_checked(self.world, 20);
        assert_that((copies_in(&self) > 0) == (types[i] == PILA_BODY_DYNAMIC));
        assert_crates_are_on_deck(&self);
    }
    end_world(self.world);
}

TEST(crates_fall_to_the_tiles_when_their_deck_is_destroyed_or_disabled) {
    for (int trial = 0; trial < 4; trial++) {
        describe_case("trial %d", trial);
        yard self = new_yard(sleepy_def());
        run_steps(self.world, trial / 2 ? 90 : 5);
        assert_ok(trial % 2 ? PILA(body_destroy)(self.world, self.deck)
                            : PILA(body_set_enabled)(self.world, self.deck, false));
        run_checked(self.world, 40);
        assert_count(copies_in(&self), 0);
        for (int i = 0; i < COUNT; i++)
            assert_near(position_of(self.world, self.crates[i]).y, 0.25, 0.02);
        end_world(self.world);
    }
}

TEST(a_hub_that_loses_its_contacts_one_by_one_becomes_a_plain_body) {
    yard self = new_yard(test_world_def());
    run_steps(self.world, 5);
    add_ground(self.world);
    for (int i = 0; i < COUNT_OF(self.tiles); i++) {
        assert_ok(PILA(body_destroy)(self.world, self.tiles[i]));
        if (i < COUNT) assert_ok(PILA(body_destroy)(self.world, self.crates[i]));
        run_checked(self.world, 1);
        assert_near(position_of(self.world, self.deck).y, 0.25, 0.01);
    }
    assert_count(copies_in(&self), 0);
    end_world(self.world);
}

TEST(a_snapshot_brings_back_a_destroyed_hub) {
    yard self = new_busy_yard(sleepy_def());
    pila_snapshot *snapshot = NULL;
    for (int round = 0; round < 6; round++) {
        assert_ok(PILA(world_capture)(self.world, &snapshot));
        run_steps(self.world, 7);
        uint64_t hash = hash_of(self.world);
        assert_ok(PILA(body_destroy)(self.world, self.deck));
        run_steps(self.world, 2);
        assert_ok(PILA(world_restore)(self.world, snapshot));
        run_checked(self.world, 7);
        assert_that(hash_of(self.world) == hash);
        assert_above(copies_in(&self), 2);
    }
    pila_snapshot_destroy(snapshot);
    end_world(self.world);
}

static uint64_t hash_of_busy_yard(pila_backend backend) {
    world_def def = test_world_def();
    def.settings.backend = backend;
    yard self = new_busy_yard(def);
    run_steps(self.world, 40);
    assert_above(copies_in(&self), 6);
    uint64_t hash = hash_of(self.world);
    end_world(self.world);
    return hash;
}

TEST(hubs_give_the_same_bits_on_every_back_end) {
    uint64_t scalar = hash_of_busy_yard(PILA_BACKEND_SCALAR);
    for (pila_backend backend = PILA_BACKEND_SCALAR + 1; backend <= PILA_BACKEND_AVX512; backend++)
        if (pila_backend_available(backend)) assert_that(hash_of_busy_yard(backend) == scalar);
}

TEST(every_allocation_may_fail_while_hubs_appear) {
    test_heap heap = {0};
    world_def def = sleepy_def();
    def.allocator = heap_allocator(&heap);
    yard failing = new_busy_yard(def), unfailed = new_busy_yard(sleepy_def());
    for (int step = 0; step < 40; step++) {
        step_through_failures(failing.world, &heap);
        run_steps(unfailed.world, 1);
        assert_that(hash_of(failing.world) == hash_of(unfailed.world));
        assert_count(copies_in(&failing), copies_in(&unfailed));
    }
    assert_above(copies_in(&failing), 6);
    assert_above((double)heap.refusals, 15);
    end_world(failing.world);
    end_world(unfailed.world);
    assert_count(heap.bytes, 0);
}

/* So many hubs touch each other that some contacts have a hub on both sides. */
TEST(a_heap_of_hubs_gives_the_same_bits_whatever_else_is_in_the_world) {
    any_world *worlds[2];
    pila_body cubes[2][60];
    for (int crowded = 0; crowded < 2; crowded++) {
        worlds[crowded] = new_world();
        add_ground(worlds[crowded]);
        rng random = {2};
        for (int i = 0; i < COUNT_OF(cubes[0]); i++)
            cubes[crowded][i] =
                add_cube(worlds[crowded], plus(along_y(1), random_vec(&random, 0.3)));
        for (int i = 0; i < 120 * crowded; i++)
            add_cube(worlds[crowded], plus(xyz(80, 1, 0), random_vec(&random, 0.6)));
        run_steps(worlds[crowded], 1);
        assert_above((double)stats_of(worlds[crowded]).hub_copies, 60);
        run_checked(worlds[crowded], 30);
    }
    for (int i = 0; i < COUNT_OF(cubes[0]); i++)
        assert_vec_near(position_of(worlds[1], cubes[1][i]), position_of(worlds[0], cubes[0][i]),
                        0);
    end_world(worlds[0]);
    end_world(worlds[1]);
}

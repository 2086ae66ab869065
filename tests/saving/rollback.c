/* A capture or a restore copies only what changed, and still leaves nothing out. In these builds
 * the library also compares each whole copy. */
#include <stdlib.h>

#include "support/digest.h"
#include "support/large_scenes.h"
#include "support/levels.h"
#include "support/saving.h"

enum { RING = 4 };

typedef struct kept_state {
    pila_snapshot *snapshot;
    cast cast;
    saved bytes;
} kept_state;

static void keep(kept_state *kept, const player *self) {
    assert_ok(PILA(world_capture)(self->world, &kept->snapshot));
    kept->cast = self->cast;
    free(kept->bytes.bytes);
    kept->bytes = save(self->world);
}

static void go_back(const kept_state *kept, player *self) {
    assert_ok(PILA(world_restore)(self->world, kept->snapshot));
    self->cast = kept->cast;
    assert_valid(self->world);
    assert_saves_as(self->world, kept->bytes);
}

static void forget(kept_state kept[RING]) {
    for (int i = 0; i < RING; i++) {
        pila_snapshot_destroy(kept[i].snapshot);
        free(kept[i].bytes.bytes);
    }
}

TEST(any_snapshot_may_be_restored_or_reused_after_any_other) {
    static uint8_t room[1 << 14];
    for (int trial = 0; trial < 8; trial++) {
        rng random = begin_trial(trial);
        script bytes = random_script(&random, room, sizeof room);
        player self = {.world = new_sleepy_world(), .never_restores = true, .never_advances = true};
        kept_state kept[RING] = {0};
        for (int round = 0; round < 150; round++) {
            describe_case("trial %d, round %d", trial, round);
            play_calls(&self, &bytes, 1 + round % 4);
            kept_state *chosen = &kept[random_below(&random, RING)];
            if (chosen->snapshot && random_chance(&random, 0.25))
                go_back(chosen, &self);
            else
                keep(chosen, &self);
        }
        forget(kept);
        end_player(&self);
    }
}

TEST(a_few_bodies_that_wake_many_are_rolled_back_on_several_threads) {
    static float partial[4096][16], full[4096][16];
    world_def def = test_world_def();
    def.settings.sleep = true;
    def.settings.sleep_seconds = 0.05f;
    def.settings.threads = 2;
    player self = {.world = make_world(def)};
    add(self.world, static_at(box(2000, 0.5, 100), along_y(-0.5)));
    add_crates(self.world, 55, 0, NULL);
    run_steps(self.world, 12);
    assert_count(stats_of(self.world).awake_bodies, 0);

    rng random = {4};
    kept_state kept[RING] = {0};
    pila_instance_buffer buffer = {.data = partial, .capacity = 4096, .keeps_contents = true};
    for (int step = 0; step < 24; step++) {
        describe_case("step %d", step);
        keep(&kept[step % RING], &self);
        body_def bullet =
            dynamic_at(ball(0.5), grid_point(random_below(&random, 3025), 55, 0.75, 1));
        bullet.linear_velocity = to_vec(xyz(20, -20, 0));
        add(self.world, bullet);
        run_steps(self.world, 1);
        if (step % 4 == 3) go_back(&kept[random_below(&random, RING)], &self);

        pila_instance_buffer fresh = {.data = full, .capacity = 4096};
        assert_ok(PILA(world_write_instances)(self.world, 0, 0.5f, &buffer));
        assert_ok(PILA(world_write_instances)(self.world, 0, 0.5f, &fresh));
        assert_that(digest_floats(partial, fresh.count * sizeof *full) ==
                    digest_floats(full, fresh.count * sizeof *full));
        if (step > 4) assert_below((double)buffer.written, (double)fresh.count / 2);
    }
    forget(kept);
    end_player(&self);
}

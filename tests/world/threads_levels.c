/* Surfaces and characters on several threads. */
#include <pthread.h>

#include "support/large_scenes.h"
#include "support/levels.h"

enum { CROWDS = 4, CROWD = 30, BODIES = 400 };

static any_world *strewn_hills(int threads) {
    world_def def = test_world_def();
    def.settings.threads = threads;
    any_world *world = make_world(def);
    add_terrain(world, GROUND_CHUNKS, rolling_hills, DIMENSIONS == 3 ? 48 : 1024, 0.5);
    for (int i = 0; i < BODIES; i++) {
        vec at = grid_point(i, 20, 1, 0);
        add(world,
            shaped_at(PILA_BODY_DYNAMIC, rider_of_kind(i % 20 < RIDER_KINDS ? i % 20 : 0).shape,
                      plus(at, along_y(rolling_hills(at.x, at.z) + 0.4))));
    }
    release_geometry();
    return world;
}

typedef struct crowd {
    const any_world *world;
    PILA(character) members[CROWD];
    bool failed;
} crowd;

static void *walk(void *context) {
    crowd *self = context;
    for (int call = 0; call < 10; call++)
        self->failed |= PILA(world_move_characters)(self->world, self->members, CROWD) != PILA_OK;
    return NULL;
}

TEST(threads_collide_surfaces_and_move_characters_with_the_same_bits) {
    any_world *alone = strewn_hills(1), *shared = strewn_hills(3);
    assert_step_alike(alone, shared, 12);

    static crowd crowds[CROWDS + 1];
    pthread_t threads[CROWDS];
    for (int i = 0; i <= CROWDS; i++) {
        crowds[i].world = i < CROWDS ? shared : alone;
        for (int k = 0; k < CROWD; k++) {
            crowds[i].members[k] = PILA(character_default)();
            crowds[i].members[k].position = to_vec(xyz(0.5 * k - 8, 4, 1));
            crowds[i].members[k].translation = to_vec(xyz(0.1, -1, 0.1));
        }
        if (i < CROWDS) assert_count(pthread_create(&threads[i], NULL, walk, &crowds[i]), 0);
    }
    walk(&crowds[CROWDS]);
    for (int i = 0; i < CROWDS; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < CROWDS * CROWD; i++) {
        const PILA(character) *own = &crowds[i / CROWD].members[i % CROWD];
        assert_that(!crowds[i / CROWD].failed && own->position.y < 4);
        assert_vec_near(from_vec(own->position),
                        from_vec(crowds[CROWDS].members[i % CROWD].position), 0);
    }
    end_world(alone);
    end_world(shared);
}

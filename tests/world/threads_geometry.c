/* Geometry is made, shared and released on any thread, and threads change no bit of its bodies. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "support/digest.h"
#include "support/geometry.h"
#include "support/large_scenes.h"

TEST(a_jumble_of_every_kind_has_the_same_bits_on_several_threads) {
    world_def def = test_world_def();
    def.settings.threads = 3;
    any_world *single = new_world(), *shared = make_world(def);
    add_shaped_jumble(single, 2000, 3);
    add_shaped_jumble(shared, 2000, 3);
    for (int step = 0; step < 4; step++) {
        assert_step_alike(single, shared, 1);
        assert_that(digest_events(single, 0) == digest_events(shared, 0));
    }
    assert_above((double)stats_of(shared).contacts, 2048);
    end_world(single);
    end_world(shared);
}

static void *allocate_counted(void *context, size_t size, size_t alignment) {
    atomic_fetch_add((_Atomic size_t *)context, size);
    return aligned_alloc(alignment, size);
}

static void release_counted(void *context, void *memory, size_t size) {
    atomic_fetch_sub((_Atomic size_t *)context, size);
    free(memory);
}

/* A failed assertion cannot leave another thread, so a loader only notes what went wrong. */
typedef struct loader {
    any_geometry *shared; /* it owns one reference */
    pila_allocator allocator;
    any_world *world;
    bool failed;
} loader;

static any_geometry *make_wedge(pila_allocator allocator) {
    api_vec points[] = {pack_vec(xyz(-1, 0, -1)), pack_vec(xyz(1, 0, -1)), pack_vec(xyz(0, 0, 1)),
                        pack_vec(along_y(1))};
    PILA(hull_def) def = PILA(hull_def_default)();
    def.points = points;
    def.count = COUNT_OF(points);
    def.allocator = allocator;
    any_geometry *wedge;
    return PILA(hull_create)(&def, &wedge) == PILA_OK ? wedge : NULL;
}

static void *load_and_drop(void *context) {
    loader *self = context;
    pila_snapshot *snapshot = NULL;
    for (int round = 0; round < 60 && !self->failed; round++) {
        any_geometry *own = make_wedge(self->allocator), *compound;
        any_part parts[] = {part_at(PILA(shape_of)(self->shared, 1), ZERO),
                            part_at(PILA(shape_of)(own, 1), along_x(2))};
        PILA(compound_def) both = PILA(compound_def_default)();
        both.parts = parts;
        both.count = COUNT_OF(parts);
        both.allocator = self->allocator;
        self->failed = PILA(compound_create)(&both, &compound) != PILA_OK;
        PILA(geometry_release)(own);
        body_def def = shaped_at(PILA_BODY_DYNAMIC, PILA(shape_of)(compound, 1), ZERO);
        pila_body body = NO_BODY;
        self->failed |= PILA(body_create)(self->world, &def, &body) != PILA_OK;
        PILA(geometry_release)(compound);
        self->failed |= PILA(world_step)(self->world) ||
                        PILA(world_capture)(self->world, &snapshot) ||
                        (round < 59 && PILA(body_destroy)(self->world, body));
    }
    PILA(geometry_release)(self->shared);
    pila_snapshot_destroy(snapshot);
    return NULL;
}

TEST(geometry_is_made_shared_and_released_on_several_threads_at_once) {
    enum { LOADERS = 4 };
    _Atomic size_t bytes = 0;
    pila_allocator allocator = {allocate_counted, release_counted, (void *)&bytes};
    any_geometry *shared = make_wedge(allocator);
    loader loaders[LOADERS];
    pthread_t threads[LOADERS];
    for (int i = 0; i < LOADERS; i++) {
        PILA(geometry_retain)(shared);
        loaders[i] = (loader){shared, allocator, new_world(), false};
        add_ground(loaders[i].world);
        assert_count(pthread_create(&threads[i], NULL, load_and_drop, &loaders[i]), 0);
    }
    PILA(geometry_release)(shared);
    for (int i = 0; i < LOADERS; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < LOADERS; i++)
        assert_that(!loaders[i].failed && hash_of(loaders[i].world) == hash_of(loaders[0].world));
    assert_above((double)atomic_load(&bytes), 1);
    for (int i = 0; i < LOADERS; i++) end_world(loaders[i].world);
    assert_count(atomic_load(&bytes), 0);
}

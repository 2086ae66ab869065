/* Bytes that are cut, damaged or foreign are refused by name, and no failure leaks or loses
 * anything. tests/fuzz/saves.c has those whose checksum is right. */
#include <stdlib.h>
#include <string.h>

#include "save/envelope.h"
#include "support/allocator.h"
#include "support/saving.h"

static saved saved_showcase(void) {
    any_world *world = new_showcase(test_world_def());
    saved bytes = save(world);
    end_world(world);
    return bytes;
}

/* Before any memory is taken. */
static void assert_not_opened(saved bytes, pila_status status, const char *cause) {
    test_heap heap = {0};
    world_def def = test_world_def();
    def.allocator = heap_allocator(&heap);
    any_world *world = (any_world *)&heap;
    assert_refused(PILA(world_load)(&def, bytes.bytes, bytes.size, &world), status, cause);
    assert_that(world == NULL && heap.requests == 0);
}

TEST(the_checksum_is_xxh64) {
    uint8_t counting[111];
    for (int i = 0; i < COUNT_OF(counting); i++) counting[i] = (uint8_t)i;
    assert_that(pila_checksum(counting, 0) == 0xef46db3751d8e999u);
    assert_that(pila_checksum(counting, sizeof counting) == 0x666cc5e38345de58u);
}

TEST(bytes_that_are_cut_anywhere_or_go_on_are_refused) {
    saved whole = saved_showcase();
    for (size_t size = 0; size < whole.size + 3;
         size += size < 64 || size + 64 > whole.size ? 1 : 37) {
        describe_case("size %zu", size);
        saved cut = copy_of(whole, size);
        if (size != whole.size)
            assert_not_opened(cut, PILA_ERROR_ARGUMENT, size < whole.size ? "cut short" : "go on");
        free(cut.bytes);
    }
    free(whole.bytes);
}

TEST(a_change_of_any_byte_is_refused) {
    saved bytes = saved_showcase();
    for (size_t at = 0; at < bytes.size; at++) {
        describe_case("byte %zu", at);
        uint8_t bit = (uint8_t)(2 << at % 7);
        bytes.bytes[at] ^= bit;
        assert_not_opened(bytes, at / 4 == 2 ? PILA_ERROR_UNSUPPORTED : PILA_ERROR_ARGUMENT,
                          at < 8               ? "not a saved world"
                          : at < 12            ? "newer"
                          : at < 16 || at > 23 ? "checksum"
                                               : "size is");
        bytes.bytes[at] ^= bit;
    }
    free(bytes.bytes);
}

TEST(the_other_dimension_and_a_newer_version_are_named) {
    saved bytes = saved_showcase();
    int dimension = 0;
    assert_ok(pila_saved_world_get_dimension(bytes.bytes, bytes.size, &dimension));
    assert_count(dimension, DIMENSIONS);
    bytes.bytes[12] = 5 - DIMENSIONS;
    reseal(bytes);
    assert_not_opened(bytes, PILA_ERROR_ARGUMENT,
                      DIMENSIONS == 3 ? "2D world, which pila2_world_load"
                                      : "3D world, which pila3");
    bytes.bytes[8] = 2;
    assert_not_opened(bytes, PILA_ERROR_UNSUPPORTED, "format version 2");
    assert_refused(pila_saved_world_get_dimension(bytes.bytes, bytes.size, &dimension),
                   PILA_ERROR_UNSUPPORTED, "format version 2");
    free(bytes.bytes);
}

TEST(a_count_that_the_bytes_cannot_hold_takes_no_memory) {
    saved bytes = saved_showcase();
    const char *const tags[] = {"GEOM", "BODY", "JOIN", "EVNT"};
    for (int i = 0; i < COUNT_OF(tags); i++) {
        describe_case("%s", tags[i]);
        saved changed = copy_of(bytes, bytes.size);
        changed.bytes[find_section(bytes, tags[i]).start + (i == 2 ? 6 : 2)] = 0xf0;
        reseal(changed);
        test_heap heap = {0};
        world_def def = test_world_def();
        def.allocator = heap_allocator(&heap);
        any_world *world;
        assert_refused(PILA(world_load)(&def, changed.bytes, changed.size, &world),
                       PILA_ERROR_ARGUMENT, "ends too soon");
        assert_that(heap.bytes == 0 && heap.peak_bytes < 200000);
        free(changed.bytes);
    }
    free(bytes.bytes);
}

TEST(bad_arguments_are_refused) {
    saved bytes = saved_showcase();
    world_def def = test_world_def();
    any_world *world = new_world(), *loaded;
    size_t size;
    assert_refused(PILA(world_save)(NULL, NULL, 0, &size), PILA_ERROR_ARGUMENT, "world");
    assert_refused(PILA(world_save)(world, NULL, 1, &size), PILA_ERROR_ARGUMENT, "bytes");
    assert_refused(PILA(world_save)(world, NULL, 0, NULL), PILA_ERROR_ARGUMENT, "size");
    assert_refused(PILA(world_list_bodies)(world, NULL), PILA_ERROR_ARGUMENT, "list");
    assert_refused(PILA(world_list_joints)(world, &(pila_joint_list){.capacity = 1}),
                   PILA_ERROR_ARGUMENT, "list.joints");
    assert_refused(PILA(world_load)(NULL, bytes.bytes, bytes.size, &loaded), PILA_ERROR_ARGUMENT,
                   "def");
    assert_refused(PILA(world_load)(&def, NULL, bytes.size, &loaded), PILA_ERROR_ARGUMENT, "bytes");
    assert_refused(PILA(world_load)(&def, bytes.bytes, bytes.size, NULL), PILA_ERROR_ARGUMENT,
                   "world");
    def.settings.threads = 0;
    assert_refused(PILA(world_load)(&def, bytes.bytes, bytes.size, &loaded), PILA_ERROR_ARGUMENT,
                   "threads");
    def.cookie = 0;
    assert_refused(PILA(world_load)(&def, bytes.bytes, bytes.size, &loaded), PILA_ERROR_ARGUMENT,
                   "cookie");
    free(bytes.bytes);
    end_world(world);
}

TEST(a_save_that_fails_writes_nothing) {
    test_heap heap = {0};
    world_def def = test_world_def();
    def.allocator = heap_allocator(&heap);
    any_world *world = new_showcase(def);
    saved good = save(world), room = copy_of(good, good.size + 1),
          before = copy_of(room, room.size);
    size_t size = 0, held = heap.bytes;
    assert_refused(PILA(world_save)(world, room.bytes + 1, good.size - 1, &size),
                   PILA_ERROR_CAPACITY, "capacity");
    assert_count(size, good.size);
    for (size_t served = 0;; served++) {
        assert_that(memcmp(room.bytes, before.bytes, room.size) == 0 && heap.bytes == held);
        heap.fail_at = heap.requests + served + 1;
        pila_status status = PILA(world_save)(world, room.bytes + 1, good.size, &size);
        if (heap.refusals == served) break;
        assert_refused(status, PILA_ERROR_MEMORY, "memory");
    }
    assert_that(heap.refusals > 3 && memcmp(room.bytes + 1, good.bytes, good.size) == 0);
    free(good.bytes);
    free(room.bytes);
    free(before.bytes);
    end_world(world);
}

TEST(each_allocation_of_a_load_may_fail) {
    saved bytes = saved_showcase();
    for (int cold = 0; cold < 2; cold++, outdate_cache(bytes)) {
        for (size_t request = 1;; request++) {
            describe_case("cold %d, request %zu", cold, request);
            test_heap heap = {.fail_at = request};
            world_def def = test_world_def();
            def.allocator = heap_allocator(&heap);
            any_world *world;
            pila_status status = PILA(world_load)(&def, bytes.bytes, bytes.size, &world);
            assert_refused(status, heap.refusals ? PILA_ERROR_MEMORY : PILA_OK,
                           status ? "memory" : NULL);
            end_world(world);
            assert_count(heap.bytes, 0);
            if (!status) break;
        }
    }
    free(bytes.bytes);
}

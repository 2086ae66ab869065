/* The libFuzzer target of the loader. Any bytes are edits to a saved world, whose checksum is then
 * made right. It is refused cleanly, or else it is a world like any other. */
#include <stdlib.h>
#include <string.h>

#include "support/allocator.h"
#include "support/saving.h"

enum { ORIGINALS = 16, MAX_EDITS = 8, CALLS = 6 };

/* The showcase, and worlds that seeded scripts leave. Each is made when it is first needed. */
static saved original(unsigned index) {
    static saved made[ORIGINALS];
    static uint8_t room[1 << 12];
    if (made[index].bytes) return made[index];
    script bytes = random_script(&(rng){index}, room, sizeof room);
    player self = {.world = index < 4 ? new_showcase(test_world_def()) : new_sleepy_world()};
    play_calls(&self, &bytes, index < 4 ? (int)index : 6 * (int)index);
    made[index] = save(self.world);
    end_player(&self);
    return made[index];
}

static size_t read_place(script *bytes, saved in) {
    static const char *const tags[] = {"WRLD", "GEOM", "BODY", "BODY", "JOIN", "EVNT",
                                       "TOUC", "CACH", "CACH", "CACH", "CACH"};
    section part = find_section(in, tags[read_below(bytes, COUNT_OF(tags))]);
    size_t place = 0;
    for (int i = 0; i < 3; i++) place = place << 8 | read_below(bytes, 256);
    return part.start - 1 + place % (part.end - part.start + 1);
}

/* Packed words are differences, so a change to one bit is the edit that is most often accepted. */
static void edit(script *bytes, uint8_t *at) {
    float number;
    switch (read_below(bytes, 8)) {
    case 0: *at = (uint8_t)read_below(bytes, 256); break;
    case 1: *at = (uint8_t)(*at + read_below(bytes, 5) - 2); break;
    case 2:
        number = read_number(bytes, -4, 4);
        memcpy(at, &number, sizeof number);
        break;
    default: *at ^= (uint8_t)(1 << read_below(bytes, 8));
    }
}

static void use_world(any_world *world, script *bytes, pila_allocator allocator) {
    assert_valid(world);
    pila_settings settings = settings_of(world);
    if (settings.substeps > 4) settings.substeps = 4;
    if (settings.iterations > 2) settings.iterations = 2;
    if (settings.max_steps_per_frame > 2) settings.max_steps_per_frame = 2;
    assert_ok(PILA(world_set_settings)(world, &settings));

    player self = {.world = world, .allocator = allocator};
    pila_body_list list = all_bodies(world);
    memcpy(self.cast.bodies, list.bodies,
           (list.count < CAST_SIZE ? list.count : CAST_SIZE) * sizeof *list.bodies);
    free(list.bodies);
    for (int call = 0; call < CALLS; call++) {
        if (call || read_one_in(bytes, 2)) play_calls(&self, bytes, 1);
        pila_status status = PILA(world_step)(world);
        assert_that(status == PILA_OK || status == PILA_ERROR_LIMIT);
        assert_valid(world);
    }
    assert_cast_is_finite(&self);
    end_player(&self);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    script bytes = {.bytes = data, .size = size, .hostility = 128};
    saved from = original(read_below(&bytes, ORIGINALS)), changed = copy_of(from, from.size);
    if (read_one_in(&bytes, 8)) outdate_cache(changed);
    for (unsigned edits = 1 + (read_one_in(&bytes, 4) ? read_below(&bytes, MAX_EDITS) : 0);
         edits--;)
        edit(&bytes, changed.bytes + read_place(&bytes, from));
    reseal(changed);

    test_heap heap = {0};
    world_def def = test_world_def();
    def.allocator = heap_allocator(&heap);
    any_world *world;
    pila_status status = PILA(world_load)(&def, changed.bytes, changed.size, &world);
    assert_that(status != PILA_ERROR_MEMORY && (status == PILA_OK) == (world != NULL));
    assert_below((double)heap.peak_bytes, 300 * (double)changed.size + 8e6);
    free(changed.bytes);
    bytes.hostility = 0;
    if (world) use_world(world, &bytes, def.allocator);
    assert_count(heap.bytes, 0);
    return 0;
}

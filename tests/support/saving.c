/* These know the outline of the format, as docs/save-format.md gives it. */
#include "support/saving.h"

#include <stdlib.h>
#include <string.h>

#include "save/envelope.h"

static void *allocate(size_t size) {
    void *memory = calloc(size ? size : 1, 1);
    assert_that(memory != NULL);
    return memory;
}

saved save(const any_world *world) {
    size_t needed = 0, size = 0;
    assert_refused(PILA(world_save)(world, NULL, 0, &needed), PILA_ERROR_CAPACITY, "capacity");
    saved made = {allocate(needed), needed};
    assert_ok(PILA(world_save)(world, made.bytes, needed, &size));
    assert_count(size, needed);
    return made;
}

saved copy_of(saved original, size_t size) {
    return (saved){
        memcpy(allocate(size), original.bytes, size < original.size ? size : original.size), size};
}

any_world *load(saved from, world_def def) {
    any_world *world;
    assert_ok(PILA(world_load)(&def, from.bytes, from.size, &world));
    assert_valid(world);
    return world;
}

any_world *twin_of(const any_world *world, world_def def) {
    saved bytes = save(world);
    any_world *twin = load(bytes, def);
    assert_saves_as(twin, bytes);
    assert_that(hash_of(twin) == hash_of(world));
    free(bytes.bytes);
    return twin;
}

void assert_saves_as(const any_world *world, saved expected) {
    enum { HEADER = 24 };
    saved got = {allocate(expected.size), 0};
    assert_ok(PILA(world_save)(world, got.bytes, expected.size, &got.size));
    for (size_t at = HEADER; at < got.size; at++)
        if (got.bytes[at] != expected.bytes[at])
            fail_at(__FILE__, __LINE__, "byte %zu of %zu differs, and the cache starts at %zu", at,
                    got.size, find_section(got, "CACH").start);
    assert_that(got.size == expected.size && memcmp(got.bytes, expected.bytes, HEADER) == 0);
    free(got.bytes);
}

void assert_save_alike(const any_world *a, const any_world *b) {
    saved of_a = save(a);
    assert_saves_as(b, of_a);
    free(of_a.bytes);
}

pila_body_list all_bodies(const any_world *world) {
    size_t count = stats_of(world).bodies;
    pila_body_list list = {allocate(count * sizeof(pila_body)), count, 0};
    assert_ok(PILA(world_list_bodies)(world, &list));
    assert_count(list.count, count);
    return list;
}

pila_joint_list all_joints(const any_world *world) {
    size_t count = stats_of(world).joints;
    pila_joint_list list = {allocate(count * sizeof(pila_joint)), count, 0};
    assert_ok(PILA(world_list_joints)(world, &list));
    assert_count(list.count, count);
    return list;
}

player reloaded(const player *original, world_def def) {
    player twin = *original;
    twin.world = twin_of(original->world, def);
    twin.snapshot = NULL;
    pila_body_list old = all_bodies(original->world), now = all_bodies(twin.world);
    for (size_t i = 0; i < old.count; i++)
        for (int place = 0; place < CAST_SIZE; place++)
            if (original->cast.bodies[place].id == old.bodies[i].id)
                twin.cast.bodies[place] = now.bodies[i];
    free(old.bodies);
    free(now.bodies);
    return twin;
}

static void write_u64(uint8_t *to, uint64_t value) {
    for (int i = 0; i < 8; i++) to[i] = (uint8_t)(value >> 8 * i);
}

void reseal(saved changed) {
    write_u64(changed.bytes + 16, changed.size);
    write_u64(changed.bytes + changed.size - 8, pila_checksum(changed.bytes, changed.size - 8));
}

section find_section(saved in, const char *tag) {
    for (section at = {0, 24};;) {
        const uint8_t *head = in.bytes + at.end;
        assert_below((double)at.end + 12, (double)in.size);
        at = (section){at.end + 12, at.end + 12 + (size_t)load_u64(head + 4)};
        if (memcmp(head, tag, 4) == 0) return at;
    }
}

void outdate_cache(saved changed) {
    changed.bytes[find_section(changed, "CACH").start + 3] ^= 0x40;
    reseal(changed);
}

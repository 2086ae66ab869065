/* The libFuzzer target: any bytes, played as calls with hostile numbers, leave the scalar back end
 * and the widest one finite and equal, and leak nothing. */
#include "support/allocator.h"
#include "support/play.h"

enum { MAX_CALLS = 256 };

static player new_player(pila_backend backend, float units_per_metre, test_heap *heap) {
    world_def def = PILA(world_def_default)();
    def.settings.backend = backend;
    def.units_per_metre = units_per_metre;
    def.allocator = heap_allocator(heap);
    return (player){.world = make_world(def)};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const float units[] = {
        1, 1, 1, 1, 1, 32, PILA_MIN_UNITS_PER_METRE, PILA_MAX_UNITS_PER_METRE};
    script bytes = {.bytes = data, .size = size};
    bytes.hostility = 8u << read_below(&bytes, 5);
    float units_per_metre = units[read_below(&bytes, COUNT_OF(units))];
    script same_bytes = bytes;
    test_heap heap = {0};
    player scalar = new_player(PILA_BACKEND_SCALAR, units_per_metre, &heap);
    player widest = new_player(PILA_BACKEND_AUTO, units_per_metre, &heap);
    for (int call = 0; call < MAX_CALLS && bytes.at < size; call++) {
        describe_case("call %d, from byte %zu", call, bytes.at);
        play_calls(&scalar, &bytes, 1);
        play_calls(&widest, &same_bytes, 1);
        assert_cast_is_finite(&scalar);
        assert_players_agree(&scalar, &widest);
    }
    end_player(&scalar);
    end_player(&widest);
    assert_count(heap.bytes, 0);
    return 0;
}

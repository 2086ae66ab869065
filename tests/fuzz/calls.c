/* The libFuzzer target: any bytes, played as calls with hostile numbers, leave the scalar back end
 * and the widest one finite and equal, and leak nothing. One of the two is captured after each
 * call, and the other is now and then replaced by what it saves. */
#include "support/large_scenes.h"
#include "support/saving.h"

enum { MAX_CALLS = 256 };

static world_def def_with(pila_backend backend, float units_per_metre, test_heap *heap) {
    world_def def = PILA(world_def_default)();
    def.settings.backend = backend;
    def.units_per_metre = units_per_metre;
    def.allocator = heap_allocator(heap);
    return def;
}

static player new_player(world_def def) {
    return (player){.world = make_world(def), .allocator = def.allocator};
}

/* A snapshot cannot follow its world, so the other player loses its own too. */
static void reload(player *self, player *other, world_def def) {
    assert_save_alike(self->world, other->world);
    player twin = reloaded(self, def);
    end_player(self);
    *self = twin;
    pila_snapshot_destroy(other->snapshot);
    other->snapshot = NULL;
}

static void add_to_cast(player *self, int place, body_def def) {
    def.user = (uint64_t)place + 1;
    self->cast.bodies[place] = add(self->world, def);
}

/* A script alone makes too few bodies for parked pairs, and seldom makes a hub. So some start with
 * a plate on tiles, deep inside a slow sensor. The plate, the sensor and a few tiles join the cast.
 */
static void set_stage(player *self) {
    enum { SIDE = 17, CAST_TILES = 8 };
    for (int i = 0; i < SIDE * SIDE; i++) {
        double pitch = DIMENSIONS == 3 ? 0.5 : 0.0625;
        body_def tile = static_at(cube(0.25), grid_point(i, SIDE, pitch, -3.25));
        tile.group = PILA_GROUP_NONE;
        if (i % (SIDE * SIDE / CAST_TILES + 1) == 0)
            add_to_cast(self, 3 + i / (SIDE * SIDE / CAST_TILES + 1), tile);
        else
            add(self->world, tile);
    }
    add_to_cast(self, 1, dynamic_at(box(1.5, 0.25, 1.5), along_y(-2.75)));
    body_def sensor = kinematic_at(box(10, 3, 10), along_y(-0.25));
    sensor.sensor = true;
    sensor.linear_velocity = to_vec(along_x(0.5));
    add_to_cast(self, 2, sensor);
    run_steps(self->world, 10);
    self->digested_step = 10;
    assert_above((double)stats_of(self->world).hub_copies, 2);
    assert_below((double)stats_of(self->world).tracked_pairs, SIDE * SIDE / 2.0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const float units[] = {
        1, 1, 1, 1, 1, 32, PILA_MIN_UNITS_PER_METRE, PILA_MAX_UNITS_PER_METRE};
    script bytes = {.bytes = data, .size = size};
    bytes.hostility = 8u << read_below(&bytes, 5);
    float units_per_metre = units[read_below(&bytes, COUNT_OF(units))];
    bool staged = read_one_in(&bytes, 4) && units_per_metre == 1;
    script same_bytes = bytes;
    test_heap heap = {0};
    world_def def = def_with(PILA_BACKEND_AUTO, units_per_metre, &heap);
    player scalar = new_player(def_with(PILA_BACKEND_SCALAR, units_per_metre, &heap));
    player widest = new_player(def);
    pila_snapshot *latest = NULL;
    int period = size ? 8 + data[size - 1] / 2 : 1;
    if (staged) set_stage(&scalar);
    if (staged) set_stage(&widest);
    for (int call = 0; call < MAX_CALLS && bytes.at < size; call++) {
        describe_case("call %d, from byte %zu", call, bytes.at);
        play_calls(&scalar, &bytes, 1);
        play_calls(&widest, &same_bytes, 1);
        assert_cast_is_finite(&scalar);
        assert_players_agree(&scalar, &widest);
        assert_ok(PILA(world_capture)(scalar.world, &latest));
        if (call % period == period - 1) reload(&widest, &scalar, def);
    }
    pila_snapshot_destroy(latest);
    end_player(&scalar);
    end_player(&widest);
    assert_count(heap.bytes, 0);
    return 0;
}

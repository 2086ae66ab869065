/* A snapshot is a second state, with its own memory. */
#include "world/snapshot.h"

#include "world/events.h"
#include "world/state.h"

struct pila_snapshot {
    pila_state state;
    pila_groups groups;
    pila_array waiting_events; /* caused since the last step, and due with the next */
    pila_memory memory;
    uint64_t world;
};

static pila_array waiting_events(const pila_event_log *log) {
    pila_array waiting = pila_array_of(sizeof(pila_event));
    waiting.count = log->events.count - log->published;
    if (waiting.count) waiting.at = log->events.at + log->published;
    return waiting;
}

static bool reserve_snapshot(pila_snapshot *snapshot, const pila_world *world) {
    if (!pila_state_reserve_copy(&snapshot->state, &snapshot->memory, &world->state)) return false;
    return pila_groups_reserve_copy(&snapshot->groups, &snapshot->memory, &world->groups) &&
           pila_array_reserve(&snapshot->memory, &snapshot->waiting_events,
                              waiting_events(&world->log).count);
}

static pila_snapshot *create_snapshot(const pila_world *world) {
    pila_memory memory = {.allocator = world->memory.allocator};
    pila_snapshot *snapshot = pila_allocate(&memory, sizeof *snapshot);
    if (!snapshot) return NULL;
    *snapshot = (pila_snapshot){.memory = memory, .world = world->serial};
    snapshot->waiting_events = pila_array_of(sizeof(pila_event));
    pila_state_init(&snapshot->state, &snapshot->groups, world->kernels);
    return snapshot;
}

void pila_snapshot_destroy(pila_snapshot *snapshot) {
    if (!snapshot) return;
    pila_memory memory = snapshot->memory;
    pila_state_release(&snapshot->state, &snapshot->groups, &memory);
    pila_array_release(&memory, &snapshot->waiting_events);
    pila_release(&memory, snapshot, sizeof *snapshot);
}

static bool check_owner(pila_call *call, const pila_world *world, const pila_snapshot *snapshot) {
    return snapshot->world == world->serial ||
           pila_fail(call, PILA_ERROR_HANDLE, "snapshot was taken of another world");
}

bool pila_snapshot_capture(pila_call *call, const pila_world *world, pila_snapshot **snapshot) {
    if (*snapshot && !check_owner(call, world, *snapshot)) return false;
    pila_snapshot *into = *snapshot ? *snapshot : create_snapshot(world);
    if (!pila_check_memory(call, into && reserve_snapshot(into, world))) {
        if (into != *snapshot) pila_snapshot_destroy(into);
        return false;
    }
    pila_world_note_capture((pila_world *)world);
    pila_state_copy(&into->state, &world->state);
    pila_groups_copy(&into->groups, &world->groups);
    pila_array waiting = waiting_events(&world->log);
    pila_array_copy(&into->waiting_events, &waiting);
    *snapshot = into;
    return true;
}

/* A world keeps room for the most that any snapshot has held.
 */
bool pila_snapshot_restore(pila_call *call, pila_world *world, const pila_snapshot *snapshot) {
    if (!check_owner(call, world, snapshot)) return false;
    pila_state *state = &world->state;
    pila_settings given = state->given_settings, resolved = state->settings;
    pila_state_copy(state, &snapshot->state);
    pila_groups_copy(&world->groups, &snapshot->groups);

    state->given_settings.threads = state->settings.threads = given.threads;
    state->given_settings.backend = given.backend;
    state->settings.backend = resolved.backend;
    pila_store_set_lanes(&state->graph.store, world->kernels->lanes);
    state->all_redrawn_frame = state->frame + 1;
    world->callback_has_run = false;
    pila_events_clear(&world->log);
    pila_array_copy(&world->log.events.raw, &snapshot->waiting_events);
    return true;
}

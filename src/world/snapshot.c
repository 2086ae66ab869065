/* A snapshot is a second state, with its own memory. It knows when it last equalled its world, so a
 * copy either way takes only the items that are dirty since then. */
#include "world/snapshot.h"

#include "base/pool.h"
#include "world/events.h"
#include "world/state.h"

struct pila_snapshot {
    pila_state state;
    pila_groups groups;
    pila_array waiting_events; /* caused since the last step, and due with the next */
    pila_memory memory;
    uint64_t world;
    uint64_t time; /* of its capture, by the world's stamps */
};

static pila_array waiting_events(const pila_event_log *log) {
    pila_array waiting = pila_array_of(sizeof(pila_event));
    waiting.count = log->events.count - log->published;
    if (waiting.count) waiting.at = log->events.at + log->published;
    return waiting;
}

/* ---- Copying ---- */

/* The arrays of one domain. */
typedef struct domain_copy {
    const pila_state_array *to, *from;
    int count;
} domain_copy;

static uint32_t stamp_count(const pila_state_array *of) {
    return of->by_row ? of->array->count / BLOCK : of->array->count;
}

static void copy_run(void *context, uint32_t first, uint32_t end) {
    const domain_copy *copy = context;
    for (int i = 0; i < copy->count; i++) {
        uint32_t items = copy->from[i].by_row ? BLOCK : 1;
        pila_array_copy_run(copy->to[i].array, copy->from[i].array, first * items, end * items);
    }
}

static void copy_arrays(const pila_state_arrays *to, const pila_state_arrays *from,
                        const pila_stamps stamps[DOMAINS], uint64_t since) {
    for (int first = 0, end = 0; first < STATE_ARRAYS; first = end) {
        pila_domain domain = from->at[first].domain;
        while (end < STATE_ARRAYS && from->at[end].domain == domain) end++;
        domain_copy copy = {to->at + first, from->at + first, end - first};
        if (domain == UNSTAMPED)
            copy_run(&copy, 0, NONE);
        else
            pila_stamps_visit(&stamps[domain], since, stamp_count(copy.from), copy_run, &copy);
    }
}

/* The extras that are copied to, and from. */
static void exchange_geometry(void *context, uint32_t first, uint32_t end) {
    const pila_extras *const *extras = context;
    pila_extras_retain(extras[1], first, end);
    pila_extras_release(extras[0], first, min_u32(end, extras[0]->items.count));
}

/* `to` keeps its own arrays, which have room. */
static void copy_state(pila_state *to, const pila_state *from, const pila_stamps stamps[DOMAINS],
                       uint64_t since) {
    const pila_extras *extras[2] = {&to->graph.store.extras, &from->graph.store.extras};
    pila_stamps_visit(&stamps[BY_EXTRA], since, extras[1]->items.count, exchange_geometry, extras);
    pila_extras_release(extras[0], extras[1]->items.count, extras[0]->items.count);

    pila_state_arrays into = pila_state_arrays_of(to, NULL),
                      out_of = pila_state_arrays_of(from, NULL);
    pila_array own[STATE_ARRAYS];
    pila_indices own_found = to->graph.found;
    for (int i = 0; i < STATE_ARRAYS; i++) own[i] = *into.at[i].array;
    memcpy(to, from, sizeof *to);
    to->graph.found = own_found;
    for (int i = 0; i < STATE_ARRAYS; i++) {
        own[i].count = out_of.at[i].array->count;
        *into.at[i].array = own[i];
    }
    copy_arrays(&into, &out_of, stamps, since);
    for (int i = 0; i < STATE_ARRAYS; i++)
        ASSERT(pila_array_equals(into.at[i].array, out_of.at[i].array));
}

/* These change in so many ways that nothing else marks them. */
static void mark_tiles_in_use(const pila_graph *graph) {
    for (uint32_t index = 0; index < graph->tiles.count; index++)
        if (graph->tiles.at[index].in_use) pila_mark_dirty(&graph->tiles.raw, index);
}

/* ---- Capturing ---- */

static bool reserve_snapshot(pila_snapshot *snapshot, const pila_world *world) {
    pila_state_arrays into = pila_state_arrays_of(&snapshot->state, NULL),
                      out_of = pila_state_arrays_of(&world->state, NULL);
    for (int i = 0; i < STATE_ARRAYS; i++)
        if (!pila_array_reserve(&snapshot->memory, into.at[i].array, out_of.at[i].array->count))
            return false;
    return pila_groups_reserve_copy(&snapshot->groups, &snapshot->memory, &world->groups) &&
           pila_array_reserve(&snapshot->memory, &snapshot->waiting_events,
                              waiting_events(&world->log).count);
}

/* Stamps all that the world holds, has it keep room for that, and moves its time on. Returns the
 * time that it was, or 0 if memory runs out. */
static uint64_t note_capture(pila_history *history, const pila_world *world) {
    pila_state_arrays arrays = pila_state_arrays_of(&world->state, NULL);
    for (const pila_state_array *of = arrays.at; of < arrays.at + STATE_ARRAYS; of++)
        if (of->domain != UNSTAMPED &&
            !pila_stamps_cover(&history->stamps[of->domain], &history->memory, stamp_count(of)))
            return 0;
    if (!pila_stamps_cover(&history->stamps[BY_SLOT], &history->memory, world->groups.slots.count))
        return 0;
    for (int i = 0; i < STATE_ARRAYS; i++)
        history->counts[i] = max_u32(history->counts[i], arrays.at[i].array->count);
    history->captured = true;
    mark_tiles_in_use(&world->state.graph);
    for (int domain = 0; domain < DOMAINS; domain++) history->stamps[domain].now++;
    return history->stamps[0].now - 1;
}

/* Of captures that run together only the first finds anything to stamp, so none moves the stamps
 * that another reads. */
static uint64_t begin_capture(const pila_world *world) {
    pila_history *history = (pila_history *)&world->history;
    for (uint32_t turns = 0; atomic_exchange(&history->locked, true);) pila_spin(&turns);
    uint64_t time = note_capture(history, world);
    atomic_store(&history->locked, false);
    return time;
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
    uint64_t time = into && reserve_snapshot(into, world) ? begin_capture(world) : 0;
    if (!pila_check_memory(call, time)) {
        if (into != *snapshot) pila_snapshot_destroy(into);
        return false;
    }
    const pila_stamps *stamps = world->history.stamps;
    copy_state(&into->state, &world->state, stamps, into->time);
    pila_groups_copy(&into->groups, &world->groups, &stamps[BY_SLOT], into->time);
    into->time = time;
    pila_array waiting = waiting_events(&world->log);
    pila_array_copy(&into->waiting_events, &waiting);
    *snapshot = into;
    return true;
}

/* ---- Restoring ---- */

/* An array that is to grow back has lost what lay past its end. */
static void mark_lost_items(const pila_array *array, uint32_t count, uint32_t wanted) {
    while (count < wanted) pila_mark_dirty(array, count++);
}

/* To every other snapshot, what a restore writes is a change like any other. */
static void mark_restored(pila_world *world, const pila_snapshot *snapshot) {
    pila_state_arrays own = pila_state_arrays_of(&world->state, NULL),
                      kept = pila_state_arrays_of(&snapshot->state, NULL);
    mark_tiles_in_use(&world->state.graph);
    for (int i = 0; i < STATE_ARRAYS; i++)
        if (own.at[i].domain != UNSTAMPED)
            mark_lost_items(own.at[i].array, stamp_count(&own.at[i]), stamp_count(&kept.at[i]));
    mark_lost_items(&world->groups.slots.raw, world->groups.slots.count,
                    snapshot->groups.slots.count);
    for (pila_stamps *stamps = world->history.stamps; stamps < world->history.stamps + DOMAINS;
         stamps++)
        pila_stamps_renew(stamps, snapshot->time);
}

/* A world keeps room for the most that any snapshot has held. */
bool pila_snapshot_restore(pila_call *call, pila_world *world, const pila_snapshot *snapshot) {
    if (!check_owner(call, world, snapshot)) return false;
    pila_state *state = &world->state;
    pila_settings given = state->given_settings, resolved = state->settings;
    const pila_stamps *stamps = world->history.stamps;
    mark_restored(world, snapshot);
    copy_state(state, &snapshot->state, stamps, snapshot->time);
    pila_groups_copy(&world->groups, &snapshot->groups, &stamps[BY_SLOT], snapshot->time);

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

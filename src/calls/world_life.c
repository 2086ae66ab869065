/* Creating and destroying worlds, changing their settings, gravity and origin, and snapshots. */
#include "calls/build.h"
#include "graph/islands.h"
#include "world/dirt.h"
#include "world/snapshot.h"
#include "world/state.h"

PILA_N(world_def) PILA_N(world_def_default)(void) {
    return (PILA_N(world_def)){.gravity.y = -9.81f,
                               .settings = pila_settings_default(),
                               .cookie = PILA_COOKIE,
                               .units_per_metre = 1};
}

static void destroy_world(pila_world *world) {
    pila_pool_destroy(&world->memory, world->workers.pool);
    pila_world_release(world);
    pila_memory memory = world->memory;
    pila_release(&memory, world, sizeof(public_world));
}

static void write_gravity(pila_world *world, public_vec gravity) {
    memcpy(world->state.gravity, &gravity, sizeof gravity);
}

static pila_world *allocate_world(const PILA_N(world_def) *def, const pila_settings *resolved) {
    pila_memory memory = {.allocator = def->allocator};
    pila_world *world = pila_allocate(&memory, sizeof(public_world));
    if (!world) return NULL;
    *world = (pila_world){.state = {.given_settings = def->settings, .settings = *resolved},
                          .memory = memory,
                          .workers.host = def->jobs,
                          .kernels = PILA_N(kernels_for)(resolved->backend),
                          .metre = def->units_per_metre,
                          .clock = pila_clock_default()};
    write_gravity(world, def->gravity);
    if (pila_world_init(world) &&
        pila_workers_resize(&world->workers, &world->memory, resolved->threads))
        return world;
    destroy_world(world);
    return NULL;
}

pila_world *PILA_N(create_world)(world_call *on, const PILA_N(world_def) *def) {
    pila_settings resolved;
    if (!(pila_check_cookie(&on->call, "cookie", def->cookie) &&
          pila_check_units(&on->call, def->units_per_metre) &&
          check_vec(on, "gravity", def->gravity, PILA_MAX_ACCELERATION * def->units_per_metre) &&
          pila_check_settings(&on->call, &def->settings, &resolved) &&
          pila_check_allocator(&on->call, &def->allocator)))
        return NULL;
    pila_world *world = allocate_world(def, &resolved);
    pila_check_memory(&on->call, world);
    return world;
}

pila_status PILA_N(world_create)(const PILA_N(world_def) *def, public_world **world) {
    world_call on = {.call = pila_call_begin(__func__)};
    if (world) *world = NULL;
    if (check_pointer(&on, "world", world) && check_pointer(&on, "def", def))
        *world = (public_world *)PILA_N(create_world)(&on, def);
    return end(&on);
}

void PILA_N(world_destroy)(public_world *world) {
    if (!world) return;
    world_call on;
    if (begin_world(&on, __func__, world) && check_not_stepping(&on)) destroy_world(on.world);
    end(&on);
}

static void wake_all(pila_graph *graph) {
    for (uint32_t id = 0; id < graph->store.infos.count; id++) pila_island_wake(graph, id);
}

pila_status PILA_N(world_get_settings)(const public_world *world, pila_settings *settings) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_pointer(&on, "settings", settings))
        *settings = on.world->state.given_settings;
    return end(&on);
}

pila_status PILA_N(world_set_settings)(public_world *world, const pila_settings *settings) {
    world_call on;
    pila_settings resolved;
    if (begin_world(&on, __func__, world) && pila_check_settings(&on.call, settings, &resolved) &&
        pila_check_memory(&on.call, pila_workers_resize(&on.world->workers, &on.world->memory,
                                                        resolved.threads))) {
        pila_state *state = &on.world->state;
        if (state->settings.sleep && !resolved.sleep) wake_all(&state->graph);
        state->given_settings = *settings;
        state->settings = resolved;
        on.world->kernels = PILA_N(kernels_for)(resolved.backend);
        pila_store_set_lanes(&state->graph.store, on.world->kernels->lanes);
    }
    return end(&on);
}

pila_status PILA_N(world_get_units_per_metre)(const public_world *world, float *units) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_pointer(&on, "units", units))
        *units = on.world->metre;
    return end(&on);
}

pila_status PILA_N(world_get_gravity)(const public_world *world, public_vec *gravity) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_pointer(&on, "gravity", gravity))
        *gravity = vec_out(vec_splat(on.world->state.gravity));
    return end(&on);
}

pila_status PILA_N(world_set_gravity)(public_world *world, public_vec gravity) {
    world_call on;
    if (begin_world(&on, __func__, world) &&
        check_vec(&on, "gravity", gravity, PILA_MAX_ACCELERATION * on.world->metre)) {
        if (vec_length_squared(vec_sub(vec_in(gravity), vec_splat(on.world->state.gravity))) > 0)
            wake_all(graph_of(&on));
        write_gravity(on.world, gravity);
    }
    return end(&on);
}

/* In doubles, so that nothing is lost between the position and its remainder. */
static void shift_position(vec *position, vec *remainder, vec origin) {
    for (int axis = 0; axis < AXES; axis++) {
        double shifted =
            (double)vec_at(*position, axis) - vec_at(origin, axis) + vec_at(*remainder, axis);
        ((float *)position)[axis] = (float)shifted;
        ((float *)remainder)[axis] = (float)(shifted - vec_at(*position, axis));
    }
}

static void shift_body(pila_world *world, uint32_t id, vec origin) {
    body_transform transform = collider_of(world, id)->transform;
    slot_path *path = &slot_of(world, id)->path;
    shift_position(&transform.position, &transform.remainder, origin);
    shift_position(&path->previous.position, &path->previous_remainder, origin);
    shift_position(&path->current.position, &path->current_remainder, origin);
    write_transform(world, id, &transform);
    pila_groups_mark_edited(&world->groups, *pila_world_record(world, id));
    if (!pila_info_has(pila_world_info(world, id), BODY_ENABLED)) return;
    *bounds_of(world, id) = fresh_bounds(world, &transform);
    PILA_N(tree_move)(tree_of(world, id), id, *bounds_of(world, id));
}

pila_status PILA_N(world_shift_origin)(public_world *world, public_vec origin) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_position(&on, "origin", origin)) {
        pila_state *state = &on.world->state;
        for (uint32_t id = 0; id < state->graph.store.infos.count; id++)
            if (pila_world_is_live(on.world, id)) shift_body(on.world, id, vec_in(origin));
        for (unsigned type = 0; type < BODY_TYPES; type++)
            PILA_N(tree_refit_moved)(&state->broad.trees[type], true);
        pila_world_mark_all_dirty(on.world);
        state->all_redrawn_frame = state->frame + 1;
    }
    return end(&on);
}

pila_status PILA_N(world_capture)(const public_world *world, pila_snapshot **snapshot) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_pointer(&on, "snapshot", snapshot))
        pila_snapshot_capture(&on.call, on.world, snapshot);
    return end(&on);
}

pila_status PILA_N(world_restore)(public_world *world, const pila_snapshot *snapshot) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_pointer(&on, "snapshot", snapshot) &&
        check_not_stepping(&on))
        pila_snapshot_restore(&on.call, on.world, snapshot);
    return end(&on);
}

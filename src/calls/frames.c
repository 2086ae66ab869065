/* Frames: taking the steps that are due, and reading what they did. */
#include "calls/checks.h"
#include "draw/clock.h"
#include "step/stages.h"
#include "world/events.h"

static void begin_frame(pila_world *world) {
    pila_state *state = &world->state;
    pila_events_begin_frame(&world->log);
    state->frame++;
    state->frame_steps = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->redrawn.count; i++) {
        uint32_t id = state->redrawn.at[i];
        pila_body_info *info = pila_world_info(world, id);
        bool lasts = pila_info_has(info, BODY_REDRAWN_NEXT);
        pila_store_mark_dirty(&state->graph.store, id);
        pila_info_set(info, BODY_REDRAWN_NEXT, false);
        pila_info_set(info, BODY_REDRAWN, lasts);
        if (lasts) state->redrawn.at[kept++] = id;
    }
    state->redrawn.count = kept;
}

/* The callback runs in the caller's own floating-point modes. */
static bool step_once(world_call *on) {
    pila_world *world = on->world;
    if (world->callback && !world->callback_has_run) {
        world->stepping = true;
        pila_float_modes_leave(on->call.caller_modes);
        world->callback(world->callback_context, world->state.steps + 1);
        on->call.caller_modes = pila_float_modes_enter();
        world->stepping = false;
        world->callback_has_run = true;
    }
    if (!PILA_N(take_step)(&on->call, world)) return false;
    world->callback_has_run = false;
    return true;
}

pila_status PILA_N(world_step)(public_world *world) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_not_stepping(&on)) {
        begin_frame(on.world);
        step_once(&on);
    }
    return end(&on);
}

static void advance(world_call *on, double seconds, pila_frame *frame) {
    pila_world *world = on->world;
    world->clock.step_seconds = world->state.settings.step_seconds;
    world->clock.max_steps_per_frame = world->state.settings.max_steps_per_frame;
    if (!pila_clock_tick(&on->call, &world->clock, seconds, frame)) return;
    begin_frame(world);
    int due = frame->steps;
    for (frame->steps = 0; frame->steps < due && step_once(on);) frame->steps++;
    if (frame->steps == due) return;
    pila_clock_give_back(&world->clock, due - frame->steps);
    frame->alpha = 1;
}

pila_status PILA_N(world_advance)(public_world *world, double seconds, pila_frame *frame) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_pointer(&on, "frame", frame) &&
        check_not_stepping(&on))
        advance(&on, seconds, frame);
    return end(&on);
}

pila_status PILA_N(world_set_step_callback)(public_world *world, pila_step_callback *callback,
                                            void *context) {
    world_call on;
    if (begin_world(&on, __func__, world)) {
        on.world->callback = callback;
        on.world->callback_context = context;
    }
    return end(&on);
}

pila_status PILA_N(world_get_events)(const public_world *world, PILA_N(events) *events) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_pointer(&on, "events", events)) {
        const pila_event_log *log = &on.world->log;
        *events = (PILA_N(events)){log->events.at,  log->published, log->hits.at,
                                   log->hits.count, log->breaks.at, log->breaks.count};
    }
    return end(&on);
}

static void list_moved(const pila_world *world, pila_body_list *list) {
    const pila_state *state = &world->state;
    const pila_store *store = &state->graph.store;
    bool all = state->all_redrawn_frame - state->frame <= 1;
    for (uint32_t tile = all ? STILL_TILE : KINEMATIC_TILE, row; tile < state->graph.tiles.count;
         tile++) {
        for (pila_block_list rest = state->graph.tiles.at[tile].rows;
             pila_block_list_walk(&store->blocks, &rest, &row);) {
            uint32_t id = store->row_ids.at[row];
            bool moved = all || *pila_store_column(store, row, COLUMN_STILL_STEPS) <=
                                    (float)state->frame_steps;
            if (moved && id != state->joints.anchor &&
                !pila_info_has(pila_world_info(world, id), BODY_REDRAWN))
                list_add(world, list, id);
        }
    }
    for (uint32_t i = 0; i < state->redrawn.count; i++)
        if (pila_world_is_live(world, state->redrawn.at[i]) &&
            state->redrawn.at[i] != state->joints.anchor)
            list_add(world, list, state->redrawn.at[i]);
}

pila_status PILA_N(world_list_moved)(const public_world *world, pila_body_list *list) {
    world_call on;
    if (begin_world(&on, __func__, world) && list_begin(&on, list)) {
        list_moved(on.world, list);
        list_end(&on, list);
    }
    return end(&on);
}

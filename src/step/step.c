/* The order of one step. It plans, reserves and then commits: planning changes nothing that affects
 * a result, and committing cannot fail. */
#include "base/system.h"
#include "continuous/sweep.h"
#include "schedule/tiles.h"
#include "step/contacts.h"
#include "step/stages.h"
#include "world/dirt.h"
#include "world/state.h"

typedef struct stopwatch {
    pila_stats *stats;
    double last;
} stopwatch;

static void lap(stopwatch *watch, pila_stage stage) {
    double now = pila_seconds_now();
    watch->stats->stage_seconds[stage] += now - watch->last;
    watch->stats->step_seconds += now - watch->last;
    watch->last = now;
}

static broad_task broad_task_of(pila_world *world) {
    pila_state *state = &world->state;
    pila_step_scratch *scratch = &world->scratch;
    uint32_t moving = pila_graph_moving_bodies(&state->graph),
             kinematic = state->graph.tiles.at[KINEMATIC_TILE].rows.count;
    return (broad_task){
        .broad = &state->broad,
        .store = &state->graph.store,
        .awake = {[PILA_BODY_DYNAMIC] = moving - kinematic, [PILA_BODY_KINEMATIC] = kinematic},
        .pairs = &state->pairs,
        .joints = &state->joints,
        .kernels = world->kernels->broad,
        .memory = &world->memory,
        .workers = &world->workers,
        .stats = &world->stats,
        .keyed = &scratch->keyed,
        .spare = &scratch->spare,
        .leaves = &scratch->leaves};
}

static uint32_t max_pairs_of(const pila_state *state) {
    uint64_t automatic = 2000000 + 32 * (uint64_t)state->graph.store.count;
    return state->settings.max_contacts    ? state->settings.max_contacts
           : automatic < PILA_MAX_CONTACTS ? (uint32_t)automatic
                                           : PILA_MAX_CONTACTS;
}

static void follow_bounds(pila_world *world) {
    const pila_indices *escaped = pila_shared_close(&world->scratch.escaped);
    broad_task task = broad_task_of(world);
    PILA_N(broad_follow)(&task, escaped);
    world->stats.escaped_bodies = escaped->count;
}

static bool plan(pila_call *call, pila_world *world, stopwatch *watch) {
    uint32_t max_pairs = max_pairs_of(&world->state);
    broad_task task = broad_task_of(world);
    if (!PILA_N(broad_find_pairs)(call, &task, max_pairs)) return false;
    lap(watch, PILA_STAGE_PAIRS);
    pila_chore creation = {PILA_N(broad_create_pairs), &task};
    if (!pila_check_memory(call, PILA_N(unpark_pairs)(world) &&
                                     pila_contacts_find_begun(world, task.keyed->count, &creation)))
        return false;
    lap(watch, PILA_STAGE_COLLIDE);
    bool planned = pila_check_memory(call, PILA_N(broad_rebuild_worn)(&task));
    lap(watch, PILA_STAGE_PAIRS);
    planned = planned && PILA_N(choose_children)(call, world, max_pairs) &&
              pila_check_memory(call, pila_contacts_plan_begun(world));
    lap(watch, PILA_STAGE_COLLIDE);
    planned = planned && pila_check_memory(call, pila_contacts_reserve(world));
    lap(watch, PILA_STAGE_GRAPH);
    if (!planned) pila_contacts_cancel(world);
    return planned;
}

static void commit(pila_world *world, stopwatch *watch) {
    pila_groups_begin_step(&world->groups);
    pila_contacts_remake(world);
    lap(watch, PILA_STAGE_COLLIDE);
    pila_contacts_edit(world);
    PILA_N(settle_bodies)(world);
    lap(watch, PILA_STAGE_GRAPH);
    pila_contacts_make_begun(world);
    PILA_N(smooth_seams)(world);
    lap(watch, PILA_STAGE_COLLIDE);
    pila_tiles_solve(world, &(pila_chore){pila_contacts_drop_parted, world});
    lap(watch, PILA_STAGE_SOLVE);
    follow_bounds(world);
    PILA_N(park_pairs)(world);
    lap(watch, PILA_STAGE_BOUNDS);
    PILA_N(apply_requests)(world);
    PILA_N(attend_to_joints)(world);
    lap(watch, PILA_STAGE_GRAPH);
    PILA_N(sweep_fast_bodies)(world);
    lap(watch, PILA_STAGE_SWEEP);
    PILA_N(report_contacts)(world);
    lap(watch, PILA_STAGE_REPORT);

    pila_state *state = &world->state;
    state->steps++;
    state->frame_steps++;
    state->displacement_unspent = true;
    state->last_step_seconds = (float)state->settings.step_seconds;
}

bool PILA_N(take_step)(pila_call *call, pila_world *world) {
    pila_stats before = world->stats;
    world->stats = (pila_stats){0};
    stopwatch watch = {&world->stats, pila_seconds_now()};
    pila_workers_take(&world->workers);
    world->workers.shared_seconds = 0;
    if (world->scratch.plan.shared) pila_workers_wake(&world->workers);

    bool planned = plan(call, world, &watch);
    if (planned) {
        commit(world, &watch);
        pila_world_mark_step_dirty(world);
        pila_world_trim(world);
    } else {
        pila_world_mark_all_dirty(world);
    }

    world->stats.serial_seconds = world->stats.step_seconds - world->workers.shared_seconds;
    pila_workers_release(&world->workers);
    if (!planned) world->stats = before;
    return planned;
}

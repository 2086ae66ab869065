/* Handing tiles to workers, as they were planned. */
#include "schedule/tiles.h"

#include "schedule/scratch.h"
#include "schedule/tile_job.h"

enum { SORT_STEPS = 32 };

/* So many kinematic bodies are worth a team. */
enum { SHARED_KINEMATIC_BODIES = 4096 };

static void solve_dealt(void *context, uint32_t first, uint32_t end, int worker) {
    pila_tiles_run *run = context;
    const pila_indices *dealt = &run->world->scratch.plan.dealt;
    for (uint32_t i = first; i < end; i++)
        pila_tile_work_alone(run, dealt->at[i], i + 1 < dealt->count ? dealt->at[i + 1] : NONE,
                             worker);
}

static void deal(void *context, pila_worker *worker) {
    const pila_tiles_run *run = context;
    pila_worker_deal(worker, run->world->scratch.plan.dealt.count, 1, solve_dealt, context);
}

/* Sorting keeps each member of a team to its own region. */
static bool needs_sorting(const pila_world *world, const pila_tile *tile) {
    return world->workers.count > 1 && world->state.steps % SORT_STEPS == 0 &&
           tile->arrivals > tile->constraint_count / 16;
}

static void give_routine(pila_large_tile *large, pila_tiles_run *run, pila_team *next) {
    large->run = run;
    large->needs_sorting =
        needs_sorting(run->world, &run->world->state.graph.tiles.at[large->index]);
    large->team.routine = pila_tile_work_together;
    large->team.context = large;
    large->team.next = next;
}

static void move_kinematic_bodies(pila_tiles_run *run) {
    pila_world *world = run->world;
    uint32_t bodies = world->state.graph.tiles.at[KINEMATIC_TILE].rows.count;
    if (bodies < SHARED_KINEMATIC_BODIES) {
        if (bodies) pila_tile_work_alone(run, KINEMATIC_TILE, NONE, 0);
        return;
    }
    pila_large_tile large = {.team.seats = pila_workers_all(&world->workers),
                             .index = KINEMATIC_TILE,
                             .memory = pila_worker_tile_scratch(&world->scratch, 0)};
    give_routine(&large, run, NULL);
    pila_workers_run(&world->workers, &large.team);
}

/* What each large tile does on one worker overlaps the other tiles, so only the longest is serial.
 */
static void solve_side_by_side(pila_tiles_run *run, pila_chore *chore) {
    pila_world *world = run->world;
    const pila_tile_plan *plan = &world->scratch.plan;
    pila_team everyone = {deal, run, pila_workers_all(&world->workers), .next = NULL},
              *teams = &everyone;
    for (uint32_t i = plan->large.count; i-- > 0; teams = &plan->large.at[i].team)
        give_routine(&plan->large.at[i], run, teams);
    pila_team one;
    pila_chore_assign(chore, &one, (uint32_t)world->workers.count - 1, teams);
    pila_workers_run(&world->workers, &one);
    double longest = 0;
    for (uint32_t i = 0; i < plan->large.count; i++)
        if (plan->large.at[i].serial_seconds > longest) longest = plan->large.at[i].serial_seconds;
    world->workers.shared_seconds -= longest;
}

static void count_work(pila_stats *stats, const pila_tile *tile, uint32_t lanes) {
    stats->tiles++;
    stats->solved_contacts += tile->constraint_count - pila_tile_joint_count(tile);
    stats->solved_joints += pila_tile_joint_count(tile);
    stats->hub_copies += tile->copies;
    for (pila_colour_set colours = tile->colours; colours;)
        for (uint32_t list = pila_colour_pop(&colours); list < pila_tile_lists(tile);
             list += COLOURS)
            stats->solver_lanes += (tile->lists[list].count + lanes - 1) & ~(lanes - 1);
}

void pila_tiles_solve(pila_world *world, pila_chore *chore) {
    pila_state *state = &world->state;
    pila_graph *graph = &state->graph;
    pila_tiles_run run = {.world = world,
                          .pass = {graph, state->steps + 1,
                                   state->settings.sleep ? state->settings.sleep_seconds : 0},
                          .step =
                              pila_step_context_of(&state->settings, state->gravity, world->metre)};
    for (uint32_t index = FIRST_SOLVED_TILE; index < graph->tiles.count; index++)
        if (graph->tiles.at[index].rows.count)
            count_work(&world->stats, &graph->tiles.at[index], world->kernels->lanes);
    pila_shared_open(&state->pairs.stale);

    /* These go first, since the other tiles read them. */
    move_kinematic_bodies(&run);
    if (world->scratch.plan.shared) {
        solve_side_by_side(&run, chore);
    } else {
        chore->run(chore->context, 0, 1, 0);
        deal(&run, &(pila_worker){0});
    }
    pila_shared_close(&state->pairs.stale);
    world->stats.pressed_bodies = run.pressed_bodies;
    world->stats.strained_joints = run.strained_joints;
    world->stats.bounce_passes = run.bounce_passes;
}

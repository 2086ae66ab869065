/* Handing tiles to workers, and the job that each one is. */
#include "world/tiles.h"

#include "bodies/tolerances.h"
#include "graph/order.h"
#include "graph/review.h"
#include "world/tile_forecast.h"

/* With fewer bodies than this to hand over, waking a thread costs more than it saves. */
enum { SHARED_BODIES = 768 };

/* A team meets after every colour of every pass, which pays only for a tile of this many bodies
 * times the floats of a contact row: about 2,700 bodies in 3D and 6,000 in 2D. */
enum { TEAM_WORK = 240000 };

/* So many bodies stay in cache from one step to the next, and gain nothing by a forecast. */
enum { CACHED_BODIES = 16384 };

enum { TIDY_STEPS = 32 };

static uint32_t moving_bodies(const pila_graph *graph, bool planned) {
    const pila_tile *still = &graph->tiles.at[STILL_TILE];
    return graph->store.count - (planned ? still->planned_bodies : still->rows.count);
}

static bool fits_in_cache(const pila_tile *tile) { return tile->rows.count <= 4 * TILE_BODIES; }

static bool is_large(const pila_world *world, uint32_t bodies) {
    return bodies * world->kernels->solve.row_floats > TEAM_WORK;
}

/* A tile that is much of a thread's share would keep the others waiting. */
static bool is_giant(const pila_world *world, uint32_t bodies, uint32_t moving) {
    return is_large(world, bodies) &&
           4 * (uint64_t)bodies * (uint64_t)world->workers.count > moving;
}

/* Only a tile that is too large for the cache gains by order. The leaves of the tree follow space.
 */
static bool needs_tidying(const pila_world *world, const pila_tile *tile) {
    return world->state.steps % TIDY_STEPS == 0 && is_large(world, tile->rows.count) &&
           tile->arrivals > tile->contact_count / 16;
}

static void put_in_order(pila_world *world, pila_tile *tile) {
    pila_graph *graph = &world->state.graph;
    pila_keyed *items = world->scratch.keyed.at, *spare = world->scratch.spare.at;
    if (tile->overflow_unsorted) pila_tile_sort_overflow(graph, tile, items, spare);
    if (needs_tidying(world, tile))
        pila_tile_tidy(graph, tile, world->state.tree_places.at, items, spare);
}

/* A tile's scratch holds its forecast, its lists of blocks and bundles, and then the solver's. */
static size_t list_lines(size_t blocks, size_t bundles) {
    return (FORECAST_STRETCHES * sizeof(pila_stretch) +
            (blocks + bundles) * sizeof(pila_block_use)) /
               CACHE_LINE +
           1;
}

static size_t tile_lines(const pila_world *world, uint32_t bodies, uint32_t contacts) {
    size_t blocks = blocks_for(bodies), bundles = contacts / BLOCK + fewer(contacts, COLOURS);
    return list_lines(blocks, bundles) +
           pila_tile_scratch_size(&world->kernels->solve, blocks, bundles) * sizeof(float) /
               CACHE_LINE;
}

bool pila_tiles_reserve(pila_world *world) {
    pila_graph *graph = &world->state.graph;
    pila_step_scratch *scratch = &world->scratch;
    pila_memory *memory = &world->memory;
    uint32_t moving = moving_bodies(graph, true);
    uint32_t sorted =
        graph->overflow_count + scratch->keyed.count; /* all that begin may overflow */
    size_t contacts = 0;
    scratch->first_worker_lines = scratch->worker_lines = 0;
    for (uint32_t i = KINEMATIC_TILE; i < graph->tiles.count; i++) {
        const pila_tile *tile = &graph->tiles.at[i];
        size_t lines = tile_lines(world, tile->planned_bodies, tile->planned_contacts);
        if (lines > scratch->first_worker_lines) scratch->first_worker_lines = lines;
        if (lines > scratch->worker_lines && !is_giant(world, tile->planned_bodies, moving))
            scratch->worker_lines = lines;
        contacts += tile->planned_contacts;
        sorted = more(sorted, tile->planned_bodies);
    }
    return pila_array_reserve(memory, &scratch->keyed.raw, sorted) &&
           pila_array_reserve(memory, &scratch->spare.raw, sorted) &&
           pila_array_reserve(memory, &scratch->lines,
                              scratch->first_worker_lines +
                                  (size_t)(world->workers.count - 1) * scratch->worker_lines) &&
           pila_array_reserve(memory, &graph->stale.items.raw,
                              contacts < graph->pair_count ? contacts : graph->pair_count) &&
           pila_shared_reserve(memory, &scratch->watched, graph->watched_count) &&
           pila_shared_reserve(memory, &scratch->escaped, moving) &&
           pila_shared_reserve(memory, &scratch->fast,
                               graph->store.count -
                                   world->state.trees[PILA_BODY_STATIC].body_count);
}

typedef struct tiles_run {
    pila_world *world;
    pila_step_rules rules[LEVELS];
    pila_review review;
    uint32_t moving;
} tiles_run;

static void lay_out_task(pila_tile_task *task, const pila_world *world, const pila_tile *tile,
                         int worker, bool forecast) {
    const pila_graph *graph = &world->state.graph;
    const pila_step_scratch *scratch = &world->scratch;
    size_t first_line =
        worker == 0 ? 0
                    : scratch->first_worker_lines + (size_t)(worker - 1) * scratch->worker_lines;
    char *memory = (char *)scratch->lines.at + first_line * CACHE_LINE;

    pila_stretch *stretches = (void *)memory;
    if (forecast) {
        const pila_tile *next = tile + 1 < graph->tiles.at + graph->tiles.count ? tile + 1 : NULL;
        task->forecast =
            pila_tile_forecast(world, tile, next && fits_in_cache(next) ? next : NULL, stretches);
    }
    pila_block_use *blocks = (void *)(stretches + FORECAST_STRETCHES);
    task->blocks = blocks;
    task->block_count = pila_chain_list(&graph->store.blocks, tile->rows, blocks);
    pila_block_use *bundles = blocks + task->block_count;
    task->bundle_uses = bundles;
    uint32_t *starts = task->colour_starts;
    for (uint32_t colour = 0; colour < COLOURS; colour++)
        starts[colour + 1] =
            starts[colour] +
            pila_chain_list(&graph->bundle_pool, tile->colours[colour], bundles + starts[colour]);
    void *records = memory + list_lines(task->block_count, starts[COLOURS]) * CACHE_LINE;
    task->scratch = pila_tile_scratch_at(records, &world->kernels->solve, task->block_count);
}

static void prepare_job(pila_tile_job *job, const tiles_run *run, uint32_t index, int worker) {
    pila_world *world = run->world;
    pila_state *state = &world->state;
    pila_graph *graph = &state->graph;
    const pila_tile *tile = &graph->tiles.at[index];
    const pila_record_sizes *sizes = &world->kernels->sizes;
    bool kinematic = index == KINEMATIC_TILE;
    *job = (pila_tile_job){
        .task = {.rules = run->rules[tile->level],
                 .columns = graph->store.columns.at,
                 .bundles = graph->bundles.at,
                 .manifolds = graph->manifolds.at,
                 .locals = graph->store.locals.at,
                 .ground_velocities = graph->store.colliders.at + sizes->floats_before_velocity,
                 .ground_stride = sizes->collider / sizeof(float),
                 .watched = &world->scratch.watched,
                 .heaviest = run->rules[0].plain || tile->level == LEVELS - 1 ? 0 : tile->heaviest},
        .graph = graph,
        .groups = &world->groups,
        .kinematic = kinematic,
        .sleep_speed = state->settings.sleep_speed * world->metre,
        .sleep_seconds = kinematic ? 0 : run->review.sleep_seconds,
        .sweep_distance = kinematic             ? SWEEP_SHARE * PILA_MIN_HALF_SIZE * world->metre
                          : state->bouncy_count ? BOUNCY_SWEEP_DISTANCE * world->metre
                                                : FAR_APART,
        .escaped = &world->scratch.escaped,
        .fast = &world->scratch.fast};
    bool forecast = run->moving > CACHED_BODIES && tile->contact_count > 0 && fits_in_cache(tile);
    lay_out_task(&job->task, world, tile, worker, forecast);
}

typedef struct tile_work {
    const pila_world *world;
    pila_tile_job job;
} tile_work;

static void work_on_tile(void *context, pila_member *member) {
    tile_work *work = context;
    const pila_kernels *kernels = work->world->kernels;
    pila_tile_job *job = &work->job;
    if (!job->kinematic)
        pila_tile_solve((pila_tile_solver){&kernels->solve, &work->world->scalar->solve},
                        &job->task, member);
    pila_member_share(member, 0, job->task.block_count, BLOCK_GRAIN, kernels->finish.bodies, job);
    pila_member_share(member, 0, job->task.colour_starts[COLOURS], 4 * BUNDLE_GRAIN,
                      kernels->finish.contacts, job);
}

static void solve_tile(const tiles_run *run, uint32_t index, int worker, bool together) {
    tile_work work;
    work.world = run->world;
    prepare_job(&work.job, run, index, worker);
    if (together)
        pila_workers_team_up(&run->world->workers, work_on_tile, &work);
    else
        work_on_tile(&work, &(pila_member){.index = worker});
    if (index == KINEMATIC_TILE) return;
    /* The solver has finished with its records, and they are more than large enough. */
    pila_island *islands = (void *)work.job.task.scratch.velocities;
    pila_review_tile(&run->review, index, atomic_load(&work.job.sleepy),
                     atomic_load(&work.job.task.strained), islands);
}

static void solve_small_tiles(void *context, uint32_t first, uint32_t end, int worker) {
    const tiles_run *run = context;
    for (uint32_t index = FIRST_SOLVED_TILE + first; index < FIRST_SOLVED_TILE + end; index++) {
        uint32_t bodies = run->world->state.graph.tiles.at[index].rows.count;
        if (bodies && !is_giant(run->world, bodies, run->moving))
            solve_tile(run, index, worker, false);
    }
}

static void count_work(pila_stats *stats, const pila_tile *tile, uint32_t lanes) {
    stats->tiles++;
    stats->solved_contacts += tile->contact_count;
    for (uint32_t colour = 0; colour < COLOURS; colour++) {
        size_t count = tile->colours[colour].count;
        if (pila_colour_overflows(colour)) stats->overflow_contacts += count;
        stats->solver_lanes += pila_colour_overflows(colour)
                                   ? count * lanes
                                   : (count + lanes - 1) & ~(size_t)(lanes - 1);
    }
}

void pila_tiles_solve(pila_world *world) {
    pila_state *state = &world->state;
    pila_graph *graph = &state->graph;
    const pila_record_sizes *sizes = &world->kernels->sizes;
    tiles_run run = {.world = world,
                     .moving = moving_bodies(graph, false),
                     .review = {graph, state->steps + 1, world->metre,
                                state->settings.sleep ? state->settings.sleep_seconds : 0,
                                sizes->floats_before_forces, sizes->points}};
    for (uint32_t level = 0; level < LEVELS; level++)
        run.rules[level] =
            pila_step_rules_of(&state->settings, state->gravity, world->metre, level);
    pila_shared_open(&graph->stale);

    /* The kinematic tile goes first, since the others read its bodies. */
    uint32_t small_bodies = 0, largest = 0;
    for (uint32_t index = KINEMATIC_TILE; index < graph->tiles.count; index++) {
        pila_tile *tile = &graph->tiles.at[index];
        if (tile->rows.count == 0) continue;
        put_in_order(world, tile);
        bool giant = is_giant(world, tile->rows.count, run.moving);
        if (giant || index == KINEMATIC_TILE) {
            solve_tile(&run, index, 0, giant);
        } else {
            small_bodies += tile->rows.count;
            largest = more(largest, tile->rows.count);
        }
        if (index != KINEMATIC_TILE) count_work(&world->stats, tile, world->kernels->lanes);
    }
    pila_workers_share(small_bodies - largest > SHARED_BODIES ? &world->workers : NULL,
                       graph->tiles.count - FIRST_SOLVED_TILE, 1, solve_small_tiles, &run);
    pila_shared_close(&graph->stale);
}

/* Handing tiles to workers, and the job that each one is. */
#include "schedule/tiles.h"

#include "bodies/tolerances.h"
#include "graph/island_pass.h"
#include "graph/order.h"
#include "schedule/prefetch.h"
#include "schedule/scratch.h"

/* With fewer bodies than this to hand over, waking a thread costs more than it saves. */
enum { SHARED_BODIES = 768 };

/* A group of workers meets after every colour of every pass, which pays only for a tile of this
 * many bodies times the floats of a contact row: about 2,700 bodies in 3D and 6,000 in 2D. */
enum { GROUP_WORK = 240000 };

/* So many bodies stay in cache from one step to the next, and gain nothing by prefetching. */
enum { CACHED_BODIES = 16384 };

enum { SORT_STEPS = 32 };

static uint32_t moving_bodies(const pila_graph *graph, bool planned) {
    const pila_tile *still = &graph->tiles.at[STILL_TILE];
    return graph->store.count - (planned ? still->planned_bodies : still->rows.count);
}

static bool fits_in_cache(const pila_tile *tile) { return tile->rows.count <= 4 * TILE_BODIES; }

static bool is_large(const pila_world *world, uint32_t bodies) {
    return bodies * pila_max_row_floats(&world->kernels->solve) > GROUP_WORK;
}

/* A tile that is much of a thread's share would keep the others waiting. */
static bool is_giant(const pila_world *world, uint32_t bodies, uint32_t moving) {
    return is_large(world, bodies) &&
           4 * (uint64_t)bodies * (uint64_t)world->workers.count > moving;
}

/* Sorting keeps each worker of a group to its own region. The tree's leaves follow space. */
static bool needs_sorting(const pila_world *world, const pila_tile *tile) {
    return world->workers.count > 1 && world->state.steps % SORT_STEPS == 0 &&
           is_large(world, tile->rows.count) && tile->arrivals > tile->constraint_count / 16;
}

static void sort_tile(pila_world *world, pila_tile *tile) {
    pila_sort_scratch scratch = {world->scratch.keyed.at, world->scratch.spare.at,
                                 world->scratch.lines.at};
    pila_tile_sort(&world->state.graph, tile, world->state.broad.places.at, scratch);
}

bool pila_tiles_reserve(pila_world *world) {
    pila_graph *graph = &world->state.graph;
    pila_step_scratch *scratch = &world->scratch;
    pila_memory *memory = &world->memory;
    uint32_t moving = moving_bodies(graph, true);
    /* The most that is sorted at once. */
    uint32_t sorted = 0;
    size_t contacts = 0;
    scratch->first_worker_lines = scratch->worker_lines = 0;
    for (uint32_t i = KINEMATIC_TILE; i < graph->tiles.count; i++) {
        const pila_tile *tile = &graph->tiles.at[i];
        size_t lines = pila_tile_scratch_lines(world, tile);
        if (lines > scratch->first_worker_lines) scratch->first_worker_lines = lines;
        if (lines > scratch->worker_lines && !is_giant(world, tile->planned_bodies, moving))
            scratch->worker_lines = lines;
        contacts += tile->planned_constraints;
        sorted = max_u32(sorted, tile->planned_bodies + tile->planned_copies);
    }
    size_t lines = pila_tile_scratch_start(scratch, world->workers.count);
    size_t stale = contacts < graph->constraints.count ? contacts : graph->constraints.count;
    size_t not_static = graph->store.count - world->state.broad.trees[PILA_BODY_STATIC].body_count;
    return pila_array_reserve(memory, &scratch->keyed.raw, sorted) &&
           pila_array_reserve(memory, &scratch->spare.raw, sorted) &&
           pila_array_reserve(memory, &scratch->lines, lines) &&
           pila_array_reserve(memory, &scratch->redirects.raw,
                              graph->hubs.count ? graph->bundles.capacity : 0) &&
           pila_array_reserve(memory, &world->state.pairs.stale.items.raw, stale) &&
           pila_shared_reserve(memory, &scratch->reporting, world->state.pairs.reporting_count) &&
           pila_shared_reserve(memory, &scratch->noted_joints, world->state.joints.edges.count) &&
           pila_shared_reserve(memory, &scratch->escaped, moving) &&
           pila_shared_reserve(memory, &scratch->fast, not_static);
}

typedef struct tiles_run {
    pila_world *world;
    pila_step_context step;
    pila_island_pass pass;
    uint32_t moving;
    _Atomic uint32_t pressed_bodies, bounce_passes, strained_joints; /* for the statistics */
} tiles_run;

/* A kinematic body may meet the thinnest body there can be. */
static float sweep_distance(const pila_world *world, bool kinematic) {
    if (kinematic) return SWEEP_SHARE * PILA_MIN_HALF_SIZE * world->metre;
    return FAR_APART;
}

static void note_pressed(const pila_tile_task *task, uint32_t local) {
    pila_tile_job *job = (pila_tile_job *)task;
    uint32_t first_copy = task->block_count * BLOCK;
    if (local >= first_copy) local = task->hubs.copies[local - first_copy].hub;
    uint32_t row = task->blocks[local / BLOCK].block * BLOCK + local % BLOCK;
    pila_loan_request(pila_store_column(&job->graph->store, row, COLUMN_LOAN));
    atomic_store_explicit(&job->pressed, true, memory_order_relaxed);
}

/* The search for loads borrows the solver's records that come before `totals`, and its rows. The
 * plain solver lends nothing. */
static void prepare_masses(tiles_run *run, pila_tile_job *job) {
    const pila_world *world = run->world;
    pila_tile_task *task = &job->task;
    pila_load_task loads = {job->graph,
                            job->tile,
                            world->metre,
                            task->step.seconds,
                            world->state.last_step_seconds,
                            task->scratch.velocities,
                            task->rows[0],
                            task->scratch.totals,
                            world->kernels->solve.bodies->record_floats};
    ASSERT(world->kernels->solve.rows[ROW_PIVOT]->row_floats >= 2 * LOAN_CONTACT_FLOATS);
    ASSERT(task->scratch.totals - task->scratch.velocities >=
           (ptrdiff_t)job->tile->rows.count * LOAN_SCRATCH_FLOATS);
    ASSERT(world->kernels->solve.rows[ROW_POINT]->row_floats >= 2 * LOAN_CONTACT_FLOATS);
    if (job->tile->has_loans && !task->step.plain) {
        atomic_fetch_add_explicit(&run->pressed_bodies, world->kernels->lend_mass(&loads),
                                  memory_order_relaxed);
        task->has_loans = job->tile->has_loans;
    }
    if (job->tile->copies) world->kernels->share_hubs(&loads, task);
}

static void prepare_joints(tiles_run *run, pila_tile_job *job) {
    pila_world *world = run->world;
    const pila_joints *joints = &world->state.joints;
    pila_tile_task *task = &job->task;
    task->joints.items = joints->edges.items.at;
    task->joints.rules = joints->rules.at;
    task->joints.constraints = job->graph->constraints.items.at;
    task->joints.transforms = job->graph->store.colliders.at;
    task->joints.transform_stride = task->ground_stride;
    task->joints.ground_lead = task->step.seconds;
    task->joints.noted = &world->scratch.noted_joints;
    if (!job->tile->has_strain || task->step.plain) return;
    job->assemblies = (pila_assemblies){job->graph,
                                        joints,
                                        task,
                                        &world->kernels->solve,
                                        job->assemblies.links,
                                        0,
                                        job->assemblies.scratch};
    atomic_fetch_add_explicit(&run->strained_joints,
                              world->kernels->find_assemblies(&job->assemblies),
                              memory_order_relaxed);
}

static void prepare_job(pila_tile_job *job, const tiles_run *run, uint32_t index, int worker) {
    pila_world *world = run->world;
    pila_state *state = &world->state;
    pila_graph *graph = &state->graph;
    pila_tile *tile = &graph->tiles.at[index];
    const pila_record_sizes *sizes = &world->kernels->sizes;
    bool kinematic = index == KINEMATIC_TILE;
    *job = (pila_tile_job){
        .task = {.step = run->step,
                 .columns = graph->store.columns.at,
                 .bundles = graph->bundles.at,
                 .manifolds = graph->records.at,
                 .locals = graph->store.locals.at,
                 .ground_velocities = graph->store.colliders.at + sizes->floats_before_velocity,
                 .ground_stride = sizes->collider / sizeof(float),
                 .reporting = &world->scratch.reporting,
                 .note_pressed = note_pressed,
                 .pressing_ratio = PRESSING_RATIO,
                 .pressing_speed =
                     PRESSING_RATIO * REFERENCE_GRAVITY * world->metre * run->step.seconds},
        .graph = graph,
        .tile = tile,
        .groups = &world->groups,
        .kinematic = kinematic,
        .sleep_speed = state->settings.sleep_speed * world->metre,
        .sleep_seconds = kinematic ? 0 : run->pass.sleep_seconds,
        .sweep_distance = sweep_distance(world, kinematic),
        .escaped = &world->scratch.escaped,
        .fast = &world->scratch.fast,
        .stale = &state->pairs.stale};
    pila_memory_range *room =
        pila_tile_scratch_lay_out(&job->task, world, tile, worker, &job->assemblies);
    if (run->moving <= CACHED_BODIES || tile->constraint_count == 0 || !fits_in_cache(tile)) return;
    bool has_next = index + 1 < graph->tiles.count && fits_in_cache(tile + 1);
    job->task.prefetches = pila_tile_prefetches(world, tile, has_next ? tile + 1 : NULL, room);
}

typedef struct tile_work {
    const pila_world *world;
    pila_tile_job job;
} tile_work;

static void work_on_tile(void *context, pila_worker *worker) {
    tile_work *work = context;
    const pila_kernels *kernels = work->world->kernels;
    pila_tile_job *job = &work->job;
    if (!job->kinematic)
        pila_tile_solve((pila_tile_solver){.wide = &kernels->solve}, &job->task, worker);
    pila_worker_share(worker, 0, job->task.block_count, BLOCK_GRAIN, kernels->publish->bodies, job);
    pila_worker_share(worker, 0, job->task.list_starts[CONTACT_LISTS], 4 * BUNDLE_GRAIN,
                      kernels->publish->contacts, job);
}

static void count_bounce_passes(tiles_run *run, const pila_tile_task *task) {
    if (!atomic_load(&task->bouncy)) return;
    for (int substep = 0; substep < task->step.substeps; substep++)
        atomic_fetch_add_explicit(&run->bounce_passes,
                                  atomic_load(&task->bounce_rounds[substep]) + 1u,
                                  memory_order_relaxed);
}

static void solve_tile(tiles_run *run, uint32_t index, int worker, bool together) {
    tile_work work;
    work.world = run->world;
    prepare_job(&work.job, run, index, worker);
    prepare_masses(run, &work.job);
    if (pila_task_has_joints(&work.job.task)) prepare_joints(run, &work.job);
    if (together)
        pila_workers_run_together(&run->world->workers, work_on_tile, &work);
    else
        work_on_tile(&work, &(pila_worker){.index = worker});
    if (index == KINEMATIC_TILE) return;
    count_bounce_passes(run, &work.job.task);
    work.job.tile->has_loans |= atomic_load(&work.job.pressed);
    work.job.tile->has_strain = atomic_load(&work.job.task.joints.strained);
    /* The solver has finished with its records, and they are more than large enough. */
    pila_island *islands = (void *)work.job.task.scratch.velocities;
    pila_island_pass_run(&run->pass, index, atomic_load(&work.job.sleepy), islands);
}

static void solve_small_tiles(void *context, uint32_t first, uint32_t end, int worker) {
    tiles_run *run = context;
    for (uint32_t index = FIRST_SOLVED_TILE + first; index < FIRST_SOLVED_TILE + end; index++) {
        uint32_t bodies = run->world->state.graph.tiles.at[index].rows.count;
        if (bodies && !is_giant(run->world, bodies, run->moving))
            solve_tile(run, index, worker, false);
    }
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

void pila_tiles_solve(pila_world *world) {
    pila_state *state = &world->state;
    pila_graph *graph = &state->graph;
    tiles_run run = {.world = world,
                     .moving = moving_bodies(graph, false),
                     .pass = {graph, state->steps + 1,
                              state->settings.sleep ? state->settings.sleep_seconds : 0},
                     .step = pila_step_context_of(&state->settings, state->gravity, world->metre)};
    pila_shared_open(&state->pairs.stale);

    /* The kinematic tile goes first, since the others read its bodies. */
    uint32_t small_bodies = 0, largest = 0;
    for (uint32_t index = KINEMATIC_TILE; index < graph->tiles.count; index++) {
        pila_tile *tile = &graph->tiles.at[index];
        if (tile->rows.count == 0) continue;
        if (needs_sorting(world, tile)) sort_tile(world, tile);
        bool giant = is_giant(world, tile->rows.count, run.moving);
        if (giant || index == KINEMATIC_TILE) {
            solve_tile(&run, index, 0, giant);
        } else {
            small_bodies += tile->rows.count;
            largest = max_u32(largest, tile->rows.count);
        }
        if (index != KINEMATIC_TILE) count_work(&world->stats, tile, world->kernels->lanes);
    }
    pila_workers_share(small_bodies - largest > SHARED_BODIES ? &world->workers : NULL,
                       graph->tiles.count - FIRST_SOLVED_TILE, 1, solve_small_tiles, &run);
    pila_shared_close(&state->pairs.stale);
    world->stats.pressed_bodies = run.pressed_bodies;
    world->stats.strained_joints = run.strained_joints;
    world->stats.bounce_passes = run.bounce_passes;
}

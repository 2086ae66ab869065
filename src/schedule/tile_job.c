/* Readying a tile for the solver, solving it, and what follows. */
#include "schedule/tile_job.h"

#include "base/system.h"
#include "bodies/tolerances.h"
#include "graph/order.h"
#include "schedule/prefetch.h"
#include "schedule/scratch.h"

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
static void prepare_masses(pila_tiles_run *run, pila_tile_job *job) {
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

static void prepare_joints(pila_tiles_run *run, pila_tile_job *job) {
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
                                        world->scratch.lines.at,
                                        world->scratch.plan.worker_lines * CACHE_LINE};
    atomic_fetch_add_explicit(&run->strained_joints,
                              world->kernels->find_assemblies(&job->assemblies),
                              memory_order_relaxed);
}

static void prepare_job(pila_tile_job *job, const pila_tiles_run *run, uint32_t index,
                        char *memory) {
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
    pila_tile_scratch_lay_out(job, world, memory);
}

static void count_bounce_passes(pila_tiles_run *run, const pila_tile_task *task) {
    if (!atomic_load(&task->bouncy)) return;
    for (int substep = 0; substep < task->step.substeps; substep++)
        atomic_fetch_add_explicit(&run->bounce_passes,
                                  atomic_load(&task->bounce_rounds[substep]) + 1u,
                                  memory_order_relaxed);
}

static void prepare_loads(pila_tiles_run *run, pila_tile_job *job) {
    prepare_masses(run, job);
    if (pila_task_has_joints(&job->task)) prepare_joints(run, job);
}

static void do_job(const pila_kernels *kernels, pila_tile_job *job, pila_worker *worker) {
    if (!job->kinematic)
        pila_tile_solve((pila_tile_solver){.wide = &kernels->solve}, &job->task, worker);
    pila_worker_share(worker, 0, job->task.block_count, BLOCK_GRAIN, kernels->publish->bodies, job);
    pila_worker_share(worker, 0, job->task.list_starts[CONTACT_LISTS], 4 * BUNDLE_GRAIN,
                      kernels->publish->contacts, job);
}

static void end_job(pila_tiles_run *run, pila_tile_job *job, uint32_t index) {
    if (job->kinematic) return;
    count_bounce_passes(run, &job->task);
    job->tile->has_loans |= atomic_load(&job->pressed);
    job->tile->has_strain = atomic_load(&job->task.joints.strained);
    /* The solver has finished with its records, and they are more than large enough. */
    pila_island *islands = (void *)job->task.scratch.velocities;
    pila_island_pass_run(&run->pass, index, atomic_load(&job->sleepy), islands);
}

void pila_tile_work_alone(pila_tiles_run *run, uint32_t index, uint32_t next, int worker) {
    pila_tile_job job;
    pila_memory_range *ranges = pila_worker_ranges(&run->world->scratch, worker);
    prepare_job(&job, run, index, pila_worker_tile_scratch(&run->world->scratch, worker));
    pila_tile_choose_prefetches(&job.task, run->world, index, next, ranges);
    prepare_loads(run, &job);
    do_job(run->world->kernels, &job, &(pila_worker){.index = worker});
    end_job(run, &job, index);
}

static void begin_large_job(void *context, uint32_t first, uint32_t end, int worker) {
    pila_large_tile *large = context;
    double start = pila_seconds_now();
    (void)first, (void)end, (void)worker;
    prepare_job(&large->job, large->run, large->index, large->memory);
    large->job.task.streams = true;
    prepare_loads(large->run, &large->job);
    large->serial_seconds = pila_seconds_now() - start;
}

static void end_large_job(void *context, uint32_t first, uint32_t end, int worker) {
    pila_large_tile *large = context;
    double start = pila_seconds_now();
    (void)first, (void)end, (void)worker;
    end_job(large->run, &large->job, large->index);
    large->serial_seconds += pila_seconds_now() - start;
}

void pila_tile_work_together(void *context, pila_worker *worker) {
    pila_large_tile *large = context;
    pila_world *world = large->run->world;
    if (large->needs_sorting)
        pila_tile_sort(&(pila_tile_order){&world->state.graph,
                                          &world->state.graph.tiles.at[large->index],
                                          world->state.broad.places.at, large->memory},
                       worker);
    pila_worker_share(worker, 0, 1, 1, begin_large_job, large);
    do_job(world->kernels, &large->job, worker);
    pila_worker_deal(worker, 1, 1, end_large_job, large);
}

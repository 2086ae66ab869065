/* One step of the caller's own bodies, joints and manifolds, a tile at a time, by the world's
 * solver. */
#include <string.h>

#include "batch/check.h"
#include "batch/colours.h"
#include "batch/joints.h"
#include "batch/plan.h"
#include "batch/transfer.h"
#include "kernels/kernels.h"
#include "solve/records.h"
#include "solve/task.h"

typedef PILA_N(batch) public_batch;

typedef struct batch_run {
    const public_batch *batch;
    pila_step_context step;
    pila_tile_solver solver;
    uint32_t lanes;
    pila_batch_plan plan;
    body_record *ground_velocities;
    pila_batch_joints joints;

    /* Each tile uses these in turn. */
    float *columns, *scratch;
    pila_block_use *blocks;
    float *manifolds;
} batch_run;

public_batch PILA_N(batch_default)(void) {
    return (public_batch){.gravity.y = -9.81f,
                          .settings = pila_settings_default(),
                          .units_per_metre = 1,
                          .cookie = PILA_COOKIE};
}

static bool reserve(batch_run *run, pila_workspace *workspace) {
    const public_batch *batch = run->batch;
    pila_batch_graph graph = {batch->bodies.inverse_mass,
                              (uint32_t)batch->bodies.count,
                              batch->manifolds,
                              sizeof(public_manifold),
                              offsetof(public_manifold, point_count),
                              (uint32_t)batch->manifold_count,
                              batch->joints,
                              sizeof *batch->joints,
                              offsetof(PILA_N(batch_joint), axes),
                              (uint32_t)batch->joint_count,
                              AXES};
    if (!pila_batch_plan_make(&run->plan, workspace, &graph) ||
        !PILA_N(load_batch_joints)(&run->joints, workspace, batch, run->step.substep_rate))
        return false;
    uint64_t blocks = run->plan.most_blocks, bundles = run->plan.most_bundles;
    uint64_t scratch = blocks * pila_tile_scratch_size(run->solver.wide, 1, 0) +
                       bundles * pila_tile_scratch_size(run->solver.wide, 0, 1);
    if (batch->joint_count) scratch += blocks * pila_pose_block_floats(run->solver.wide);
    for (int own = 0; own < JOINT_CLASSES; own++)
        scratch += (uint64_t)run->plan.most_joint_bundles[own] *
                   pila_joint_bundle_floats(run->solver.wide, own);
    uint64_t sizes[] = {(uint64_t)run->plan.ground_count * sizeof(body_record),
                        blocks * BLOCK * sizeof(body_columns), scratch * sizeof(float),
                        blocks * sizeof(pila_block_use), bundles * BLOCK * sizeof(manifold)};
    void *parts[5];
    if (!pila_workspace_take(workspace, ROOM_TILE, 5, sizes, parts)) return false;
    run->ground_velocities = parts[0];
    run->columns = parts[1];
    run->scratch = parts[2];
    run->blocks = parts[3];
    run->manifolds = parts[4];
    return true;
}

static public_manifold *manifold_in_lane(const batch_run *run, const pila_batch_tile *tile,
                                         uint32_t bundle, uint32_t lane) {
    return &run->batch->manifolds[run->plan.bundles[tile->first_bundle + bundle].items[lane]];
}

static void load_tile(const batch_run *run, const pila_batch_tile *tile) {
    const public_bodies *bodies = &run->batch->bodies;
    uint32_t blocks = blocks_for(tile->body_count);
    for (uint32_t i = 0; i < blocks; i++)
        run->blocks[i] =
            (pila_block_use){.block = i, .count = min_u32(BLOCK, tile->body_count - i * BLOCK)};
    /* Kernels read whole blocks, so the spare rows repeat the last body. */
    for (uint32_t row = 0; row < blocks * BLOCK; row++) {
        uint32_t body = run->plan.bodies[tile->first_body + min_u32(row, tile->body_count - 1)];
        load_body(row_in(run->columns, row, run->lanes), run->lanes, bodies, body,
                  run->joints.jointed && run->joints.jointed[body]);
    }
    for (uint32_t i = 0; i < tile->list_starts[CONTACT_LISTS]; i++) {
        for (uint32_t lane = 0; lane < BLOCK; lane++) {
            manifold loaded;
            memset(&loaded, 0, sizeof loaded);
            if (lane < run->plan.bundle_uses[tile->first_bundle + i].count)
                load_manifold(&loaded, bodies, manifold_in_lane(run, tile, i, lane), &run->step);
            manifold_store(manifold_at(run->manifolds, i * BLOCK + lane), &loaded);
        }
    }
}

static void solve_tile(const batch_run *run, const pila_batch_tile *tile) {
    uint32_t blocks = blocks_for(tile->body_count);
    bool has_joints = tile->list_starts[LISTS] > tile->list_starts[CONTACT_LISTS];
    pila_tile_task task = {.step = run->step,
                           .classes = has_joints ? ROW_CLASSES : CONTACT_CLASSES,
                           .serial_colours = pila_batch_overflow_colours(),
                           .columns = run->columns,
                           .blocks = run->blocks,
                           .block_count = blocks,
                           .bundles = run->plan.bundles + tile->first_bundle,
                           .bundle_uses = run->plan.bundle_uses + tile->first_bundle,
                           .manifolds = run->manifolds,
                           .locals = run->plan.locals,
                           .ground_velocities = (const float *)run->ground_velocities,
                           .ground_stride = RECORD_FLOATS,
                           .joints = {.items = run->joints.items,
                                      .rules = run->joints.rules,
                                      .transforms = run->joints.transforms,
                                      .transform_stride = FLOATS(body_transform)}};
    memcpy(task.list_starts, tile->list_starts, sizeof task.list_starts);
    pila_tile_place_scratch(&task, run->scratch, run->solver.wide);
    pila_tile_solve(run->solver, &task, &(pila_worker){0});
    run->solver.wide->bodies->finalize(&task, 0, blocks, 0);
}

static void return_tile(const batch_run *run, const pila_batch_tile *tile) {
    const public_bodies *bodies = &run->batch->bodies;
    for (uint32_t row = 0; row < tile->body_count; row++)
        return_body(bodies, run->plan.bodies[tile->first_body + row],
                    row_in(run->columns, row, run->lanes), run->lanes);
    for (uint32_t i = 0; i < tile->list_starts[CONTACT_LISTS]; i++)
        for (uint32_t lane = 0; lane < run->plan.bundle_uses[tile->first_bundle + i].count;
             lane++) {
            manifold solved = manifold_load(manifold_at(run->manifolds, i * BLOCK + lane));
            return_manifold(manifold_in_lane(run, tile, i, lane), bodies, &solved,
                            run->step.substep_seconds);
        }
}

/* A manifold with no dynamic body gets no impulses. */
static void clear_idle_manifolds(const public_batch *batch) {
    const manifold idle = {.geometry.normal = vec_unit(0)};
    const float *inverse_mass = batch->bodies.inverse_mass;
    for (size_t i = 0; i < batch->manifold_count; i++) {
        public_manifold *given = &batch->manifolds[i];
        if (inverse_mass[given->a] == 0 && inverse_mass[given->b] == 0)
            return_manifold(given, &batch->bodies, &idle, 0);
    }
}

static void take_step(const batch_run *run) {
    const public_bodies *bodies = &run->batch->bodies;
    for (uint32_t i = 0; i < bodies->count; i++)
        if (bodies->inverse_mass[i] == 0)
            scatter_motion(records_from((float *)run->ground_velocities, run->plan.locals[i]),
                           given_velocity(bodies, i));
    for (uint32_t i = 0; i < run->plan.tile_count; i++) {
        load_tile(run, &run->plan.tiles[i]);
        solve_tile(run, &run->plan.tiles[i]);
        return_tile(run, &run->plan.tiles[i]);
    }
    if (run->plan.has_idle) clear_idle_manifolds(run->batch);
    for (uint32_t i = 0; i < bodies->count; i++)
        if (bodies->inverse_mass[i] == 0) move_ground(bodies, i, run->step.seconds);
    PILA_N(return_batch_joints)(&run->joints, run->batch, run->step.substep_seconds);
}

static void solve_checked(pila_call *call, const public_batch *batch,
                          const pila_settings *settings) {
    const pila_kernels *kernels = PILA_N(kernels_for)(settings->backend);
    float gravity[3] = {0};
    memcpy(gravity, &batch->gravity, sizeof batch->gravity);
    batch_run run = {.batch = batch,
                     .step = pila_step_context_of(settings, gravity, batch->units_per_metre),
                     .solver = {&kernels->solve, &PILA_N(kernels_for)(PILA_BACKEND_SCALAR)->solve},
                     .lanes = kernels->lanes};
    pila_workspace own = pila_workspace_empty();
    if (pila_check_memory(call, reserve(&run, batch->workspace ? batch->workspace : &own)))
        take_step(&run);
    pila_workspace_release(&own);
}

pila_status PILA_N(solve)(const public_batch *batch) {
    pila_call call = pila_call_begin(__func__);
    pila_settings settings;
    if (PILA_N(check_batch)(&call, batch, &settings)) solve_checked(&call, batch, &settings);
    return pila_call_end(&call);
}

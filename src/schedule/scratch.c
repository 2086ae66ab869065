/* Measuring and laying out a worker's scratch. */
#include "schedule/scratch.h"

#include "graph/order.h"

static size_t lines_for(size_t bytes) { return (bytes + CACHE_LINE - 1) / CACHE_LINE; }

static size_t greater(size_t a, size_t b) { return a > b ? a : b; }

/* A split has at least two copies, so each phase has at most half as many splits. */
static size_t list_lines(size_t blocks, size_t bundles, size_t copies) {
    size_t bytes = (blocks + bundles) * sizeof(pila_block_use) +
                   copies * (sizeof(pila_copy) + sizeof(pila_split));
    return lines_for(bytes);
}

/* At most, for so many constraints in so many classes. */
static size_t bundles_for(const pila_tile *tile, uint32_t constraints, uint32_t classes) {
    return constraints / BLOCK + min_u32(constraints, classes * pila_colour_count(tile->colours));
}

static size_t assembly_lines(uint32_t joints) {
    return lines_for(joints * sizeof(pila_assembly_link));
}

static size_t tile_lines(const pila_world *world, const pila_tile *tile) {
    const pila_solve_kernels *kernels = &world->kernels->solve;
    uint32_t joints = 0, copies = tile->planned_copies;
    size_t blocks = blocks_for(tile->planned_bodies), records = blocks + blocks_for(copies);
    size_t bundles = 0, floats = 0;
    for (int own = 0; own < JOINT_CLASSES; own++) {
        size_t of_class = bundles_for(tile, tile->planned_joints[own], 1);
        joints += tile->planned_joints[own];
        bundles += of_class;
        floats += of_class * pila_joint_bundle_floats(kernels, own);
    }
    size_t contacts = bundles_for(tile, tile->planned_constraints - joints, CONTACT_CLASSES);
    floats += pila_tile_scratch_size(kernels, records, contacts) +
              (joints ? records * pila_pose_block_floats(kernels) : 0);
    return list_lines(blocks, contacts + bundles, copies) + assembly_lines(joints) +
           floats * sizeof(float) / CACHE_LINE;
}

/* A team may first sort its tile there. */
static size_t large_tile_lines(const pila_world *world, const pila_large_tile *large) {
    const pila_graph *graph = &world->state.graph;
    const pila_tile *tile = &graph->tiles.at[large->index];
    return greater(
        tile_lines(world, tile),
        lines_for(pila_tile_sort_bytes(graph, tile->planned_bodies, tile->planned_constraints)));
}

static uint32_t most_joints(const pila_world *world) {
    const pila_graph *graph = &world->state.graph;
    uint32_t most = 0;
    for (uint32_t i = FIRST_SOLVED_TILE; i < graph->tiles.count; i++) {
        uint32_t joints = 0;
        for (int own = 0; own < JOINT_CLASSES; own++)
            joints += graph->tiles.at[i].planned_joints[own];
        most = max_u32(most, joints);
    }
    return most;
}

/* A lone worker takes the large tiles one after another too, so then all share its room. */
bool pila_tile_scratch_reserve(pila_world *world) {
    pila_tile_plan *plan = &world->scratch.plan;
    const pila_tile *tiles = world->state.graph.tiles.at;
    bool lone = world->workers.count == 1;
    size_t most = tile_lines(world, &tiles[KINEMATIC_TILE]), of_teams = 0;
    for (uint32_t i = 0; i < plan->dealt.count; i++)
        most = greater(most, tile_lines(world, &tiles[plan->dealt.at[i]]));
    for (uint32_t i = 0; i < plan->large.count; i++) {
        size_t lines = large_tile_lines(world, &plan->large.at[i]);
        if (lone)
            most = greater(most, lines);
        else
            of_teams += lines;
    }
    plan->lines_before_tile = lines_for(pila_direct_solver_bytes(most_joints(world)) +
                                        PREFETCH_RANGES * sizeof(pila_memory_range));
    plan->worker_lines = plan->lines_before_tile + most;
    size_t of_workers = plan->worker_lines * (size_t)world->workers.count;
    if (!pila_array_reserve(&world->memory, &world->scratch.lines, of_workers + of_teams))
        return false;

    char *next = (char *)world->scratch.lines.at + of_workers * CACHE_LINE;
    for (uint32_t i = 0; i < plan->large.count; i++) {
        plan->large.at[i].memory = lone ? pila_worker_tile_scratch(&world->scratch, 0) : next;
        if (!lone) next += large_tile_lines(world, &plan->large.at[i]) * CACHE_LINE;
    }
    return true;
}

void pila_tile_scratch_lay_out(pila_tile_job *job, const pila_world *world, char *memory) {
    const pila_graph *graph = job->graph;
    const pila_tile *tile = job->tile;
    pila_tile_task *task = &job->task;
    pila_block_use *blocks = (void *)memory;
    task->blocks = blocks;
    task->block_count = pila_block_list_blocks(&graph->store.blocks, tile->rows, blocks);

    pila_block_use *bundles = blocks + task->block_count;
    task->bundle_uses = bundles;
    uint32_t count = 0;
    task->classes = pila_tile_lists(tile) / COLOURS;
    for (uint32_t list = 0; list < task->classes * COLOURS; list++) {
        if (tile->lists[list].count)
            count +=
                pila_block_list_blocks(&graph->bundle_pool, tile->lists[list], bundles + count);
        task->list_starts[list + 1] = count;
    }

    pila_copy *copies = (void *)(bundles + count);
    pila_split *splits = (void *)(copies + tile->copies);
    task->hubs = (pila_tile_hubs){.copy_count = tile->copies,
                                  .copies = copies,
                                  .splits = {splits, splits + tile->copies / 2},
                                  .redirects = world->scratch.redirects.at};

    uint32_t joints = pila_tile_joint_count(tile);
    memory += list_lines(task->block_count, count, tile->copies) * CACHE_LINE;
    job->assemblies.links = (void *)memory;
    void *records = memory + assembly_lines(joints) * CACHE_LINE;
    pila_tile_place_scratch(task, records, &world->kernels->solve);
}

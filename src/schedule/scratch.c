/* Measuring and laying out a worker's scratch. */
#include "schedule/scratch.h"

#include "schedule/prefetch.h"

/* A split has at least two copies, so each phase has at most half as many splits. */
static size_t list_lines(size_t blocks, size_t bundles, size_t copies) {
    size_t bytes = PREFETCH_RANGES * sizeof(pila_memory_range) +
                   (blocks + bundles) * sizeof(pila_block_use) +
                   copies * (sizeof(pila_copy) + sizeof(pila_split));
    return bytes / CACHE_LINE + 1;
}

/* At most, for so many constraints in so many classes. */
static size_t bundles_for(const pila_tile *tile, uint32_t constraints, uint32_t classes) {
    return constraints / BLOCK + min_u32(constraints, classes * pila_colour_count(tile->colours));
}

static size_t assembly_lines(uint32_t joints) {
    return joints ? pila_assembly_bytes(joints) / CACHE_LINE + 1 : 0;
}

size_t pila_tile_scratch_lines(const pila_world *world, const pila_tile *tile) {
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

pila_memory_range *pila_tile_scratch_lay_out(pila_tile_task *task, const pila_world *world,
                                             const pila_tile *tile, int worker,
                                             pila_assemblies *assemblies) {
    const pila_graph *graph = &world->state.graph;
    char *memory = (char *)world->scratch.lines.at +
                   pila_tile_scratch_start(&world->scratch, worker) * CACHE_LINE;
    pila_memory_range *ranges = (void *)memory;

    pila_block_use *blocks = (void *)(ranges + PREFETCH_RANGES);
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
    assemblies->scratch = memory;
    assemblies->links =
        (void *)(memory + pila_assembly_bytes(joints) - joints * sizeof(pila_assembly_link));
    void *records = memory + assembly_lines(joints) * CACHE_LINE;
    pila_tile_place_scratch(task, records, &world->kernels->solve);
    return ranges;
}

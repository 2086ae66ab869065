/* Listing the ranges of memory that tiles use. */
#include "schedule/prefetch.h"

typedef struct list_builder {
    pila_prefetch_list prefetches;
    const pila_memory_range *limit;
} list_builder;

/* An index for each body of a tile, by row, and the range that they span. */
typedef struct index_set {
    const pila_block_pool *pool;
    pila_block_list rows;
    const uint32_t *indices;
    uint32_t least, most;
} index_set;

static void add(list_builder *to, const pila_array *array, uint32_t first, uint32_t count) {
    if (to->prefetches.last < to->limit)
        pila_prefetch_add(&to->prefetches, pila_array_item(array, first), count * array->item_size);
}

static index_set by_row(const pila_store *store, const pila_tile *tile,
                        const pila_indices *indices) {
    index_set set = {&store->blocks, tile->rows, indices->at, NONE, 0};
    for (pila_block_list rest = tile->rows; rest.count;) {
        pila_block_use use = pila_block_list_take_block(set.pool, &rest);
        const uint32_t *block = set.indices + use.block * BLOCK;
        for (uint32_t lane = 0; lane < use.count; lane++) {
            set.least = min_u32(set.least, block[lane]);
            set.most = max_u32(set.most, block[lane]);
        }
    }
    return set;
}

/* Records that lie close together are one range, which memory serves much faster. */
static void add_records(list_builder *to, const pila_array *array, const index_set *set) {
    if (set->rows.count == 0) return;
    if (set->most - set->least < 2 * set->rows.count) {
        add(to, array, set->least, set->most - set->least + 1);
        return;
    }
    uint32_t row;
    for (pila_block_list rest = set->rows; pila_block_list_walk(set->pool, &rest, &row);)
        add(to, array, set->indices[row], 1);
}

static void add_next_tile(list_builder *to, const pila_graph *graph, const pila_tile *tile) {
    const pila_store *store = &graph->store;
    index_set ids = by_row(store, tile, &store->row_ids);
    add_records(to, &store->locals.raw, &ids);
    for (uint32_t list = 0; list < pila_tile_lists(tile); list++) {
        for (pila_block_list rest = tile->lists[list]; rest.count;) {
            uint32_t bundle = pila_block_list_take_block(&graph->bundle_pool, &rest).block;
            add(to, &graph->bundles.raw, bundle, 1);
            add(to, &graph->records.raw, bundle, 1);
        }
    }
    for (pila_block_list rest = tile->rows; rest.count;) {
        uint32_t row = pila_block_list_take_block(&store->blocks, &rest).block * BLOCK;
        add(to, &store->columns.raw, row, BLOCK);
        add(to, &store->row_records.raw, row, BLOCK);
    }
}

pila_prefetch_list pila_tile_prefetches(const pila_world *world, const pila_tile *tile,
                                        const pila_tile *next,
                                        pila_memory_range room[PREFETCH_RANGES]) {
    const pila_store *store = &world->state.graph.store;
    list_builder to = {{room, room, 0, 0}, room + PREFETCH_RANGES};
    index_set ids = by_row(store, tile, &store->row_ids),
              records = by_row(store, tile, &store->row_records);
    if (next) add_next_tile(&to, &world->state.graph, next);
    add_records(&to, &world->groups.slots.raw, &records);
    add_records(&to, &store->colliders.raw, &ids);
    add_records(&to, &store->displacements.raw, &ids);
    add_records(&to, &store->bounds.raw, &ids);

    const pila_settings *settings = &world->state.settings;
    size_t fetches = (size_t)(tile->constraint_count / world->kernels->lanes + 1) * 2 *
                     (size_t)settings->substeps * (size_t)settings->iterations;
    to.prefetches.pace = (uint32_t)(to.prefetches.bytes / CACHE_LINE / fetches + 1);
    return to.prefetches;
}

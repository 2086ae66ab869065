/* Listing the ranges of memory that tiles use. */
#include "schedule/prefetch.h"

/* So many bodies stay in cache from one step to the next, and gain nothing by prefetching. */
enum { CACHED_BODIES = 2048 };

typedef struct list_builder {
    pila_prefetch_list prefetches;
    const pila_memory_range *limit;
} list_builder;

/* The range of the indices that a tile's bodies have in some array. Records that lie close together
 * are one range, which memory serves much faster. It is empty if they are scattered. */
typedef struct index_range {
    uint32_t first, count;
} index_range;

static void add(list_builder *to, const pila_array *array, uint32_t first, uint32_t count) {
    if (to->prefetches.last < to->limit)
        pila_prefetch_add(&to->prefetches, pila_array_item(array, first), count * array->item_size);
}

static index_range range_of(const pila_store *store, const pila_tile *tile,
                            const pila_indices *by_row) {
    uint32_t least = NONE, most = 0;
    for (pila_block_list rest = tile->rows; rest.count;) {
        pila_block_use use = pila_block_list_take_block(&store->blocks, &rest);
        const uint32_t *block = by_row->at + use.block * BLOCK;
        for (uint32_t lane = 0; lane < use.count; lane++) {
            least = min_u32(least, block[lane]);
            most = max_u32(most, block[lane]);
        }
    }
    return most - least < 2 * tile->rows.count ? (index_range){least, most - least + 1}
                                               : (index_range){0};
}

static void add_records(list_builder *to, const pila_array *array, index_range range) {
    if (range.count) add(to, array, range.first, range.count);
}

static void add_next_tile(list_builder *to, const pila_graph *graph, const pila_tile *tile) {
    const pila_store *store = &graph->store;
    add_records(to, &store->locals.raw, range_of(store, tile, &store->row_ids));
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

static pila_prefetch_list list_prefetches(const pila_world *world, const pila_tile *tile,
                                          index_range ids, const pila_tile *next,
                                          pila_memory_range room[PREFETCH_RANGES]) {
    const pila_store *store = &world->state.graph.store;
    list_builder to = {{room, room, 0, 0}, room + PREFETCH_RANGES};
    if (next) add_next_tile(&to, &world->state.graph, next);
    add_records(&to, &world->groups.slots.raw, range_of(store, tile, &store->row_records));
    add_records(&to, &store->colliders.raw, ids);
    add_records(&to, &store->displacements.raw, ids);
    add_records(&to, &store->bounds.raw, ids);

    const pila_settings *settings = &world->state.settings;
    size_t fetches = (size_t)(tile->constraint_count / world->kernels->lanes + 1) * 2 *
                     (size_t)settings->substeps * (size_t)settings->iterations;
    to.prefetches.pace = (uint32_t)(to.prefetches.bytes / CACHE_LINE / fetches + 1);
    return to.prefetches;
}

static bool fits_in_cache(const pila_tile *tile) { return tile->rows.count <= 4 * TILE_BODIES; }

/* A list is worked off between rows, so it needs enough of those, and it pays only for bodies whose
 * records lie together. */
void pila_tile_choose_prefetches(pila_tile_task *task, const pila_world *world, uint32_t index,
                                 uint32_t next, pila_memory_range room[PREFETCH_RANGES]) {
    const pila_graph *graph = &world->state.graph;
    const pila_tile *tiles = graph->tiles.at, *tile = &tiles[index];
    if (pila_graph_moving_bodies(graph) <= CACHED_BODIES) return;
    index_range ids = fits_in_cache(tile) && tile->constraint_count > tile->rows.count / 4
                          ? range_of(&graph->store, tile, &graph->store.row_ids)
                          : (index_range){0};
    task->streams = ids.count == 0;
    if (task->streams) return;
    bool has_next = next != NONE && fits_in_cache(&tiles[next]);
    task->prefetches = list_prefetches(world, tile, ids, has_next ? &tiles[next] : NULL, room);
}

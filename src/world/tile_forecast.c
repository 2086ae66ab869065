/* Listing the stretches of memory that tiles use. */
#include "world/tile_forecast.h"

typedef struct forecaster {
    pila_forecast forecast;
    const pila_stretch *limit;
} forecaster;

/* Indices that lie 16 to a block, in the blocks of some chains. */
typedef struct index_set {
    const pila_chain_pool *pool;
    const pila_chain *chains;
    uint32_t chain_count;
    const uint32_t *indices;
    size_t block_stride; /* in indices */
    uint32_t count, least, most;
} index_set;

static void add(forecaster *to, const pila_array *array, uint32_t first, uint32_t count) {
    if (to->forecast.last < to->limit)
        pila_forecast_add(&to->forecast, pila_array_item(array, first), count * array->item_size);
}

static index_set measured(index_set set) {
    set.least = NONE;
    for (uint32_t i = 0; i < set.chain_count; i++) {
        set.count += set.chains[i].count;
        for (pila_chain rest = set.chains[i]; rest.count;) {
            pila_block_use use = pila_chain_take_block(set.pool, &rest);
            const uint32_t *indices = set.indices + use.block * set.block_stride;
            for (uint32_t lane = 0; lane < use.count; lane++) {
                set.least = fewer(set.least, indices[lane]);
                set.most = more(set.most, indices[lane]);
            }
        }
    }
    return set;
}

/* Records that lie close together are one stretch, which memory serves much faster. */
static void add_records(forecaster *to, const pila_array *array, const index_set *set) {
    if (set->count == 0) return;
    if (set->most - set->least < 2 * set->count) {
        add(to, array, set->least, set->most - set->least + 1);
        return;
    }
    for (uint32_t i = 0; i < set->chain_count; i++) {
        for (pila_chain rest = set->chains[i]; rest.count;) {
            pila_block_use use = pila_chain_take_block(set->pool, &rest);
            for (uint32_t lane = 0; lane < use.count; lane++)
                add(to, array, set->indices[use.block * set->block_stride + lane], 1);
        }
    }
}

static index_set by_row(const pila_store *store, const pila_tile *tile,
                        const pila_indices *indices) {
    return measured((index_set){&store->blocks, &tile->rows, 1, indices->at, BLOCK, 0, 0, 0});
}

static void add_next_tile(forecaster *to, const pila_graph *graph, const pila_tile *tile) {
    const pila_store *store = &graph->store;
    index_set pairs = measured((index_set){&graph->bundle_pool, tile->colours, COLOURS,
                                           (const uint32_t *)graph->bundles.at,
                                           sizeof(pila_bundle) / sizeof(uint32_t), 0, 0, 0});
    index_set ids = by_row(store, tile, &store->row_ids);
    add_records(to, &graph->manifolds.raw, &pairs);
    add_records(to, &store->locals.raw, &ids);
    for (uint32_t colour = 0; colour < COLOURS; colour++)
        for (pila_chain rest = tile->colours[colour]; rest.count;)
            add(to, &graph->bundles.raw, pila_chain_take_block(&graph->bundle_pool, &rest).block,
                1);
    for (pila_chain rest = tile->rows; rest.count;) {
        uint32_t row = pila_chain_take_block(&store->blocks, &rest).block * BLOCK;
        add(to, &store->columns.raw, row, BLOCK);
        add(to, &store->row_records.raw, row, BLOCK);
    }
}

pila_forecast pila_tile_forecast(const pila_world *world, const pila_tile *tile,
                                 const pila_tile *next, pila_stretch room[FORECAST_STRETCHES]) {
    const pila_store *store = &world->state.graph.store;
    forecaster to = {{room, room, 0, 0}, room + FORECAST_STRETCHES};
    index_set ids = by_row(store, tile, &store->row_ids),
              records = by_row(store, tile, &store->row_records);
    if (next) add_next_tile(&to, &world->state.graph, next);
    add_records(&to, &world->groups.slots.raw, &records);
    add_records(&to, &store->colliders.raw, &ids);
    add_records(&to, &store->travels.raw, &ids);
    add_records(&to, &store->bounds.raw, &ids);

    const pila_settings *settings = &world->state.settings;
    size_t fetches = (size_t)(tile->contact_count / world->kernels->lanes + 1) * 2 *
                     (size_t)settings->substeps * (size_t)settings->iterations;
    to.forecast.pace = (uint32_t)(to.forecast.bytes / CACHE_LINE / fetches + 1);
    return to.forecast;
}

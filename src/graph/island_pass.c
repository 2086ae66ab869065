/* Finds all the islands of a tile at once, by union-find over its constraints. */
#include "graph/island_pass.h"

enum { UPKEEP_STEPS = 32 };

typedef struct tile_pass {
    const pila_island_pass *pass;
    const pila_graph *graph;
    pila_tile *tile;
    pila_island *islands;
} tile_pass;

static uint32_t root_of(pila_island *islands, uint32_t local) {
    while (islands[local].parent != local)
        local = islands[local].parent = islands[islands[local].parent].parent;
    return local;
}

static pila_island *island_of(const tile_pass *at, uint32_t id) {
    return &at->islands[root_of(at->islands, at->graph->store.locals.at[id])];
}

static void join(pila_island *into, pila_island *from) {
    from->parent = into->parent;
    into->size += from->size;
    into->restless |= from->restless;
}

static void find_islands(const tile_pass *at) {
    const pila_store *store = &at->graph->store;
    float sleep_seconds = at->pass->sleep_seconds;
    uint32_t place;
    for (pila_block_list rest = at->tile->rows;
         pila_block_list_walk(&store->blocks, &rest, &place);) {
        bool rests = sleep_seconds > 0 &&
                     *pila_store_column(store, place, COLUMN_REST_SECONDS) >= sleep_seconds &&
                     pila_info_has(&store->infos.at[store->row_ids.at[place]], BODY_CAN_SLEEP);
        at->islands[rest.count] =
            (pila_island){.parent = rest.count, .size = 1, .restless = !rests};
    }
    for (uint32_t list = 0; list < pila_tile_lists(at->tile); list++) {
        if (pila_colour_is_ground(list % COLOURS)) continue;
        for (pila_block_list rest = at->tile->lists[list];
             pila_block_list_walk(&at->graph->bundle_pool, &rest, &place);) {
            const pila_bundle *bundle = &at->graph->bundles.at[place / BLOCK];
            pila_island *a = island_of(at, bundle->a[place % BLOCK]),
                        *b = island_of(at, bundle->b[place % BLOCK]);
            if (a != b) join(a->size >= b->size ? a : b, a->size >= b->size ? b : a);
        }
    }
}

/* A belt may carry its load more slowly than the speed of sleep, and must not drop it. */
static void keep_loads_of_belts_awake(const tile_pass *at) {
    const pila_graph *graph = at->graph;
    uint32_t row;
    for (pila_block_list rest = at->tile->rows;
         pila_block_list_walk(&graph->store.blocks, &rest, &row);) {
        uint32_t id = graph->store.row_ids.at[row];
        pila_island *island = &at->islands[root_of(at->islands, rest.count)];
        for (pila_edge edge = pila_edges_of(&graph->constraints, id);
             !island->restless && pila_edges_next(&graph->constraints, &edge);)
            island->restless =
                pila_graph_node(graph, edge.other)->is_belt || pila_graph_node(graph, id)->is_belt;
    }
}

void pila_island_pass_run(const pila_island_pass *pass, uint32_t index, bool sleepy,
                          pila_island *islands) {
    pila_graph *graph = pass->graph;
    pila_tile *tile = &graph->tiles.at[index];
    bool upkeep = pass->step % UPKEEP_STEPS == 0;
    bool may_sleep = sleepy && pila_sleep_is_due(pass->step);
    bool overfull = upkeep && tile->rows.count > 2 * graph->tile_bodies;
    bool sparse = upkeep && tile->rows.count < graph->tile_bodies / 4 && graph->open_tile != index;
    if (!may_sleep && !overfull && !sparse) return;

    tile_pass at = {pass, graph, tile, islands};
    find_islands(&at);
    if (may_sleep && graph->store.extras.items.count) keep_loads_of_belts_awake(&at);
    uint32_t row;
    for (pila_block_list rest = tile->rows;
         pila_block_list_walk(&graph->store.blocks, &rest, &row);) {
        const pila_island *island = &islands[root_of(islands, rest.count)];
        bool sleeps = may_sleep && !island->restless;
        if (!sleeps && !sparse && !(overfull && island->size <= tile->rows.count / 2)) continue;
        pila_graph_node(graph, graph->store.row_ids.at[row])->request =
            sleeps ? REQUEST_SLEEP : REQUEST_REASSIGN;
        tile->has_requests = true;
    }
}

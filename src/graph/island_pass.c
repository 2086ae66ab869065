/* Finds all the islands of a tile at once, by union-find over its contacts, and judges each. */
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

static float max_float(float a, float b) { return a > b ? a : b; }

static void join(pila_island *into, pila_island *from) {
    from->parent = into->parent;
    into->size += from->size;
    into->heaviest = max_float(into->heaviest, from->heaviest);
    into->restless |= from->restless;
}

static void find_islands(const tile_pass *at) {
    const pila_store *store = &at->graph->store;
    float sleep_seconds = at->pass->sleep_seconds;
    uint32_t place;
    at->tile->heaviest = 0;
    for (pila_block_list rest = at->tile->rows;
         pila_block_list_walk(&store->blocks, &rest, &place);) {
        bool rests = sleep_seconds > 0 &&
                     *pila_store_column(store, place, COLUMN_REST_SECONDS) >= sleep_seconds &&
                     pila_info_has(&store->infos.at[store->row_ids.at[place]], BODY_CAN_SLEEP);
        float mass = 1 / *pila_store_column(store, place, COLUMN_INVERSE_MASS);
        at->islands[rest.count] =
            (pila_island){.parent = rest.count, .size = 1, .heaviest = mass, .restless = !rests};
        at->tile->heaviest = max_float(at->tile->heaviest, mass);
    }
    for (uint32_t list = 0; list < LISTS; list++) {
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

static float inverse_mass_of(const pila_store *store, uint32_t id) {
    return *pila_store_column(store, store->infos.at[id].row, COLUMN_INVERSE_MASS);
}

static void weigh_contact(const tile_pass *at, uint32_t place, bool ground) {
    const pila_graph *graph = at->graph;
    const pila_bundle *bundle = &graph->bundles.at[place / BLOCK];
    uint32_t lane = place % BLOCK;
    float force = at->pass->normal_force(pila_graph_record(graph, place));
    float inverse_mass = max_float(inverse_mass_of(&graph->store, bundle->b[lane]),
                                   ground ? 0 : inverse_mass_of(&graph->store, bundle->a[lane]));
    pila_island *island = island_of(at, bundle->b[lane]);
    float load = force / (EARTH_GRAVITY * at->pass->metre);
    island->load_ratio = max_float(
        island->load_ratio, (load < island->heaviest ? load : island->heaviest) * inverse_mass);
}

static void weigh_islands(const tile_pass *at) {
    uint32_t place;
    for (uint32_t list = 0; list < LISTS; list++)
        for (pila_block_list rest = at->tile->lists[list];
             pila_block_list_walk(&at->graph->bundle_pool, &rest, &place);)
            weigh_contact(at, place, pila_colour_is_ground(list % COLOURS));
}

static uint32_t level_to_bear(float load_ratio) {
    uint32_t level = 0;
    while (level < LEVELS - 1 && load_ratio > MAX_LOAD_RATIO * (float)(1u << 2 * level)) level++;
    return level;
}

/* A level rises at once, and falls by one at a time with a factor of two to spare. */
static uint32_t wanted_level(const tile_pass *at, const pila_island *island, bool upkeep) {
    uint32_t level = at->tile->level;
    if (upkeep && level_to_bear(2 * island->load_ratio) < level) return level - 1;
    return max_u32(level, level_to_bear(island->load_ratio));
}

void pila_island_pass_run(const pila_island_pass *pass, uint32_t index, bool sleepy,
                          bool overloaded, pila_island *islands) {
    pila_graph *graph = pass->graph;
    pila_tile *tile = &graph->tiles.at[index];
    bool upkeep = pass->step % UPKEEP_STEPS == 0;
    bool may_sleep = sleepy && pila_sleep_is_due(pass->step);
    bool weigh = overloaded || (upkeep && tile->level > 0);
    bool overfull = upkeep && tile->rows.count > 2 * TILE_BODIES;
    bool sparse =
        upkeep && tile->rows.count < TILE_BODIES / 4 && graph->open_tiles[tile->level] != index;
    if (!may_sleep && !weigh && !overfull && !sparse) return;

    tile_pass at = {pass, graph, tile, islands};
    find_islands(&at);
    if (weigh) weigh_islands(&at);

    uint32_t row;
    for (pila_block_list rest = tile->rows;
         pila_block_list_walk(&graph->store.blocks, &rest, &row);) {
        const pila_island *island = &islands[root_of(islands, rest.count)];
        uint32_t id = graph->store.row_ids.at[row], level = wanted_level(&at, island, upkeep);
        bool leaves =
            level != tile->level || sparse || (overfull && island->size <= tile->rows.count / 2);
        uint32_t request = may_sleep && !island->restless ? REQUEST_SLEEP
                           : leaves                       ? REQUEST_LEVEL + level
                                                          : REQUEST_NONE;
        if (request == REQUEST_NONE) continue;
        pila_graph_node(graph, id)->request = (uint8_t)request;
        tile->has_requests = true;
    }
}

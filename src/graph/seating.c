/* Which tile each island goes to, and the move there. */
#include "graph/seating.h"

#include "graph/islands.h"
#include "graph/pairs.h"

static pila_tile *tile_at(const pila_graph *graph, uint32_t index) {
    return &graph->tiles.at[index];
}

static void plan_body(pila_graph *graph, uint32_t id, uint32_t tile_index) {
    pila_node *node = pila_graph_node(graph, id);
    pila_tile *tile = tile_at(graph, tile_index);
    tile_at(graph, node->planned_tile)->planned_bodies--;
    tile->planned_bodies++;
    node->planned_tile = tile_index;
    pila_graph_pend(graph, id, 0);
    if (tile_index < FIRST_SOLVED_TILE) return;
    for (pila_edge edge = pila_edges_of(graph, id); pila_edges_next(graph, &edge);)
        tile->planned_contacts += edge.is_b && edge.pair->flags & (PAIR_CONTACT | PAIR_BEGINS);
}

static void plan_found(pila_graph *graph, uint32_t tile) {
    for (uint32_t i = 0; i < graph->found.count; i++) plan_body(graph, graph->found.at[i], tile);
}

/* The tile that takes new islands of this level, or a fresh one if that is full. NONE without
 * memory. */
static uint32_t tile_with_room(pila_graph *graph, pila_memory *memory, uint8_t level,
                               uint32_t bodies) {
    uint32_t index = graph->open_tiles[level];
    if (index != NONE && tile_at(graph, index)->planned_bodies + bodies <= TILE_BODIES)
        return index;
    index = graph->first_free_tile;
    if (index != NONE)
        graph->first_free_tile = tile_at(graph, index)->next_free;
    else if (pila_array_reserve_more(memory, &graph->tiles.raw, 1))
        index = graph->tiles.count++;
    else
        return NONE;
    *tile_at(graph, index) = (pila_tile){.level = level, .in_use = true};
    if (bodies < TILE_BODIES / 2) graph->open_tiles[level] = index;
    return index;
}

/* Finds a tile for the island of a body that has none. Sleepers in that island will wake. */
static bool plan_island(pila_graph *graph, pila_memory *memory, uint32_t id) {
    const pila_node *node = pila_graph_node(graph, id);
    if (!pila_node_is_dynamic(node) || node->planned_tile != STILL_TILE) return true;
    pila_island_find(graph, id, NONE);
    uint32_t level = 0;
    for (uint32_t i = 0; i < graph->found.count; i++)
        level = max_u32(level, pila_graph_node(graph, graph->found.at[i])->level);
    uint32_t tile = tile_with_room(graph, memory, (uint8_t)level, graph->found.count);
    if (tile == NONE) return false;
    plan_found(graph, tile);
    return true;
}

/* Sends a pending body out of a tile where it no longer belongs. */
static void plan_leaving(pila_graph *graph, uint32_t id) {
    const pila_node *node = pila_graph_node(graph, id);
    if (node->tile == NONE) return;
    bool awake = pila_node_has(node, BODY_AWAKE);
    if (!pila_node_is_dynamic(node))
        plan_body(graph, id, awake ? KINEMATIC_TILE : STILL_TILE);
    else if (!awake || node->tile < FIRST_SOLVED_TILE || pila_node_has(node, BODY_REASSIGN))
        plan_body(graph, id, STILL_TILE);
}

/* A kinematic body that has just stopped may have run into a sleeper in its last step. Bodies that
 * were put to sleep as soon as they were made find their contacts without waking. */
static bool disturbs(const pila_node *body, const pila_node *sleeper) {
    return pila_node_has(body, BODY_AWAKE) || body->planned_tile != STILL_TILE ||
           body->tile == KINEMATIC_TILE ||
           (pila_node_has(body, BODY_EDITED) && !pila_node_has(sleeper, BODY_EDITED));
}

static bool plan_waking(pila_graph *graph, pila_memory *memory, const pila_pair *pair) {
    const pila_node *a = pila_graph_node(graph, pair->bodies[0]),
                    *b = pila_graph_node(graph, pair->bodies[1]);
    return (!disturbs(a, b) || plan_island(graph, memory, pair->bodies[1])) &&
           (!disturbs(b, a) || plan_island(graph, memory, pair->bodies[0]));
}

/* Of two islands that meet, the one of lower level moves, or else that with fewer edges. Searching
 * each in turn, to a growing limit, costs only the size of the smaller. */
static void plan_merge(pila_graph *graph, const pila_pair *pair) {
    const pila_node *a = pila_graph_node(graph, pair->bodies[0]),
                    *b = pila_graph_node(graph, pair->bodies[1]);
    uint32_t tiles[2] = {a->planned_tile, b->planned_tile};
    if (!pila_node_is_dynamic(a) || tiles[0] == tiles[1]) return;
    uint8_t levels[2] = {tile_at(graph, tiles[0])->level, tile_at(graph, tiles[1])->level};
    for (uint32_t limit = 16;; limit *= 4) {
        for (int side = 1; side >= 0; side--) {
            if (levels[side] > levels[1 - side] ||
                !pila_island_find(graph, pair->bodies[side], limit))
                continue;
            plan_found(graph, tiles[1 - side]);
            return;
        }
    }
}

/* Blocks for `total` items in `chains` chains, of which `arriving` are yet to be added. */
static size_t blocks_needed(const pila_block_pool *pool, size_t total, size_t arriving,
                            size_t lists) {
    size_t at_worst = total / BLOCK + (total < lists ? total : lists) + 1;
    size_t from_here = pool->next.count - pool->free_count + arriving / BLOCK +
                       (arriving < lists ? arriving : lists) + 1;
    /* The first changes less from step to step, and costs a small world little. */
    return total < 65536 || at_worst < from_here ? at_worst : from_here;
}

static bool reserve_moves(pila_graph *graph, pila_memory *memory, uint32_t begun, uint32_t ending) {
    size_t rejoining = ending, arriving = 0, tiles = graph->tiles.count;
    for (uint32_t i = 0; i < graph->pending.count; i++) {
        const pila_node *node = pila_graph_node(graph, graph->pending.at[i]);
        if (node->tile == STILL_TILE && node->planned_tile != STILL_TILE)
            rejoining += node->pair_count;
    }
    for (uint32_t i = FIRST_SOLVED_TILE; i < tiles; i++)
        arriving += tile_at(graph, i)->planned_contacts - tile_at(graph, i)->contact_count;
    size_t unlisted = graph->pair_count - graph->non_touching_count;
    size_t bundles =
        blocks_needed(&graph->bundle_pool, graph->contact_count + begun, arriving, tiles * COLOURS);
    return pila_store_reserve_blocks(&graph->store, memory,
                                     blocks_needed(&graph->store.blocks, graph->store.count,
                                                   graph->pending.count, tiles)) &&
           pila_non_touching_reserve(graph, memory, rejoining < unlisted ? rejoining : unlisted) &&
           pila_array_reserve(memory, &graph->bundle_pool.next.raw, bundles) &&
           pila_array_reserve(memory, &graph->bundles.raw, bundles);
}

bool pila_assignment_plan(pila_graph *graph, pila_memory *memory, const pila_keyed_list *begun,
                          uint32_t ending) {
    for (uint32_t i = 0; i < graph->tiles.count; i++) {
        pila_tile *tile = tile_at(graph, i);
        tile->planned_bodies = tile->rows.count;
        tile->planned_contacts = tile->contact_count;
    }
    for (uint32_t i = 0; i < begun->count; i++)
        pila_pair_set(&graph->pairs.at[begun->at[i].value], PAIR_BEGINS, true);

    uint32_t pending = graph->pending.count;
    for (uint32_t i = 0; i < pending; i++) plan_leaving(graph, graph->pending.at[i]);
    for (uint32_t i = 0; i < pending; i++) {
        uint32_t id = graph->pending.at[i];
        if (pila_node_has(pila_graph_node(graph, id), BODY_AWAKE) &&
            !plan_island(graph, memory, id))
            return false;
    }
    for (uint32_t i = 0; i < begun->count; i++)
        if (!plan_waking(graph, memory, &graph->pairs.at[begun->at[i].value])) return false;
    for (uint32_t i = 0; i < begun->count; i++)
        plan_merge(graph, &graph->pairs.at[begun->at[i].value]);

    for (uint32_t i = 0; i < begun->count; i++) {
        const pila_node *b = pila_graph_node(graph, graph->pairs.at[begun->at[i].value].bodies[1]);
        if (!pila_node_has(b, BODY_PENDING) || b->planned_tile == b->tile)
            tile_at(graph, b->planned_tile)->planned_contacts++;
    }
    return reserve_moves(graph, memory, begun->count, ending);
}

void pila_assignment_cancel(pila_graph *graph) {
    for (uint32_t i = 0; i < graph->pending.count; i++) {
        pila_node *node = pila_graph_node(graph, graph->pending.at[i]);
        node->planned_tile = node->tile;
    }
    pila_assignment_finish(graph);
}

/* A contact lives in the tile of its body b. A near pair is listed while either body may move. */
static void move_pair(pila_graph *graph, pila_node *node, const pila_edge *edge) {
    const pila_pair *pair = edge->pair;
    if (pair->flags & PAIR_CONTACT) {
        if (!edge->is_b) return;
        uint32_t from = node->tile;
        float budget = pila_pair_unlist(graph, edge->index);
        node->tile = node->planned_tile;
        pila_pair_list(graph, edge->index, budget);
        node->tile = from;
    } else if (node->planned_tile != STILL_TILE) {
        if (pair->place == NONE) pila_pair_list(graph, edge->index, 0);
    } else if (pila_graph_node(graph, edge->other)->planned_tile == STILL_TILE &&
               !(pair->flags & PAIR_BEGINS)) {
        pila_pair_unlist(graph, edge->index);
    }
}

void pila_assignment_move(pila_graph *graph, uint32_t id) {
    pila_store *store = &graph->store;
    pila_node *node = pila_graph_node(graph, id);
    if (node->tile == NONE) return;
    pila_tile *to = tile_at(graph, node->planned_tile);
    /* A body that stays still has had its new or outdated near pairs listed, for one look. */
    if (node->planned_tile != node->tile || node->tile == STILL_TILE)
        for (pila_edge edge = pila_edges_of(graph, id); pila_edges_next(graph, &edge);)
            move_pair(graph, node, &edge);
    if (node->planned_tile != node->tile) {
        pila_store_move_row(store, &tile_at(graph, node->tile)->rows, &to->rows, id);
        node->tile = node->planned_tile;
    }
    if (node->tile < FIRST_SOLVED_TILE) return;

    if (!pila_node_has(node, BODY_AWAKE))
        *pila_store_column(store, node->row, COLUMN_REST_SECONDS) = 0;
    pila_node_set(node, BODY_AWAKE, true);
    node->level = to->level;
    float mass = 1 / *pila_store_column(store, node->row, COLUMN_INVERSE_MASS);
    if (mass > to->heaviest) to->heaviest = mass;
}

void pila_assignment_finish(pila_graph *graph) {
    for (uint32_t index = FIRST_SOLVED_TILE; index < graph->tiles.count; index++) {
        pila_tile *tile = tile_at(graph, index);
        if (!tile->in_use || tile->rows.count > 0) continue;
        if (graph->open_tiles[tile->level] == index) graph->open_tiles[tile->level] = NONE;
        *tile = (pila_tile){.next_free = graph->first_free_tile};
        graph->first_free_tile = index;
    }
}

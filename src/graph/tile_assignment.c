/* Which tile each island goes to, and the move there. */
#include "graph/tile_assignment.h"

#include <string.h>

#include "graph/colours.h"
#include "graph/constraints.h"
#include "graph/hash.h"
#include "graph/islands.h"

static pila_tile *tile_at(const pila_graph *graph, uint32_t index) {
    ASSERT(index < graph->tiles.count);
    return &graph->tiles.at[index];
}

static void plan_constraint(pila_tile *tile, const pila_constraint *constraint) {
    tile->planned_constraints++;
    tile->planned_bundles +=
        tile->planned_arrivals[pila_list_index(constraint->colour, constraint->row_class)]++ %
            BLOCK ==
        0;
    if (pila_constraint_is_joint(constraint))
        tile->planned_joints[constraint->row_class - CONTACT_CLASSES]++;
    tile->colours |= pila_colour_bit(constraint->colour);
}

static void plan_body(pila_graph *graph, uint32_t id, uint32_t tile_index) {
    pila_node *node = pila_graph_node(graph, id);
    pila_tile *tile = tile_at(graph, tile_index);
    tile_at(graph, node->planned_tile)->planned_bodies--;
    tile->planned_bodies++;
    node->planned_tile = tile_index;
    pila_graph_pend(graph, id, 0);
    if (tile_index == node->tile || !pila_info_is_dynamic(pila_graph_info(graph, id))) return;
    tile->planned_copies += pila_node_copies(graph, node);
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         pila_edges_next(&graph->constraints, &edge);) {
        const pila_constraint *constraint = pila_graph_constraint(graph, edge.index);
        if (edge.is_b && constraint->place != NONE) plan_constraint(tile, constraint);
    }
}

static void plan_found(pila_graph *graph, uint32_t tile) {
    for (uint32_t i = 0; i < graph->found.count; i++) plan_body(graph, graph->found.at[i], tile);
}

/* The tile that takes new islands, or a new one if that is full. NONE if there is no
 * memory. */
static uint32_t tile_with_room(pila_graph *graph, pila_memory *memory, uint32_t bodies) {
    uint32_t index = graph->open_tile;
    if (index != NONE && tile_at(graph, index)->planned_bodies + bodies <= graph->tile_bodies)
        return index;
    index = graph->first_free_tile;
    if (index != NONE)
        graph->first_free_tile = tile_at(graph, index)->next_free;
    else if (pila_array_reserve_more(memory, &graph->tiles.raw, 1))
        index = graph->tiles.count++;
    else
        return NONE;
    *tile_at(graph, index) = (pila_tile){.in_use = true};
    if (bodies < graph->tile_bodies / 2) graph->open_tile = index;
    return index;
}

/* Finds a solved tile for the island of a body that has none. Sleepers in that island will wake. */
static bool plan_island(pila_graph *graph, pila_memory *memory, uint32_t id) {
    if (pila_graph_node(graph, id)->planned_tile != STILL_TILE ||
        !pila_info_is_dynamic(pila_graph_info(graph, id)))
        return true;
    pila_island_find(graph, id, NONE);
    uint32_t tile = tile_with_room(graph, memory, graph->found.count);
    if (tile == NONE) return false;
    plan_found(graph, tile);
    return true;
}

/* Sends a pending body out of a tile where it no longer belongs. */
static void plan_leaving(pila_graph *graph, uint32_t id) {
    const pila_body_info *info = pila_graph_info(graph, id);
    const pila_node *node = pila_graph_node(graph, id);
    if (!pila_info_has(info, BODY_LIVE)) return;
    bool awake = pila_info_has(info, BODY_AWAKE);
    if (!pila_info_is_dynamic(info))
        plan_body(graph, id, awake ? KINEMATIC_TILE : STILL_TILE);
    else if (!awake || node->tile < FIRST_SOLVED_TILE || node->reassign)
        plan_body(graph, id, STILL_TILE);
}

/* Whether a new constraint with `id` wakes `sleeper`. A kinematic body that has just stopped may
 * have run into it in its last step. Two bodies that were both put to sleep as soon as they were
 * made find their contact without waking. */
static bool disturbs(const pila_graph *graph, uint32_t id, uint32_t sleeper) {
    const pila_body_info *info = pila_graph_info(graph, id);
    const pila_node *node = pila_graph_node(graph, id);
    return pila_info_has(info, BODY_AWAKE) || node->planned_tile != STILL_TILE ||
           node->tile == KINEMATIC_TILE ||
           (pila_info_has(info, BODY_EDITED) &&
            !pila_info_has(pila_graph_info(graph, sleeper), BODY_EDITED));
}

static bool plan_waking(pila_graph *graph, pila_memory *memory, const uint32_t bodies[2]) {
    return (!disturbs(graph, bodies[0], bodies[1]) || plan_island(graph, memory, bodies[1])) &&
           (!disturbs(graph, bodies[1], bodies[0]) || plan_island(graph, memory, bodies[0]));
}

/* Of two islands that meet, the one with fewer edges moves. Searching
 * each in turn, to a growing limit, costs only the size of the smaller. */
static void plan_merge(pila_graph *graph, const pila_constraint *constraint) {
    const uint32_t *bodies = constraint->link.bodies;
    uint32_t tiles[2] = {pila_graph_node(graph, bodies[0])->planned_tile,
                         pila_graph_node(graph, bodies[1])->planned_tile};
    if (constraint->ground || tiles[0] == tiles[1]) return;
    for (uint32_t limit = 16;; limit *= 4) {
        for (int side = 1; side >= 0; side--) {
            if (!pila_island_find(graph, bodies[side], limit)) continue;
            plan_found(graph, tiles[1 - side]);
            return;
        }
    }
}

/* At most, for so many items in so many lists. */
static size_t blocks_at_worst(size_t items, size_t lists) {
    return items / BLOCK + (items < lists ? items : lists) + 1;
}

/* For `total` items in `lists` lists, whose arrivals take at most `more` blocks. */
static size_t blocks_needed(const pila_block_pool *pool, size_t total, size_t lists, size_t more) {
    size_t at_worst = blocks_at_worst(total, lists) + 1,
           from_here = pool->next.count - pool->free_count + more;
    /* The first changes less from step to step, and costs a small world little. */
    return total < 65536 || at_worst < from_here ? at_worst : from_here;
}

static bool reserve_bundles(pila_graph *graph, pila_memory *memory, size_t bundles) {
    return pila_array_reserve(memory, &graph->bundle_pool.next.raw, bundles) &&
           pila_array_reserve(memory, &graph->bundles.raw, bundles) &&
           pila_array_reserve(memory, &graph->records.raw, bundles);
}

/* A contact that changes its class may also move with its island, and so arrive twice. */
static bool reserve_moves(pila_graph *graph, pila_memory *memory, uint32_t changing) {
    size_t planned = 0, tiles = graph->tiles.count, lists = 0;
    for (uint32_t i = 0; i < tiles; i++) {
        planned += tile_at(graph, i)->planned_bundles;
        size_t classes = CONTACT_CLASSES;
        for (int own = 0; own < JOINT_CLASSES; own++)
            classes += tile_at(graph, i)->planned_joints[own] > 0;
        lists += classes * pila_colour_count(tile_at(graph, i)->colours);
    }
    size_t bundles = blocks_needed(&graph->bundle_pool, graph->constraints.count, lists,
                                   planned + blocks_at_worst(2 * (size_t)changing, lists));
    return pila_store_reserve_blocks(&graph->store, memory,
                                     blocks_needed(&graph->store.blocks, graph->store.count, tiles,
                                                   blocks_at_worst(graph->pending.count, tiles))) &&
           reserve_bundles(graph, memory, bundles);
}

bool pila_assignment_plan(pila_graph *graph, pila_memory *memory, const pila_indices *planned,
                          uint32_t changing) {
    for (uint32_t i = 0; i < graph->tiles.count; i++) {
        pila_tile *tile = tile_at(graph, i);
        tile->planned_bodies = tile->rows.count;
        tile->planned_constraints = tile->constraint_count;
        tile->planned_copies = tile->copies;
        if (tile->planned_bundles) memset(tile->planned_arrivals, 0, sizeof tile->planned_arrivals);
        tile->planned_bundles = 0;
        for (int own = 0; own < JOINT_CLASSES; own++)
            tile->planned_joints[own] = tile->joint_counts[own];
    }
    uint32_t pending = graph->pending.count;
    for (uint32_t i = 0; i < pending; i++) plan_leaving(graph, graph->pending.at[i]);
    for (uint32_t i = 0; i < pending; i++) {
        uint32_t id = graph->pending.at[i];
        if (pila_info_has(pila_graph_info(graph, id), BODY_AWAKE) &&
            !plan_island(graph, memory, id))
            return false;
    }
    for (uint32_t i = 0; i < planned->count; i++)
        if (!plan_waking(graph, memory, pila_graph_constraint(graph, planned->at[i])->link.bodies))
            return false;
    for (uint32_t i = 0; i < planned->count; i++)
        plan_merge(graph, pila_graph_constraint(graph, planned->at[i]));
    for (uint32_t i = 0; i < planned->count; i++) {
        const pila_constraint *constraint = pila_graph_constraint(graph, planned->at[i]);
        plan_constraint(
            tile_at(graph, pila_graph_node(graph, constraint->link.bodies[1])->planned_tile),
            constraint);
    }
    return reserve_moves(graph, memory, changing);
}

void pila_assignment_cancel(pila_graph *graph) {
    for (uint32_t i = 0; i < graph->pending.count; i++) {
        pila_node *node = pila_graph_node(graph, graph->pending.at[i]);
        node->planned_tile = node->tile;
    }
    pila_assignment_finish(graph);
}

static void move_constraints(pila_graph *graph, uint32_t id, uint32_t tile) {
    if (!pila_info_is_dynamic(pila_graph_info(graph, id))) return;
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         pila_edges_next(&graph->constraints, &edge);) {
        const pila_constraint *constraint = pila_graph_constraint(graph, edge.index);
        if (edge.is_b && constraint->place != NONE)
            pila_constraint_move(graph, edge.index, tile, constraint->row_class);
    }
}

/* There must be room for its row. */
static void move_body(pila_graph *graph, uint32_t id) {
    pila_node *node = pila_graph_node(graph, id);
    pila_tile *from = tile_at(graph, node->tile), *to = tile_at(graph, node->planned_tile);
    pila_store_move_row(&graph->store, &from->rows, &to->rows, id);
    from->copies -= pila_node_copies(graph, node);
    to->copies += pila_node_copies(graph, node);
    pila_graph_toggle_hash(graph, id);
    node->tile = node->planned_tile;
    pila_graph_toggle_hash(graph, id);
}

void pila_assignment_move(pila_graph *graph, uint32_t id) {
    pila_store *store = &graph->store;
    pila_body_info *info = pila_graph_info(graph, id);
    pila_node *node = pila_graph_node(graph, id);
    if (!pila_info_has(info, BODY_LIVE)) return;
    if (node->planned_tile != node->tile) {
        move_constraints(graph, id, node->planned_tile);
        move_body(graph, id);
    }
    if (node->tile < FIRST_SOLVED_TILE) return;

    if (!pila_info_has(info, BODY_AWAKE))
        *pila_store_column(store, info->row, COLUMN_REST_SECONDS) = 0;
    pila_info_set(info, BODY_AWAKE, true);
    tile_at(graph, node->tile)->has_loans |= *pila_store_column(store, info->row, COLUMN_LOAN) > 0;
}

void pila_assignment_finish(pila_graph *graph) {
    for (uint32_t index = FIRST_SOLVED_TILE; index < graph->tiles.count; index++) {
        pila_tile *tile = tile_at(graph, index);
        if (!tile->in_use || tile->rows.count > 0) continue;
        ASSERT(tile->constraint_count == 0);
        if (graph->open_tile == index) graph->open_tile = NONE;
        *tile = (pila_tile){.next_free = graph->first_free_tile};
        graph->first_free_tile = index;
        pila_mark_dirty(&graph->tiles.raw, index);
    }
}

/* ---- A world that is being loaded ---- */

static bool seat_found(pila_graph *graph, pila_memory *memory, uint32_t tile) {
    pila_store *store = &graph->store;
    for (uint32_t i = 0; i < graph->found.count; i++) {
        uint32_t id = graph->found.at[i];
        if (!pila_store_reserve_blocks(store, memory, store->blocks.next.count + 1)) return false;
        pila_graph_node(graph, id)->planned_tile = tile;
        move_body(graph, id);
    }
    tile_at(graph, tile)->planned_bodies += graph->found.count;
    tile_at(graph, tile)->has_loans = tile >= FIRST_SOLVED_TILE;
    return true;
}

bool pila_assignment_seat_all(pila_graph *graph, pila_memory *memory) {
    for (uint32_t id = 0; id < graph->nodes.count; id++) {
        const pila_node *node = pila_graph_node(graph, id);
        if (node->planned_tile == node->tile) continue;
        pila_island_find(graph, id, NONE);
        uint32_t tile = node->planned_tile == ANY_SOLVED_TILE
                            ? tile_with_room(graph, memory, graph->found.count)
                            : node->planned_tile;
        if (tile == NONE || !seat_found(graph, memory, tile)) return false;
    }
    for (uint32_t index = 0; index < graph->constraints.count; index++) {
        const pila_constraint *constraint = pila_graph_constraint(graph, index);
        plan_constraint(pila_graph_tile_of(graph, constraint->link.bodies[1]), constraint);
    }
    size_t bundles = 0;
    for (uint32_t i = 0; i < graph->tiles.count; i++) bundles += tile_at(graph, i)->planned_bundles;
    return reserve_bundles(graph, memory, bundles);
}

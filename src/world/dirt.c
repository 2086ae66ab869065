/* A world that was never captured does none of this. */
#include "world/dirt.h"

/* Once more bodies move than a quarter of all and this many, to copy everything costs less than to
 * mark them. */
enum { FEW_BODIES = 128 };

void pila_world_mark_all_dirty(pila_world *world) {
    pila_stamps *stamps = world->history.stamps;
    for (int domain = 0; domain < DOMAINS; domain++) stamps[domain].all = stamps[domain].now;
}

void pila_world_mark_stale_dirty(const pila_world *world) {
    const pila_indices *stale = &world->state.pairs.stale.items;
    for (uint32_t i = 0; world->history.captured && i < stale->count; i++)
        pila_constraint_mark_dirty(&world->state.graph, stale->at[i]);
}

static void mark_bodies(const pila_world *world, const pila_tile *tile, bool solved) {
    const pila_store *store = &world->state.graph.store;
    const pila_joints *joints = &world->state.joints;
    uint32_t row;
    for (pila_block_list rest = tile->rows; pila_block_list_walk(&store->blocks, &rest, &row);) {
        uint32_t id = store->row_ids.at[row];
        pila_world_mark_dirty(world, id);
        for (pila_edge edge = pila_joints_of(joints, id);
             solved && pila_edges_next(&joints->edges, &edge);)
            pila_joint_mark_dirty(joints, edge.index);
    }
}

static void mark_constraints(const pila_graph *graph, const pila_tile *tile) {
    for (uint32_t list = 0, end = pila_tile_lists(tile), place; list < end; list++)
        for (pila_block_list rest = tile->lists[list];
             pila_block_list_walk(&graph->bundle_pool, &rest, &place);)
            pila_constraint_mark_dirty(graph,
                                       graph->bundles.at[place / BLOCK].items[place % BLOCK]);
}

void pila_world_mark_step_dirty(pila_world *world) {
    const pila_graph *graph = &world->state.graph;
    const pila_pairs *pairs = &world->state.pairs;
    if (!world->history.captured) return;
    if (pila_graph_moving_bodies(graph) > graph->store.count / 4 + FEW_BODIES) {
        pila_world_mark_all_dirty(world);
        return;
    }
    for (uint32_t index = KINEMATIC_TILE; index < graph->tiles.count; index++) {
        const pila_tile *tile = &graph->tiles.at[index];
        if (tile->rows.count == 0) continue;
        mark_bodies(world, tile, index != KINEMATIC_TILE);
        mark_constraints(graph, tile);
    }
    for (uint32_t place = 0; place < pairs->non_touching_count; place++)
        pila_mark_dirty(&pairs->edges.items,
                        pairs->non_touching.at[place / BLOCK].items[place % BLOCK]);
}

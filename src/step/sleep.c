/* The stages that bring bodies to rest: falling asleep, and kinematic bodies stopping. */
#include "graph/island_pass.h"
#include "step/stages.h"
#include "world/events.h"

/* No kernel will write the body's records now, so this step is the one that shows it at rest. */
static void still_body(pila_world *world, uint32_t id) {
    float *still_steps = column_of(world, id, COLUMN_STILL_STEPS);
    if (*still_steps <= (float)world->state.frame_steps) pila_world_mark_redrawn(world, id, false);
    *still_steps = LONG_STILL;
    pila_world_mark_dirty(world, id);
    *displacement_of(world, id) = (displacement_record){0};
    slot_of(world, id)->path = path_at_rest(&collider_of(world, id)->transform);
}

static void keep_loads_awake(pila_world *world) {
    const pila_graph *graph = &world->state.graph;
    uint32_t row;
    for (pila_block_list rest = graph->tiles.at[KINEMATIC_TILE].rows;
         pila_block_list_walk(&graph->store.blocks, &rest, &row);)
        for (pila_edge edge = pila_edges_of(&graph->constraints, graph->store.row_ids.at[row]);
             pila_edges_next(&graph->constraints, &edge);) {
            *column_of(world, edge.other, COLUMN_REST_SECONDS) =
                -(float)world->state.settings.step_seconds;
            pila_store_mark_dirty(&graph->store, edge.other);
        }
}

void PILA_N(settle_bodies)(pila_world *world) {
    pila_indices *pending = &world->state.graph.pending;
    for (uint32_t i = 0; i < pending->count; i++) {
        uint32_t id = pending->at[i];
        pila_node *node = pila_graph_node(&world->state.graph, id);
        node->pending = node->reassign = false;
        pila_store_mark_dirty(&world->state.graph.store, id);
        pila_info_set(pila_world_info(world, id), BODY_EDITED, false);
        if (node->tile == STILL_TILE && pila_world_is_live(world, id)) still_body(world, id);
    }
    pending->count = 0;
    if (world->state.settings.sleep && pila_sleep_is_due(world->state.steps + 1))
        keep_loads_awake(world);
}

static void stop_at_targets(pila_world *world) {
    const pila_graph *graph = &world->state.graph;
    uint32_t row;
    for (pila_block_list rest = graph->tiles.at[KINEMATIC_TILE].rows;
         pila_block_list_walk(&graph->store.blocks, &rest, &row);) {
        uint32_t id = graph->store.row_ids.at[row];
        if (!pila_info_has(pila_world_info(world, id), BODY_HAS_TARGET)) continue;
        pila_info_set(pila_world_info(world, id), BODY_HAS_TARGET, false);
        put_to_sleep(world, id);
    }
    world->state.has_targets = false;
}

static void apply_request(pila_world *world, uint32_t id) {
    pila_node *node = pila_graph_node(&world->state.graph, id);
    if (node->request == REQUEST_SLEEP) {
        put_to_sleep(world, id);
        pila_events_note_sleep(world, id);
    } else if (node->request == REQUEST_REASSIGN) {
        node->reassign = true;
        pila_graph_pend(&world->state.graph, id, 0);
    }
    node->request = REQUEST_NONE;
}

void PILA_N(apply_requests)(pila_world *world) {
    const pila_graph *graph = &world->state.graph;
    for (uint32_t index = FIRST_SOLVED_TILE, row; index < graph->tiles.count; index++) {
        pila_tile *tile = &graph->tiles.at[index];
        if (!tile->has_requests) continue;
        for (pila_block_list rest = tile->rows;
             pila_block_list_walk(&graph->store.blocks, &rest, &row);)
            apply_request(world, graph->store.row_ids.at[row]);
        tile->has_requests = false;
    }
    if (world->state.has_targets) stop_at_targets(world);
}

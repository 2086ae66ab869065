/* Reading a whole world: its bodies and joints, its counts and its hash. */
#include "calls/checks.h"

/* A body that was woken since the last step has not yet left the still tile. */
static bool waits_for_tile(const pila_graph *graph, uint32_t id) {
    return pila_graph_node(graph, id)->tile == STILL_TILE &&
           pila_info_has(pila_graph_info(graph, id), BODY_AWAKE);
}

static void list_awake(const pila_world *world, pila_body_list *list) {
    const pila_graph *graph = &world->state.graph;
    for (uint32_t tile = KINEMATIC_TILE, row; tile < graph->tiles.count; tile++)
        for (pila_block_list rest = graph->tiles.at[tile].rows;
             pila_block_list_walk(&graph->store.blocks, &rest, &row);)
            if (pila_info_has(pila_graph_info(graph, graph->store.row_ids.at[row]), BODY_AWAKE))
                list_add(world, list, graph->store.row_ids.at[row]);
    for (uint32_t i = 0; i < graph->pending.count; i++)
        if (waits_for_tile(graph, graph->pending.at[i]))
            list_add(world, list, graph->pending.at[i]);
}

pila_status PILA_N(world_list_awake)(const public_world *world, pila_body_list *list) {
    world_call on;
    if (begin_world(&on, __func__, world) && list_begin(&on, list)) {
        list_awake(on.world, list);
        list_end(&on, list);
    }
    return end(&on);
}

pila_status PILA_N(world_list_bodies)(const public_world *world, pila_body_list *list) {
    world_call on;
    if (begin_world(&on, __func__, world) && list_begin(&on, list)) {
        for (uint32_t id = 0; id < graph_of(&on)->store.infos.count; id++) {
            if (!pila_world_is_live(on.world, id) || id == joints_of(&on)->anchor) continue;
            if (list->count < list->capacity)
                list->bodies[list->count] = pila_handle_of(on.world, id);
            list->count++;
        }
        pila_check_capacity(&on.call, "list.capacity", list->capacity, list->count);
    }
    return end(&on);
}

pila_status PILA_N(world_list_joints)(const public_world *world, pila_joint_list *list) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_pointer(&on, "list", list) &&
        pila_check_array(&on.call, "list.joints", list->joints, list->capacity)) {
        const pila_edges *joints = &joints_of(&on)->edges;
        size_t listed = 0;
        for (uint32_t index = 0; index < joints->items.count && listed < list->capacity; index++)
            if (!pila_link_is_free(pila_edges_link(joints, index)))
                list->joints[listed++] = pila_joint_handle(on.world, index);
        list->count = joints->count;
        pila_check_capacity(&on.call, "list.capacity", list->capacity, list->count);
    }
    return end(&on);
}

static size_t count_awake(const pila_graph *graph) {
    size_t count = pila_graph_moving_bodies(graph);
    for (uint32_t i = 0; i < graph->pending.count; i++) {
        uint32_t id = graph->pending.at[i];
        const pila_body_info *info = pila_graph_info(graph, id);
        count += waits_for_tile(graph, id);
        count -= pila_info_has(info, BODY_LIVE) && pila_graph_node(graph, id)->tile != STILL_TILE &&
                 !pila_info_has(info, BODY_AWAKE);
    }
    return count;
}

pila_status PILA_N(world_get_stats)(const public_world *world, pila_stats *stats) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_pointer(&on, "stats", stats)) {
        const pila_state *state = &on.world->state;
        *stats = on.world->stats;
        stats->steps = state->steps;
        stats->backend = state->settings.backend;
        stats->bodies = pila_state_bodies(state);
        stats->joints = state->joints.edges.count;
        stats->awake_bodies = count_awake(&state->graph);
        stats->pairs = state->pairs.edges.count;
        stats->contacts = pila_state_contacts(state);
        stats->bytes = on.world->memory.bytes;
        stats->peak_bytes = on.world->memory.peak_bytes;
    }
    return end(&on);
}

pila_status PILA_N(world_get_hash)(const public_world *world, uint64_t *hash) {
    world_call on;
    if (begin_world(&on, __func__, world) && check_pointer(&on, "hash", hash))
        *hash = pila_graph_hash(graph_of(&on));
    return end(&on);
}

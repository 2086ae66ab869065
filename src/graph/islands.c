/* A breadth-first search over contacts. */
#include "graph/islands.h"

static void reach(pila_graph *graph, uint32_t id) {
    pila_node_set(pila_graph_node(graph, id), BODY_VISITED, true);
    graph->found.at[graph->found.count++] = id;
}

bool pila_island_find(pila_graph *graph, uint32_t seed, uint32_t limit) {
    pila_indices *found = &graph->found;
    uint32_t tile = pila_graph_node(graph, seed)->planned_tile;
    found->count = 0;
    reach(graph, seed);
    uint32_t edges = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        edges += pila_graph_node(graph, found->at[i])->pair_count;
        if (edges > limit) break;
        for (pila_edge edge = pila_edges_of(graph, found->at[i]); pila_edges_next(graph, &edge);) {
            if (!(edge.pair->flags & (PAIR_CONTACT | PAIR_BEGINS))) continue;
            const pila_node *other = pila_graph_node(graph, edge.other);
            if (pila_node_is_dynamic(other) && other->planned_tile == tile &&
                !pila_node_has(other, BODY_VISITED))
                reach(graph, edge.other);
        }
    }
    for (uint32_t i = 0; i < found->count; i++)
        pila_node_set(pila_graph_node(graph, found->at[i]), BODY_VISITED, false);
    return edges <= limit;
}

static void stop_resting(pila_graph *graph, uint32_t id) {
    *pila_store_column(&graph->store, pila_graph_node(graph, id)->row, COLUMN_REST_SECONDS) = 0;
}

void pila_island_wake(pila_graph *graph, uint32_t id) {
    const pila_node *node = pila_graph_node(graph, id);
    if (!pila_node_is_dynamic(node) || !pila_node_has(node, BODY_ENABLED)) return;
    stop_resting(graph, id);
    if (pila_node_has(node, BODY_AWAKE)) return;
    pila_island_find(graph, id, NONE);
    for (uint32_t i = 0; i < graph->found.count; i++) {
        pila_graph_pend(graph, graph->found.at[i], BODY_AWAKE);
        stop_resting(graph, graph->found.at[i]);
    }
}

void pila_island_wake_around(pila_graph *graph, uint32_t id) {
    pila_island_wake(graph, id);
    for (pila_edge edge = pila_edges_of(graph, id); pila_edges_next(graph, &edge);)
        if (edge.pair->flags & PAIR_CONTACT) pila_island_wake(graph, edge.other);
}

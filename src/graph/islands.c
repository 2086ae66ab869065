/* A breadth-first search over constraints. */
#include "graph/islands.h"

static void visit(pila_graph *graph, uint32_t id) {
    pila_graph_node(graph, id)->visited = true;
    pila_indices_push(&graph->found, id);
}

bool pila_island_find(pila_graph *graph, uint32_t seed, uint32_t limit) {
    const pila_edges *constraints = &graph->constraints;
    pila_indices *found = &graph->found;
    uint32_t tile = pila_graph_node(graph, seed)->planned_tile, edges = 0;
    found->count = 0;
    visit(graph, seed);
    for (uint32_t i = 0; i < found->count; i++) {
        edges += pila_edges_degree(constraints, found->at[i]);
        if (edges > limit) break;
        for (pila_edge edge = pila_edges_of(constraints, found->at[i]);
             pila_edges_next(constraints, &edge);) {
            if (pila_graph_constraint(graph, edge.index)->ground) continue;
            const pila_node *other = pila_graph_node(graph, edge.other);
            if (other->planned_tile == tile && !other->visited) visit(graph, edge.other);
        }
    }
    for (uint32_t i = 0; i < found->count; i++)
        pila_graph_node(graph, found->at[i])->visited = false;
    return edges <= limit;
}

static void reset_sleep_timer(pila_graph *graph, uint32_t id) {
    *pila_store_column(&graph->store, pila_graph_info(graph, id)->row, COLUMN_REST_SECONDS) = 0;
    pila_store_mark_dirty(&graph->store, id);
}

void pila_island_wake(pila_graph *graph, uint32_t id) {
    const pila_body_info *info = pila_graph_info(graph, id);
    if (!pila_info_is_dynamic(info) || !pila_info_has(info, BODY_ENABLED)) return;
    reset_sleep_timer(graph, id);
    if (pila_info_has(info, BODY_AWAKE)) return;
    pila_island_find(graph, id, NONE);
    for (uint32_t i = 0; i < graph->found.count; i++) {
        pila_graph_pend(graph, graph->found.at[i], BODY_AWAKE);
        reset_sleep_timer(graph, graph->found.at[i]);
    }
}

void pila_island_wake_around(pila_graph *graph, uint32_t id) {
    pila_island_wake(graph, id);
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         pila_edges_next(&graph->constraints, &edge);)
        pila_island_wake(graph, edge.other);
}

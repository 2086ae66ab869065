/* Moving pairs, constraints and bundles to the fronts of their pools. */
#include "contacts/compaction.h"

#include <string.h>

typedef struct pools {
    pila_pairs *pairs;
    pila_graph *graph;
    const pila_joints *joints;
} pools;

static void pair_moved(void *context, uint32_t index) {
    const pools *all = context;
    const pila_pair *pair = pila_pair_at(all->pairs, index);
    if (pair->flags & PAIR_CONTACT)
        pila_graph_constraint(all->graph, pair->constraint)->owner = index;
    else if (pair->flags & PAIR_PARKED)
        all->pairs->parkings[pair->parking].heap.at[pair->place].pair = index;
    else if (pair->place != NONE)
        all->pairs->non_touching.at[pair->place / BLOCK].items[pair->place % BLOCK] = index;
}

static void constraint_moved(void *context, uint32_t index) {
    const pools *all = context;
    const pila_constraint *constraint = pila_graph_constraint(all->graph, index);
    if (pila_constraint_is_joint(constraint))
        pila_joint_at(all->joints, constraint->owner)->constraint = index;
    else
        pila_pair_at(all->pairs, constraint->owner)->constraint = index;
    all->graph->bundles.at[constraint->place / BLOCK].items[constraint->place % BLOCK] = index;
}

static void list_stale(pila_pairs *pairs, const pila_graph *graph) {
    pairs->stale.items.count = 0;
    for (uint32_t index = 0; index < graph->constraints.count; index++)
        if (pila_graph_constraint(graph, index)->stale)
            pila_indices_push(&pairs->stale.items, index);
    pairs->lost_stale = false;
}

/* Returns a free bundle below `end`, and drops from the free list those that it passes. */
static uint32_t take_bundle_below(pila_block_pool *pool, uint32_t end) {
    for (;;) {
        uint32_t bundle = pool->first_free;
        pool->first_free = pool->next.at[bundle];
        if (bundle < end) return bundle;
    }
}

static void move_bundle(pila_graph *graph, uint32_t to, uint32_t from, uint32_t count) {
    graph->bundle_pool.next.at[to] = graph->bundle_pool.next.at[from];
    graph->bundles.at[to] = graph->bundles.at[from];
    memcpy(pila_graph_record(graph, to * BLOCK), pila_graph_record(graph, from * BLOCK),
           graph->records.raw.item_size);
    for (uint32_t lane = 0; lane < count; lane++)
        pila_graph_constraint(graph, graph->bundles.at[to].items[lane])->place = to * BLOCK + lane;
}

static void compact_list(pila_graph *graph, pila_block_list *list, uint32_t end) {
    uint32_t *link = &list->newest;
    for (uint32_t left = list->count, count; left; left -= count) {
        count = (left - 1) % BLOCK + 1;
        if (*link >= end) {
            uint32_t to = take_bundle_below(&graph->bundle_pool, end);
            move_bundle(graph, to, *link, count);
            *link = to;
        }
        link = &graph->bundle_pool.next.at[*link];
    }
}

static void compact_bundles(pila_graph *graph) {
    pila_block_pool *pool = &graph->bundle_pool;
    uint32_t end = pool->next.count - pool->free_count;
    for (uint32_t tile = 0; tile < graph->tiles.count; tile++)
        for (uint32_t list = 0; list < LISTS; list++)
            compact_list(graph, &graph->tiles.at[tile].lists[list], end);
    pool->next.count = graph->bundles.count = graph->records.count = end;
    pool->free_count = 0;
}

void pila_pairs_compact(pila_pairs *pairs, pila_graph *graph, const pila_joints *joints) {
    pools all = {pairs, graph, joints};
    pila_edges_compact(&pairs->edges, pair_moved, &all);
    pila_edges_compact(&graph->constraints, constraint_moved, &all);
    list_stale(pairs, graph);
    compact_bundles(graph);
    pila_pair_set_shrink(&pairs->set, &pairs->edges);
}

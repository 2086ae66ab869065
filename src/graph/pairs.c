/* The links between pairs and their bodies, and the lists that pairs are in. */
#include "graph/pairs.h"

bool pila_pair_allowed(const pila_graph *graph, uint32_t a, uint32_t b) {
    const pila_node *first = pila_graph_node(graph, a), *second = pila_graph_node(graph, b);
    unsigned flags = first->flags | second->flags;
    if (flags & BODY_SENSOR) {
        if (first->flags & second->flags & BODY_SENSOR) return false;
        if (first->type == PILA_BODY_STATIC && second->type == PILA_BODY_STATIC) return false;
    } else if (!pila_node_is_dynamic(first) && !pila_node_is_dynamic(second)) {
        return false;
    }
    const pila_details *details = graph->store.details.at;
    return !(flags & BODY_FILTERED) || pila_filters_meet(details[a].filter, details[b].filter);
}

bool pila_pair_exists(const pila_graph *graph, uint32_t a, uint32_t b) {
    bool from_a = pila_graph_node(graph, a)->pair_count <= pila_graph_node(graph, b)->pair_count;
    for (pila_edge edge = pila_edges_of(graph, from_a ? a : b); pila_edges_next(graph, &edge);)
        if (edge.other == (from_a ? b : a)) return true;
    return false;
}

bool pila_non_touching_reserve(pila_graph *graph, pila_memory *memory, size_t extra) {
    return pila_array_reserve(memory, &graph->non_touching.raw,
                              (graph->non_touching_count + extra) / BLOCK + 1);
}

bool pila_pairs_reserve(pila_graph *graph, pila_memory *memory, size_t extra) {
    return pila_array_reserve(memory, &graph->pairs.raw, graph->pair_count + extra) &&
           pila_array_reserve(memory, &graph->manifolds.raw, graph->pair_count + extra) &&
           pila_non_touching_reserve(graph, memory, extra);
}

/* ---- Lists ---- */

void pila_pair_put(pila_graph *graph, pila_bundles *list, uint32_t place, uint32_t index,
                   float budget) {
    pila_pair *pair = &graph->pairs.at[index];
    pila_bundle *bundle = &list->at[place / BLOCK];
    uint32_t lane = place % BLOCK;
    bundle->pairs[lane] = index;
    bundle->a[lane] = pair->bodies[0];
    bundle->b[lane] = pair->bodies[1];
    bundle->budget[lane] = budget;
    pair->place = place;
}

static pila_tile *tile_of(const pila_graph *graph, const pila_pair *pair) {
    return &graph->tiles.at[pila_graph_node(graph, pair->bodies[1])->tile];
}

void pila_pair_list(pila_graph *graph, uint32_t index, float budget) {
    const pila_pair *pair = &graph->pairs.at[index];
    if (!(pair->flags & PAIR_CONTACT)) {
        pila_pair_put(graph, &graph->non_touching, graph->non_touching_count++, index, budget);
        graph->non_touching.count = blocks_for(graph->non_touching_count);
        return;
    }
    pila_tile *tile = tile_of(graph, pair);
    if (tile == &graph->tiles.at[STILL_TILE]) return;
    pila_pair_put(graph, &graph->bundles,
                  pila_block_list_push(&graph->bundle_pool, &tile->colours[pair->colour]), index,
                  budget);
    graph->bundles.count = graph->bundle_pool.next.count;
    tile->contact_count++;
    tile->arrivals++;
    tile->overflow_unsorted |= pila_colour_overflows(pair->colour);
}

float pila_pair_unlist(pila_graph *graph, uint32_t index) {
    pila_pair *pair = &graph->pairs.at[index];
    if (pair->place == NONE) return 0;
    float budget = *pila_pair_budget(graph, pair);
    pila_bundles *list = &graph->non_touching;
    uint32_t last;
    if (pair->flags & PAIR_CONTACT) {
        pila_tile *tile = tile_of(graph, pair);
        list = &graph->bundles;
        last = pila_block_list_pop(&graph->bundle_pool, &tile->colours[pair->colour]);
        tile->contact_count--;
        tile->overflow_unsorted |= pila_colour_overflows(pair->colour);
    } else {
        last = --graph->non_touching_count;
        graph->non_touching.count = blocks_for(graph->non_touching_count);
    }
    const pila_bundle *end = &list->at[last / BLOCK];
    pila_pair_put(graph, list, pair->place, end->pairs[last % BLOCK], end->budget[last % BLOCK]);
    pair->place = NONE;
    return budget;
}

/* ---- Contacts ---- */

void pila_contact_begin(pila_graph *graph, uint32_t index) {
    pila_pair *pair = &graph->pairs.at[index];
    pila_node *a = pila_graph_node(graph, pair->bodies[0]),
              *b = pila_graph_node(graph, pair->bodies[1]);
    float budget = pila_pair_unlist(graph, index);
    pair->colour =
        (uint8_t)pila_colour_take(pila_node_is_dynamic(a) ? &a->colours : NULL, &b->colours);
    pila_pair_set(pair, PAIR_BEGINS, false);
    pila_pair_set(pair, PAIR_CONTACT, true);
    graph->contact_count++;
    graph->overflow_count += pila_colour_overflows(pair->colour);
    pila_pair_list(graph, index, budget);
}

static void give_up_colour(pila_graph *graph, pila_pair *pair) {
    for (int side = 0; side < 2; side++)
        pila_graph_node(graph, pair->bodies[side])->colours &= ~(1u << pair->colour);
    pila_pair_set(pair, PAIR_CONTACT | PAIR_STALE, false);
    graph->contact_count--;
    graph->overflow_count -= pila_colour_overflows(pair->colour);
}

void pila_contact_end(pila_graph *graph, uint32_t index) {
    float budget = pila_pair_unlist(graph, index);
    give_up_colour(graph, &graph->pairs.at[index]);
    pila_pair_list(graph, index, budget);
}

/* ---- Pairs ---- */

void pila_pair_update_reporting(pila_graph *graph, pila_pair *pair) {
    unsigned reports = pila_graph_node(graph, pair->bodies[0])->reports |
                       pila_graph_node(graph, pair->bodies[1])->reports;
    bool reporting = reports & (PILA_REPORT_TOUCH | PILA_REPORT_HIT) ||
                     pair->flags & (PAIR_SENSOR | PAIR_REPORTED);
    if (pair->flags & PAIR_REPORTS_EVENTS) graph->reporting_count--;
    if (reporting) graph->reporting_count++;
    pila_pair_set(pair, PAIR_REPORTS_EVENTS, reporting);
}

static void link_edge(pila_graph *graph, uint32_t index, uint32_t side) {
    pila_pair *pair = &graph->pairs.at[index];
    pila_node *node = pila_graph_node(graph, pair->bodies[side]);
    uint32_t edge = 2 * index + side, next = node->first_edge;
    pair->next[side] = next;
    pair->previous[side] = NONE;
    if (next != NONE) graph->pairs.at[next / 2].previous[next % 2] = edge;
    node->first_edge = edge;
    node->pair_count++;
}

static void unlink_edge(pila_graph *graph, const pila_pair *pair, uint32_t side) {
    pila_node *node = pila_graph_node(graph, pair->bodies[side]);
    uint32_t next = pair->next[side], previous = pair->previous[side];
    if (next != NONE) graph->pairs.at[next / 2].previous[next % 2] = previous;
    if (previous != NONE)
        graph->pairs.at[previous / 2].next[previous % 2] = next;
    else
        node->first_edge = next;
    node->pair_count--;
}

void pila_pair_create(pila_graph *graph, uint32_t a, uint32_t b) {
    uint32_t index = graph->first_free_pair;
    if (index == NONE)
        index = graph->pairs.count++;
    else
        graph->first_free_pair = graph->pairs.at[index].next[0];
    graph->manifolds.count = graph->pairs.count;
    graph->pair_count++;

    const pila_node *first = pila_graph_node(graph, a), *second = pila_graph_node(graph, b);
    bool swap = !pila_node_is_dynamic(second);
    pila_pair *pair = &graph->pairs.at[index];
    *pair = (pila_pair){.bodies = {swap ? b : a, swap ? a : b},
                        .flags = (first->flags | second->flags) & BODY_SENSOR ? PAIR_SENSOR : 0};
    link_edge(graph, index, 0);
    link_edge(graph, index, 1);
    pila_pair_update_reporting(graph, pair);
    pila_pair_list(graph, index, 0);
}

void pila_pair_destroy(pila_graph *graph, uint32_t index) {
    pila_pair *pair = &graph->pairs.at[index];
    pila_pair_unlist(graph, index);
    graph->lost_contacts |= (pair->flags & PAIR_STALE) != 0;
    if (pair->flags & PAIR_CONTACT) give_up_colour(graph, pair);
    if (pair->flags & PAIR_REPORTS_EVENTS) graph->reporting_count--;
    unlink_edge(graph, pair, 0);
    unlink_edge(graph, pair, 1);
    *pair = (pila_pair){.next[0] = graph->first_free_pair, .place = NONE};
    graph->first_free_pair = index;
    graph->pair_count--;
}

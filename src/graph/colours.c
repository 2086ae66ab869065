/* Choosing colours, and counting those of hubs. */
#include "graph/colours.h"

static pila_phase phase_of(uint32_t colour) {
    return pila_colour_is_ground(colour) ? PHASE_GROUND : PHASE_DYNAMIC;
}

static void set_copies(pila_graph *graph, pila_hub *hub, pila_phase phase, uint32_t copies) {
    pila_graph_tile_of(graph, hub->id)->copies += copies - hub->copies[phase];
    hub->copies[phase] = copies;
}

static void make_hub(pila_graph *graph, uint32_t id) {
    ASSERT(graph->hubs.count < graph->hubs.capacity);
    pila_node *node = pila_graph_node(graph, id);
    node->hub = graph->hubs.count++;
    pila_hub *hub = &graph->hubs.at[node->hub];
    *hub = (pila_hub){.id = id};
    for (pila_colour_set rest = node->colours; rest;) hub->counts[pila_colour_pop(&rest)] = 1;
}

static void unmake_hub(pila_graph *graph, pila_node *node) {
    const pila_hub *last = &graph->hubs.at[--graph->hubs.count];
    pila_graph_node(graph, last->id)->hub = node->hub;
    pila_mark_dirty(&graph->nodes.raw, last->id);
    if (node->hub != graph->hubs.count) graph->hubs.at[node->hub] = *last;
    node->hub = NONE;
}

static void add_colour(pila_graph *graph, uint32_t id, uint32_t colour) {
    pila_node *node = pila_graph_node(graph, id);
    if (node->hub == NONE && node->colours & pila_colour_bit(colour)) make_hub(graph, id);
    node->colours |= pila_colour_bit(colour);
    if (node->hub == NONE) return;
    pila_hub *hub = &graph->hubs.at[node->hub];
    pila_mark_dirty(&graph->hubs.raw, node->hub);
    uint32_t count = ++hub->counts[colour];
    if (count > max_u32(hub->copies[phase_of(colour)], 1))
        set_copies(graph, hub, phase_of(colour), count);
}

static void remove_colour(pila_graph *graph, uint32_t id, uint32_t colour) {
    pila_node *node = pila_graph_node(graph, id);
    pila_mark_dirty(&graph->hubs.raw, node->hub);
    if (node->hub == NONE || --graph->hubs.at[node->hub].counts[colour] == 0) {
        node->colours &= ~pila_colour_bit(colour);
        return;
    }
    pila_hub *hub = &graph->hubs.at[node->hub];
    pila_phase phase = phase_of(colour);
    if (hub->counts[colour] + 1 < hub->copies[phase]) return;
    uint32_t most = 0;
    for (pila_colour_set rest = pila_phase_colours(phase); rest;)
        most = max_u32(most, hub->counts[pila_colour_pop(&rest)]);
    set_copies(graph, hub, phase, most > 1 ? most : 0);
    if (pila_node_copies(graph, node) == 0) unmake_hub(graph, node);
}

/* To spread a hub's constraints evenly keeps its copies few. To make a new hub is worse than any
 * of that. */
static uint32_t cost_of_colour(const pila_graph *graph, const pila_node *node, uint32_t colour) {
    if (node->hub != NONE) return graph->hubs.at[node->hub].counts[colour];
    return node->colours & pila_colour_bit(colour) ? 1u << 30 : 0;
}

/* `a` is NULL for the ground. */
static uint32_t cheapest_colour(const pila_graph *graph, const pila_node *a, const pila_node *b) {
    uint32_t best = NONE, least = NONE;
    for (pila_colour_set rest = pila_phase_colours(a ? PHASE_DYNAMIC : PHASE_GROUND); rest;) {
        uint32_t colour = pila_colour_pop(&rest);
        uint32_t cost =
            cost_of_colour(graph, b, colour) + (a ? cost_of_colour(graph, a, colour) : 0);
        if (cost < least) best = colour;
        least = min_u32(cost, least);
    }
    return best;
}

static uint32_t last_colour(pila_colour_set colours) {
    uint32_t colour = COLOURS - 1;
    while (!(colours & pila_colour_bit(colour))) colour--;
    return colour;
}

/* A static body takes the last ground colour that is free, so that it is solved after a kinematic
 * one, which would otherwise press a body through the floor. */
uint32_t pila_colour_choose(const pila_graph *graph, uint32_t a, uint32_t b) {
    const pila_body_info *info = pila_graph_info(graph, a);
    const pila_node *node_a = pila_info_is_dynamic(info) ? pila_graph_node(graph, a) : NULL,
                    *node_b = pila_graph_node(graph, b);
    pila_colour_set unused =
        ~node_b->colours & (node_a ? pila_phase_colours(PHASE_DYNAMIC) & ~node_a->colours
                                   : pila_phase_colours(PHASE_GROUND));
    return !unused                          ? cheapest_colour(graph, node_a, node_b)
           : info->type == PILA_BODY_STATIC ? last_colour(unused)
                                            : pila_colour_pop(&unused);
}

bool pila_colour_take(pila_graph *graph, pila_memory *memory, uint32_t a, uint32_t b,
                      uint32_t colour) {
    bool ground = pila_colour_is_ground(colour);
    pila_colour_set used =
        pila_graph_node(graph, b)->colours | (ground ? 0 : pila_graph_node(graph, a)->colours);
    if (used & pila_colour_bit(colour) && !pila_array_reserve_more(memory, &graph->hubs.raw, 2))
        return false;
    if (!ground) add_colour(graph, a, colour);
    add_colour(graph, b, colour);
    return true;
}

void pila_colour_release(pila_graph *graph, const pila_constraint *constraint) {
    for (int side = constraint->ground; side < 2; side++)
        remove_colour(graph, constraint->link.bodies[side], constraint->colour);
}

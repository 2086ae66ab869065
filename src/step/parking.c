/* Which pairs are parked, and when they come back. See contacts/parking.h. */
#include "step/stages.h"

/* A kinematic body parks pairs once it has so many. */
enum { MANY_PAIRS = 256 };

/* The list is searched for them this often, and they must be safe for a few times as long. */
enum { PARKING_STEPS = 8, LEAST_PARKED_STEPS = 4 * PARKING_STEPS };

static bool parks(const pila_graph *graph, uint32_t id) {
    const pila_body_info *info = pila_graph_info(graph, id);
    return info->type == PILA_BODY_KINEMATIC && pila_info_has(info, BODY_PARKS);
}

static bool is_still(const pila_graph *graph, uint32_t id) {
    return pila_graph_node(graph, id)->tile == STILL_TILE &&
           pila_graph_info(graph, id)->type != PILA_BODY_KINEMATIC;
}

static bool parking_is_due(const pila_state *state) {
    return state->pairs.parking.last_motion > 0 && state->steps % PARKING_STEPS == 0;
}

bool PILA_N(unpark_pairs)(pila_world *world) {
    pila_pairs *pairs = &world->state.pairs;
    pila_parking *parking = &pairs->parking;
    while (parking->heap.count &&
           parking->heap.at[0].due <= parking->odometer + 2 * parking->last_motion) {
        if (!pila_non_touching_reserve(pairs, &world->memory, 1)) return false;
        pila_pair_outdate(pairs, &world->state.graph, parking->heap.at[0].pair);
    }
    return !parking_is_due(&world->state) ||
           pila_array_reserve(&world->memory, &parking->heap.raw, pairs->edges.count);
}

/* The furthest that any point of a body that parks pairs moved in this step. */
static float greatest_motion(const pila_world *world) {
    const pila_graph *graph = &world->state.graph;
    float greatest = 0;
    uint32_t row;
    for (pila_block_list rest = graph->tiles.at[KINEMATIC_TILE].rows;
         pila_block_list_walk(&graph->store.blocks, &rest, &row);) {
        uint32_t id = graph->store.row_ids.at[row];
        if (pila_edges_degree(&world->state.pairs.edges, id) > MANY_PAIRS)
            pila_info_set(pila_graph_info(graph, id), BODY_PARKS, true);
        const displacement_record *moved = displacement_of(world, id);
        if (parks(graph, id)) greatest = real_max(vec_length(moved->linear) + moved->arc, greatest);
    }
    return greatest;
}

static void park_far_pairs(pila_pairs *pairs, const pila_graph *graph, float least_budget) {
    for (uint32_t place = pairs->non_touching_count; place-- > 0;) {
        const pila_bundle *bundle = &pairs->non_touching.at[place / BLOCK];
        uint32_t lane = place % BLOCK, a = bundle->a[lane], b = bundle->b[lane];
        if (bundle->budget[lane] > least_budget &&
            ((parks(graph, a) && is_still(graph, b)) || (parks(graph, b) && is_still(graph, a))))
            pila_pair_park(pairs, bundle->items[lane]);
    }
}

/* Budgets have yet to be spent for this step, so pairs are parked before the odometer advances. */
void PILA_N(park_pairs)(pila_world *world) {
    pila_state *state = &world->state;
    pila_parking *parking = &state->pairs.parking;
    float motion = greatest_motion(world);
    if (parking_is_due(state))
        park_far_pairs(&state->pairs, &state->graph, LEAST_PARKED_STEPS * motion);
    parking->odometer += motion;
    parking->last_motion = motion;
}

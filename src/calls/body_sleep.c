/* Waking bodies, and putting them to sleep. */
#include "calls/checks.h"
#include "collide/near_parts.h"
#include "graph/islands.h"
#include "world/events.h"

pila_status PILA_N(body_wake)(public_world *world, pila_body body) {
    world_call on;
    if (begin_edit(&on, __func__, world, body)) pila_island_wake_around(graph_of(&on), on.id);
    return end(&on);
}

/* Whether a contact still holds: a body moved since the last step keeps those of its old
 * position. */
static bool is_present_contact(const pila_world *world, uint32_t id, const pila_edge *edge) {
    if (!pila_info_has(pila_world_info(world, id), BODY_EDITED)) return true;
    solid own = solid_of(&world->state.graph.store, id),
          other = solid_of(&world->state.graph.store, edge->other);
    return PILA_N(solids_within)(world->kernels->surfaces, &own, &other,
                                 CONTACT_MARGIN * world->metre, world->metre);
}

/* The same for any constraint. */
static bool still_holds(const pila_world *world, uint32_t id, const pila_edge *edge) {
    return pila_constraint_is_joint(pila_graph_constraint(&world->state.graph, edge->index)) ||
           is_present_contact(world, id, edge);
}

static bool check_may_sleep(world_call *on, uint32_t id) {
    const pila_graph *graph = graph_of(on);
    if (!pila_info_has(pila_graph_info(graph, id), BODY_CAN_SLEEP))
        return pila_fail(&on->call, PILA_ERROR_ARGUMENT,
                         "body is in an island with a body whose can_sleep is false");
    for (pila_edge edge = pila_edges_of(&graph->constraints, id);
         pila_edges_next(&graph->constraints, &edge);) {
        const pila_body_info *other = pila_graph_info(graph, edge.other);
        if (!pila_info_is_dynamic(other) && pila_info_has(other, BODY_AWAKE) &&
            still_holds(on->world, id, &edge))
            return pila_fail(&on->call, PILA_ERROR_ARGUMENT,
                             "body is in an island that a moving kinematic body touches");
        if ((pila_graph_node(graph, id)->is_belt || pila_graph_node(graph, edge.other)->is_belt) &&
            still_holds(on->world, id, &edge))
            return pila_fail(&on->call, PILA_ERROR_ARGUMENT,
                             "body is in an island with a contact that has a surface_velocity");
    }
    return true;
}

static bool is_alone(const world_call *on) {
    for (pila_edge edge = pila_edges_of(&graph_of(on)->constraints, on->id);
         pila_edges_next(&graph_of(on)->constraints, &edge);)
        if (pila_info_is_dynamic(pila_world_info(on->world, edge.other)) &&
            still_holds(on->world, on->id, &edge))
            return false;
    return true;
}

static bool has_contact(const pila_pairs *pairs, uint32_t index) {
    for (; index != NONE; index = pila_pair_next_child(pairs, index))
        if (pila_pair_at(pairs, index)->flags & PAIR_CONTACT) return true;
    return false;
}

static void drop_past_contacts(pila_world *world, uint32_t id) {
    const pila_pairs *pairs = &world->state.pairs;
    for (pila_edge edge = pila_edges_of(&pairs->edges, id); pila_pairs_next_whole(pairs, &edge);) {
        if (!has_contact(pairs, edge.index) || is_present_contact(world, id, &edge)) continue;
        pila_events_drop_pair(world, edge.index);
        PILA_N(tree_forget_pairs)(tree_of(world, id), id);
    }
}

/* A body that now touches no dynamic body sleeps without a search of the island that it has
 * left. */
static void sleep_island(world_call *on) {
    const pila_indices *island = &graph_of(on)->found;
    pila_island_find(graph_of(on), on->id, is_alone(on) ? 0 : NONE);
    for (uint32_t i = 0; i < island->count; i++)
        if (!check_may_sleep(on, island->at[i])) return;
    for (uint32_t i = 0; i < island->count; i++) drop_past_contacts(on->world, island->at[i]);
    pila_island_find(graph_of(on), on->id, NONE);
    for (uint32_t i = 0; i < island->count; i++) put_to_sleep(on->world, island->at[i]);
}

pila_status PILA_N(body_sleep)(public_world *world, pila_body body) {
    world_call on;
    if (begin_edit(&on, __func__, world, body) &&
        (pila_info_is_dynamic(info_of(&on)) ||
         pila_fail(&on.call, PILA_ERROR_ARGUMENT, "body is not dynamic")) &&
        (on.world->state.settings.sleep ||
         pila_fail(&on.call, PILA_ERROR_ARGUMENT, "settings.sleep is false")) &&
        pila_info_has(info_of(&on), BODY_AWAKE))
        sleep_island(&on);
    return end(&on);
}

pila_status PILA_N(body_set_can_sleep)(public_world *world, pila_body body, bool can_sleep) {
    world_call on;
    if (begin_edit(&on, __func__, world, body)) {
        pila_info_set(info_of(&on), BODY_CAN_SLEEP, can_sleep);
        if (!can_sleep) pila_island_wake(graph_of(&on), on.id);
    }
    return end(&on);
}

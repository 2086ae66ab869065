/* Each of a hub's constraints of one colour acts on another copy. Any shares that sum to one are
 * stable, but a contact is stiff, and stops an impact, only with the mass of its copy. So the mass
 * goes where heavy bodies touch and where contacts close fast. */
#include "loads/hub_shares.h"

#include "loads/felt_contact.h"

/* A contact that closes this fast, in metres a second, claims twice what a resting one does. */
#define CLAIMING_SPEED 0.05f

/* This much of a hub's mass is shared equally, whatever the claims. */
#define EQUAL_SHARE 0.125f

static float claim_of(const pila_load_task *loads, uint32_t id, const pila_edge *edge) {
    const pila_graph *graph = loads->graph;
    felt_contact contact = feel_contact(graph, edge);
    float speed = clamp(excess_closing(loads, &contact) / (CLAIMING_SPEED * loads->metre), 0, 1e4f);
    float mass = contact.constraint->ground
                     ? 1
                     : real_min(true_mass(graph, edge->other) / true_mass(graph, id), 1);
    return mass * (1 + speed * speed);
}

static void claims_to_shares(pila_copy *copies, uint32_t count) {
    float total = 0;
    for (uint32_t i = 0; i < count; i++) total += copies[i].share;
    for (uint32_t i = 0; i < count; i++)
        copies[i].share =
            (1 - EQUAL_SHARE) * (copies[i].share / total) + EQUAL_SHARE / (float)count;
}

/* Contacts that begin together take the colours in turn, so the k-th of each colour are often
 * neighbours. A copy that is held at one spot merely turns about it. So each colour starts at a
 * copy of its own, by the golden ratio, which spreads a copy's contacts over the whole body. */
static uint32_t copy_for(uint32_t colour, uint32_t k, uint32_t copies) {
    uint32_t start = (uint32_t)((uint64_t)(colour * 0x9e3779b9u) * copies >> 32);
    return (start + k) % copies;
}

/* Takes the tile's next copies for a hub, and returns how many are then taken. */
static uint32_t share_hub(const pila_load_task *loads, pila_tile_task *task, const pila_hub *hub,
                          uint32_t taken) {
    const pila_graph *graph = loads->graph;
    pila_tile_hubs *hubs = &task->hubs;
    uint32_t firsts[PHASES], seen[COLOURS] = {0};
    for (pila_phase phase = 0; phase < PHASES; phase++) {
        firsts[phase] = taken;
        if (hub->copies[phase] == 0) continue;
        hubs->splits[phase][hubs->split_counts[phase]++] = (pila_split){taken, hub->copies[phase]};
        while (taken < firsts[phase] + hub->copies[phase])
            hubs->copies[taken++] = (pila_copy){.hub = task->locals[hub->id]};
    }
    for (pila_edge edge = pila_edges_of(&graph->constraints, hub->id);
         pila_edges_next(&graph->constraints, &edge);) {
        const pila_constraint *constraint = pila_graph_constraint(graph, edge.index);
        pila_phase phase = constraint->ground ? PHASE_GROUND : PHASE_DYNAMIC;
        if (hub->copies[phase] == 0) continue;
        ASSERT(seen[constraint->colour] < hub->copies[phase]);
        uint32_t copy = firsts[phase] + copy_for(constraint->colour, seen[constraint->colour]++,
                                                 hub->copies[phase]);
        hubs->redirects[constraint->place / BLOCK].locals[edge.is_b][constraint->place % BLOCK] =
            task->block_count * BLOCK + copy;
        hubs->copies[copy].share += claim_of(loads, hub->id, &edge);
    }
    for (pila_phase phase = 0; phase < PHASES; phase++)
        claims_to_shares(hubs->copies + firsts[phase], hub->copies[phase]);
    return taken;
}

void PILA_N(share_hubs)(const pila_load_task *loads, pila_tile_task *task) {
    const pila_graph *graph = loads->graph;
    for (uint32_t i = 0; i < pila_task_bundles(task); i++)
        task->hubs.redirects[task->bundle_uses[i].block] = (pila_redirects){0};
    uint32_t row, taken = 0;
    for (pila_block_list rest = loads->tile->rows;
         taken < task->hubs.copy_count &&
         pila_block_list_walk(&graph->store.blocks, &rest, &row);) {
        uint32_t hub = pila_graph_node(graph, graph->store.row_ids.at[row])->hub;
        if (hub != NONE) taken = share_hub(loads, task, &graph->hubs.at[hub], taken);
    }
    ASSERT(taken == task->hubs.copy_count);
}

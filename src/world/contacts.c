/* Which pairs are looked at in a step, and what becomes of them. */
#include "world/contacts.h"

#include "graph/pairs.h"
#include "graph/seating.h"
#include "world/events.h"
#include "world/tiles.h"

/* Pieces of work for one thread, large enough that few lanes are wasted at their ends. */
enum { NON_TOUCHING_GRAIN = 128, STALE_GRAIN = 1024 };

static pila_pair *pair_at(const pila_graph *graph, uint32_t index) {
    return &graph->pairs.at[index];
}

static void outdate_pair(pila_graph *graph, uint32_t index) {
    pila_pair *pair = pair_at(graph, index);
    if (!(pair->flags & PAIR_CONTACT)) {
        if (pair->place == NONE) pila_pair_list(graph, index, 0);
        *pila_pair_budget(graph, pair) = 0;
    } else if (!(pair->flags & PAIR_STALE)) {
        pila_pair_set(pair, PAIR_STALE, true);
        graph->stale.items.at[graph->stale.items.count++] = index;
    }
}

/* Calls since the last step may have destroyed stale contacts, and made others stale. */
static bool apply_edits(pila_graph *graph, pila_memory *memory) {
    size_t edited_pairs = 0;
    for (uint32_t i = 0; i < graph->pending.count; i++) {
        const pila_node *node = pila_graph_node(graph, graph->pending.at[i]);
        if (pila_node_has(node, BODY_EDITED)) edited_pairs += node->pair_count;
    }
    if (edited_pairs == 0 && !graph->lost_contacts) return true;

    pila_indices *stale = &graph->stale.items;
    if (!pila_array_reserve(memory, &stale->raw, graph->contact_count) ||
        !pila_non_touching_reserve(
            graph, memory,
            min_u32((uint32_t)edited_pairs,
                    graph->pair_count - graph->contact_count - graph->non_touching_count)))
        return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stale->count; i++)
        if (pair_at(graph, stale->at[i])->flags & PAIR_STALE) stale->at[kept++] = stale->at[i];
    stale->count = kept;
    graph->lost_contacts = false;

    for (uint32_t i = 0; i < graph->pending.count; i++) {
        uint32_t id = graph->pending.at[i];
        if (!pila_node_has(pila_graph_node(graph, id), BODY_EDITED)) continue;
        for (pila_edge edge = pila_edges_of(graph, id); pila_edges_next(graph, &edge);)
            outdate_pair(graph, edge.index);
    }
    return true;
}

/* The last relax pass of a step already holds back what would close a gap one substep later. */
static float seconds_ahead(const pila_settings *settings) {
    return (float)(settings->step_seconds + settings->step_seconds / settings->substeps);
}

static void run_narrow_phase(pila_world *world, pila_loop *kernel, uint32_t count, uint32_t grain,
                             pila_shared_list *changed) {
    pila_state *state = &world->state;
    pila_narrow_task task = {&state->graph,
                             world->metre,
                             seconds_ahead(&state->settings),
                             state->displacement_unspent,
                             changed,
                             0,
                             0};
    pila_workers_share(count > 2 * grain ? &world->workers : NULL, count, grain, kernel, &task);
    pila_shared_close(changed);
    world->stats.measured_pairs += task.measured;
    world->stats.made_manifolds += task.made;
}

static bool begins(const pila_pair *pair) { return !(pair->flags & (PAIR_PARTED | PAIR_SENSOR)); }

bool pila_contacts_find_begun(pila_world *world) {
    pila_graph *graph = &world->state.graph;
    pila_memory *memory = &world->memory;
    pila_step_scratch *scratch = &world->scratch;
    pila_shared_open(&scratch->changed);
    if (!apply_edits(graph, memory) ||
        !pila_shared_reserve(memory, &scratch->changed, graph->non_touching_count))
        return false;
    run_narrow_phase(world, world->kernels->collide.update_non_touching, graph->non_touching.count,
                     NON_TOUCHING_GRAIN, &scratch->changed);
    world->state.displacement_unspent = false;

    const pila_indices *changed = &scratch->changed.items;
    pila_keyed_list *begun = &scratch->keyed;
    if (!pila_keyed_reserve(memory, begun, &scratch->spare, changed->count)) return false;
    for (uint32_t i = 0; i < changed->count; i++) {
        const pila_pair *pair = pair_at(graph, changed->at[i]);
        if (begins(pair))
            begun->at[begun->count++] =
                (pila_keyed){pair->bodies[1], pair->bodies[0], changed->at[i]};
    }
    pila_sort(begun->at, scratch->spare.at, begun->count);
    return true;
}

bool pila_contacts_reserve(pila_world *world) {
    pila_graph *graph = &world->state.graph;
    pila_memory *memory = &world->memory;
    pila_step_scratch *scratch = &world->scratch;
    uint32_t stale = graph->stale.items.count;

    return pila_assignment_plan(graph, memory, &scratch->keyed, stale) &&
           pila_shared_reserve(memory, &scratch->ended, stale) && pila_tiles_reserve(world) &&
           pila_events_reserve(world);
}

void pila_contacts_cancel(pila_world *world) {
    pila_graph *graph = &world->state.graph;
    const pila_indices *changed = &world->scratch.changed.items;
    for (uint32_t i = 0; i < changed->count; i++) {
        pila_pair_set(pair_at(graph, changed->at[i]), PAIR_BEGINS, false);
        outdate_pair(graph, changed->at[i]);
    }
    pila_assignment_cancel(graph);
}

void pila_contacts_remake(pila_world *world) {
    run_narrow_phase(world, world->kernels->collide.remake_stale,
                     world->state.graph.stale.items.count, STALE_GRAIN, &world->scratch.ended);
}

static void end_contacts(pila_world *world) {
    pila_graph *graph = &world->state.graph;
    const pila_indices *changed = &world->scratch.changed.items,
                       *ended = &world->scratch.ended.items;
    for (uint32_t i = 0; i < changed->count; i++) {
        pila_pair *pair = pair_at(graph, changed->at[i]);
        if (pair->flags & PAIR_PARTED)
            pila_events_drop_pair(world, changed->at[i]);
        else if (pair->flags & PAIR_SENSOR)
            pila_events_note_pair(world, pair, !(pair->flags & PAIR_REPORTED));
    }
    for (uint32_t i = 0; i < ended->count; i++) {
        pila_events_note_pair(world, pair_at(graph, ended->at[i]), false);
        pila_contact_end(graph, ended->at[i]);
    }
}

void pila_contacts_edit(pila_world *world) {
    pila_graph *graph = &world->state.graph;
    const pila_keyed_list *begun = &world->scratch.keyed;
    end_contacts(world);
    for (uint32_t i = 0; i < graph->pending.count; i++) {
        pila_assignment_move(graph, graph->pending.at[i]);
        pila_events_note_sleep(world, graph->pending.at[i]);
    }
    for (uint32_t i = 0; i < begun->count; i++) pila_contact_begin(graph, begun->at[i].value);
    pila_assignment_finish(graph);
}

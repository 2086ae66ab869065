/* Which pairs are collided in a step, and what becomes of them. */
#include "step/contacts.h"

#include <string.h>

#include "graph/constraints.h"
#include "graph/tile_assignment.h"
#include "schedule/plan.h"
#include "world/dirt.h"
#include "world/events.h"

/* Pieces of work for one thread, large enough that few lanes are wasted at their ends. */
enum { NON_TOUCHING_GRAIN = 32, NEW_PAIR_GRAIN = 8, MANIFOLD_GRAIN = 64 };

/* A step in which most contacts begin, and more than this, gives back the room to sort them before
 * it takes that for their manifolds. */
enum { BULK_CONTACTS = 65536 };

/* The item so many after the i-th, or the last. */
static uint32_t ahead(const pila_indices *list, uint32_t i, uint32_t by) {
    return list->at[min_u32(i + by, list->count - 1)];
}

static uint32_t unlisted_pairs(const pila_state *state) {
    return state->pairs.edges.count - pila_state_contacts(state) - state->pairs.non_touching_count;
}

/* Calls since the last step may have destroyed stale contacts, and made others stale. */
static bool apply_edits(pila_state *state, pila_memory *memory) {
    pila_graph *graph = &state->graph;
    pila_pairs *pairs = &state->pairs;
    uint32_t edited_pairs = 0;
    for (uint32_t i = 0; i < graph->pending.count; i++)
        if (pila_info_has(pila_graph_info(graph, graph->pending.at[i]), BODY_EDITED))
            edited_pairs += pila_edges_degree(&pairs->edges, graph->pending.at[i]);
    if (edited_pairs == 0 && !pairs->lost_stale) return true;

    pila_indices *stale = &pairs->stale.items;
    if (!pila_array_reserve(memory, &stale->raw, graph->constraints.count) ||
        !pila_non_touching_reserve(pairs, memory, min_u32(edited_pairs, unlisted_pairs(state))))
        return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stale->count; i++)
        if (pila_graph_constraint(graph, stale->at[i])->stale) stale->at[kept++] = stale->at[i];
    stale->count = kept;
    pairs->lost_stale = false;

    for (uint32_t i = 0; i < graph->pending.count; i++) {
        uint32_t id = graph->pending.at[i];
        if (!pila_info_has(pila_graph_info(graph, id), BODY_EDITED)) continue;
        for (pila_edge edge = pila_edges_of(&pairs->edges, id);
             pila_edges_next(&pairs->edges, &edge);)
            pila_pair_outdate(pairs, graph, edge.index);
    }
    return true;
}

/* A stale contact with a surface is remade by its parent, with all its siblings. */
static bool outdate_surface_parents(pila_state *state, pila_memory *memory) {
    pila_pairs *pairs = &state->pairs;
    pila_indices *stale = &pairs->stale.items;
    for (uint32_t i = pairs->surface_count ? stale->count : 0; i-- > 0;) {
        pila_constraint *constraint = pila_graph_constraint(&state->graph, stale->at[i]);
        if (!constraint->on_surface) continue;
        if (!pila_non_touching_reserve(pairs, memory, 1)) return false;
        pila_pair_outdate(pairs, &state->graph, pila_pair_parent(pairs, constraint->owner));
        constraint->stale = false;
        pila_constraint_mark_dirty(&state->graph, stale->at[i]);
        stale->at[i] = stale->at[--stale->count];
    }
    return true;
}

/* A chore may add pairs meanwhile, so the kernel sees them as they were. */
static void run_narrow_phase(pila_world *world, pila_loop *kernel, uint32_t count, uint32_t grain,
                             pila_narrow_task *task, pila_chore *chore) {
    pila_state *state = &world->state;
    pila_pairs pairs;
    memcpy(&pairs, &state->pairs, sizeof pairs);
    task->graph = &state->graph;
    task->pairs = &pairs;
    task->metre = world->metre;
    task->seconds = (float)state->settings.step_seconds;
    pila_workers_share_beside(&world->workers, count, grain, kernel, task, chore);
    if (task->changed) pila_shared_close(task->changed);
    world->stats.measured_pairs += task->measured;
    world->stats.made_manifolds += task->made;
}

/* The constraints between two bodies' parts then keep this order through the sort by ids. */
static void sort_by_parts(const pila_pairs *pairs, pila_keyed_list *list, pila_keyed *spare) {
    for (pila_keyed *item = list->at; item < list->at + list->count; item++)
        *item = (pila_keyed){pila_pair_at(pairs, item->value)->parts[0],
                             pila_pair_at(pairs, item->value)->parts[1], item->value};
    pila_sort(list->at, spare, list->count);
    for (pila_keyed *item = list->at; item < list->at + list->count; item++) {
        const uint32_t *bodies = pila_pair_at(pairs, item->value)->link.bodies;
        *item = (pila_keyed){bodies[1], bodies[0], item->value};
    }
}

bool pila_contacts_key_changed(pila_world *world, unsigned with, unsigned without) {
    const pila_pairs *pairs = &world->state.pairs;
    pila_step_scratch *scratch = &world->scratch;
    const pila_indices *changed = &scratch->changed.items;
    pila_keyed_list *keyed = &scratch->keyed;
    if (!pila_keyed_reserve(&world->memory, keyed, &scratch->spare, changed->count)) return false;
    for (uint32_t i = 0; i < changed->count; i++) {
        const pila_pair *pair = pila_pair_at(pairs, changed->at[i]);
        pila_edges_prefetch(&pairs->edges, ahead(changed, i, 2 * EDITS_AHEAD));
        keyed->at[keyed->count] =
            (pila_keyed){pair->link.bodies[1], pair->link.bodies[0], changed->at[i]};
        keyed->count += (pair->flags & (with | without)) == with;
    }
    return true;
}

/* Constraints take their colours in order of ids, so that no result depends on the threads. */
bool pila_contacts_plan_begun(pila_world *world) {
    pila_state *state = &world->state;
    pila_step_scratch *scratch = &world->scratch;
    pila_keyed_list *sorted = &scratch->keyed;
    if (!pila_contacts_key_changed(world, PAIR_BEGINS, 0) ||
        !pila_joints_plan(&state->joints, &state->graph, &world->memory, &scratch->begun) ||
        !pila_array_reserve_more(&world->memory, &scratch->begun.raw, sorted->count) ||
        !pila_edges_reserve(&state->graph.constraints, &world->memory, sorted->count))
        return false;
    if (state->pairs.parent_count && sorted->count)
        sort_by_parts(&state->pairs, sorted, scratch->spare.at);
    pila_sort(sorted->at, scratch->spare.at, sorted->count);
    for (uint32_t i = 0; i < sorted->count; i++) {
        const pila_keyed *item = &sorted->at[i],
                         *later = &sorted->at[min_u32(i + EDITS_AHEAD, sorted->count - 1)],
                         *soon = &sorted->at[min_u32(i + EDITS_AHEAD / 2, sorted->count - 1)];
        pila_graph_prefetch_body(&state->graph, later->minor);
        pila_graph_prefetch_body(&state->graph, later->major);
        pila_edges_prefetch_adding(&state->graph.constraints, soon->minor, soon->major);
        uint32_t index = pila_constraint_plan(
            &state->graph, &world->memory, item->minor, item->major, item->value,
            pila_pair_at(&state->pairs, item->value)->row_class, NONE);
        if (index == NONE) return false;
        pila_indices_push(&scratch->begun, index);
        pila_graph_constraint(&state->graph, index)->on_surface =
            pila_pair_at(&state->pairs, item->value)->flags & PAIR_SURFACE;
    }
    if (sorted->count > BULK_CONTACTS && sorted->count > state->graph.constraints.count / 2) {
        pila_array_release(&world->memory, &sorted->raw);
        pila_array_release(&world->memory, &scratch->spare.raw);
    }
    return true;
}

/* The last bundle is about to gain new pairs, so it waits for them. */
bool pila_contacts_find_begun(pila_world *world, uint32_t new_pairs, pila_chore *creation) {
    pila_state *state = &world->state;
    pila_step_scratch *scratch = &world->scratch;
    pila_pairs *pairs = &state->pairs;
    scratch->begun.count = 0;
    if (!apply_edits(state, &world->memory) || !outdate_surface_parents(state, &world->memory) ||
        !pila_pairs_reserve(pairs, &world->memory, new_pairs) ||
        !pila_shared_reserve(&world->memory, &scratch->changed,
                             (size_t)pairs->non_touching_count + new_pairs))
        return false;
    pila_loop *kernel = world->kernels->collide->update_non_touching;
    uint32_t full = pairs->non_touching_count / BLOCK;
    bool spend = state->displacement_unspent;
    run_narrow_phase(world, kernel, full, NON_TOUCHING_GRAIN,
                     &(pila_narrow_task){.spend_budgets = spend, .changed = &scratch->changed},
                     creation);
    run_narrow_phase(world, kernel, pairs->non_touching.count - full, NEW_PAIR_GRAIN,
                     &(pila_narrow_task){.spend_budgets = spend,
                                         .first_bundle = full,
                                         .changed = &scratch->changed},
                     NULL);
    state->displacement_unspent = false;
    world->stats.tracked_pairs = state->pairs.non_touching_count;
    return true;
}

bool pila_contacts_measure(pila_world *world, const pila_indices *pairs) {
    pila_shared_list *changed = &world->scratch.changed;
    if (!pila_array_reserve_more(&world->memory, &changed->items.raw, pairs->count)) return false;
    run_narrow_phase(world, world->kernels->collide->measure_pairs, pairs->count, MANIFOLD_GRAIN,
                     &(pila_narrow_task){.items = pairs->at, .changed = changed}, NULL);
    return true;
}

/* Contacts that end join the list of non-touching pairs, and so do the pairs of bodies that wake.
 */
static bool reserve_non_touching(pila_world *world) {
    pila_state *state = &world->state;
    const pila_graph *graph = &state->graph;
    uint32_t waking = 0;
    for (uint32_t i = 0; i < graph->pending.count; i++) {
        const pila_node *node = pila_graph_node(graph, graph->pending.at[i]);
        if (node->tile == STILL_TILE && node->planned_tile != STILL_TILE)
            waking += pila_edges_degree(&state->pairs.edges, graph->pending.at[i]);
    }
    uint32_t unlisted = unlisted_pairs(state) + world->scratch.begun.count;
    return pila_non_touching_reserve(&state->pairs, &world->memory,
                                     state->pairs.stale.items.count + min_u32(waking, unlisted));
}

/* For seams and for events. */
static bool reserve_parent_lists(pila_world *world) {
    pila_step_scratch *scratch = &world->scratch;
    const pila_state *state = &world->state;
    scratch->parents.count = 0;
    return state->pairs.parent_count == 0 ||
           (pila_array_reserve(&world->memory, &scratch->parents.raw, state->pairs.parent_count) &&
            pila_array_reserve(&world->memory, &scratch->children.raw,
                               state->graph.constraints.count) &&
            pila_keyed_reserve(&world->memory, &scratch->keyed, &scratch->spare,
                               state->graph.constraints.count));
}

bool pila_contacts_reserve(pila_world *world) {
    pila_step_scratch *scratch = &world->scratch;
    uint32_t stale = world->state.pairs.stale.items.count;
    uint32_t moving_patches = 0;
    for (uint32_t i = 0; i < scratch->patch_changes.count; i++)
        moving_patches += scratch->patch_changes.at[i].moves;
    return pila_assignment_plan(&world->state.graph, &world->memory, &scratch->begun,
                                stale + moving_patches) &&
           reserve_non_touching(world) &&
           pila_shared_reserve(&world->memory, &scratch->remade, stale) &&
           reserve_parent_lists(world) && pila_tiles_plan(world) && pila_events_reserve(world);
}

void pila_contacts_cancel(pila_world *world) {
    pila_state *state = &world->state;
    const pila_indices *changed = &world->scratch.changed.items, *begun = &world->scratch.begun;
    for (uint32_t i = begun->count; i-- > 0;) pila_constraint_destroy(&state->graph, begun->at[i]);
    for (uint32_t i = 0; i < changed->count; i++) {
        unsigned flags = pila_pair_at(&state->pairs, changed->at[i])->flags;
        if (flags & PAIR_SURFACE && flags & PAIR_CHILD)
            pila_pair_destroy(&state->pairs, &state->graph, changed->at[i]);
        else
            pila_pair_outdate(&state->pairs, &state->graph, changed->at[i]);
    }
    pila_assignment_cancel(&state->graph);
}

void pila_contacts_remake(pila_world *world) {
    const pila_indices *stale = &world->state.pairs.stale.items;
    pila_world_mark_stale_dirty(world);
    run_narrow_phase(world, world->kernels->collide->make_manifolds, stale->count, MANIFOLD_GRAIN,
                     &(pila_narrow_task){.items = stale->at, .changed = &world->scratch.remade},
                     NULL);
}

static void prefetch_ending(const pila_state *state, uint32_t index) {
    const pila_graph *graph = &state->graph;
    const pila_constraint *constraint = pila_graph_constraint(graph, index);
    pila_edges_prefetch(&state->pairs.edges, constraint->owner);
    pila_edges_prefetch_removing(&graph->constraints, index);
    for (int side = 0; side < 2; side++)
        prefetch(pila_graph_node(graph, constraint->link.bodies[side]));
    prefetch_bytes(&graph->bundles.at[constraint->place / BLOCK], sizeof(pila_bundle));
    const float *record = pila_graph_record(graph, constraint->place);
    for (size_t i = 0; i < pila_graph_record_floats(graph); i++) prefetch(record + i * BLOCK);
}

static void end_or_reclass(pila_world *world, uint32_t index) {
    pila_state *state = &world->state;
    const pila_constraint *constraint = pila_graph_constraint(&state->graph, index);
    if (constraint->next_class < ROW_CLASSES) {
        pila_constraint_move(&state->graph, index,
                             pila_graph_node(&state->graph, constraint->link.bodies[1])->tile,
                             constraint->next_class);
        return;
    }
    uint32_t pair = constraint->owner;
    bool edited = (pila_graph_info(&state->graph, constraint->link.bodies[0])->flags |
                   pila_graph_info(&state->graph, constraint->link.bodies[1])->flags) &
                  BODY_EDITED;
    pila_events_note_pair(world, pair, false);
    world->stats.ended_contacts++;
    if (constraint->on_surface) {
        pila_pair_destroy(&state->pairs, &state->graph, pair);
        return;
    }
    pila_contact_end(&state->pairs, &state->graph, index);
    /* After a teleport its budget may be vast, and only measuring it finds that it has parted. */
    if (edited) pila_pair_outdate(&state->pairs, &state->graph, pair);
}

/* Its rider may be asleep. One that is about to begin is marked as it does. */
static void mark_patch_dirty(const pila_state *state, uint32_t index) {
    const pila_pair *pair = pila_pair_edit(&state->pairs, index);
    if (pair->flags & PAIR_CONTACT) pila_constraint_mark_dirty(&state->graph, pair->constraint);
}

static void end_or_reclass_patches(pila_world *world) {
    for (uint32_t i = 0; i < world->scratch.patch_changes.count; i++) {
        const pila_patch_change *change = &world->scratch.patch_changes.at[i];
        world->stats.made_manifolds += change->row_class != ROW_CLASSES;
        if (world->history.captured) mark_patch_dirty(&world->state, change->pair);
        if (!change->moves) continue;
        uint32_t index = pila_pair_at(&world->state.pairs, change->pair)->constraint;
        pila_graph_constraint(&world->state.graph, index)->next_class = change->row_class;
        end_or_reclass(world, index);
    }
}

static void prefetch_beginning(const pila_state *state, uint32_t index) {
    const pila_constraint *constraint = pila_graph_constraint(&state->graph, index);
    if (pila_constraint_is_joint(constraint)) return;
    pila_pair_prefetch_place(&state->pairs, constraint->owner);
    for (int side = 0; side < 2; side++)
        prefetch(&state->graph.store.details.at[constraint->link.bodies[side]].mass);
}

/* Only the contacts between convex parts stay in the list. */
static void begin_constraints(pila_world *world) {
    pila_state *state = &world->state;
    pila_indices *begun = &world->scratch.begun;
    uint32_t contacts = 0;
    for (uint32_t i = 0; i < begun->count; i++) {
        if (pila_constraint_is_joint(pila_graph_constraint(&state->graph, begun->at[i]))) {
            pila_joint_begin(&state->joints, &state->graph, begun->at[i]);
            continue;
        }
        prefetch_beginning(state, ahead(begun, i, EDITS_AHEAD / 2));
        pila_contact_begin(&state->pairs, &state->graph, begun->at[i]);
        pila_loans_note_constraint(&state->graph, begun->at[i]);
        world->stats.begun_contacts++;
        if (!pila_graph_constraint(&state->graph, begun->at[i])->on_surface)
            begun->at[contacts++] = begun->at[i];
    }
    begun->count = contacts;
    pila_joints_end_waiting(&state->joints);
}

void pila_contacts_edit(pila_world *world) {
    pila_graph *graph = &world->state.graph;
    pila_pairs *pairs = &world->state.pairs;
    const pila_indices *remade = &world->scratch.remade.items;
    for (uint32_t i = 0; i < remade->count; i++) {
        pila_edges_prefetch(&graph->constraints, ahead(remade, i, EDITS_AHEAD));
        prefetch_ending(&world->state, ahead(remade, i, EDITS_AHEAD / 2));
        end_or_reclass(world, remade->at[i]);
    }
    end_or_reclass_patches(world);
    for (uint32_t i = 0; i < graph->pending.count; i++) {
        const pila_node *node = pila_graph_node(graph, graph->pending.at[i]);
        world->stats.reassigned_bodies += node->tile != node->planned_tile;
        pila_pairs_follow_body(pairs, graph, graph->pending.at[i]);
        pila_assignment_move(graph, graph->pending.at[i]);
        pila_events_note_sleep(world, graph->pending.at[i]);
    }
    begin_constraints(world);
    pila_assignment_finish(graph);
}

void pila_contacts_make_begun(pila_world *world) {
    const pila_indices *begun = &world->scratch.begun;
    run_narrow_phase(world, world->kernels->collide->make_manifolds, begun->count, MANIFOLD_GRAIN,
                     &(pila_narrow_task){.items = begun->at}, NULL);
    pila_step_scratch *scratch = &world->scratch;
    pila_workers_share(&world->workers, scratch->patch_changes.count, MANIFOLD_GRAIN,
                       world->kernels->collide->make_patch_manifolds,
                       &(pila_patch_task){&world->state.graph, &world->state.pairs,
                                          scratch->patch_changes.at, scratch->patches.at,
                                          world->metre});
}

void pila_contacts_drop_parted(void *context, uint32_t first, uint32_t end, int worker) {
    pila_world *world = context;
    const pila_indices *changed = &world->scratch.changed.items;
    (void)first, (void)end, (void)worker;

    for (uint32_t i = 0; i < changed->count; i++) {
        const pila_pairs *pairs = &world->state.pairs;
        uint32_t soon = ahead(changed, i, EDITS_AHEAD);
        pila_edges_prefetch(&pairs->edges, ahead(changed, i, 2 * EDITS_AHEAD));
        if (pila_pair_at(pairs, soon)->flags & PAIR_PARTED)
            pila_pair_prefetch_destroying(pairs, soon);
        const pila_pair *pair = pila_pair_at(pairs, changed->at[i]);

        if (pair->flags & PAIR_PARTED)
            pila_events_drop_pair(world, changed->at[i]);
        else if ((pair->flags & (PAIR_SENSOR | PAIR_PARENT)) == PAIR_SENSOR)
            pila_events_note_pair(world, changed->at[i], !(pair->flags & PAIR_REPORTED));
        else if (pair->flags & PAIR_SENSOR && pair->flags & PAIR_SURFACE)
            pila_events_note_pair(world, changed->at[i], pair->flags & PAIR_OVERLAPS);
    }
}

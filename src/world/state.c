/* Every array of a world is listed here once, which is what makes a snapshot a copy. */
#include "world/state.h"

#include <string.h>

#include "contacts/compaction.h"
#include "world/events.h"

/* The library's only shared state: it tells one world's handles and buffers from another's. */
static _Atomic uint64_t worlds_made;

typedef struct state_array {
    pila_array *array;
    size_t item_size;
} state_array;

typedef struct state_arrays {
    state_array at[STATE_ARRAYS];
} state_arrays;

static state_arrays arrays_of(const pila_state *any_state, const pila_record_sizes *sizes) {
    pila_state *state = (pila_state *)any_state;
    pila_graph *graph = &state->graph;
    pila_store *store = &graph->store;
    const size_t index = sizeof(uint32_t);
    return (state_arrays){{
        {&store->infos.raw, sizeof(pila_body_info)},
        {&store->details.raw, sizeof(pila_details)},
        {&store->locals.raw, index},
        {&store->colliders.raw, sizes->collider},
        {&store->displacements.raw, sizes->displacement},
        {&store->bounds.raw, sizes->bounds},
        {&store->extras.items.raw, sizeof(pila_extra)},
        {&store->blocks.next.raw, index},
        {&store->columns.raw, sizes->columns},
        {&store->row_ids.raw, index},
        {&store->row_records.raw, index},
        {&graph->nodes.raw, sizeof(pila_node)},
        {&graph->constraints.items, sizeof(pila_constraint)},
        {&graph->constraints.lists.raw, sizeof(pila_edge_list)},
        {&graph->hubs.raw, sizeof(pila_hub)},
        {&graph->tiles.raw, sizeof(pila_tile)},
        {&graph->bundle_pool.next.raw, index},
        {&graph->bundles.raw, sizeof(pila_bundle)},
        {&graph->records.raw, BLOCK * sizes->manifold},
        {&graph->pending.raw, index},
        {&state->pairs.edges.items, sizeof(pila_pair)},
        {&state->pairs.edges.lists.raw, sizeof(pila_edge_list)},
        {&state->pairs.set.raw, sizeof(uint64_t)},
        {&state->pairs.non_touching.raw, sizeof(pila_bundle)},
        {&state->pairs.parkings[0].heap.raw, sizeof(pila_parked_pair)},
        {&state->pairs.parkings[1].heap.raw, sizeof(pila_parked_pair)},
        {&state->pairs.stale.items.raw, index},
        {&state->joints.edges.items, sizeof(pila_joint_item)},
        {&state->joints.edges.lists.raw, sizeof(pila_edge_list)},
        {&state->joints.rules.raw, sizes->joint_rules},
        {&state->joints.waiting.raw, index},
        {&state->broad.trees[0].nodes.raw, sizeof(pila_tree_node)},
        {&state->broad.trees[1].nodes.raw, sizeof(pila_tree_node)},
        {&state->broad.trees[2].nodes.raw, sizeof(pila_tree_node)},
        {&state->broad.trees[0].boxes.raw, sizes->tree_boxes},
        {&state->broad.trees[1].boxes.raw, sizes->tree_boxes},
        {&state->broad.trees[2].boxes.raw, sizes->tree_boxes},
        {&state->broad.places.raw, index},
        {&state->redrawn.raw, index},
    }};
}

/* For when only the arrays are wanted: each knows the size of its items. */
static const pila_record_sizes no_sizes;

void pila_state_init(pila_state *state, pila_groups *groups, const pila_kernels *kernels) {
    state_arrays arrays = arrays_of(state, &kernels->sizes);
    for (int i = 0; i < STATE_ARRAYS; i++)
        *arrays.at[i].array = pila_array_of(arrays.at[i].item_size);
    pila_groups_init(groups, kernels->draw->slot_size);
}

void pila_state_release(pila_state *state, pila_groups *groups, pila_memory *memory) {
    state_arrays arrays = arrays_of(state, &no_sizes);
    pila_extras_release_all(&state->graph.store.extras);
    for (int i = 0; i < STATE_ARRAYS; i++) pila_array_release(memory, arrays.at[i].array);
    pila_groups_release(groups, memory);
}

bool pila_state_reserve_copy(pila_state *to, pila_memory *memory, const pila_state *from) {
    state_arrays into = arrays_of(to, &no_sizes), out_of = arrays_of(from, &no_sizes);
    for (int i = 0; i < STATE_ARRAYS; i++)
        if (!pila_array_reserve(memory, into.at[i].array, out_of.at[i].array->count)) return false;
    return true;
}

void pila_state_copy(pila_state *to, const pila_state *from) {
    state_arrays into = arrays_of(to, &no_sizes), out_of = arrays_of(from, &no_sizes);
    pila_array own[STATE_ARRAYS];
    pila_indices own_found = to->graph.found;
    pila_extras_retain_all(&from->graph.store.extras);
    pila_extras_release_all(&to->graph.store.extras);
    for (int i = 0; i < STATE_ARRAYS; i++) own[i] = *into.at[i].array;
    memcpy(to, from, sizeof *to);
    to->graph.found = own_found;
    for (int i = 0; i < STATE_ARRAYS; i++) {
        *into.at[i].array = own[i];
        pila_array_copy(into.at[i].array, out_of.at[i].array);
    }
}

/* ---- The arrays that no snapshot holds ---- */

enum { OTHER_ARRAYS = 25 };

typedef struct other_arrays {
    state_array at[OTHER_ARRAYS];
} other_arrays;

static other_arrays other_arrays_of(pila_world *world) {
    pila_step_scratch *scratch = &world->scratch;
    const size_t index = sizeof(uint32_t);
    return (other_arrays){{
        {&scratch->keyed.raw, sizeof(pila_keyed)},
        {&scratch->spare.raw, sizeof(pila_keyed)},
        {&scratch->leaves.raw, index},
        {&scratch->changed.items.raw, index},
        {&scratch->children.raw, index},
        {&scratch->parents.raw, index},
        {&scratch->patch_changes.raw, sizeof(pila_patch_change)},
        {&scratch->patches.raw, world->kernels->sizes.patch},
        {&scratch->begun.raw, index},
        {&scratch->remade.items.raw, index},
        {&scratch->reporting.items.raw, index},
        {&scratch->escaped.items.raw, index},
        {&scratch->fast.items.raw, index},
        {&scratch->impacts.raw, sizeof(pila_impact)},
        {&scratch->lines, CACHE_LINE},
        {&scratch->plan.large.raw, sizeof(pila_large_tile)},
        {&scratch->plan.dealt.raw, index},
        {&scratch->redirects.raw, sizeof(pila_redirects)},
        {&world->state.graph.found.raw, index},
        {&scratch->noted_joints.items.raw, index},
        {&world->joint_generations.raw, index},
        {&world->log.breaks.raw, sizeof(pila_joint_break)},
        {&world->generations.raw, index},
        {&world->log.events.raw, sizeof(pila_event)},
        {&world->log.hits, world->kernels->sizes.hit},
    }};
}

bool pila_world_init(pila_world *world) {
    pila_state *state = &world->state;
    pila_graph *graph = &state->graph;
    pila_state_init(state, &world->groups, world->kernels);
    other_arrays others = other_arrays_of(world);
    for (int i = 0; i < OTHER_ARRAYS; i++)
        *others.at[i].array = pila_array_of(others.at[i].item_size);

    graph->store.lanes = world->kernels->lanes;
    graph->store.first_free = graph->first_free_tile = NONE;
    graph->constraints.first_free = state->pairs.edges.first_free = NONE;
    state->joints.edges.first_free = state->joints.first_free_rules = state->joints.anchor = NONE;
    graph->open_tile = NONE;
    graph->tile_bodies = TILE_BODIES * 8 / (uint32_t)world->kernels->solve.bodies->record_floats;
    for (int type = 0; type < BODY_TYPES; type++)
        state->broad.trees[type].root = state->broad.trees[type].first_free = NONE;
    state->frame = 1;
    world->serial = atomic_fetch_add(&worlds_made, 1) + 1;

    if (!pila_array_reserve(&world->memory, &graph->tiles.raw, FIRST_SOLVED_TILE)) return false;
    while (graph->tiles.count < FIRST_SOLVED_TILE)
        graph->tiles.at[graph->tiles.count++] = (pila_tile){.in_use = true};
    return true;
}

void pila_world_release(pila_world *world) {
    other_arrays others = other_arrays_of(world);
    for (int i = 0; i < OTHER_ARRAYS; i++) pila_array_release(&world->memory, others.at[i].array);
    pila_state_release(&world->state, &world->groups, &world->memory);
}

bool pila_world_reserve_body(pila_world *world) {
    pila_state *state = &world->state;
    pila_graph *graph = &state->graph;
    pila_memory *memory = &world->memory;
    size_t ids = max_u32(graph->store.infos.count, graph->store.count + 1);
    size_t blocks = graph->store.blocks.next.count + (graph->store.blocks.free_count == 0);
    return pila_store_reserve_ids(&graph->store, memory, ids) &&
           pila_store_reserve_blocks(&graph->store, memory, blocks) &&
           pila_array_reserve(memory, &graph->nodes.raw, ids) &&
           pila_array_reserve(memory, &graph->constraints.lists.raw, ids) &&
           pila_array_reserve(memory, &state->pairs.edges.lists.raw, ids) &&
           pila_array_reserve(memory, &graph->pending.raw, ids) &&
           pila_array_reserve(memory, &graph->found.raw, ids) &&
           pila_array_reserve(memory, &state->broad.places.raw, ids) &&
           pila_array_reserve(memory, &state->redrawn.raw, ids) &&
           pila_array_reserve(memory, &world->generations.raw, ids);
}

uint32_t pila_world_add_id(pila_world *world) {
    pila_state *state = &world->state;
    pila_graph *graph = &state->graph;
    uint32_t id = pila_store_take_id(&graph->store);
    /* The list of pending bodies may still name an id that was freed. */
    bool pending = id < graph->nodes.count && graph->nodes.at[id].pending;
    graph->nodes.count = state->broad.places.count = graph->store.infos.count;
    graph->nodes.at[id] = (pila_node){
        .hub = NONE, .tile = STILL_TILE, .planned_tile = STILL_TILE, .pending = pending};
    pila_edges_add_body(&graph->constraints, id);
    pila_edges_add_body(&state->pairs.edges, id);
    return id;
}

void pila_world_note_capture(pila_world *world) {
    state_arrays arrays = arrays_of(&world->state, &no_sizes);
    /* Captures that run together all store the same. */
    for (int i = 0; i < STATE_ARRAYS; i++)
        atomic_store(&world->captured_counts[i],
                     max_u32(atomic_load(&world->captured_counts[i]), arrays.at[i].array->count));
    atomic_store(&world->captured, true);
}

/* A world is trimmed once it has gained so many bodies and doubled, or lost so many pairs and has a
 * quarter left. A scene that merely churns does neither, and so does not allocate. */
enum { BULK_BODIES = 32768, BURST_PAIRS = 4096 };

/* Returns whether all that could be given back was. */
static bool trim_state(pila_world *world) {
    pila_state *state = &world->state;
    state_arrays arrays = arrays_of(state, &no_sizes);
    bool trimmed = atomic_load(&world->captured) ||
                   pila_array_trim(&world->memory, &world->groups.slots.raw, 0);
    for (int i = 0; i < STATE_ARRAYS; i++) {
        pila_array *array = arrays.at[i].array;
        /* These are nearly empty, but must keep room for every body or joint. */
        if (array != &state->graph.pending.raw && array != &state->redrawn.raw &&
            array != &state->joints.waiting.raw)
            trimmed &=
                pila_array_trim(&world->memory, array, atomic_load(&world->captured_counts[i]));
    }
    return pila_events_trim(world) && trimmed;
}

static void release_arrays(pila_memory *memory, pila_array *const *arrays) {
    while (*arrays) pila_array_release(memory, *arrays++);
}

void pila_world_trim(pila_world *world) {
    pila_step_scratch *scratch = &world->scratch;
    pila_state *state = &world->state;
    bool loaded = state->graph.store.count > 2 * world->trimmed_bodies + BULK_BODIES;
    bool calmed =
        state->pairs.edges.items.count > 4 * (size_t)state->pairs.edges.count + BURST_PAIRS;
    if (loaded) world->trimmed_bodies = state->graph.store.count;
    if (calmed) {
        pila_pairs_compact(&state->pairs, &state->graph, &state->joints);
        release_arrays(&world->memory, (pila_array *[]){&scratch->lines, &scratch->redirects.raw,
                                                        &scratch->remade.items.raw,
                                                        &scratch->reporting.items.raw, NULL});
    }
    if (loaded || calmed) {
        release_arrays(&world->memory,
                       (pila_array *[]){&scratch->keyed.raw, &scratch->spare.raw,
                                        &scratch->changed.items.raw, &scratch->begun.raw,
                                        &scratch->children.raw, &scratch->parents.raw,
                                        &scratch->patch_changes.raw, &scratch->patches.raw, NULL});
        world->trim_is_due = true;
    }
    if (world->trim_is_due) world->trim_is_due = !trim_state(world);
}

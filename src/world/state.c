/* Every array of a world is listed here once, which is what makes a snapshot a copy. */
#include "world/state.h"

#include "contacts/compaction.h"
#include "world/dirt.h"
#include "world/events.h"

/* The library's only shared state: it tells one world's handles and buffers from another's. */
static _Atomic uint64_t worlds_made;

pila_state_arrays pila_state_arrays_of(const pila_state *any_state,
                                       const pila_record_sizes *sizes) {
    static const pila_record_sizes no_sizes;
    pila_state *state = (pila_state *)any_state;
    pila_graph *graph = &state->graph;
    pila_store *store = &graph->store;
    pila_pairs *pairs = &state->pairs;
    pila_tree *trees = state->broad.trees;
    const size_t index = sizeof(uint32_t);
    if (!sizes) sizes = &no_sizes;
    return (pila_state_arrays){{
        {&store->infos.raw, sizeof(pila_body_info), BY_ID, false},
        {&store->details.raw, sizeof(pila_details), BY_ID, false},
        {&store->locals.raw, index, BY_ID, false},
        {&store->colliders.raw, sizes->collider, BY_ID, false},
        {&store->displacements.raw, sizes->displacement, BY_ID, false},
        {&store->bounds.raw, sizes->bounds, BY_ID, false},
        {&graph->nodes.raw, sizeof(pila_node), BY_ID, false},
        {&graph->constraints.lists.raw, sizeof(pila_edge_list), BY_ID, false},
        {&pairs->edges.lists.raw, sizeof(pila_edge_list), BY_ID, false},
        {&state->joints.edges.lists.raw, sizeof(pila_edge_list), BY_ID, false},
        {&state->broad.places.raw, index, BY_ID, false},
        {&store->blocks.next.raw, index, BY_ROW_BLOCK, false},
        {&store->columns.raw, sizes->columns, BY_ROW_BLOCK, true},
        {&store->row_ids.raw, index, BY_ROW_BLOCK, true},
        {&store->row_records.raw, index, BY_ROW_BLOCK, true},
        {&store->extras.items.raw, sizeof(pila_extra), BY_EXTRA, false},
        {&graph->constraints.items, sizeof(pila_constraint), BY_CONSTRAINT, false},
        {&graph->hubs.raw, sizeof(pila_hub), BY_HUB, false},
        {&graph->tiles.raw, sizeof(pila_tile), BY_TILE, false},
        {&graph->bundle_pool.next.raw, index, BY_BUNDLE, false},
        {&graph->bundles.raw, sizeof(pila_bundle), BY_BUNDLE, false},
        {&graph->records.raw, BLOCK * sizes->manifold, BY_BUNDLE, false},
        {&pairs->edges.items, sizeof(pila_pair), BY_PAIR, false},
        {&pairs->set.raw, sizeof(uint64_t), BY_PAIR_KEY, false},
        {&pairs->parkings[0].heap.raw, sizeof(pila_parked_pair), BY_PARKING, false},
        {&pairs->parkings[1].heap.raw, sizeof(pila_parked_pair), BY_PARKING + 1, false},
        {&state->joints.edges.items, sizeof(pila_joint_item), BY_JOINT, false},
        {&state->joints.rules.raw, sizes->joint_rules, BY_RULES, false},
        {&trees[0].nodes.raw, sizeof(pila_tree_node), BY_NODE, false},
        {&trees[0].boxes.raw, sizes->tree_boxes, BY_NODE, false},
        {&trees[1].nodes.raw, sizeof(pila_tree_node), BY_NODE + 1, false},
        {&trees[1].boxes.raw, sizes->tree_boxes, BY_NODE + 1, false},
        {&trees[2].nodes.raw, sizeof(pila_tree_node), BY_NODE + 2, false},
        {&trees[2].boxes.raw, sizes->tree_boxes, BY_NODE + 2, false},
        {&graph->pending.raw, index, UNSTAMPED, false},
        {&pairs->non_touching.raw, sizeof(pila_bundle), UNSTAMPED, false},
        {&pairs->stale.items.raw, index, UNSTAMPED, false},
        {&state->joints.waiting.raw, index, UNSTAMPED, false},
        {&state->redrawn.raw, index, UNSTAMPED, false},
    }};
}

void pila_state_init(pila_state *state, pila_groups *groups, const pila_kernels *kernels) {
    pila_state_arrays arrays = pila_state_arrays_of(state, &kernels->sizes);
    for (int i = 0; i < STATE_ARRAYS; i++)
        *arrays.at[i].array = pila_array_of(arrays.at[i].item_size);
    pila_groups_init(groups, kernels->draw->slot_size);
}

void pila_state_release(pila_state *state, pila_groups *groups, pila_memory *memory) {
    pila_state_arrays arrays = pila_state_arrays_of(state, NULL);
    pila_extras_release(&state->graph.store.extras, 0, state->graph.store.extras.items.count);
    for (int i = 0; i < STATE_ARRAYS; i++) pila_array_release(memory, arrays.at[i].array);
    pila_groups_release(groups, memory);
}

/* ---- The arrays that no snapshot holds ---- */

enum { OTHER_ARRAYS = 25 };

typedef struct other_arrays {
    struct {
        pila_array *array;
        size_t item_size;
    } at[OTHER_ARRAYS];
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

static void init_history(pila_world *world) {
    pila_history *history = &world->history;
    pila_state_arrays arrays = pila_state_arrays_of(&world->state, NULL);
    history->memory.allocator = world->memory.allocator;
    for (int domain = 0; domain < DOMAINS; domain++) pila_stamps_init(&history->stamps[domain]);
    for (int i = 0; i < STATE_ARRAYS; i++)
        if (arrays.at[i].domain != UNSTAMPED)
            arrays.at[i].array->stamps = &history->stamps[arrays.at[i].domain];
    world->groups.slots.raw.stamps = &history->stamps[BY_SLOT];
}

bool pila_world_init(pila_world *world) {
    pila_state *state = &world->state;
    pila_graph *graph = &state->graph;
    pila_state_init(state, &world->groups, world->kernels);
    other_arrays others = other_arrays_of(world);
    for (int i = 0; i < OTHER_ARRAYS; i++)
        *others.at[i].array = pila_array_of(others.at[i].item_size);
    init_history(world);

    graph->store.lanes = world->kernels->lanes;
    graph->store.first_free = graph->first_free_tile = NONE;
    graph->constraints.first_free = state->pairs.edges.first_free = NONE;
    state->joints.edges.first_free = state->joints.first_free_rules = state->joints.anchor = NONE;
    graph->motion_floats = (uint32_t)world->kernels->sizes.floats_before_shape;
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
    for (int domain = 0; domain < DOMAINS; domain++)
        pila_stamps_release(&world->history.stamps[domain], &world->history.memory);
}

bool pila_world_reserve_bodies(pila_world *world, uint32_t count) {
    pila_state *state = &world->state;
    pila_graph *graph = &state->graph;
    pila_memory *memory = &world->memory;
    size_t ids = max_u32(graph->store.infos.count, graph->store.count + count);
    size_t blocks =
        graph->store.blocks.next.count - graph->store.blocks.free_count + blocks_for(count);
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

/* A world is trimmed once it has gained so many bodies and doubled, or lost so many pairs and has a
 * quarter left. A scene that merely churns does neither, and so does not allocate. */
enum { BULK_BODIES = 32768, BURST_PAIRS = 4096 };

/* Returns whether all that could be given back was. */
static bool trim_state(pila_world *world) {
    pila_state *state = &world->state;
    pila_state_arrays arrays = pila_state_arrays_of(state, NULL);
    bool trimmed =
        world->history.captured || pila_array_trim(&world->memory, &world->groups.slots.raw, 0);
    for (int i = 0; i < STATE_ARRAYS; i++) {
        pila_array *array = arrays.at[i].array;
        /* These are nearly empty, but must keep room for every body or joint. */
        if (array != &state->graph.pending.raw && array != &state->redrawn.raw &&
            array != &state->joints.waiting.raw)
            trimmed &= pila_array_trim(&world->memory, array, world->history.counts[i]);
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
        pila_world_mark_all_dirty(world);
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

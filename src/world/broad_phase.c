/* The stages that keep the trees: finding new pairs before the solve, and following bodies after
 * it. */
#include "graph/pairs.h"
#include "world/stages.h"

enum { LEAF_GRAIN = 64 };

/* A world that has gained this many bodies, and doubled, is trimmed after the step. */
enum { BULK_BODIES = 32768 };

/* A tree is built afresh once searching it has cost this many visits for each body. That is a few
 * times what building costs, so building never dominates, however the bodies move. */
enum { VISITS_PER_REBUILD = 24 };

static uint32_t pair_limit(const pila_state *state) {
    uint64_t automatic = 2000000 + 32 * (uint64_t)state->graph.store.count;
    if (state->settings.max_contacts) return state->settings.max_contacts;
    return automatic < PILA_MAX_CONTACTS ? (uint32_t)automatic : PILA_MAX_CONTACTS;
}

static bool rebuild(pila_world *world, unsigned type, bool moved) {
    return PILA_N(tree_rebuild)(tree_of_type(world, type), &world->memory,
                                world->state.graph.store.bounds.at, moved, &world->scratch.keyed,
                                &world->scratch.spare);
}

/* Returns how many new pairs there are, which may be more than the list had room for. */
static uint32_t search_trees(pila_world *world, uint32_t limit) {
    pila_state *state = &world->state;
    pila_indices *leaves = &world->scratch.leaves;
    pila_pair_search search = {.graph = &state->graph,
                               .leaves = leaves->at,
                               .found = &world->scratch.keyed,
                               .limit = limit};
    for (unsigned own = 0; own < BODY_TYPES; own++) {
        search.own = &state->trees[own];
        leaves->count = 0;
        PILA_N(tree_list_moved)(search.own, leaves);
        for (unsigned other = 0; other < BODY_TYPES; other++) {
            search.other = &state->trees[other];
            if (search.other->root == NONE || (own == PILA_BODY_STATIC && other == own)) continue;
            pila_workers_share(leaves->count > 4 * LEAF_GRAIN ? &world->workers : NULL,
                               leaves->count, LEAF_GRAIN, world->kernels->collide.find_pairs,
                               &search);
            state->trees[other].visits += atomic_exchange(&search.visits, 0);
        }
    }
    return search.count;
}

static bool prepare_search(pila_world *world) {
    size_t nodes = 0, expected = 0;
    for (unsigned type = 0; type < BODY_TYPES; type++) {
        const pila_tree *tree = &world->state.trees[type];
        if (type == PILA_BODY_DYNAMIC)
            expected = 3 * (size_t)min_u32(tree->inserted, tree->body_count);
        /* Insertion makes a poorer tree than building does. */
        bool mostly_new = tree->inserted > BLOCK && tree->inserted > tree->body_count / 2;
        world->loaded_in_bulk |=
            mostly_new && tree->body_count > 2 * world->trimmed_bodies + BULK_BODIES;
        if (mostly_new && !rebuild(world, type, true)) return false;
        nodes += tree->nodes.count;
    }
    world->scratch.leaves.count = world->scratch.keyed.count = 0;
    return pila_array_reserve(&world->memory, &world->scratch.leaves.raw, nodes) &&
           pila_array_reserve(&world->memory, &world->scratch.keyed.raw, expected);
}

static bool create_pairs(pila_world *world, uint32_t count, uint32_t limit) {
    pila_step_scratch *scratch = &world->scratch;
    bool overflowed = count > scratch->keyed.capacity;
    if (!pila_keyed_reserve(&world->memory, &scratch->keyed, &scratch->spare, count) ||
        !pila_pairs_reserve(&world->state.graph, &world->memory, count))
        return false;
    if (overflowed) search_trees(world, limit);
    pila_sort(scratch->keyed.at, scratch->spare.at, count);
    for (uint32_t i = 0; i < count; i++)
        pila_pair_create(&world->state.graph, scratch->keyed.at[i].major,
                         scratch->keyed.at[i].minor);
    return true;
}

static bool settle_trees(pila_world *world) {
    for (unsigned type = 0; type < BODY_TYPES; type++)
        PILA_N(tree_settle)(&world->state.trees[type]);
    for (unsigned type = 0; type < BODY_TYPES; type++) {
        const pila_tree *tree = &world->state.trees[type];
        bool changes = type != PILA_BODY_STATIC || tree->inserted > 0;
        if (changes && tree->depth > 1 &&
            tree->visits > (uint64_t)VISITS_PER_REBUILD * tree->body_count &&
            !rebuild(world, type, false))
            return false;
    }
    return true;
}

bool PILA_N(find_pairs)(pila_call *call, pila_world *world) {
    if (!pila_check_memory(call, prepare_search(world))) return false;
    uint32_t most = pair_limit(&world->state),
             room = most - min_u32(world->state.graph.pair_count, most);
    uint32_t count = search_trees(world, room);
    if (count > room)
        return pila_fail(
            call, PILA_ERROR_LIMIT,
            "more than %u pairs of bodies touch or nearly do, which passes settings.max_contacts",
            (unsigned)most);
    return pila_check_memory(call, create_pairs(world, count, room) && settle_trees(world));
}

void PILA_N(follow_bounds)(pila_world *world) {
    const pila_indices *escaped = pila_shared_close(&world->scratch.escaped);
    for (uint32_t i = 0; i < escaped->count; i++) {
        uint32_t id = escaped->at[i];
        PILA_N(tree_move)(tree_of(world, id), id, *bounds_of(world, id));
    }
    for (unsigned type = 0; type < BODY_TYPES; type++)
        PILA_N(tree_refit_moved)(&world->state.trees[type]);
    world->stats.escaped_bodies = escaped->count;
}

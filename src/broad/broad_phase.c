/* Finding new pairs before the solve, and following the bodies after it. */
#include "broad/broad_phase.h"

#include "base/system.h"

enum { LEAF_GRAIN = 16, NODE_GRAIN = 128 };

/* A busy tree is rebuilt once searching it has cost this many visits for each body. That is a few
 * times what building costs, so building never dominates, however the bodies move. */
enum { VISITS_PER_REBUILD = 24 };

/* If much of a tree moves, it is refitted in every step and now and then rebuilt, which costs about
 * as much as a step. Otherwise that would be a hitch, and it is mended as its bodies move. */
static bool is_busy(const broad_task *task, unsigned type) {
    return task->awake[type] > task->broad->trees[type].body_count / 4;
}

static bool rebuild(const broad_task *task, unsigned type, bool moved) {
    task->stats->rebuilt_bodies += task->broad->trees[type].body_count;
    return PILA_N(tree_rebuild)(broad_tree(task->broad, type), task->memory, task->store->bounds.at,
                                moved, task->keyed, task->spare);
}

/* Returns how many new pairs there are, which may be more than the list had room for. */
static uint32_t search_trees(const broad_task *task, uint32_t limit) {
    pila_tree *trees = task->broad->trees;
    pila_indices *leaves = task->leaves;
    pila_pair_search search = {.store = task->store,
                               .pairs = task->pairs,
                               .joints = task->joints,
                               .leaves = leaves->at,
                               .found = task->keyed,
                               .limit = limit};
    for (unsigned own = 0; own < BODY_TYPES; own++) {
        search.own = &trees[own];
        search.encloses = own != PILA_BODY_DYNAMIC;
        leaves->count = 0;
        PILA_N(tree_list_moved)(search.own, leaves);
        for (unsigned other = 0; other < BODY_TYPES; other++) {
            search.other = &trees[other];
            if (search.other->root == NONE || (own == PILA_BODY_STATIC && other == own)) continue;
            pila_workers_share(task->workers, leaves->count, LEAF_GRAIN, task->kernels->find_pairs,
                               &search);
            trees[other].visits += atomic_exchange(&search.visits, 0);
        }
    }
    return search.count;
}

static bool prepare_search(const broad_task *task) {
    size_t nodes = 0, expected = 0;
    for (unsigned type = 0; type < BODY_TYPES; type++) {
        pila_tree *tree = &task->broad->trees[type];
        if (type == PILA_BODY_DYNAMIC)
            expected = 3 * (size_t)min_u32(tree->inserted, tree->body_count);
        /* Insertion makes a poorer tree than building does. */
        bool mostly_new = tree->inserted > BLOCK && tree->inserted > tree->body_count / 2;
        if (mostly_new && !rebuild(task, type, true)) return false;
        if (!PILA_N(tree_stock_nodes)(tree, task->memory)) return false;
        nodes += tree->nodes.count;
    }
    task->leaves->count = task->keyed->count = 0;
    return pila_array_reserve(task->memory, &task->leaves->raw, nodes) &&
           pila_array_reserve(task->memory, &task->keyed->raw, expected);
}

bool PILA_N(broad_find_pairs)(pila_call *call, const broad_task *task, uint32_t max_pairs) {
    if (!pila_check_memory(call, prepare_search(task))) return false;
    uint32_t room = max_pairs - min_u32(task->pairs->edges.count, max_pairs);
    uint32_t count = search_trees(task, room);
    if (count > room)
        return pila_fail(
            call, PILA_ERROR_LIMIT,
            "more than %u pairs of bodies touch or nearly do, which passes settings.max_contacts",
            (unsigned)max_pairs);
    bool overflowed = count > task->keyed->capacity;
    if (!pila_check_memory(call, pila_keyed_reserve(task->memory, task->keyed, task->spare, count)))
        return false;
    if (overflowed) search_trees(task, room);
    task->stats->new_pairs = task->keyed->count = count;
    return true;
}

void PILA_N(broad_create_pairs)(void *context, uint32_t first, uint32_t end, int worker) {
    const broad_task *task = context;
    const pila_keyed_list *found = task->keyed;
    uint32_t count = found->count;
    double start = pila_seconds_now();
    (void)first, (void)end, (void)worker;
    pila_sort(found->at, task->spare->at, count);
    for (uint32_t i = 0; i < count; i++) {
        const pila_keyed *later = &found->at[min_u32(i + EDITS_AHEAD, count - 1)],
                         *soon = &found->at[min_u32(i + EDITS_AHEAD / 2, count - 1)];
        pila_pair_set_prefetch(&task->pairs->set, later->major, later->minor);
        prefetch(&task->pairs->edges.lists.at[later->minor]);
        pila_edges_prefetch_adding(&task->pairs->edges, soon->major, soon->minor);
        pila_pair_create(task->pairs, task->store, found->at[i].major, found->at[i].minor);
    }
    for (unsigned type = 0; type < BODY_TYPES; type++)
        PILA_N(tree_settle)(&task->broad->trees[type]);
    /* It runs within the next stage. */
    double seconds = pila_seconds_now() - start;
    task->stats->stage_seconds[PILA_STAGE_PAIRS] += seconds;
    task->stats->stage_seconds[PILA_STAGE_COLLIDE] -= seconds;
}

bool PILA_N(broad_rebuild_worn)(const broad_task *task) {
    for (unsigned type = 0; type < BODY_TYPES; type++) {
        const pila_tree *tree = &task->broad->trees[type];
        if (is_busy(task, type) && tree->depth > 1 &&
            tree->visits > (uint64_t)VISITS_PER_REBUILD * tree->body_count &&
            !rebuild(task, type, false))
            return false;
    }
    return true;
}

typedef struct refitting {
    pila_tree *tree;
    const float *records;
} refitting;

static void refit_leaves(void *context, uint32_t first, uint32_t end, int worker) {
    const refitting *of = context;
    (void)worker;
    PILA_N(tree_refit_leaves)(of->tree, of->records, first, end);
}

void PILA_N(broad_follow)(const broad_task *task, const pila_indices *escaped) {
    const float *records = task->store->bounds.at;
    bool busy[BODY_TYPES];
    for (unsigned type = 0; type < BODY_TYPES; type++) busy[type] = is_busy(task, type);
    for (uint32_t i = 0; i < escaped->count; i++) {
        uint32_t id = escaped->at[i], type = task->store->infos.at[id].type;
        if (busy[type])
            PILA_N(tree_mark_moved)(broad_tree(task->broad, type), id);
        else
            PILA_N(tree_move_and_mend)(broad_tree(task->broad, type), id,
                                       ((const bounds_record *)records)[id].box);
    }
    for (unsigned type = 0; type < BODY_TYPES && escaped->count; type++) {
        pila_tree *tree = &task->broad->trees[type];
        if (busy[type])
            pila_workers_share(escaped->count > NODE_GRAIN ? task->workers : NULL,
                               tree->nodes.count, NODE_GRAIN, refit_leaves,
                               &(refitting){tree, records});
        PILA_N(tree_refit_moved)(tree, !busy[type]);
    }
}

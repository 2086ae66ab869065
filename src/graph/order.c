/* Sorting within a tile. */
#include "graph/order.h"

#include "graph/constraints.h"

typedef struct sort_scratch {
    pila_keyed *items, *spare;
    float *records;
} sort_scratch;

static size_t constraint_bytes(const pila_graph *graph) {
    return 2 * sizeof(pila_keyed) + (pila_graph_record_floats(graph) + 1) * sizeof(float);
}

size_t pila_tile_sort_bytes(const pila_graph *graph, uint32_t bodies, uint32_t constraints) {
    return 2 * sizeof(pila_keyed) * bodies + constraint_bytes(graph) * constraints;
}

static sort_scratch scratch_at(void *memory, uint32_t count) {
    pila_keyed *items = memory;
    return (sort_scratch){items, items + count, (float *)(items + 2 * (size_t)count)};
}

static void sort_list(pila_graph *graph, pila_block_list list, sort_scratch scratch) {
    size_t floats = pila_graph_record_floats(graph), held_floats = floats + 1;
    uint32_t place;
    /* Each record and its budget are set aside, since their places are about to be written over. */
    for (pila_block_list rest = list; pila_block_list_walk(&graph->bundle_pool, &rest, &place);) {
        const pila_bundle *bundle = &graph->bundles.at[place / BLOCK];
        const float *record = pila_graph_record(graph, place);
        uint32_t lane = place % BLOCK, b = bundle->b[lane];
        float *held = scratch.records + rest.count * held_floats;
        for (size_t i = 0; i < floats; i++) held[i] = record[i * BLOCK];
        held[floats] = bundle->budget[lane];
        scratch.items[rest.count] = (pila_keyed){graph->store.locals.at[b], b, bundle->items[lane]};
        pila_graph_constraint(graph, bundle->items[lane])->place = rest.count;
    }
    pila_sort(scratch.items, scratch.spare, list.count);
    for (pila_block_list rest = list; pila_block_list_walk(&graph->bundle_pool, &rest, &place);) {
        uint32_t index = scratch.items[rest.count].value;
        const float *held =
            scratch.records + pila_graph_constraint(graph, index)->place * held_floats;
        float *record = pila_graph_record(graph, place);
        for (size_t i = 0; i < floats; i++) record[i * BLOCK] = held[i];
        pila_constraint_put(graph, place, index, held[floats]);
    }
}

static void sort_lists(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_tile_order *order = context;
    char *memory = order->scratch;
    (void)worker;
    for (uint32_t i = 0; i < end; i++) {
        pila_block_list list = order->tile->lists[i];
        if (i >= first) sort_list(order->graph, list, scratch_at(memory, list.count));
        memory += list.count * constraint_bytes(order->graph);
    }
}

static void sort_rows(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_tile_order *order = context;
    pila_store *store = &order->graph->store;
    pila_block_list rows = order->tile->rows;
    sort_scratch scratch = scratch_at(order->scratch, rows.count);
    const uint32_t *keys = order->keys;
    (void)first, (void)end, (void)worker;
    order->tile->arrivals = 0;
    uint32_t row;
    for (pila_block_list rest = rows; pila_block_list_walk(&store->blocks, &rest, &row);)
        scratch.items[rest.count] =
            (pila_keyed){keys[store->row_ids.at[row]], 0, store->row_ids.at[row]};
    pila_sort(scratch.items, scratch.spare, rows.count);
    for (pila_block_list rest = rows; pila_block_list_walk(&store->blocks, &rest, &row);)
        pila_store_swap_rows(store, store->row_ids.at[row], scratch.items[rest.count].value);
}

void pila_tile_sort(pila_tile_order *order, pila_worker *worker) {
    pila_worker_share(worker, 0, 1, 1, sort_rows, order);
    for (uint32_t first = 0; first < LISTS; first += COLOURS)
        pila_worker_share(worker, first, first + COLOURS, 1, sort_lists, order);
}

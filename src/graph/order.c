/* Sorting within a tile. */
#include "graph/order.h"

#include "graph/constraints.h"

static void sort_list(pila_graph *graph, pila_block_list list, pila_sort_scratch scratch) {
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

static void sort_rows(pila_store *store, pila_block_list rows, const uint32_t *keys,
                      pila_sort_scratch scratch) {
    uint32_t row;
    for (pila_block_list rest = rows; pila_block_list_walk(&store->blocks, &rest, &row);)
        scratch.items[rest.count] =
            (pila_keyed){keys[store->row_ids.at[row]], 0, store->row_ids.at[row]};
    pila_sort(scratch.items, scratch.spare, rows.count);
    for (pila_block_list rest = rows; pila_block_list_walk(&store->blocks, &rest, &row);)
        pila_store_swap_rows(store, store->row_ids.at[row], scratch.items[rest.count].value);
}

void pila_tile_sort(pila_graph *graph, pila_tile *tile, const uint32_t *keys,
                    pila_sort_scratch scratch) {
    sort_rows(&graph->store, tile->rows, keys, scratch);
    for (uint32_t list = 0; list < LISTS; list++) sort_list(graph, tile->lists[list], scratch);
    tile->arrivals = 0;
}

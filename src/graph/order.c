/* Sorting within a tile. */
#include "graph/order.h"

#include <string.h>

#include "graph/pairs.h"

static void sort_colour(pila_graph *graph, pila_block_list colour, bool by_id, pila_keyed *items,
                        pila_keyed *spare) {
    uint32_t place;
    for (pila_block_list rest = colour; pila_block_list_walk(&graph->bundle_pool, &rest, &place);) {
        const pila_bundle *bundle = &graph->bundles.at[place / BLOCK];
        uint32_t a = bundle->a[place % BLOCK], b = bundle->b[place % BLOCK];
        items[rest.count] = (pila_keyed){by_id ? a : graph->store.locals.at[b], b, place};
    }
    pila_sort(items, spare, colour.count);

    /* Each pair and its slack are held aside, since their places are about to be written over. */
    for (uint32_t i = 0; i < colour.count; i++) {
        const pila_bundle *bundle = &graph->bundles.at[items[i].value / BLOCK];
        memcpy(&items[i].minor, &bundle->budget[items[i].value % BLOCK], sizeof(float));
        items[i].value = bundle->pairs[items[i].value % BLOCK];
    }
    for (pila_block_list rest = colour; pila_block_list_walk(&graph->bundle_pool, &rest, &place);) {
        float budget;
        memcpy(&budget, &items[rest.count].minor, sizeof budget);
        pila_pair_put(graph, &graph->bundles, place, items[rest.count].value, budget);
    }
}

void pila_tile_sort_overflow(pila_graph *graph, pila_tile *tile, pila_keyed *items,
                             pila_keyed *spare) {
    sort_colour(graph, tile->colours[DYNAMIC_OVERFLOW], true, items, spare);
    sort_colour(graph, tile->colours[GROUND_OVERFLOW], true, items, spare);
    tile->overflow_unsorted = false;
}

static void sort_rows(pila_store *store, pila_block_list rows, const uint32_t *keys,
                      pila_keyed *items, pila_keyed *spare) {
    uint32_t row;
    for (pila_block_list rest = rows; pila_block_list_walk(&store->blocks, &rest, &row);)
        items[rest.count] = (pila_keyed){keys[store->row_ids.at[row]], 0, store->row_ids.at[row]};
    pila_sort(items, spare, rows.count);
    for (pila_block_list rest = rows; pila_block_list_walk(&store->blocks, &rest, &row);)
        pila_store_swap_rows(store, store->row_ids.at[row], items[rest.count].value);
}

void pila_tile_tidy(pila_graph *graph, pila_tile *tile, const uint32_t *keys, pila_keyed *items,
                    pila_keyed *spare) {
    sort_rows(&graph->store, tile->rows, keys, items, spare);
    for (uint32_t colour = 0; colour < COLOURS; colour++)
        if (!pila_colour_overflows(colour))
            sort_colour(graph, tile->colours[colour], false, items, spare);
    tile->arrivals = 0;
}

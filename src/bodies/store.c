/* Ids and rows coming and going. */
#include "bodies/store.h"

#include <string.h>

bool pila_store_reserve_ids(pila_store *store, pila_memory *memory, size_t ids) {
    return pila_array_reserve(memory, &store->infos.raw, ids) &&
           pila_array_reserve(memory, &store->details.raw, ids) &&
           pila_array_reserve(memory, &store->locals.raw, ids) &&
           pila_array_reserve(memory, &store->colliders.raw, ids) &&
           pila_array_reserve(memory, &store->displacements.raw, ids) &&
           pila_array_reserve(memory, &store->bounds.raw, ids);
}

bool pila_store_reserve_blocks(pila_store *store, pila_memory *memory, size_t blocks) {
    return pila_array_reserve(memory, &store->blocks.next.raw, blocks) &&
           pila_array_reserve(memory, &store->columns.raw, blocks * BLOCK) &&
           pila_array_reserve(memory, &store->row_ids.raw, blocks * BLOCK) &&
           pila_array_reserve(memory, &store->row_records.raw, blocks * BLOCK);
}

uint32_t pila_store_take_id(pila_store *store) {
    uint32_t id = store->first_free;
    store->count++;
    if (id != NONE) {
        store->first_free = store->infos.at[id].row;
        return id;
    }
    ASSERT(store->infos.count < store->infos.capacity);
    id = store->infos.count++;
    store->infos.at[id] = (pila_body_info){0};
    store->details.count = store->locals.count = store->infos.count;
    store->colliders.count = store->displacements.count = store->bounds.count = store->infos.count;
    return id;
}

void pila_store_free_id(pila_store *store, uint32_t id) {
    pila_body_info *info = &store->infos.at[id];
    pila_mark_dirty(&store->infos.raw, id);
    /* The list of redrawn bodies still names the id. */
    *info = (pila_body_info){.row = store->first_free, .flags = info->flags & BODY_REDRAWN};
    store->first_free = id;
    store->count--;
}

void pila_store_add_row(pila_store *store, pila_block_list *rows, uint32_t id) {
    store->locals.at[id] = rows->count;
    uint32_t row = pila_block_list_push(&store->blocks, rows);
    if (row == store->columns.count) {
        ASSERT(row + BLOCK <= store->columns.capacity);
        /* Kernels run over a block's spare rows too. */
        memset(pila_store_column(store, row, 0), 0, BLOCK * store->columns.raw.item_size);
        store->columns.count = store->row_ids.count = store->row_records.count = row + BLOCK;
    }
    store->infos.at[id].row = row;
    store->row_ids.at[row] = id;
    pila_mark_dirty(&store->infos.raw, id);
}

static void copy_row(pila_store *store, uint32_t to_row, uint32_t from_row) {
    float *to = pila_store_column(store, to_row, 0);
    const float *from = pila_store_column(store, from_row, 0);
    size_t lanes = store->lanes, end = pila_store_floats(store) * lanes;
    for (size_t at = 0; at < end; at += lanes) to[at] = from[at];
    store->row_records.at[to_row] = store->row_records.at[from_row];
}

static void close_gap(pila_store *store, pila_block_list *rows, uint32_t row, uint32_t local) {
    uint32_t last = pila_block_list_pop(&store->blocks, rows), id = store->row_ids.at[last];
    if (last == row) return;
    copy_row(store, row, last);
    store->row_ids.at[row] = id;
    store->infos.at[id].row = row;
    store->locals.at[id] = local;
    pila_store_mark_dirty(store, id);
}

void pila_store_remove_row(pila_store *store, pila_block_list *rows, uint32_t id) {
    close_gap(store, rows, store->infos.at[id].row, store->locals.at[id]);
}

void pila_store_move_row(pila_store *store, pila_block_list *from, pila_block_list *to,
                         uint32_t id) {
    uint32_t row = store->infos.at[id].row, local = store->locals.at[id];
    pila_store_add_row(store, to, id);
    copy_row(store, store->infos.at[id].row, row);
    close_gap(store, from, row, local);
}

static void swap_indices(uint32_t *a, uint32_t *b) {
    uint32_t held = *a;
    *a = *b;
    *b = held;
}

void pila_store_swap_rows(pila_store *store, uint32_t a, uint32_t b) {
    if (a == b) return;
    uint32_t *row_a = &store->infos.at[a].row, *row_b = &store->infos.at[b].row;
    float *of_a = pila_store_column(store, *row_a, 0), *of_b = pila_store_column(store, *row_b, 0);
    size_t lanes = store->lanes, end = pila_store_floats(store) * lanes;
    for (size_t at = 0; at < end; at += lanes) {
        float held = of_a[at];
        of_a[at] = of_b[at];
        of_b[at] = held;
    }
    swap_indices(&store->row_ids.at[*row_a], &store->row_ids.at[*row_b]);
    swap_indices(&store->row_records.at[*row_a], &store->row_records.at[*row_b]);
    swap_indices(&store->locals.at[a], &store->locals.at[b]);
    swap_indices(row_a, row_b);
}

void pila_store_set_lanes(pila_store *store, uint32_t lanes) {
    size_t floats = pila_store_floats(store);
    float old_block[BLOCK * MAX_COLUMNS];
    pila_store old = *store;
    old.columns.at = old_block;
    store->lanes = lanes;
    if (lanes == old.lanes) return;
    pila_mark_all_dirty(&store->blocks.next.raw);
    for (uint32_t first = 0; first < store->columns.count; first += BLOCK) {
        memcpy(old_block, pila_store_column(store, first, 0), BLOCK * floats * sizeof(float));
        for (uint32_t row = 0; row < BLOCK; row++)
            for (size_t column = 0; column < floats; column++)
                *pila_store_column(store, first + row, column) =
                    *pila_store_column(&old, row, column);
    }
}

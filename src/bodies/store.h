/* The bodies of a world, whatever its dimension.
 *
 * A body has three numbers. Its id never changes; pairs and orderings use it. Its row in the
 * columns follows its tile, and may move. Its slot is its place in its instance group. */
#ifndef PILA_BODIES_STORE_H
#define PILA_BODIES_STORE_H

#include <pila/body.h>

#include "base/block_list.h"
#include "bodies/extras.h"

enum { COLUMN_INVERSE_MASS, COLUMN_REST_SECONDS, COLUMN_STILL_STEPS, COLUMN_LOAN, COLUMN_JOINTS };
enum { MAX_COLUMNS = 48 };

enum { BODY_TYPES = 3 };

enum {
    BODY_ENABLED = 1 << 0,
    BODY_AWAKE = 1 << 1, /* a kinematic body is awake while it has a velocity */
    BODY_CAN_SLEEP = 1 << 2,
    BODY_SENSOR = 1 << 3,
    BODY_FILTERED = 1 << 4, /* its filter is not the default, or it has a family */
    BODY_MASS_GIVEN = 1 << 5,
    BODY_INERTIA_GIVEN = 1 << 6,
    BODY_HAS_TARGET = 1 << 7,
    BODY_REPORTED_ASLEEP = 1 << 8,
    BODY_LIVE = 1 << 9,          /* its id is not free */
    BODY_EDITED = 1 << 10,       /* it was changed in a way that outdates its manifolds */
    BODY_MARKED = 1 << 11,       /* only while some list is being made */
    BODY_REDRAWN = 1 << 12,      /* listed as drawn anew, outside the tiles that move */
    BODY_REDRAWN_NEXT = 1 << 13, /* and stays so for the next frame */
    BODY_PARKS = 1 << 14,        /* if it is kinematic, it may have parked pairs */
    BODY_PLACED = 1 << 15,       /* the narrow phase needs its extra */
};

/* What every stage needs to know of a body. */
typedef struct pila_body_info {
    uint32_t row; /* in a free id, the next free id */
    uint32_t generation;
    uint16_t flags;
    uint8_t type, reports;
    uint8_t kind; /* of its shape, as the narrow phase sees it */
    bool jointed;
} pila_body_info;

/* What only the caller's calls need. */
typedef struct pila_details {
    uint64_t user;
    pila_filter filter;
    uint32_t group, slot; /* a disabled body's slot is in the undrawn group */
    float density, mass;
    uint32_t family;
} pila_details;

typedef struct pila_store {
    /* By id. */
    PILA_ARRAY(pila_body_info) infos;
    PILA_ARRAY(pila_details) details;
    pila_indices locals; /* its place among the rows of its tile */
    pila_records colliders, displacements, bounds;
    uint32_t first_free, count;
    pila_extras extras;

    /* By row. Within a block, columns are as wide as the back end. */
    pila_block_pool blocks;
    pila_records columns;
    pila_indices row_ids, row_records; /* the record is that of its slot */
    uint32_t lanes;
} pila_store;

static inline bool pila_info_has(const pila_body_info *info, unsigned flags) {
    return info->flags & flags;
}

static inline void pila_info_set(pila_body_info *info, unsigned flags, bool on) {
    info->flags = (uint16_t)(on ? info->flags | flags : info->flags & ~flags);
}

static inline bool pila_info_is_dynamic(const pila_body_info *info) {
    return info->type == PILA_BODY_DYNAMIC;
}

static inline bool pila_filters_meet(pila_filter a, pila_filter b) {
    return (a.category & b.mask) && (b.category & a.mask);
}

static inline bool pila_details_meet(const pila_details *a, const pila_details *b) {
    return pila_filters_meet(a->filter, b->filter) && (a->family == 0 || a->family != b->family);
}

static inline size_t pila_store_floats(const pila_store *store) {
    return store->columns.raw.item_size / sizeof(float);
}

/* A row's next column is `lanes` floats further on. */
static inline float *pila_store_column(const pila_store *store, uint32_t row, size_t column) {
    uint32_t lane = row & (store->lanes - 1);
    return store->columns.at + (row - lane) * pila_store_floats(store) + column * store->lanes +
           lane;
}

/* All that is kept by a body's id, in the store or beside it, and its row. See base/stamps.h. */
static inline void pila_store_mark_dirty(const pila_store *store, uint32_t id) {
    const pila_body_info *info = &store->infos.at[id];
    pila_mark_dirty(&store->infos.raw, id);
    if (pila_info_has(info, BODY_LIVE)) pila_mark_dirty(&store->blocks.next.raw, info->row / BLOCK);
}

bool pila_store_reserve_ids(pila_store *store, pila_memory *memory, size_t ids);
bool pila_store_reserve_blocks(pila_store *store, pila_memory *memory, size_t blocks);

uint32_t pila_store_take_id(pila_store *store);
void pila_store_free_id(pila_store *store, uint32_t id);

/* The new row is the last of `rows`, and its columns are the caller's to fill. */
void pila_store_add_row(pila_store *store, pila_block_list *rows, uint32_t id);
void pila_store_remove_row(pila_store *store, pila_block_list *rows, uint32_t id);
void pila_store_move_row(pila_store *store, pila_block_list *from, pila_block_list *to,
                         uint32_t id);

/* The two bodies are in one tile. */
void pila_store_swap_rows(pila_store *store, uint32_t a, uint32_t b);

/* Lays the columns out for a back end of another width. */
void pila_store_set_lanes(pila_store *store, uint32_t lanes);

#endif

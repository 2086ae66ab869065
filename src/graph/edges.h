/* A pool of items that each join two bodies, and for each body the list of its own. Pairs are one
 * such pool, and constraints another. */
#ifndef PILA_GRAPH_EDGES_H
#define PILA_GRAPH_EDGES_H

#include "base/stamps.h"

/* The start of every item. An edge is one end of an item: twice its index, plus the side. */
typedef struct pila_link {
    uint32_t bodies[2];
    /* Edges. In a free item they are the next four free items, so that those can be asked for
     * early. */
    uint32_t next[2], previous[2];
} pila_link;

typedef struct pila_edge_list {
    uint32_t first, count;
} pila_edge_list;

typedef struct pila_edges {
    pila_array items;
    PILA_ARRAY(pila_edge_list) lists; /* by id */
    uint32_t first_free, count;
} pila_edges;

static inline pila_link *pila_edges_link(const pila_edges *edges, uint32_t index) {
    return pila_array_item(&edges->items, index);
}

/* The same, for a link that is about to be written. */
static inline pila_link *pila_edges_edit(const pila_edges *edges, uint32_t index) {
    pila_mark_dirty(&edges->items, index);
    return pila_edges_link(edges, index);
}

static inline bool pila_link_is_free(const pila_link *link) {
    return link->bodies[0] == link->bodies[1];
}

static inline uint32_t pila_edges_degree(const pila_edges *edges, uint32_t id) {
    return edges->lists.at[id].count;
}

static inline bool pila_edges_reserve(pila_edges *edges, pila_memory *memory, size_t extra) {
    return pila_array_reserve(memory, &edges->items, edges->count + extra);
}

/* A step edits thousands of items that lie far apart, and would wait for each. So its loops ask for
 * an item this many turns early, and for what that item leads to half as many. */
enum { EDITS_AHEAD = 16 };

static inline void pila_edges_prefetch(const pila_edges *edges, uint32_t index) {
    const char *item = pila_array_item(&edges->items, index);
    prefetch(item);
    prefetch(item + edges->items.item_size - 1);
}

/* What adding an item between two bodies will change. */
void pila_edges_prefetch_adding(const pila_edges *edges, uint32_t a, uint32_t b);
/* And what removing one will. It may be free already. */
void pila_edges_prefetch_removing(const pila_edges *edges, uint32_t index);

/* Gives a new body an empty list. There must be room for it. */
void pila_edges_add_body(pila_edges *edges, uint32_t id);

/* Returns the index of a new item, which is zero but for its link. There must be room for it. */
uint32_t pila_edges_add(pila_edges *edges, uint32_t a, uint32_t b);

/* The same, for an item between the bodies of another, which it follows in both their lists. */
uint32_t pila_edges_add_after(pila_edges *edges, uint32_t before);

/* The item is zeroed, so a list that still names it sees no flags. */
void pila_edges_remove(pila_edges *edges, uint32_t index);

/* Makes an item that is in no list the first free one. A loader sets up a pool with this, so that
 * items are given the indices that they had. */
void pila_edges_free(pila_edges *edges, uint32_t index);

/* Lists every item in an order in which adding them would give each body the list that it has.
 * Equal lists give the same order, whatever the indices. `cursors` is scratch, one for each list.
 */
void pila_edges_order(const pila_edges *edges, uint32_t *order, uint32_t *cursors);

/* Tells whatever names an item that it has a new index. */
typedef void pila_item_moved(void *context, uint32_t index);

/* Moves the items that lie beyond the count into the holes, so that the pool has none. */
void pila_edges_compact(pila_edges *edges, pila_item_moved *moved, void *context);

/* Walks a body's items, newest first. The loop may remove the item that it is at:
 *     for (pila_edge edge = pila_edges_of(edges, id); pila_edges_next(edges, &edge);) */
typedef struct pila_edge {
    uint32_t next;
    uint32_t index, other; /* of the item, and of its other body */
    bool is_b;
} pila_edge;

static inline pila_edge pila_edges_of(const pila_edges *edges, uint32_t id) {
    return (pila_edge){.next = edges->lists.at[id].first};
}

static inline bool pila_edges_next(const pila_edges *edges, pila_edge *edge) {
    if (edge->next == NONE) return false;
    uint32_t index = edge->next / 2, side = edge->next % 2;
    const pila_link *link = pila_edges_link(edges, index);
    *edge = (pila_edge){link->next[side], index, link->bodies[1 - side], side == 1};
    return true;
}

#endif

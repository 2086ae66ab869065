/* The graph of a world: pairs of bodies that are near, the contacts among them, and the tiles.
 *
 * An island is a set of dynamic bodies joined by contacts. Islands are not stored: a search finds
 * one when it wakes or moves, so none is ever out of date. A tile holds whole awake islands, enough
 * to fill the lanes and few enough to stay in cache. No result depends on which tile holds what. */
#ifndef PILA_GRAPH_GRAPH_H
#define PILA_GRAPH_GRAPH_H

#include "base/sort.h"
#include "base/workers.h"
#include "bodies/store.h"
#include "graph/bundle.h"

enum {
    PAIR_CONTACT = 1 << 0,        /* it has a manifold and a colour */
    PAIR_BEGINS = 1 << 1,         /* the step being planned will make it a contact */
    PAIR_STALE = 1 << 2,          /* listed to have its manifold made afresh */
    PAIR_SENSOR = 1 << 3,         /* it never becomes a contact */
    PAIR_REPORTS_EVENTS = 1 << 4, /* it may cause events */
    PAIR_REPORTED = 1 << 5,       /* its touch or overlap was reported, and its end was not */
    PAIR_PARTED = 1 << 6          /* its padded bounds no longer overlap */
};

/* An edge is one end of a pair: twice the pair's index, plus the side. A body's edges are linked.
 */
typedef struct pila_pair {
    uint32_t bodies[2];
    uint32_t next[2], previous[2];
    uint32_t place; /* in a colour of its tile, or else in `near`; NONE while its bodies sleep */
    uint8_t flags, colour;
} pila_pair;

/* Static, sleeping and disabled bodies are still. Only the tiles after these two solve contacts. */
enum { STILL_TILE, KINEMATIC_TILE, FIRST_SOLVED_TILE };

enum { TILE_BODIES = 256, LEVELS = 5 };

typedef struct pila_tile {
    pila_block_list rows, colours[COLOURS];
    uint32_t contact_count;
    uint32_t arrivals;                         /* of contacts, since it was last tidied */
    uint32_t planned_bodies, planned_contacts; /* while a step plans; the second is a bound */
    uint32_t next_free;
    float heaviest; /* no body in it has more mass */
    uint8_t level;
    bool in_use, overflow_unsorted, has_requests;
} pila_tile;

typedef PILA_ARRAY(pila_bundle) pila_bundles;

typedef struct pila_graph {
    pila_store store;

    PILA_ARRAY(pila_pair) pairs;
    pila_records manifolds; /* by pair */
    uint32_t first_free_pair, pair_count, contact_count, overflow_count, reporting_count;

    pila_bundles non_touching; /* the pairs that are not contacts, but for those of still bodies */
    uint32_t non_touching_count;
    pila_shared_list stale; /* contacts whose manifolds are to be made afresh */
    bool lost_contacts;     /* so that list may name pairs that are gone */

    PILA_ARRAY(pila_tile) tiles;
    uint32_t first_free_tile, open_tiles[LEVELS];
    pila_block_pool bundle_pool;
    pila_bundles bundles;

    pila_indices pending; /* bodies that may belong in another tile, or were edited */
    pila_indices found;   /* scratch: the bodies that a search reached */
} pila_graph;

static inline pila_node *pila_graph_node(const pila_graph *graph, uint32_t id) {
    return &graph->store.nodes.at[id];
}

/* for (pila_edge e = pila_edges_of(graph, id); pila_edges_next(graph, &e);) may remove `e.pair`. */
typedef struct pila_edge {
    uint32_t next;
    uint32_t index, other; /* of the pair, and of its other body */
    bool is_b;
    pila_pair *pair;
} pila_edge;

static inline pila_edge pila_edges_of(const pila_graph *graph, uint32_t id) {
    return (pila_edge){.next = pila_graph_node(graph, id)->first_edge};
}

static inline bool pila_edges_next(const pila_graph *graph, pila_edge *edge) {
    if (edge->next == NONE) return false;
    uint32_t index = edge->next / 2, side = edge->next % 2;
    pila_pair *pair = &graph->pairs.at[index];
    *edge = (pila_edge){pair->next[side], index, pair->bodies[1 - side], side == 1, pair};
    return true;
}

static inline void pila_pair_set(pila_pair *pair, unsigned flags, bool on) {
    pair->flags = (uint8_t)(on ? pair->flags | flags : pair->flags & ~flags);
}

/* NULL for a pair that is in no list. */
static inline float *pila_pair_budget(const pila_graph *graph, const pila_pair *pair) {
    if (pair->place == NONE) return NULL;
    const pila_bundles *list = pair->flags & PAIR_CONTACT ? &graph->bundles : &graph->non_touching;
    return &list->at[pair->place / BLOCK].budget[pair->place % BLOCK];
}

/* Lists a body for the next step to look at, with these flags added. */
static inline void pila_graph_pend(pila_graph *graph, uint32_t id, unsigned flags) {
    pila_node *node = pila_graph_node(graph, id);
    if (!pila_node_has(node, BODY_PENDING)) graph->pending.at[graph->pending.count++] = id;
    pila_node_set(node, flags | BODY_PENDING, true);
}

#endif

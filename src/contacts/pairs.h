/* Pairs: two bodies whose padded bounds overlap. A pair that touches is a contact, and owns a
 * constraint, whose record is its manifold.
 *
 * A pair with a compound is a parent, and never touches itself. It has a child for each two parts
 * that are near, which follow it in both bodies' lists and are collided like any other pair. The
 * parent's motion budget says when its children are chosen afresh.
 *
 * A pair with a surface is a parent too. Its children are its manifolds, in order of the other
 * body's parts, and each lasts only while it is a contact. All are remade when the parent is due.
 */
#ifndef PILA_CONTACTS_PAIRS_H
#define PILA_CONTACTS_PAIRS_H

#include "base/workers.h"
#include "contacts/pair_set.h"
#include "contacts/parking.h"
#include "joints/joints.h"

enum {
    PAIR_CONTACT = 1 << 0,
    PAIR_SENSOR = 1 << 1,         /* it never becomes a contact */
    PAIR_REPORTS_EVENTS = 1 << 2, /* it may cause events */
    PAIR_REPORTED = 1 << 3,       /* its touch or overlap was reported, and its end was not */
    PAIR_PARTED = 1 << 4,         /* its padded bounds no longer overlap */
    PAIR_PARKED = 1 << 5,         /* its place is in one of the `parkings` */
    PAIR_PARENT = 1 << 6,
    PAIR_CHILD = 1 << 7,  /* its PAIR_REPORTED says that it touches, and its parent reports that */
    PAIR_BEGINS = 1 << 8, /* it is about to become a contact */
    PAIR_MARKED = 1 << 9, /* only while a list of parents is being made */
    PAIR_SURFACE =
        1 << 10, /* a parent or a child. Unless it is a sensor's, the surface is body a. */
    PAIR_OVERLAPS = 1 << 11 /* what a sensor's pair with a surface is about to report */
};

/* Body b is dynamic if either is. */
typedef struct pila_pair {
    pila_link link;
    union {
        uint32_t constraint; /* of a contact */
        uint32_t place;      /* of any other, in `non_touching`; NONE while neither body can move */
    };
    uint16_t parts[2]; /* of a child, as the compounds store them */
    uint16_t flags;
    union {
        struct {
            uint8_t parking;   /* which one, if it is parked */
            uint8_t row_class; /* of the contact that it is about to become */
        };
        uint16_t high_part; /* of a contact with a surface: see `pila_pair_part` */
    };
} pila_pair;

typedef struct pila_pairs {
    pila_edges edges;
    pila_pair_set set;
    uint32_t reporting_count, parent_count, surface_count; /* the last are among the parents */

    pila_bundles non_touching;
    uint32_t non_touching_count;
    pila_parking parkings[PARKINGS];
    uint32_t up_axis; /* of level parking */

    pila_shared_list stale; /* constraints whose manifolds are to be remade */
    bool lost_stale;        /* that list may name constraints that are gone */
} pila_pairs;

static inline pila_pair *pila_pair_at(const pila_pairs *pairs, uint32_t index) {
    ASSERT(index < pairs->edges.items.count);
    return (pila_pair *)pairs->edges.items.at + index;
}

/* The same, for a pair that is about to be written. */
static inline pila_pair *pila_pair_edit(const pila_pairs *pairs, uint32_t index) {
    pila_mark_dirty(&pairs->edges.items, index);
    return pila_pair_at(pairs, index);
}

static inline void pila_pair_flag(pila_pair *pair, unsigned flags, bool on) {
    pair->flags = (uint16_t)(on ? pair->flags | flags : pair->flags & ~flags);
}

/* A part as its compound stores it, or the place of a contact's deepest triangle. */
static inline uint32_t pila_pair_part(const pila_pair *pair, int side) {
    bool is_triangle = side == 0 && pair->flags & PAIR_SURFACE && pair->flags & PAIR_CONTACT;
    return pair->parts[side] | (is_triangle ? (uint32_t)pair->high_part << 16 : 0);
}

/* The child that follows a parent or another child, or NONE. */
static inline uint32_t pila_pair_next_child(const pila_pairs *pairs, uint32_t index) {
    uint32_t edge = pila_pair_at(pairs, index)->link.next[1];
    return edge != NONE && pila_pair_at(pairs, edge / 2)->flags & PAIR_CHILD ? edge / 2 : NONE;
}

/* The pair itself, unless it is a child. */
static inline uint32_t pila_pair_parent(const pila_pairs *pairs, uint32_t index) {
    while (pila_pair_at(pairs, index)->flags & PAIR_CHILD)
        index = pila_pair_at(pairs, index)->link.previous[1] / 2;
    return index;
}

/* Sets or clears PAIR_MARKED in a parent and all its children. */
void pila_pair_mark_children(const pila_pairs *pairs, uint32_t parent, bool on);

/* Lists a child's parent, unless that is marked, and marks it. */
void pila_pair_list_parent(const pila_pairs *pairs, uint32_t child, pila_indices *parents);

/* Whether types, sensors, filters, families and joints allow a pair. */
bool pila_pair_allowed(const pila_store *store, const pila_joints *joints, uint32_t a, uint32_t b);

bool pila_pairs_reserve(pila_pairs *pairs, pila_memory *memory, size_t extra);
bool pila_non_touching_reserve(pila_pairs *pairs, pila_memory *memory, size_t extra);

/* The new pair does not touch, and is due to have its distance taken. Returns its index. */
uint32_t pila_pair_create(pila_pairs *pairs, const pila_store *store, uint32_t a, uint32_t b);
/* The same for a child, which follows `before`, its parent or another child. */
uint32_t pila_pair_create_child(pila_pairs *pairs, const pila_store *store, uint32_t before,
                                uint32_t part_a, uint32_t part_b);

/* A parent's children must be destroyed with it. */
void pila_pair_destroy(pila_pairs *pairs, pila_graph *graph, uint32_t index);

/* Each asks for memory that will soon be changed: the pair's place in `non_touching`, if it has
 * one, or all that destroying it will. */
void pila_pair_prefetch_place(const pila_pairs *pairs, uint32_t index);
void pila_pair_prefetch_destroying(const pila_pairs *pairs, uint32_t index);

/* Brings PAIR_REPORTS_EVENTS up to date with the pair's bodies. */
void pila_pair_update_reporting(pila_pairs *pairs, const pila_store *store, pila_pair *pair);

/* Has the next step collide the pair afresh. Its list must have room for it. */
void pila_pair_outdate(pila_pairs *pairs, const pila_graph *graph, uint32_t index);

/* Takes a non-touching pair out of its list or its heap. */
void pila_pair_unlist(pila_pairs *pairs, uint32_t index);

/* Parks a non-touching pair until an odometer reads `due`. There must be room in the heap. */
void pila_pair_park(pila_pairs *pairs, uint32_t index, uint32_t parking, double due);

/* Before a pending body moves to its planned tile: lists its non-touching pairs if it will move,
 * and unlists those in which neither body will. */
void pila_pairs_follow_body(pila_pairs *pairs, const pila_graph *graph, uint32_t id);

/* Both take the index of the constraint, which for the first is a planned one. */
void pila_contact_begin(pila_pairs *pairs, pila_graph *graph, uint32_t constraint);
void pila_contact_end(pila_pairs *pairs, pila_graph *graph, uint32_t constraint);

/* Like pila_edges_next over a body's pairs, but passes over children. The loop may destroy the pair
 * that it is at, with its children. */
static inline bool pila_pairs_next_whole(const pila_pairs *pairs, pila_edge *edge) {
    if (!pila_edges_next(&pairs->edges, edge)) return false;
    while (edge->next != NONE && pila_pair_at(pairs, edge->next / 2)->flags & PAIR_CHILD)
        edge->next = pila_pair_at(pairs, edge->next / 2)->link.next[edge->next % 2];
    return true;
}

#endif

/* The constraint graph of a world, and the tiles in which it is solved.
 *
 * An island is a set of dynamic bodies joined by constraints. Islands are not stored: a search
 * finds one when it wakes or moves, so none is ever out of date. A tile holds whole awake islands,
 * enough to fill the lanes and few enough to stay in cache. No result depends on which tile holds
 * which island. */
#ifndef PILA_GRAPH_GRAPH_H
#define PILA_GRAPH_GRAPH_H

#include "base/sort.h"
#include "bodies/store.h"
#include "graph/bundle.h"
#include "graph/edges.h"

/* What the graph knows of a body. */
typedef struct pila_node {
    pila_colour_set colours; /* of its constraints */
    uint32_t hub;            /* its index in `hubs`, or NONE */
    uint32_t tile;
    uint32_t planned_tile; /* differs from `tile` only while a step plans */
    uint8_t request;       /* what the last island pass asked for */
    bool pending : 1;      /* it is in the graph's list of that name */
    bool reassign : 1;     /* its island is to look for another tile */
    bool visited : 1;      /* only while a search runs */
    bool is_belt : 1;      /* it has a surface velocity */
} pila_node;

/* An edge of the graph. It lies in a lane of a bundle, in the tile of its body b. */
typedef struct pila_constraint {
    pila_link link;
    uint32_t owner; /* the pair whose contact it is, or its joint */
    uint32_t place; /* its bundle times 16, plus its lane; NONE while it is only planned */
    uint8_t colour, row_class;
    uint8_t next_class;  /* the class that its remade manifold needs */
    bool ground : 1;     /* body a is not dynamic */
    bool stale : 1;      /* it is listed to have its manifold remade */
    bool fresh : 1;      /* its manifold has not been looked at for seams between parts */
    bool seamless : 1;   /* it was, and had none */
    bool on_surface : 1; /* its manifold is remade by its pair's parent, and has no budget */
} pila_constraint;

/* A body that has more than one constraint of some colour. */
typedef struct pila_hub {
    uint32_t id;
    uint32_t copies[PHASES]; /* the greatest count in the phase, or zero if that is not above one */
    uint32_t counts[COLOURS];
} pila_hub;

/* Static, sleeping and disabled bodies are in the still tile. Only the tiles after these two are
 * solved. */
enum { STILL_TILE, KINEMATIC_TILE, FIRST_SOLVED_TILE };

/* How many bodies a tile aims for in 3D. In 2D as much cache holds twice as many. */
enum { TILE_BODIES = 256 };

typedef struct pila_tile {
    pila_block_list rows;
    pila_block_list lists[LISTS]; /* of bundles, by pila_list_index */
    uint32_t constraint_count;
    uint32_t joint_counts[JOINT_CLASSES], planned_joints[JOINT_CLASSES]; /* among those */
    uint32_t copies;                                                     /* of its hubs */
    uint32_t arrivals;                            /* of constraints, since it was last sorted */
    uint32_t planned_bodies, planned_constraints; /* while a step plans; the second is a bound */
    uint32_t planned_copies;                      /* also a bound */
    uint32_t planned_bundles;                     /* that the arrivals would fill by themselves */
    uint32_t next_free;
    pila_colour_set colours; /* that it has had, or is planned to have */
    bool has_loans;          /* some body in it may have one */
    bool has_strain;         /* some joint in it may be strained */
    bool in_use, has_requests;
    uint8_t planned_arrivals[LISTS]; /* modulo 256 */
} pila_tile;

typedef struct pila_graph {
    pila_store store;
    PILA_ARRAY(pila_node) nodes; /* by id */
    pila_edges constraints;
    PILA_ARRAY(pila_hub) hubs; /* in no order */

    PILA_ARRAY(pila_tile) tiles;
    uint32_t tile_bodies;
    uint32_t first_free_tile, open_tile; /* the second takes new small islands */
    pila_block_pool bundle_pool;
    pila_bundles bundles;
    /* What each constraint keeps from step to step: a contact's manifold, and for a joint zeros. An
     * item is the records of one bundle, as columns of 16, which the solver reads as they lie.
     * Spare lanes are zero. */
    pila_records records;

    uint64_t still_hash;    /* see graph/hash.h */
    uint32_t motion_floats; /* at the start of a collider, which that covers */

    pila_indices pending; /* bodies that may belong in another tile, or were edited */
    pila_indices found;   /* scratch: the bodies that a search reached */
} pila_graph;

static inline pila_body_info *pila_graph_info(const pila_graph *graph, uint32_t id) {
    return &graph->store.infos.at[id];
}

static inline pila_node *pila_graph_node(const pila_graph *graph, uint32_t id) {
    ASSERT(id < graph->nodes.count);
    return &graph->nodes.at[id];
}

static inline pila_tile *pila_graph_tile_of(const pila_graph *graph, uint32_t id) {
    return &graph->tiles.at[pila_graph_node(graph, id)->tile];
}

static inline pila_constraint *pila_graph_constraint(const pila_graph *graph, uint32_t index) {
    ASSERT(index < graph->constraints.items.count);
    return (pila_constraint *)graph->constraints.items.at + index;
}

static inline bool pila_constraint_is_joint(const pila_constraint *constraint) {
    return constraint->row_class >= CONTACT_CLASSES;
}

static inline uint32_t pila_tile_joint_count(const pila_tile *tile) {
    uint32_t count = 0;
    for (int own = 0; own < JOINT_CLASSES; own++) count += tile->joint_counts[own];
    return count;
}

/* Its other lists are empty. */
static inline uint32_t pila_tile_lists(const pila_tile *tile) {
    return pila_tile_joint_count(tile) ? LISTS : CONTACT_LISTS;
}

static inline size_t pila_graph_record_floats(const pila_graph *graph) {
    return graph->records.raw.item_size / (BLOCK * sizeof(float));
}

/* The first float of the record at a place. Its next lies 16 floats further on. */
static inline float *pila_graph_record(const pila_graph *graph, uint32_t place) {
    ASSERT(place / BLOCK < graph->records.count);
    return (float *)pila_array_item(&graph->records.raw, place / BLOCK) + place % BLOCK;
}

static inline float *pila_bundles_budget(const pila_bundles *bundles, uint32_t place) {
    ASSERT(place / BLOCK < bundles->count);
    return &bundles->at[place / BLOCK].budget[place % BLOCK];
}

/* How many bodies are outside the still tile. */
static inline uint32_t pila_graph_moving_bodies(const pila_graph *graph) {
    return graph->store.count - graph->tiles.at[STILL_TILE].rows.count;
}

/* A constraint, and the bundle that holds its record. See base/stamps.h. */
static inline void pila_constraint_mark_dirty(const pila_graph *graph, uint32_t index) {
    pila_mark_dirty(&graph->constraints.items, index);
    pila_mark_dirty(&graph->bundles.raw, pila_graph_constraint(graph, index)->place / BLOCK);
}

/* What a constraint's coming or going reads of a body. */
static inline void pila_graph_prefetch_body(const pila_graph *graph, uint32_t id) {
    prefetch(pila_graph_node(graph, id));
    prefetch(&graph->constraints.lists.at[id]);
}

/* Lists a body for the next step to look at, and sets these BODY_ flags. */
static inline void pila_graph_pend(pila_graph *graph, uint32_t id, unsigned flags) {
    pila_node *node = pila_graph_node(graph, id);
    if (!node->pending) pila_indices_push(&graph->pending, id);
    node->pending = true;
    pila_store_mark_dirty(&graph->store, id);
    pila_info_set(pila_graph_info(graph, id), flags, true);
}

#endif

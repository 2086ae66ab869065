/* Lays out a batch as a world would: whole islands in tiles, and each tile's constraints in bundles
 * by colour. Colours are given in the order of the joints and then the manifolds, and the tiles
 * change no result. */
#ifndef PILA_BATCH_PLAN_H
#define PILA_BATCH_PLAN_H

#include "base/block_list.h"
#include "batch/workspace.h"
#include "graph/bundle.h"

/* The graph of a batch. A manifold or a joint of either dimension starts with its two bodies. */
typedef struct pila_batch_graph {
    const float *inverse_masses;
    uint32_t body_count;
    const void *manifolds;
    size_t manifold_size, point_count_offset; /* in bytes */
    uint32_t manifold_count;
    const void *joints;
    size_t joint_size, axes_offset;
    uint32_t joint_count;
    int dimensions;
} pila_batch_graph;

typedef struct pila_batch_tile {
    uint32_t first_body, body_count; /* in the plan's `bodies` */
    uint32_t first_bundle;           /* in the plan's `bundles` and `bundle_uses` */
    uint32_t list_starts[LISTS + 1]; /* from the first bundle */
    uint32_t constraint_counts[LISTS];
} pila_batch_tile;

typedef struct pila_batch_plan {
    pila_batch_tile *tiles;
    uint32_t tile_count;
    uint32_t most_blocks;                                     /* in one tile */
    uint32_t most_bundles, most_joint_bundles[JOINT_CLASSES]; /* the first is of contacts */

    uint32_t *bodies; /* the dynamic ones, by tile */
    uint32_t *locals; /* each body's place in its tile, or else among those that are ground */
    uint32_t ground_count;

    /* A bundle's `items` are manifolds or joints, and its `a` is a local if that body is ground. */
    pila_bundle *bundles;
    pila_block_use *bundle_uses;
    bool has_idle; /* constraints with no dynamic body, which are left out */
} pila_batch_plan;

/* False if there is no memory. */
bool pila_batch_plan_make(pila_batch_plan *plan, pila_workspace *workspace,
                          const pila_batch_graph *graph);

#endif

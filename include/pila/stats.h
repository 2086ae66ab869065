/* What the last step did, and how long each of its stages took. */
#ifndef PILA_STATS_H
#define PILA_STATS_H

#include <pila/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pila_stage {
    PILA_STAGE_PAIRS = 0, /* the broad phase finds new pairs */
    PILA_STAGE_COLLIDE,   /* the narrow phase makes and checks manifolds */
    PILA_STAGE_GRAPH,     /* colours, islands, tiles and sleep */
    PILA_STAGE_SOLVE,     /* contacts are solved and bodies moved */
    PILA_STAGE_BOUNDS,    /* the bounds of bodies that moved are updated in the broad phase */
    PILA_STAGE_SWEEP,     /* continuous collision stops fast bodies from tunnelling */
    PILA_STAGE_REPORT,    /* events */
    PILA_STAGE_COUNT
} pila_stage;

/* "pairs", "collide" and so on; "unknown" for any other value. */
PILA_API const char *pila_stage_name(pila_stage stage);

typedef struct pila_stats {
    uint64_t steps;       /* taken so far */
    pila_backend backend; /* the one in use: never AUTO */

    /* The world as it is now. */
    size_t bodies;
    size_t awake_bodies;
    size_t pairs;    /* of bodies whose padded bounds overlap */
    size_t contacts; /* pairs that have a manifold, sleeping ones included */
    size_t bytes;    /* held from the allocator */

    /* The last step. */
    size_t tiles;
    size_t solved_contacts;
    size_t overflow_contacts; /* solved one at a time: always zero, since hubs are split */
    size_t solver_lanes;   /* solved contacts and joints over this is the share of lanes in use */
    size_t measured_pairs; /* pairs with no manifold whose distance was computed */
    size_t made_manifolds; /* made afresh; the others were kept */
    size_t escaped_bodies; /* those that left their padded bounds */
    size_t swept_bodies;
    double step_seconds;
    double serial_seconds; /* the part of step_seconds that no number of threads would share */
    double stage_seconds[PILA_STAGE_COUNT];

    /* More of the last step's work, under the stage that it slows. */
    size_t new_pairs;         /* pairs */
    size_t rebuilt_bodies;    /* pairs: in a tree that was built afresh */
    size_t tracked_pairs;     /* collide: with no manifold, whose motion was followed */
    size_t begun_contacts;    /* graph */
    size_t ended_contacts;    /* graph */
    size_t reassigned_bodies; /* graph: they woke, fell asleep or changed their tile */
    size_t hub_copies;        /* solve: of bodies with very many contacts */
    size_t pressed_bodies;    /* solve: whose load was followed to the ground, to lend them mass */
    size_t bounce_passes;     /* solve: over a tile's contacts that have restitution */

    size_t joints;          /* in the world */
    size_t solved_joints;   /* in the last step */
    size_t strained_joints; /* solve: those of them that were also solved directly */

    size_t peak_bytes; /* the most that `bytes` has been, within steps too */
} pila_stats;

PILA_API pila_status pila3_world_get_stats(const pila3_world *world, pila_stats *stats);
PILA_API pila_status pila2_world_get_stats(const pila2_world *world, pila_stats *stats);

/* A hash of every body's pose, velocity and wakefulness. The same calls give the same hash on every
 * back end, thread count and platform, within one version. */
PILA_API pila_status pila3_world_get_hash(const pila3_world *world, uint64_t *hash);
PILA_API pila_status pila2_world_get_hash(const pila2_world *world, uint64_t *hash);

#ifdef __cplusplus
}
#endif

#endif

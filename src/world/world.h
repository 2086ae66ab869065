/* A world, whatever its dimension. */
#ifndef PILA_WORLD_WORLD_H
#define PILA_WORLD_WORLD_H

#include <pila/events.h>
#include <pila/stats.h>
#include <pila/world.h>

#include "draw/groups.h"
#include "kernels/kernels.h"

enum { STATE_ARRAYS = 39 };

/* What the arrays of a world are indexed by. Those with one index share their stamps. */
typedef enum pila_domain {
    BY_ID,
    BY_ROW_BLOCK,
    BY_EXTRA,
    BY_CONSTRAINT,
    BY_HUB,
    BY_TILE,
    BY_BUNDLE,
    BY_PAIR,
    BY_PAIR_KEY,
    BY_PARKING,
    BY_JOINT = BY_PARKING + PARKINGS,
    BY_RULES,
    BY_NODE,
    BY_SLOT = BY_NODE + BODY_TYPES,
    DOMAINS,
    UNSTAMPED = DOMAINS /* a list that is as long as what moves, and is copied whole */
} pila_domain;

/* What a world keeps for its snapshots. Captures may run together, so they take the lock. */
typedef struct pila_history {
    pila_stamps stamps[DOMAINS];
    pila_memory memory;
    uint32_t counts[STATE_ARRAYS]; /* the most that any snapshot has held */
    bool captured;                 /* ever */
    atomic_bool locked;
} pila_history;

/* All that a snapshot holds, but for the instance groups. Its arrays are listed in state.c. */
typedef struct pila_state {
    pila_graph graph;
    pila_pairs pairs;
    pila_joints joints;
    pila_broad_phase broad;
    pila_indices redrawn; /* bodies that were drawn anew, though no moving tile shows it */

    pila_settings given_settings, settings;
    float gravity[3];
    float last_step_seconds;
    uint64_t steps;
    uint32_t frame, frame_steps;
    uint32_t all_redrawn_frame;
    uint32_t sleep_report_count; /* of bodies */
    bool has_targets;
    bool displacement_unspent; /* non-touching pairs have yet to spend the last step's motion */
} pila_state;

/* What a fast body met first, or NONE, and when. */
typedef struct pila_impact {
    uint32_t other;
    float time;
} pila_impact;

/* A tile that a team solves. */
typedef struct pila_large_tile {
    pila_team team;
    pila_tile_job job;
    struct pila_tiles_run *run;
    char *memory;
    double serial_seconds; /* out: what one worker did before and after the solver */
    uint32_t index;
    bool needs_sorting;
} pila_large_tile;

/* See schedule/plan.c. */
typedef struct pila_tile_plan {
    PILA_ARRAY(pila_large_tile) large;
    pila_indices dealt;                     /* the other tiles, share by share */
    size_t worker_lines, lines_before_tile; /* of each worker's scratch */
    bool shared; /* it needs the workers, so the next step is likely to */
} pila_tile_plan;

/* Room for one step's work. Nothing in it lasts. */
typedef struct pila_step_scratch {
    pila_keyed_list keyed, spare;
    pila_indices leaves;
    pila_shared_list changed;           /* of pairs */
    pila_indices children, parents;     /* pairs; the second have a child to report */
    pila_indices begun;                 /* of constraints */
    pila_shared_list remade, reporting; /* of constraints */
    pila_shared_list escaped, fast;     /* of bodies */
    PILA_ARRAY(pila_impact) impacts;    /* of the fast ones */
    pila_shared_list noted_joints;
    PILA_ARRAY(pila_patch_change) patch_changes;
    pila_records patches;
    pila_array lines;                     /* of cache, for the tiles being solved */
    PILA_ARRAY(pila_redirects) redirects; /* by bundle, if there are hubs */
    pila_tile_plan plan;
} pila_step_scratch;

typedef struct pila_event_log {
    PILA_ARRAY(pila_event) events;
    uint32_t published; /* the rest were caused since the last step, and belong to the next */
    pila_array hits;
    PILA_ARRAY(pila_joint_break) breaks;
} pila_event_log;

typedef struct pila_world {
    pila_state state;
    pila_groups groups;
    pila_event_log log;
    pila_step_scratch scratch;
    pila_indices generations; /* the last given to each id; a restore does not take them back */
    pila_indices joint_generations; /* likewise */

    pila_memory memory;
    pila_workers workers;
    const pila_kernels *kernels;

    uint64_t serial;
    float metre;

    pila_clock clock;
    pila_step_callback *callback;
    void *callback_context;
    bool callback_has_run; /* for the step that is next */
    bool stepping;
    uint32_t trimmed_bodies; /* how many there were when it was last trimmed */
    bool trim_is_due;        /* the allocator refused a smaller block, and is asked again */
    pila_history history;
    pila_stats stats;
} pila_world;

struct pila2_world {
    pila_world core;
};

struct pila3_world {
    pila_world core;
};

static inline pila_body_info *pila_world_info(const pila_world *world, uint32_t id) {
    return pila_graph_info(&world->state.graph, id);
}

static inline uint32_t pila_state_contacts(const pila_state *state) {
    return state->graph.constraints.count - state->joints.constraint_count;
}

/* Those that the caller made. */
static inline uint32_t pila_state_bodies(const pila_state *state) {
    return state->graph.store.count - (state->joints.anchor != NONE);
}

static inline bool pila_world_is_live(const pila_world *world, uint32_t id) {
    return pila_info_has(pila_world_info(world, id), BODY_LIVE);
}

static inline pila_details *pila_world_details(const pila_world *world, uint32_t id) {
    return &world->state.graph.store.details.at[id];
}

/* The record of the body's slot. */
static inline uint32_t *pila_world_record(const pila_world *world, uint32_t id) {
    return &world->state.graph.store.row_records.at[pila_world_info(world, id)->row];
}

/* All that is kept of a live body, but for its extra and its edges. See base/stamps.h. */
static inline void pila_world_mark_dirty(const pila_world *world, uint32_t id) {
    if (!world->history.captured) return;
    pila_store_mark_dirty(&world->state.graph.store, id);
    pila_mark_dirty(&world->groups.slots.raw, *pila_world_record(world, id));
}

/* Lists a body as drawn anew in this frame, or in the next as well. */
static inline void pila_world_mark_redrawn(pila_world *world, uint32_t id, bool next_frame) {
    pila_state *state = &world->state;
    pila_body_info *info = pila_world_info(world, id);
    pila_world_mark_dirty(world, id);
    if (!pila_info_has(info, BODY_REDRAWN)) pila_indices_push(&state->redrawn, id);
    pila_info_set(info, next_frame ? BODY_REDRAWN | BODY_REDRAWN_NEXT : BODY_REDRAWN, true);
}

#endif

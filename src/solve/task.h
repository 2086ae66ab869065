/* One step of one tile, as the solver sees it: blocks of bodies and lists of rows, no handles. */
#ifndef PILA_SOLVE_TASK_H
#define PILA_SOLVE_TASK_H

#include "base/block_list.h"
#include "base/prefetch_list.h"
#include "base/workers.h"
#include "graph/bundle.h"
#include "solve/step_context.h"

/* Each of these is an array of records, one for each body of the tile, so that a row fetches a body
 * with one load. They are filled from the columns once, and written back once. */
typedef struct pila_tile_scratch {
    float *velocities;
    float *unconstrained; /* the velocity before constraints acted in this substep */
    float *gains;         /* what gravity and forces add in a substep */
    float *decays;        /* what damping leaves */
    /* The half of the substep's change of velocity that is yet to come; and once the body has
     * moved, the velocity at which it did. */
    float *substep_motions;
    /* The sum of those velocities. If the tile has loans, it starts as their `accelerations`. */
    float *totals;
    float *masses;
    float *delays;           /* what bounces take from the velocity at which the body moves */
    uint32_t *struck_rounds; /* one number: the round of this substep in which it last bounced */
} pila_tile_scratch;

enum { TILE_RECORD_KINDS = 9 };

/* One copy of a hub. Its records follow those of the tile's blocks. */
typedef struct pila_copy {
    uint32_t hub; /* as a local body */
    float share;  /* of the hub's mass */
} pila_copy;

/* A hub in one phase, and its run of copies. */
typedef struct pila_split {
    uint32_t first, count;
} pila_split;

/* For each side and lane of a bundle, the local body that is its copy of a hub, or zero. */
typedef struct pila_redirects {
    uint32_t locals[2][BLOCK];
} pila_redirects;

typedef struct pila_tile_hubs {
    uint32_t copy_count;
    pila_copy *copies;
    pila_split *splits[PHASES];
    uint32_t split_counts[PHASES];
    pila_redirects *redirects; /* by bundle */
} pila_tile_hubs;

typedef struct pila_tile_task {
    pila_step_context step;

    float *columns;
    const pila_block_use *blocks; /* of bodies. Lane j of blocks[i] is the local body 16 i + j. */
    uint32_t block_count;

    pila_bundle *bundles;
    float *manifolds;                  /* for each bundle, as columns of 16 */
    const pila_block_use *bundle_uses; /* list by list */
    uint32_t list_starts[LISTS + 1];   /* in `bundle_uses` */
    const uint32_t *locals;            /* by id */
    const float *ground_velocities;    /* by id; whole records are read */
    size_t ground_stride;

    pila_tile_hubs hubs;

    pila_tile_scratch scratch;
    float *rows[ROW_CLASSES];       /* scratch: 16 rows for each bundle of the class */
    pila_colour_set colours;        /* that have bundles */
    pila_colour_set serial_colours; /* whose rows share bodies, and run one at a time */
    pila_prefetch_list prefetches;  /* empty if several workers share the tile */

    pila_shared_list *reporting; /* out: the constraints that report events; NULL if none does */
    bool has_loans;
    /* Called, unless NULL, for a body whose contact with one of `pressing_ratio` times its mass
     * would have changed its velocity by `pressing_speed` in this step. */
    void (*note_pressed)(const struct pila_tile_task *task, uint32_t local);
    float pressing_ratio, pressing_speed;

    atomic_bool bouncy;                               /* some contact has restitution */
    _Atomic uint8_t bounce_rounds[PILA_MAX_SUBSTEPS]; /* the last in which something bounced */
} pila_tile_task;

typedef enum pila_pass_kind {
    PASS_PREPARE,
    PASS_BIASED,
    PASS_RELAX,
    PASS_BOUNCE,
    PASS_PLAIN,
    PASS_TRACK,
    PASS_STORE,
    PASS_KINDS
} pila_pass_kind;

typedef struct pila_pass {
    pila_tile_task *task;
    pila_pass_kind kind;
    bool track;              /* first follow the separations through this substep's motion */
    bool tally;              /* at last add the impulses to the step's */
    uint32_t substep, round; /* of a bounce pass; rounds count from 1 */
    pila_row_class row_class;
    bool ground;
} pila_pass;

/* Runs over bundles `first` to `end` of `bundle_uses`, which are of one list. */
typedef void pila_row_pass(const pila_pass *pass, uint32_t first, uint32_t end);

typedef struct pila_row_kernels {
    size_t row_floats;
    pila_row_pass *passes[PASS_KINDS];
} pila_row_kernels;

/* These run over blocks, and their context is the task. */
typedef struct pila_body_kernels {
    size_t record_floats;
    pila_loop *prepare, *integrate_velocities, *apply_delays, *integrate_positions, *finalize;
    /* These run over the splits of one phase, and their context is the pass. */
    pila_loop *split_hubs, *merge_hubs;
} pila_body_kernels;

typedef struct pila_solve_kernels {
    const pila_body_kernels *bodies;
    const pila_row_kernels *rows[ROW_CLASSES];
} pila_solve_kernels;

typedef struct pila_tile_solver {
    const pila_solve_kernels *wide;
    const pila_solve_kernels *scalar; /* for serial colours */
} pila_tile_solver;

/* How many blocks, bundles or splits make a piece of work for one thread. */
enum { BLOCK_GRAIN = 16, BUNDLE_GRAIN = 8, SPLIT_GRAIN = 64 };

/* The floats of the largest class of row. */
size_t pila_max_row_floats(const pila_solve_kernels *kernels);

/* In floats. `blocks` includes those of copies. */
size_t pila_tile_scratch_size(const pila_solve_kernels *kernels, size_t blocks, size_t bundles);

/* Gives its scratch to a task that has its blocks, lists and count of copies. `memory` starts on a
 * cache line. */
void pila_tile_place_scratch(pila_tile_task *task, float *memory,
                             const pila_solve_kernels *kernels);

/* Takes all the substeps and stores the manifolds. The columns are not yet written: `finalize` does
 * that, or a kernel that does more beside. Every worker of a group makes the same call. */
void pila_tile_solve(pila_tile_solver solver, pila_tile_task *task, pila_worker *worker);

#endif

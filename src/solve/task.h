/* One step of one tile, as the solver sees it: blocks of bodies and lists of rows, no handles. */
#ifndef PILA_SOLVE_TASK_H
#define PILA_SOLVE_TASK_H

#include "base/block_list.h"
#include "base/prefetch_list.h"
#include "base/workers.h"
#include "joints/joints.h"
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
    float *poses; /* in a tile with joints: how far it has moved in this step, and its rotation */
} pila_tile_scratch;

enum { TILE_RECORD_KINDS = 8 }; /* before `struck_rounds` */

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

typedef struct pila_tile_joints {
    pila_joint_item *items;
    float *rules;
    const pila_constraint *constraints; /* that a bundle's items name; NULL if they name joints */
    const float *transforms;            /* by id */
    size_t transform_stride;
    float ground_lead;       /* the seconds by which the ground's transforms are ahead already */
    pila_shared_list *noted; /* out, unless NULL: the joints that broke, or whose motors run */
    atomic_bool strained;    /* out: some joint has a notable strain */
    /* Unless NULL, these run over `direct_count` links: the first once the bodies are prepared, the
     * second after each biased or relax pass, and the third in its place at the end of a substep.
     */
    pila_loop *steady, *solve_directly, *finish_directly;
    void *direct_context;
    uint32_t direct_count;
} pila_tile_joints;

typedef struct pila_tile_task {
    pila_step_context step;

    float *columns;
    const pila_block_use *blocks; /* of bodies. Lane j of blocks[i] is the local body 16 i + j. */
    uint32_t block_count;

    pila_bundle *bundles;
    float *manifolds;                  /* for each bundle, as columns of 16 */
    const pila_block_use *bundle_uses; /* list by list */
    uint32_t list_starts[LISTS + 1];   /* in `bundle_uses`, for its classes */
    uint32_t classes;                  /* CONTACT_CLASSES, or ROW_CLASSES if it has joints */
    const uint32_t *locals;            /* by id */
    const float *ground_velocities;    /* by id; whole records are read */
    size_t ground_stride;

    pila_tile_hubs hubs;
    pila_tile_joints joints;

    pila_tile_scratch scratch;
    float *rows[ROW_CLASSES];       /* scratch: 16 rows for each bundle of the class */
    pila_colour_set colours;        /* that have bundles */
    pila_colour_set serial_colours; /* whose rows share bodies, and run one at a time */
    pila_prefetch_list prefetches;  /* empty if several workers share the tile */
    bool streams; /* it is not in cache, so each loop asks for what it will need a little later */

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
    bool track; /* first follow separations and joints through this substep's motion */
    bool tally; /* add the substep's impulses to the step's: a contact as it relaxes, a joint at the
                   next biased pass */
    bool store; /* the rows are then final, and are stored while they are in cache */
    uint32_t substep, round; /* the second is of a bounce pass, and counts from 1 */
    pila_row_class row_class;
    bool ground;
} pila_pass;

/* Runs over bundles `first` to `end` of `bundle_uses`, which are of one list. */
typedef void pila_row_pass(const pila_pass *pass, uint32_t first, uint32_t end);

/* An axis of one joint that is locked, or whose limit holds. */
typedef struct pila_axis_view {
    float direction[3];
    float speed;    /* that its row left it with */
    float *impulse; /* in the row; NULL for a damper, which the direct solver adds */
    int8_t sense;   /* that a limit's impulse must keep; 0 for a lock */
    bool turns;
} pila_axis_view;

/* One lane of a joint row, for the direct solver. */
typedef struct pila_joint_view {
    float arms[2][3], ground_velocity[6], compliance;
    float *step_impulse; /* in the row: a `motion`, whose floats are `lanes` apart */
    uint32_t lanes;
    float
        rod_length; /* if distance is the only axis; its arms then reach its own frames. Else 0. */
    uint32_t count;
    pila_axis_view axes[7];
} pila_joint_view;

typedef struct pila_row_kernels {
    size_t row_floats;
    /* `place` is an index of `bundle_uses` times 16, plus a lane. */
    void (*read_joint)(const pila_tile_task *task, uint32_t place, bool ground,
                       pila_joint_view *view);
    pila_row_pass *passes[PASS_KINDS]; /* NULL for one that it has no part in */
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

/* How many blocks, bundles, splits or links make the least piece of work for one thread. */
enum { BLOCK_GRAIN = 4, BUNDLE_GRAIN = 4, SPLIT_GRAIN = 64, LINK_GRAIN = 8 };

/* The floats of the largest class of contact row. */
size_t pila_max_row_floats(const pila_solve_kernels *kernels);

/* In floats. `blocks` includes those of copies. */
size_t pila_tile_scratch_size(const pila_solve_kernels *kernels, size_t blocks, size_t bundles);

/* A tile with joints also needs these: for each block, and for each bundle of a class of joint. */
static inline size_t pila_pose_block_floats(const pila_solve_kernels *kernels) {
    return BLOCK * kernels->bodies->record_floats;
}
static inline size_t pila_joint_bundle_floats(const pila_solve_kernels *kernels, int joint_class) {
    return BLOCK * kernels->rows[CONTACT_CLASSES + joint_class]->row_floats;
}

static inline bool pila_task_has_joints(const pila_tile_task *task) {
    return task->classes > CONTACT_CLASSES;
}
static inline uint32_t pila_task_bundles(const pila_tile_task *task) {
    return task->list_starts[task->classes * COLOURS];
}

/* In a tile that streams, the bundle that comes so many after another; else NULL, as it is past the
 * last of the class. */
static inline const pila_block_use *pila_bundle_ahead(const pila_pass *pass, uint32_t use,
                                                      uint32_t by) {
    const pila_tile_task *task = pass->task;
    return task->streams && use + by < task->list_starts[(pass->row_class + 1) * COLOURS]
               ? &task->bundle_uses[use + by]
               : NULL;
}

static inline bool pila_streams_to_block(const pila_tile_task *task, uint32_t block) {
    return task->streams && block < task->block_count;
}

/* Gives its scratch to a task that has its blocks, lists and count of copies. `memory` starts on a
 * cache line. */
void pila_tile_place_scratch(pila_tile_task *task, float *memory,
                             const pila_solve_kernels *kernels);

/* Takes all the substeps and stores the manifolds. The columns are not yet written: `finalize` does
 * that, or a kernel that does more beside. Every worker of a group makes the same call. */
void pila_tile_solve(pila_tile_solver solver, pila_tile_task *task, pila_worker *worker);

#endif

/* One step of one tile, as the solver sees it: rows of bodies and colours of contacts, no handles.
 */
#ifndef PILA_SOLVE_TASK_H
#define PILA_SOLVE_TASK_H

#include "base/chain.h"
#include "base/forecast.h"
#include "base/workers.h"
#include "graph/bundle.h"
#include "solve/rules.h"

/* Velocities and their kin are records, one for each body of the tile, so that a contact fetches a
 * body with one load. They are filled from the columns once, and written back once. */
typedef struct pila_tile_scratch {
    float *velocities;
    float *unconstrained;   /* the velocity before contacts acted in this substep */
    float *gains;           /* what gravity and forces add in a substep */
    float *decays;          /* what damping leaves; 0 along a locked axis */
    float *substep_motions; /* the velocity at which the body moved in this substep */
    float *totals;          /* the sum of the drifts */
    float *masses;
    float *rows; /* 16 contact rows for each bundle */
} pila_tile_scratch;

enum { TILE_RECORD_KINDS = 7 };

typedef struct pila_tile_task {
    pila_step_context step;

    float *columns;
    const pila_block_use *blocks; /* of rows. Lane j of blocks[i] is the local body 16 i + j. */
    uint32_t block_count;

    pila_bundle *bundles;
    const pila_block_use *bundle_uses;   /* by colour */
    uint32_t colour_starts[COLOURS + 1]; /* in `bundle_uses` */
    float *manifolds;                    /* by pair */
    const uint32_t *locals;              /* by id */
    const float
        *ground_velocities; /* by id, for body a of ground contacts; whole records are read */
    size_t ground_stride;

    pila_tile_scratch scratch;
    pila_prefetch_list prefetches; /* empty for a team */

    pila_shared_list *reporting; /* out: the pairs whose patches are watched; NULL if none is */
    float heaviest; /* a bound on the masses in the tile, to tell whether a contact is strained */
    atomic_bool bouncy;     /* out: some contact has restitution to apply */
    atomic_bool overloaded; /* out */
} pila_tile_task;

/* The context of a pass over contacts. */
typedef struct pila_pass {
    pila_tile_task *task;
    bool track; /* first follow the separations through this substep's drift */
    bool tally; /* at last add the impulses to the step's */
} pila_pass;

typedef struct pila_solve_kernels {
    size_t record_floats, row_floats;

    /* Over blocks; the context is the task. */
    pila_loop *prepare_bodies, *integrate_velocities, *integrate_positions, *move_bodies;

    /* Over bundles of one colour; the context is a pila_pass. */
    pila_loop *prepare_contacts, *solve_biased, *relax, *bounce, *plain, *track, *store_contacts;
} pila_solve_kernels;

typedef struct pila_tile_solver {
    const pila_solve_kernels *wide;
    const pila_solve_kernels *scalar; /* for overflow */
} pila_tile_solver;

/* How many blocks, or bundles, make a piece of work for one thread. */
enum { BLOCK_GRAIN = 16, BUNDLE_GRAIN = 8 };

/* In floats. Scratch starts on a cache line. */
size_t pila_tile_scratch_size(const pila_solve_kernels *kernels, size_t blocks, size_t bundles);
pila_tile_scratch pila_tile_scratch_at(float *memory, const pila_solve_kernels *kernels,
                                       size_t blocks);

/* Takes all the substeps and stores the manifolds. The columns are not yet written: `move_bodies`
 * does that, or a kernel that does more beside. Every member of a team makes the same call. */
void pila_tile_solve(pila_tile_solver solver, pila_tile_task *task, pila_worker *worker);

#endif

/* The order of the passes in one step of one tile. */
#include "solve/task.h"

enum { BOUNCE_PASSES = 2 };

size_t pila_tile_scratch_size(const pila_solve_kernels *kernels, size_t blocks, size_t bundles) {
    return BLOCK *
           (TILE_RECORD_KINDS * blocks * kernels->record_floats + bundles * kernels->row_floats);
}

pila_tile_scratch pila_tile_scratch_at(float *memory, const pila_solve_kernels *kernels,
                                       size_t blocks) {
    size_t each = BLOCK * blocks * kernels->record_floats;
    return (pila_tile_scratch){memory,
                               memory + each,
                               memory + 2 * each,
                               memory + 3 * each,
                               memory + 4 * each,
                               memory + 5 * each,
                               memory + 6 * each,
                               memory + 7 * each};
}

typedef struct tile_run {
    pila_tile_solver solver;
    pila_tile_task *task;
    pila_worker *worker;
} tile_run;

static void over_bodies(const tile_run *run, pila_loop *kernel) {
    pila_worker_share(run->worker, 0, run->task->block_count, BLOCK_GRAIN, kernel, run->task);
}

/* A team finishes each colour before it starts the next, and one member runs an overflow. */
static void run_pass(const tile_run *run, pila_loop *wide, pila_loop *scalar, pila_pass pass) {
    const uint32_t *starts = run->task->colour_starts;
    for (uint32_t colour = 0; colour < COLOURS; colour++) {
        if (starts[colour] == starts[colour + 1]) continue;
        bool serial = pila_colour_overflows(colour);
        pila_worker_share(run->worker, starts[colour], starts[colour + 1],
                          serial ? starts[COLOURS] : BUNDLE_GRAIN, serial ? scalar : wide, &pass);
    }
}

static void solve_soft(const tile_run *run) {
    const pila_solve_kernels *wide = run->solver.wide, *scalar = run->solver.scalar;
    pila_tile_task *task = run->task;
    int iterations = task->step.iterations;
    for (int substep = 0; substep < task->step.substeps; substep++) {
        over_bodies(run, wide->integrate_velocities);
        for (int i = 0; i < iterations; i++)
            run_pass(run, wide->solve_biased, scalar->solve_biased, (pila_pass){.task = task});
        over_bodies(run, wide->integrate_positions);
        for (int i = 0; i < iterations; i++)
            run_pass(run, wide->relax, scalar->relax,
                     (pila_pass){task, .track = i == 0, .tally = i == iterations - 1});
    }
    if (!atomic_load(&task->bouncy)) return;
    for (int i = 0; i < BOUNCE_PASSES; i++)
        run_pass(run, wide->bounce, scalar->bounce, (pila_pass){.task = task});
}

static void solve_plain(const tile_run *run) {
    const pila_solve_kernels *wide = run->solver.wide, *scalar = run->solver.scalar;
    pila_pass pass = {.task = run->task};
    over_bodies(run, wide->integrate_velocities);
    for (int i = 0; i < run->task->step.iterations; i++)
        run_pass(run, wide->plain, scalar->plain, pass);
    over_bodies(run, wide->integrate_positions);
    run_pass(run, wide->track, scalar->track, pass);
}

void pila_tile_solve(pila_tile_solver solver, pila_tile_task *task, pila_worker *worker) {
    tile_run run = {solver, task, worker};
    pila_pass pass = {.task = task};
    over_bodies(&run, solver.wide->prepare_bodies);
    run_pass(&run, solver.wide->prepare_contacts, solver.scalar->prepare_contacts, pass);
    if (task->step.plain)
        solve_plain(&run);
    else
        solve_soft(&run);
    run_pass(&run, solver.wide->store_contacts, solver.scalar->store_contacts, pass);
}

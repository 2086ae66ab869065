/* The order of the passes in one step of one tile. */
#include "solve/task.h"

/* A blow passes on to one or two more bodies in each round, and any that is left is not bounced. */
enum { MAX_BOUNCE_ROUNDS = 64 };

size_t pila_max_row_floats(const pila_solve_kernels *kernels) {
    size_t most = 0;
    for (int row_class = 0; row_class < CONTACT_CLASSES; row_class++)
        if (kernels->rows[row_class]->row_floats > most)
            most = kernels->rows[row_class]->row_floats;
    return most;
}

size_t pila_tile_scratch_size(const pila_solve_kernels *kernels, size_t blocks, size_t bundles) {
    return BLOCK * ((TILE_RECORD_KINDS * kernels->bodies->record_floats + 1) * blocks +
                    bundles * pila_max_row_floats(kernels));
}

void pila_tile_place_scratch(pila_tile_task *task, float *memory,
                             const pila_solve_kernels *kernels) {
    size_t bodies = (size_t)BLOCK * (task->block_count + blocks_for(task->hubs.copy_count));
    size_t each = bodies * kernels->bodies->record_floats;
    task->scratch = (pila_tile_scratch){memory,
                                        memory + each,
                                        memory + 2 * each,
                                        memory + 3 * each,
                                        memory + 4 * each,
                                        memory + 5 * each,
                                        memory + 6 * each,
                                        memory + 7 * each,
                                        (void *)(memory + 8 * each),
                                        memory + 8 * each + bodies};
    memory += (TILE_RECORD_KINDS + (size_t)pila_task_has_joints(task)) * each + bodies;
    task->colours = 0;
    for (size_t row_class = 0; row_class < task->classes; row_class++) {
        pila_colour_set colours = 0;
        const uint32_t *starts = task->list_starts + row_class * COLOURS;
        task->rows[row_class] = memory;
        memory += BLOCK * kernels->rows[row_class]->row_floats * (starts[COLOURS] - starts[0]);
        for (uint32_t colour = 0; colour < COLOURS; colour++)
            colours |= (pila_colour_set)(starts[colour] != starts[colour + 1]) << colour;
        task->colours |= colours;
    }
}

typedef struct tile_run {
    pila_tile_solver solver;
    pila_tile_task *task;
    pila_worker *worker;
} tile_run;

static void over_bodies(const tile_run *run, pila_loop *kernel) {
    pila_worker_share(run->worker, 0, run->task->block_count, BLOCK_GRAIN, kernel, run->task);
}

typedef struct colour_run {
    const pila_solve_kernels *kernels;
    pila_pass pass;
    uint32_t colour, bundles; /* of all classes */
} colour_run;

static void run_list(const pila_pass *pass, const pila_row_kernels *kernels, uint32_t first,
                     uint32_t end) {
    enum { STORED_TOGETHER = 4 };
    pila_row_pass *kernel = kernels->passes[pass->kind];
    if (!pass->store) {
        if (kernel) kernel(pass, first, end);
        return;
    }
    for (uint32_t next; first < end; first = next) {
        next = min_u32(first + STORED_TOGETHER, end);
        kernel(pass, first, next);
        kernels->passes[PASS_STORE](pass, first, next);
    }
}

/* A piece of a colour is the same fraction of each class's list, so that a worker keeps to its own
 * region of a sorted tile. */
static void run_piece(void *context, uint32_t first, uint32_t end, int worker) {
    const colour_run *run = context;
    pila_pass pass = run->pass;
    (void)worker;
    for (pass.row_class = 0; pass.row_class < pass.task->classes; pass.row_class++) {
        const uint32_t *list = pass.task->list_starts + pass.row_class * COLOURS + run->colour;
        uint32_t from = list[0], to = list[1];
        if (end - first < run->bundles) {
            to = list[0] + (uint32_t)((uint64_t)(list[1] - list[0]) * end / run->bundles);
            from = list[0] + (uint32_t)((uint64_t)(list[1] - list[0]) * first / run->bundles);
        }
        if (from < to) run_list(&pass, run->kernels->rows[pass.row_class], from, to);
    }
}

/* The workers finish each colour before they start the next, and one of them runs a serial one. */
static void run_colours(const tile_run *run, pila_pass pass, pila_colour_set colours) {
    const uint32_t *starts = run->task->list_starts;
    while (colours) {
        uint32_t colour = pila_colour_pop(&colours), bundles = 0;
        for (uint32_t list = colour; list < run->task->classes * COLOURS; list += COLOURS)
            bundles += starts[list + 1] - starts[list];
        bool serial = run->task->serial_colours & pila_colour_bit(colour);
        colour_run piece = {serial ? run->solver.scalar : run->solver.wide, pass, colour, bundles};
        pila_worker_share(run->worker, 0, bundles, serial ? bundles : BUNDLE_GRAIN, run_piece,
                          &piece);
    }
}

static void run_pass(const tile_run *run, pila_pass pass) {
    const pila_body_kernels *bodies = run->solver.wide->bodies;
    pass.task = run->task;
    for (pila_phase phase = 0; phase < PHASES; phase++) {
        uint32_t splits = pass.kind == PASS_STORE ? 0 : run->task->hubs.split_counts[phase];
        pass.ground = phase == PHASE_GROUND;
        if (splits)
            pila_worker_share(run->worker, 0, splits, SPLIT_GRAIN, bodies->split_hubs, &pass);
        run_colours(run, pass, run->task->colours & pila_phase_colours(phase));
        if (splits)
            pila_worker_share(run->worker, 0, splits, SPLIT_GRAIN, bodies->merge_hubs, &pass);
    }
}

static void run_direct(const tile_run *run, pila_loop *stage) {
    if (stage)
        pila_worker_share(run->worker, 0, run->task->joints.direct_count, LINK_GRAIN, stage,
                          run->task->joints.direct_context);
}

static void iterate(const tile_run *run, pila_pass pass) {
    run_pass(run, pass);
    run_direct(run, pass.kind == PASS_RELAX && pass.tally ? run->task->joints.finish_directly
                                                          : run->task->joints.solve_directly);
}

/* A worker that comes late reads the final count of rounds, and so takes the same path. */
static void bounce_until_quiet(const tile_run *run, uint32_t substep) {
    for (uint32_t round = 1; round <= MAX_BOUNCE_ROUNDS; round++) {
        run_pass(run, (pila_pass){.kind = PASS_BOUNCE, .substep = substep, .round = round});
        if (atomic_load(&run->task->bounce_rounds[substep]) < round) break;
    }
    if (atomic_load(&run->task->bounce_rounds[substep]))
        over_bodies(run, run->solver.wide->bodies->apply_delays);
}

/* The direct solver has the last word, so with it the rows are stored in a pass of their own. */
static void solve_soft(const tile_run *run) {
    const pila_body_kernels *bodies = run->solver.wide->bodies;
    int iterations = run->task->step.iterations, substeps = run->task->step.substeps;
    bool direct = run->task->joints.finish_directly;
    for (int substep = 0; substep < substeps; substep++) {
        over_bodies(run, bodies->integrate_velocities);
        if (atomic_load(&run->task->bouncy)) bounce_until_quiet(run, (uint32_t)substep);
        for (int i = 0; i < iterations; i++)
            iterate(run, (pila_pass){.kind = PASS_BIASED, .tally = i == 0 && substep > 0});
        over_bodies(run, bodies->integrate_positions);
        for (int i = 0; i < iterations; i++)
            iterate(run,
                    (pila_pass){.kind = PASS_RELAX,
                                .track = i == 0,
                                .tally = i == iterations - 1,
                                .store = i == iterations - 1 && substep == substeps - 1 && !direct,
                                .substep = (uint32_t)substep});
    }
    if (direct) run_pass(run, (pila_pass){.kind = PASS_STORE});
}

static void solve_plain(const tile_run *run) {
    const pila_body_kernels *bodies = run->solver.wide->bodies;
    over_bodies(run, bodies->integrate_velocities);
    for (int i = 0; i < run->task->step.iterations; i++)
        run_pass(run, (pila_pass){.kind = PASS_PLAIN});
    over_bodies(run, bodies->integrate_positions);
    run_pass(run, (pila_pass){.kind = PASS_TRACK});
    run_pass(run, (pila_pass){.kind = PASS_STORE});
}

void pila_tile_solve(pila_tile_solver solver, pila_tile_task *task, pila_worker *worker) {
    tile_run run = {solver, task, worker};
    over_bodies(&run, solver.wide->bodies->prepare);
    run_direct(&run, task->joints.steady);
    run_pass(&run, (pila_pass){.kind = PASS_PREPARE});
    if (task->step.plain)
        solve_plain(&run);
    else
        solve_soft(&run);
}

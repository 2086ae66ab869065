/* Integration: the bodies of a tile into its scratch, through the substeps, and back.
 *
 * A substep is velocity Verlet: half of its change of velocity comes before the bodies move, and
 * half after. So free flight is an exact parabola, and keeps its energy. */
#include "lanes/columns.h"
#include "lanes/unit.h"
#include "solve/finalize.h"
#include "solve/hubs.inc"

INLINE void prepare_lanes(const pila_tile_task *task, const body_columns *body, uint32_t local) {
    const pila_step_context *step = &task->step;
    const pila_tile_scratch *scratch = &task->scratch;
    real h = splat(step->substep_seconds);
    /* Lent mass has no weight, and feels no drag. */
    real own_share = task->has_loans ? reciprocal(add(one(), body->loan)) : one();
    body_mass mass = {
        .linear = mul(body->inverse_mass, own_share),
        .angular = inertia_scale(
            inertia_in_world(body->moments, body->transform.rotation, body->locks), own_share),
        .locks = body->locks};

    vec falling = vec_scale(vec_splat(step->gravity), mul(body->gravity_scale, own_share));
    motion acceleration = {vec_add_scaled(falling, body->force.linear, mass.linear),
                           inertia_apply(mass.angular, body->force.angular)};
    if (task->has_loans)
        acceleration.linear = vec_add(
            acceleration.linear, gather_record(records_from(scratch->totals, local)).motion.linear);
    if (any(is_set(body->locks))) acceleration = motion_mul(acceleration, freedom_of(body->locks));
    real drag_seconds = mul(h, own_share);
    motion decay = {vec_all(reciprocal(add_product(one(), drag_seconds, body->linear_damping))),
                    spin_all(reciprocal(add_product(one(), drag_seconds, body->angular_damping)))};

    scatter_mass(records_from(scratch->masses, local), mass);
    scatter_motion(records_from(scratch->velocities, local),
                   motion_capped(body->transform.velocity, step, 1));
    scatter_motion(records_from(scratch->gains, local),
                   motion_capped(motion_scale(acceleration, h), step, 2));
    scatter_motion(records_from(scratch->decays, local), decay);
    if (pila_task_has_joints(task))
        scatter_pose(records_from(scratch->poses, local),
                     (pose){vec_zero(), body->transform.rotation});
}

/* The loops over whole records do the same to every float, so they need not tell them apart. */
INLINE size_t first_float(uint32_t block) { return (size_t)block * BLOCK * RECORD_FLOATS; }

INLINE void prefetch_block(const pila_tile_task *task, uint32_t index) {
    const pila_tile_scratch *s = &task->scratch;
    prefetch_columns((const float *)columns_at(task->columns, task->blocks[index].block * BLOCK),
                     FLOATS(body_columns));
    const float *written[] = {s->velocities, s->unconstrained, s->gains,
                              s->decays,     s->totals,        s->masses};
    UNROLL
    for (size_t i = 0; i < sizeof written / sizeof *written; i++)
        prefetch_columns(written[i] + first_float(index), RECORD_FLOATS);
}

static void prepare_bodies(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_tile_task *task = context;
    pila_tile_scratch s = task->scratch;
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        if (pila_streams_to_block(task, i + 2)) prefetch_block(task, i + 2);
        for (uint32_t lane = 0; lane < BLOCK; lane += LANES)
            prepare_lanes(task, columns_at(task->columns, task->blocks[i].block * BLOCK + lane),
                          i * BLOCK + lane);
        for (size_t at = first_float(i); at < first_float(i + 1); at += LANES) {
            store(s.unconstrained + at, load(s.velocities + at));
            store(s.totals + at, zero());
        }
    }
}

/* Gravity, forces, damping and the warm start. Anchors and inertia are frozen through the step, so
 * to apply every contact's impulse again is to repeat what contacts did in the substep before. The
 * plain solver takes the whole change at once. */
static void integrate_velocities(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_tile_task *task = context;
    pila_tile_scratch s = task->scratch;
    real later_share = splat(task->step.plain ? 0 : 0.5f);
    (void)worker;
    for (size_t at = first_float(first); at < first_float(end); at += LANES) {
        real velocity = load(s.velocities + at);
        real unconstrained = mul(add(velocity, load(s.gains + at)), load(s.decays + at));
        real whole = add(unconstrained, sub(velocity, load(s.unconstrained + at)));
        real later = mul(sub(whole, velocity), later_share);
        store(s.unconstrained + at, unconstrained);
        store(s.substep_motions + at, later);
        store(s.velocities + at, sub(whole, later));
    }
    if (!atomic_load_explicit(&task->bouncy, memory_order_relaxed)) return;
    memset(s.delays + first_float(first), 0,
           (first_float(end) - first_float(first)) * sizeof(float));
    memset(s.struck_rounds + first * BLOCK, 0, (end - first) * BLOCK * sizeof(uint32_t));
}

/* A body that bounced moves through this substep at its mean velocity, and then has its new one. */
static void apply_delays(void *context, uint32_t first, uint32_t end, int worker) {
    pila_tile_scratch s = ((const pila_tile_task *)context)->scratch;
    (void)worker;
    for (size_t at = first_float(first); at < first_float(end); at += LANES) {
        store(s.velocities + at, add(load(s.velocities + at), load(s.delays + at)));
        store(s.substep_motions + at, sub(load(s.substep_motions + at), load(s.delays + at)));
    }
}

/* Joints need their bodies' poses in each substep. */
RARE void integrate_poses(const pila_tile_task *task, uint32_t first, uint32_t end) {
    for (uint32_t local = first * BLOCK; local < end * BLOCK; local += LANES) {
        motion moved =
            motion_scale(gather_record(records_from(task->scratch.velocities, local)).motion,
                         splat(task->step.substep_seconds));
        pose at = gather_record(records_from(task->scratch.poses, local)).pose;
        scatter_pose(
            records_from(task->scratch.poses, local),
            (pose){vec_add(at.position, moved.linear),
                   rotor_turned(at.rotation, spin_clamp_within(moved.angular, splat(1e5f)))});
    }
}

static void integrate_positions(void *context, uint32_t first, uint32_t end, int worker) {
    pila_tile_scratch s = ((const pila_tile_task *)context)->scratch;
    (void)worker;
    if (pila_task_has_joints(context)) integrate_poses(context, first, end);
    for (size_t at = first_float(first); at < first_float(end); at += LANES) {
        real velocity = load(s.velocities + at);
        store(s.velocities + at, add(velocity, load(s.substep_motions + at)));
        store(s.substep_motions + at, velocity);
        store(s.totals + at, add(load(s.totals + at), velocity));
    }
}

static void finalize_bodies(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_tile_task *task = context;
    (void)worker;
    for (uint32_t i = first; i < end; i++)
        for (uint32_t lane = 0; lane < task->blocks[i].count; lane += LANES)
            finalize_lanes(task, columns_at(task->columns, task->blocks[i].block * BLOCK + lane),
                           i * BLOCK + lane);
}

const pila_body_kernels KERNEL_UNIT(bodies) = {
    RECORD_FLOATS,       prepare_bodies,  integrate_velocities, apply_delays,
    integrate_positions, finalize_bodies, split_hubs,           merge_hubs};

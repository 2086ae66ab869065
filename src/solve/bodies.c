/* Integration: the bodies of a tile into its scratch, through the substeps, and back. */
#include "lanes/unit.h"
#include "solve/finalize.h"

INLINE void prepare_lanes(const pila_tile_task *task, const body_columns *body, uint32_t local) {
    const pila_step_context *step = &task->step;
    const pila_tile_scratch *scratch = &task->scratch;
    real h = splat(step->substep_seconds);
    motion free = freedom_of(body->locks);
    body_mass mass = {body->inverse_mass,
                      inertia_in_world(body->moments, body->transform.rotation, free.angular)};

    motion velocity = motion_capped(body->transform.velocity, step, 1);
    velocity.angular = precess_half_step(body, velocity.angular, step);
    vec falling = vec_scale(vec_splat(step->gravity), body->gravity_scale);
    motion acceleration = {vec_add_scaled(falling, body->force.linear, mass.linear),
                           inertia_apply(mass.angular, body->force.angular)};
    motion decay = {vec_all(reciprocal(add_product(one(), h, body->linear_damping))),
                    spin_all(reciprocal(add_product(one(), h, body->angular_damping)))};

    scatter_mass(records_from(scratch->masses, local), mass);
    scatter_motion(records_from(scratch->velocities, local), velocity);
    scatter_motion(records_from(scratch->gains, local),
                   motion_capped(motion_scale(acceleration, h), step, 2));
    scatter_motion(records_from(scratch->decays, local), motion_mul(decay, free));
}

/* The loops over whole records do the same to every float, so they need not tell them apart. */
INLINE size_t first_float(uint32_t block) { return (size_t)block * BLOCK * RECORD_FLOATS; }

static void prepare_bodies(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_tile_task *task = context;
    pila_tile_scratch s = task->scratch;
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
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
 * to apply every contact's impulse again is to repeat what contacts did in the substep before. */
static void integrate_velocities(void *context, uint32_t first, uint32_t end, int worker) {
    pila_tile_scratch s = ((const pila_tile_task *)context)->scratch;
    (void)worker;
    for (size_t at = first_float(first); at < first_float(end); at += LANES) {
        real velocity = load(s.velocities + at), decay = load(s.decays + at);
        real warm_start = sub(velocity, load(s.unconstrained + at));
        real unconstrained = real_select(
            is_set(decay), mul(add(velocity, load(s.gains + at)), decay), negate(warm_start));
        store(s.unconstrained + at, unconstrained);
        store(s.velocities + at, add(unconstrained, warm_start));
    }
}

static void integrate_positions(void *context, uint32_t first, uint32_t end, int worker) {
    pila_tile_scratch s = ((const pila_tile_task *)context)->scratch;
    (void)worker;
    for (size_t at = first_float(first); at < first_float(end); at += LANES) {
        real velocity = real_select(is_set(load(s.decays + at)), load(s.velocities + at), zero());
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

const pila_body_kernels KERNEL_UNIT(bodies) = {RECORD_FLOATS, prepare_bodies, integrate_velocities,
                                               integrate_positions, finalize_bodies};

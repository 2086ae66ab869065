/* Integration: the bodies of a tile into its scratch, through the substeps, and back. */
#include "bodies/columns.h"
#include "bodies/tolerances.h"
#include "solve/records.h"
#include "solve/task.h"

/* The factor that brings a squared length down to the limit: exactly 1 where it is within. */
INLINE real slowing(real length_squared, float limit) {
    mask too_fast = above(length_squared, splat(limit * limit));
    return any(too_fast)
               ? real_select(too_fast, divide(splat(limit), real_sqrt(length_squared)), one())
               : one();
}

/* Whatever goes in, what comes out is finite, no faster than the caps times `count`, and not tiny.
 */
INLINE motion motion_capped(motion a, const pila_step_context *step, float count) {
    const real huge = splat(1e18f);
    vec linear =
        vec_clamp_within(vec_flush(a.linear, splat(LEAST_SPEED * step->metre)), vec_all(huge));
    spin angular = spin_clamp_within(spin_flush(a.angular, splat(LEAST_SPEED)), huge);
    return (motion){
        vec_scale(linear, slowing(vec_length_squared(linear), count * step->max_speed)),
        spin_scale(angular, slowing(spin_dot(angular, angular), count * step->max_spin))};
}

INLINE spin precess_half_step(const body_columns *body, spin angular,
                              const pila_step_context *step) {
    spin precessed =
        precess(body->moments, body->transform.rotation, angular, splat(0.5f * step->seconds));
    return spin_select(below(body->locks, splat(PILA_LOCK_TURN_X)), precessed, angular);
}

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

/* Writes the new pose and velocity to the columns, and returns the displacement. */
INLINE motion move_lanes(const pila_tile_task *task, body_columns *body, uint32_t local) {
    const pila_step_context *step = &task->step;
    motion total = gather_record(records_from(task->scratch.totals, local)).motion;
    motion moved = motion_scale(motion_capped(total, step, (float)step->substeps),
                                splat(step->substep_seconds));
    rotor before = body->transform.rotation;
    transform_move(&body->transform, moved);

    motion velocity = gather_record(records_from(task->scratch.velocities, local)).motion;
    if (any(is_set(body->locks))) velocity = motion_mul(velocity, freedom_of(body->locks));
    velocity = motion_capped(velocity, step, 1);
    velocity.angular =
        spin_without_gain(body->moments, before, body->transform.rotation, velocity.angular);
    body->transform.velocity =
        (motion){velocity.linear, precess_half_step(body, velocity.angular, step)};
    return moved;
}

static void move_bodies(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_tile_task *task = context;
    (void)worker;
    for (uint32_t i = first; i < end; i++)
        for (uint32_t lane = 0; lane < task->blocks[i].count; lane += LANES)
            move_lanes(task, columns_at(task->columns, task->blocks[i].block * BLOCK + lane),
                       i * BLOCK + lane);
}

/* The outcome of contact rows back into their manifolds, after the substeps. */
#include "solve/row.h"

INLINE mask is_overloaded(const pila_tile_task *task, real force, real inverse_mass) {
    return above(mul(real_min(force, splat(task->max_load)), inverse_mass),
                 splat(task->max_load_acceleration));
}

/* Whether a gap that has borne nothing will close in the next step. Its manifold is then made
 * afresh, which looks at whether the bodies will really meet. */
INLINE mask is_landing(const pila_tile_task *task, contact_row row, const cached_impulses *cached) {
    real separation = row_min(cached->separations);
    return unless(both(above(separation, splat(TOUCHING_DISTANCE * task->step.metre)),
                       below(separation, sub(row.friction->first_separation, separation))),
                  is_set(row_sum(cached->impulses)));
}

/* Where masses, sizes and speeds near their limits meet, a force can be more than a float holds.
 * Such a contact forgets its step, and is collided afresh. Returns the lanes where that is so. */
INLINE mask forget_overflow(cached_impulses *cached) {
    real *values = (real *)cached, size = zero();
    UNROLL
    for (size_t i = 0; i < FLOATS(cached_impulses); i++) size = add(size, real_abs(values[i]));
    mask overflowed = unless(everywhere(), below(size, splat(MAX_STORED)));
    if (!any(overflowed)) return overflowed;
    for (size_t i = 0; i < FLOATS(cached_impulses); i++)
        values[i] = real_select(overflowed, splat(i < POINTS ? FAR_APART : 0), values[i]);
    return overflowed;
}

INLINE void store_row(pila_tile_task *task, contact_row row, uint32_t place, uint32_t count,
                      bool ground) {
    pila_bundle *bundle = &task->bundles[place / BLOCK];
    uint32_t lane = place % BLOCK;
    real inverse_mass = ground ? row.normal->inverse_mass_b
                               : real_max(row.normal->inverse_mass_a, row.normal->inverse_mass_b);
    real rate = splat(task->step.substep_rate),
         least = divide(splat(LEAST_SPEED * task->step.metre), inverse_mass);
    cached_impulses cached = {
        .friction = friction_flush(friction_scale(row.friction->impulse, rate), least),
        .approach_speed = row.friction->approach_speed};
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        cached.separations[i] = row.normal->separations[i];
        cached.forces[i] = flush(mul(row.normal->impulses[i], rate), least);
        cached.impulses[i] = row.friction->step_impulses[i];
    }
    mask overflowed = forget_overflow(&cached);
    float *stored = manifold_at(task->manifolds, place);
    store_columns(MANIFOLD_FIELD(stored, cached.separations), cached.separations, ROW_POINTS);
    store_columns(MANIFOLD_FIELD(stored, cached.forces), cached.forces, ROW_POINTS);
    store_columns(MANIFOLD_FIELD(stored, cached.friction), &cached.friction,
                  FLOATS(friction_impulse));
    store_columns(MANIFOLD_FIELD(stored, cached.impulses), cached.impulses, ROW_POINTS);
    store(MANIFOLD_FIELD(stored, cached.approach_speed), cached.approach_speed);

    pila_shared_append(task->reporting, bundle->items + lane,
                       row.normal->reporting & first_bits(min_u32(count, LANES)));
    store(bundle->budget + lane, real_select(either(overflowed, is_landing(task, row, &cached)),
                                             zero(), load(bundle->budget + lane)));
    if (any(is_overloaded(task, row_sum(cached.forces), inverse_mass)))
        atomic_store_explicit(&task->overloaded, true, memory_order_relaxed);
}

static void store_contacts(const pila_pass *pass, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        pila_block_use use = pass->task->bundle_uses[i];
        for (uint32_t lane = 0; lane < use.count; lane += LANES)
            store_row(pass->task, row_at(pass, i, lane), use.block * BLOCK + lane, use.count - lane,
                      pass->ground);
    }
}

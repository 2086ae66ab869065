/* The outcome of contact rows back into their manifolds, after the substeps. */
#include "solve/row.h"

/* Lists the lighter body of each contact where a much heavier one presses on it. That is when the
 * force is many times its weight, or when the contact is still giving way. */
INLINE void note_pressed_bodies(const pila_tile_task *task, contact_row row, const float *stored,
                                uint32_t count) {
    const pila_step_context *step = &task->step;
    real lighter = real_max(row.normal->inverse_mass_a, row.normal->inverse_mass_b);
    real heavier = real_min(row.normal->inverse_mass_a, row.normal->inverse_mass_b);
    mask unequal = above(lighter, times(heavier, task->pressing_ratio));
    if (!any(unequal)) return;
    real before[ROW_POINTS], impulse = row_sum(row.friction->step_impulses);
    load_columns(before, MANIFOLD_FIELD(stored, cached.separations), ROW_POINTS);
    real closing = times(sub(row_min(before), row_min(row.normal->separations)), 1 / step->seconds);
    real demand = mul(add(impulse, divide(closing, heavier)), lighter);
    mask pressed = both(both(unequal, is_set(impulse)), above(demand, splat(task->pressing_speed)));
    uint32_t a_is_lighter =
        mask_bits(above(row.normal->inverse_mass_a, row.normal->inverse_mass_b));
    for (uint32_t lanes = live_bits(pressed, count); lanes;) {
        uint32_t lane = take_bit(&lanes);
        const lane_indices *side = a_is_lighter >> lane & 1 ? &row.normal->a : &row.normal->b;
        task->note_pressed(task, side->at[lane] / RECORD_FLOATS);
    }
}

/* Where masses, sizes and speeds near their limits meet, a force can be more than a float holds.
 * Such a contact forgets its step, and is collided afresh. */
INLINE void forget_overflow(cached_impulses *cached, float *budgets) {
    real *values = (real *)cached, size = real_abs(cached->approach_speed);
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++)
        size = add(size, add(real_abs(cached->separations[i]),
                             add(cached->forces[i], cached->impulses[i])));
    size = add(size, add(friction_size(cached->friction), friction_size(cached->friction_impulse)));
    mask sound = below(size, splat(MAX_STORED));
    if (all(sound)) return;
    for (size_t i = 0; i < FLOATS(cached_impulses); i++)
        values[i] = real_select(sound, values[i], splat(i < POINTS ? FAR_APART : 0));
    store(budgets, real_select(sound, load(budgets), zero()));
}

INLINE void store_row(pila_tile_task *task, contact_row row, uint32_t place, uint32_t count,
                      bool ground) {
    pila_bundle *bundle = &task->bundles[place / BLOCK];
    float *stored = manifold_at(task->manifolds, place);
    if (!ground && task->note_pressed) note_pressed_bodies(task, row, stored, count);

    real inverse_mass = real_max(row.normal->inverse_mass_a, row.normal->inverse_mass_b);
    real rate = splat(task->step.substep_rate),
         least = divide(splat(LEAST_SPEED * task->step.metre), inverse_mass);
    cached_impulses cached = {
        .friction = friction_flush(friction_scale(row.friction->impulse, rate), least),
        .friction_impulse = row.friction->step_friction,
        .approach_speed =
            row.normal->reporting
                ? real_select(is_set(load(MANIFOLD_FIELD(stored, geometry.reporting))),
                              row.rare->approach_speed, zero())
                : zero()};
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        cached.separations[i] = row.normal->separations[i];
        cached.forces[i] = flush(mul(row.normal->impulses[i], rate), least);
        cached.impulses[i] = row.friction->step_impulses[i];
    }
    forget_overflow(&cached, bundle->budget + place % BLOCK);
    store_columns(MANIFOLD_FIELD(stored, cached.separations), cached.separations, ROW_POINTS);
    store_columns(MANIFOLD_FIELD(stored, cached.forces), cached.forces, ROW_POINTS);
    store_columns(MANIFOLD_FIELD(stored, cached.friction), &cached.friction,
                  FLOATS(friction_impulse));
    store_columns(MANIFOLD_FIELD(stored, cached.impulses), cached.impulses, ROW_POINTS);
    store_columns(MANIFOLD_FIELD(stored, cached.friction_impulse), &cached.friction_impulse,
                  FLOATS(friction_impulse));
    if (!row.normal->reporting) return;
    store(MANIFOLD_FIELD(stored, cached.approach_speed), cached.approach_speed);
    pila_shared_append(task->reporting, bundle->items + place % BLOCK,
                       row.normal->reporting & first_bits(min_u32(count, LANES)));
}

/* Those fields of a bundle's manifolds that this class of row writes. */
INLINE void prefetch_outcomes(const pila_tile_task *task, uint32_t bundle) {
    const float *stored = manifold_at(task->manifolds, bundle * BLOCK);
    prefetch_columns(MANIFOLD_FIELD(stored, cached.separations), ROW_POINTS);
    prefetch_columns(MANIFOLD_FIELD(stored, cached.forces), ROW_POINTS);
    prefetch_columns(MANIFOLD_FIELD(stored, cached.friction),
                     FLOATS(friction_impulse) + ROW_POINTS);
    prefetch_columns(MANIFOLD_FIELD(stored, cached.friction_impulse), FLOATS(friction_impulse));
}

static void store_contacts(const pila_pass *pass, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        pila_block_use use = pass->task->bundle_uses[i];
        const pila_block_use *ahead = pila_bundle_ahead(pass, i, GROUP_ROWS);
        if (ahead) prefetch_outcomes(pass->task, ahead->block);
        for (uint32_t lane = 0; lane < use.count; lane += LANES)
            store_row(pass->task, row_at(pass, i, lane), use.block * BLOCK + lane, use.count - lane,
                      pass->ground);
    }
}

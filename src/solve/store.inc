/* The outcome of contact rows back into their manifolds, after the substeps. */
#include "graph/review.h"
#include "solve/row.h"

/* Whether a review could find that the island needs a higher level: see graph/review.h. */
INLINE mask is_overloaded(const pila_tile_task *task, real force, real inverse_mass) {
    real load =
        real_min(divide(force, splat(EARTH_GRAVITY * task->step.metre)), splat(task->heaviest));
    return above(mul(load, inverse_mass),
                 splat(MAX_LOAD_RATIO * (float)(1u << 2 * task->step.level)));
}

/* Whether a gap that has borne nothing will close in the next step. Its manifold is then made
 * afresh, which looks at whether the bodies will really meet. */
INLINE mask is_landing(const pila_tile_task *task, contact_row row, const cached_impulses *cached) {
    real separation = min_of_points(cached->separations);
    return unless(both(above(separation, splat(TOUCHING_DISTANCE * task->step.metre)),
                       below(separation, sub(row.friction->first_separation, separation))),
                  is_set(sum_of_points(cached->impulses)));
}

INLINE void store_row(pila_tile_task *task, contact_row row, pila_bundle *bundle, uint32_t lane,
                      uint32_t count, bool ground) {
    real inverse_mass = ground ? row.normal->inverse_mass_b
                               : real_max(row.normal->inverse_mass_a, row.normal->inverse_mass_b);
    real rate = splat(task->step.substep_rate),
         least = divide(splat(LEAST_SPEED * task->step.metre), inverse_mass);
    cached_impulses cached = {
        .friction = friction_flush(friction_scale(row.friction->impulse, rate), least),
        .approach_speed = row.friction->approach_speed};
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        cached.separations[i] = row.normal->separations[i];
        cached.forces[i] = flush(mul(row.normal->impulses[i], rate), least);
        cached.impulses[i] = row.friction->step_impulses[i];
    }
    lane_indices pairs = indices_padded(bundle->pairs + lane, count);
    scatter(places_skip(manifolds_at(task, &pairs), FLOATS(manifold_geometry)), &cached,
            FLOATS(cached_impulses));

    pila_shared_append(task->reporting, pairs.at,
                       row.normal->reporting & first_bits(min_u32(count, LANES)));
    store(bundle->budget + lane,
          real_select(is_landing(task, row, &cached), zero(), load(bundle->budget + lane)));
    if (any(is_overloaded(task, sum_of_points(cached.forces), inverse_mass)))
        atomic_store_explicit(&task->overloaded, true, memory_order_relaxed);
}

static void store_contacts(void *context, uint32_t first, uint32_t end, int worker) {
    pila_tile_task *task = ((const pila_pass *)context)->task;
    bool ground = first >= task->colour_starts[FIRST_GROUND_COLOUR];
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        pila_block_use use = task->bundle_uses[i];
        for (uint32_t lane = 0; lane < use.count; lane += LANES)
            store_row(task, row_at(task, i, lane), &task->bundles[use.block], lane,
                      use.count - lane, ground);
    }
}

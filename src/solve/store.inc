/* The outcome of contact rows back into their manifolds, after the substeps. */
#include "graph/review.h"
#include "solve/row.h"

/* Whether a review could find that the island needs a higher level: see graph/review.h. */
INLINE mask is_strained(const pila_tile_task *task, real force, real lightness) {
    real pressing =
        lesser(divide(force, splat(EARTH_GRAVITY * task->rules.metre)), splat(task->heaviest));
    return above(mul(pressing, lightness),
                 splat(STRAIN_RATIO * (float)(1u << 2 * task->rules.level)));
}

/* Whether a gap that has borne nothing will close in the next step. Its manifold is then made
 * afresh, which looks at whether the bodies will really meet. */
INLINE mask is_landing(const pila_tile_task *task, contact_row row, const bearing *bearing) {
    real gap = least_of_points(bearing->separations);
    return unless(both(above(gap, splat(TOUCHING_GAP * task->rules.metre)),
                       below(gap, sub(row.rub->first_gap, gap))),
                  is_set(sum_of_points(bearing->impulses)));
}

INLINE void store_row(pila_tile_task *task, contact_row row, pila_bundle *bundle, uint32_t lane,
                      uint32_t count, bool ground) {
    real lightness = ground ? row.press->inverse_mass_b
                            : greater(row.press->inverse_mass_a, row.press->inverse_mass_b);
    real rate = splat(task->rules.substep_rate),
         least = divide(splat(LEAST_SPEED * task->rules.metre), lightness);
    bearing bearing = {.friction = grip_flush(grip_scale(row.rub->grip, rate), least),
                       .approach_speed = row.rub->approach_speed};
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        bearing.separations[i] = row.press->separations[i];
        bearing.forces[i] = flush(mul(row.press->impulses[i], rate), least);
        bearing.impulses[i] = row.rub->step_impulses[i];
    }
    lane_indices pairs = indices_padded(bundle->pairs + lane, count);
    scatter(places_skip(manifolds_at(task, &pairs), FLOATS(patch)), &bearing,
            FLOATS(struct bearing));

    pila_shared_append(task->watched, pairs.at,
                       row.press->watched & first_bits(fewer(count, LANES)));
    store(bundle->slack + lane,
          choose(is_landing(task, row, &bearing), zero(), load(bundle->slack + lane)));
    if (any(is_strained(task, sum_of_points(bearing.forces), lightness)))
        atomic_store_explicit(&task->strained, true, memory_order_relaxed);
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

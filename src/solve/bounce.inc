/* Restitution, by Poisson's rule: a contact that closes fast in this substep takes 1 + e times the
 * impulse that would stop it. Each contact is a collision of its own, which can never add energy,
 * and the pass is repeated, so a blow travels along a row of elastic bodies.
 *
 * The impulse changes the velocities at once, but the bodies meet only part of the way through the
 * substep. So that part of its effect on their positions is set aside in `delays`. */
#include "solve/impact.h"

enum { BOUNCE_SWEEPS = 8 };

/* A contact bounces no more often in a substep. A light body between two heavy ones that close
 * would otherwise rattle through every round, ever faster. */
#define MAX_BOUNCES 4.0f

/* Whether a body of the row has bounced since the pass last looked at it. */
INLINE bool was_struck(const pila_pass *pass, contact_row row, bool ground) {
    const uint32_t *rounds = pass->task->scratch.struck_rounds;
    uint32_t latest = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        latest = max_u32(latest, rounds[row.normal->b.at[lane] / RECORD_FLOATS]);
        if (!ground) latest = max_u32(latest, rounds[row.normal->a.at[lane] / RECORD_FLOATS]);
    }
    return latest + 1 >= pass->round;
}

INLINE void mark_struck(const pila_pass *pass, contact_row row, uint32_t lanes, bool ground) {
    uint32_t *rounds = pass->task->scratch.struck_rounds;
    while (lanes) {
        uint32_t lane = take_bit(&lanes);
        rounds[row.normal->b.at[lane] / RECORD_FLOATS] = pass->round;
        if (!ground) rounds[row.normal->a.at[lane] / RECORD_FLOATS] = pass->round;
    }
    atomic_store_explicit(&pass->task->bounce_rounds[pass->substep], (uint8_t)pass->round,
                          memory_order_relaxed);
}

/* Gives the points that close within the substep, and returns the fraction of it at which the first
 * of them that is fast enough does so. That is above one if there is none. */
INLINE real time_of_bounce(const pila_tile_task *task, contact_row row,
                           const real speeds[ROW_POINTS], mask closing[ROW_POINTS], bool ground) {
    const pila_step_context *step = &task->step;
    real h = splat(step->substep_seconds), delays[ROW_POINTS], first = splat(2.0f);
    row_speeds(row, row_gather_with(row, task->scratch.delays, motion_zero(), ground), delays);
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        real separation = add_product(row.normal->separations[i], delays[i], h);
        closing[i] =
            below(add_product(separation, speeds[i], h), splat(TOUCHING_DISTANCE * step->metre));
        mask bounces = both(closing[i], below(speeds[i], splat(-step->min_bounce_speed)));
        real time = clamp(divide(separation, negate(mul(speeds[i], h))), zero(), one());
        first = real_select(bounces, real_min(time, first), first);
    }
    return real_select(is_set(row.rare->restitution), first, splat(2.0f));
}

/* Friction has the whole of the bounce's normal impulse to work with. Where there is none, a slip
 * whose square is lost to rounding would still stick, so the other lanes are masked. */
INLINE motions solve_bounce_friction(contact_row row, motions v, const real impulses[ROW_POINTS],
                                     mask bounces, bool ground) {
    friction_impulse friction = {0};
    friction_solve(&row.friction->row, &row.normal->frame, impulses, row_slip(row, v), &friction);
    friction = friction_scale(friction, real_select(bounces, one(), zero()));
    row.friction->step_friction = friction_add(row.friction->step_friction, friction);
    return apply_friction(row, v, friction, ground);
}

INLINE void delay_motion(const pila_tile_task *task, contact_row row, motions before, motions after,
                         real time, bool ground) {
    motions delays = row_gather(row, task->scratch.delays, ground);
    delays.a = motion_add(delays.a, motion_scale(motion_sub(before.a, after.a), time));
    delays.b = motion_add(delays.b, motion_scale(motion_sub(before.b, after.b), time));
    row_scatter(row, task->scratch.delays, delays, ground);
}

/* A bounce is no load, so it is left out of the warm start. */
INLINE void keep_from_warm_start(const pila_tile_task *task, contact_row row, motions before,
                                 motions after, bool ground) {
    motions v = row_gather(row, task->scratch.unconstrained, ground);
    v.a = motion_add(v.a, motion_sub(after.a, before.a));
    v.b = motion_add(v.b, motion_sub(after.b, before.b));
    row_scatter(row, task->scratch.unconstrained, v, ground);
}

INLINE void bounce_row(const pila_pass *pass, contact_row row, bool ground) {
    const pila_tile_task *task = pass->task;
    motions before = row_gather(row, task->scratch.velocities, ground);
    real speeds[ROW_POINTS], halves[ROW_POINTS], impulses[ROW_POINTS];
    mask closing[ROW_POINTS];
    row_speeds(row, before, speeds);
    if (!any(below(row_min(speeds), splat(-task->step.min_bounce_speed)))) return;
    real time = time_of_bounce(task, row, speeds, closing, ground);
    mask bounces = both(at_most(time, one()), below(row.rare->bounces, splat(MAX_BOUNCES)));
    if (!any(bounces)) return;
    row.rare->bounces = add(row.rare->bounces, real_select(bounces, one(), zero()));

    /* The velocities are those of the middle of the substep, and are taken to the time of impact.
     */
    row_speeds(row, row_gather_with(row, task->scratch.substep_motions, motion_zero(), ground),
               halves);
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++)
        speeds[i] = real_select(both(bounces, closing[i]),
                                add_product(speeds[i], halves[i], sub(add(time, time), one())),
                                splat(FAR_APART));
    row.rare->approach_speed = real_max(negate(row_min(speeds)), row.rare->approach_speed);
    solve_impact(row, speeds, impulses, BOUNCE_SWEEPS);
    point_impulses sum = {0};
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        impulses[i] = mul(impulses[i], add(one(), row.rare->restitution));
        row.friction->step_impulses[i] = add(row.friction->step_impulses[i], impulses[i]);
        sum = add_point_impulse(sum, row, i, impulses[i]);
    }
    motions after = solve_bounce_friction(row, apply_normal(row, before, sum, ground), impulses,
                                          bounces, ground);
    row_scatter(row, task->scratch.velocities, after, ground);
    delay_motion(task, row, before, after, time, ground);
    keep_from_warm_start(task, row, before, after, ground);
    mark_struck(pass, row, mask_bits(bounces), ground);
}

static void bounce(const pila_pass *pass, uint32_t first, uint32_t end) {
    row_range range = rows_of(pass, first, end);
    for (uint32_t k = 0; k < range.count; k++) {
        contact_row row = row_after(range.first, k);
        if (!(row.normal->flags & ROW_BOUNCY)) continue;
        if (pass->round == 1) row.rare->bounces = zero();
        if (pass->round == 1 || was_struck(pass, row, pass->ground))
            bounce_row(pass, row, pass->ground);
    }
}

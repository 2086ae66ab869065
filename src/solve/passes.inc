/* The passes over contact rows: those of the soft solver, and the plain one. */
#include "solve/impact.h"
#include "solve/rolling.h"

enum { IMPACT_SWEEPS = 2 };

/* What a pass asks of a point: its impulse becomes max(at_rest - mass * speed, least). */
typedef struct point_law {
    real at_rest, mass, least;
} point_law;

typedef enum law_kind { LAW_SOFT, LAW_RIGID, LAW_PLAIN } law_kind;

/* A point in overlap is a damped spring, which pushes out no faster than the limit. An open one may
 * close its gap in this substep, and no more. */
INLINE point_law soft_law(const pila_step_context *step, contact_row row, int i,
                          pila_softness soft) {
    real separation = row.normal->separations[i], mass = row.normal->masses[i],
         impulse = row.normal->impulses[i];
    mask open = above(separation, splat(CLOSED_DISTANCE * step->metre));
    real rate = real_select(open, splat(step->substep_rate), splat(soft.bias_rate));
    real bias = real_max(mul(separation, rate), row.normal->least_bias);
    real kept = real_select(open, impulse, times(impulse, 1 - soft.impulse_scale));
    return (point_law){sub_product(kept, mass, bias),
                       real_select(open, mass, times(mass, soft.mass_scale)), zero()};
}

/* After the bodies have moved, a point that touches stops closing. One that does not is left to the
 * next substep, which may be a bounce. */
INLINE point_law rigid_law(const pila_step_context *step, contact_row row, int i) {
    mask open = above(row.normal->separations[i], splat(RELAXED_DISTANCE * step->metre));
    return (point_law){real_select(open, splat(-MAX_STORED), row.normal->impulses[i]),
                       row.normal->masses[i], zero()};
}

/* The textbook pass clamps each increment at zero, so an impulse can only grow. */
INLINE point_law plain_law(const pila_step_context *step, contact_row row, int i) {
    real bias = times(real_max(row.normal->separations[i], zero()), step->substep_rate);
    real mass = row.normal->masses[i], impulse = row.normal->impulses[i];
    return (point_law){sub_product(impulse, mass, bias), mass, impulse};
}

INLINE point_law law_of(const pila_step_context *step, contact_row row, int i, law_kind kind,
                        bool ground) {
    return kind == LAW_SOFT    ? soft_law(step, row, i, ground ? step->ground : step->dynamic)
           : kind == LAW_RIGID ? rigid_law(step, row, i)
                               : plain_law(step, row, i);
}

/* ---- The stages ---- */

/* What one stage hands to the next. */
typedef struct row_work {
    motions v;
    real speeds[ROW_POINTS];
    point_impulses normal_impulse;
    motion slip;
    friction_impulse friction_change;
} row_work;

/* In the lanes where every one of several points closes fast, stops them together. */
RARE void stop_flat_impact(const pila_step_context *step, contact_row row, row_work *work,
                           bool ground) {
    real excess[ROW_POINTS], impulses[ROW_POINTS], fast = zero(),
                                                   limit = splat(-IMPACT_SPEED * step->metre);
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        excess[i] = add(work->speeds[i],
                        times(real_max(row.normal->separations[i], zero()), step->substep_rate));
        fast = add(fast, real_select(both(below(work->speeds[i], limit), below(excess[i], zero())),
                                     one(), zero()));
    }
    mask flat = above(fast, one());
    if (!any(flat)) return;
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) excess[i] = real_select(flat, excess[i], splat(FAR_APART));
    solve_impact(row, excess, impulses, IMPACT_SWEEPS);
    point_impulses sum = {0};
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        row.normal->impulses[i] = add(row.normal->impulses[i], impulses[i]);
        sum = add_point_impulse(sum, row, i, impulses[i]);
    }
    work->v = apply_normal(row, work->v, sum, ground);
    row_speeds(row, work->v, work->speeds);
}

/* One sweep of Gauss-Seidel over the points. */
INLINE void solve_points(const pila_step_context *step, contact_row row, row_work *work,
                         law_kind kind, bool ground) {
    real speeds[ROW_POINTS];
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) speeds[i] = work->speeds[i];
    point_impulses sum = {0};
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        point_law law = law_of(step, row, i, kind, ground);
        real impulse = real_max(sub_product(law.at_rest, law.mass, speeds[i]), law.least);
        real change = sub(impulse, row.normal->impulses[i]);
        row.normal->impulses[i] = impulse;
        sum = add_point_impulse(sum, row, i, change);
        couple_points(row, i, change, i, speeds);
    }
    work->normal_impulse = sum;
}

/* With anchors frozen, a separation changes at the speed of its point. */
INLINE void track_points(const pila_tile_task *task, contact_row row, bool ground) {
    real speeds[ROW_POINTS];
    row_speeds(row, row_gather(row, task->scratch.substep_motions, ground), speeds);
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++)
        row.normal->separations[i] =
            add(row.normal->separations[i], times(speeds[i], task->step.substep_seconds));
}

INLINE void tally_impulses(contact_row row) {
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++)
        row.friction->step_impulses[i] =
            add(row.friction->step_impulses[i], row.normal->impulses[i]);
    row.friction->step_friction = friction_add(row.friction->step_friction, row.friction->impulse);
}

RARE void scale_warm_start(const pila_tile_task *task, contact_row row, real kept, bool ground) {
    shift_warm_start(task, row, sub(one(), kept), ground);
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++)
        row.normal->impulses[i] = mul(row.normal->impulses[i], kept);
    row.friction->impulse = friction_scale(row.friction->impulse, kept);
    row.friction->warm_impulse = mul(row.friction->warm_impulse, kept);
    if (!(row.normal->flags & ROW_SURFACE)) return;
    contact_surface surface = row_surface(row);
    row_set_torque(row, is_set(surface.rolling_lever), spin_scale(surface.torque, kept));
}

/* An impact is over once the bodies have stopped, and to apply its impulse again would throw them
 * apart. So the warm start grows in a substep by no more than would stop IMPACT_SPEED. */
INLINE void limit_warm_start(const pila_tile_task *task, contact_row row, bool ground) {
    real impulse = row_sum(row.normal->impulses), limit = splat(IMPACT_SPEED * task->step.metre);
    real inverse_mass = add(row.normal->inverse_mass_a, row.normal->inverse_mass_b);
    real last = row.friction->warm_impulse;
    mask impact = above(mul(sub(impulse, last), inverse_mass), limit);
    row.friction->warm_impulse = impulse;
    if (any(impact))
        scale_warm_start(
            task, row,
            real_select(impact, divide(add(last, divide(limit, inverse_mass)), impulse), one()),
            ground);
}

/* ---- The passes ---- */

/* Rows of one colour, which share no dynamic body. */
typedef struct row_group {
    contact_row first;
    uint32_t count;
    bool ground;
} row_group;

INLINE contact_row row_in(row_group group, uint32_t k) { return row_after(group.first, k); }

INLINE void solve_normals(pila_tile_task *task, row_group group, row_work *work, law_kind kind) {
    real least = zero();
    for (uint32_t k = 0; k < group.count; k++) {
        motions v = row_gather(row_in(group, k), task->scratch.velocities, group.ground);
        row_speeds(row_in(group, k), v, work[k].speeds);
        work[k].v = v;
        least = real_min(row_min(work[k].speeds), least);
    }
    if (ROW_POINTS > 1 && kind != LAW_PLAIN &&
        any(below(least, splat(-IMPACT_SPEED * task->step.metre))))
        for (uint32_t k = 0; k < group.count; k++)
            stop_flat_impact(&task->step, row_in(group, k), &work[k], group.ground);
    for (uint32_t k = 0; k < group.count; k++) {
        pila_prefetch_some(&task->prefetches);
        prefetch_normal_ahead(task, row_in(group, k), group.ground);
        solve_points(&task->step, row_in(group, k), &work[k], kind, group.ground);
    }
}

/* The biased pass pushes bodies out of overlap. Friction here would topple columns. */
INLINE void solve_biased_group(pila_tile_task *task, row_group group, law_kind kind) {
    row_work work[GROUP_ROWS];
    solve_normals(task, group, work, kind);
    for (uint32_t k = 0; k < group.count; k++) {
        motions v = apply_normal(row_in(group, k), work[k].v, work[k].normal_impulse, group.ground);
        row_scatter(row_in(group, k), task->scratch.velocities, v, group.ground);
    }
}

/* The relax pass removes the speed that the bias gave, and applies friction. */
INLINE void relax_group(const pila_pass *pass, row_group group) {
    pila_tile_task *task = pass->task;
    row_work work[GROUP_ROWS];
    for (uint32_t k = 0; k < group.count && pass->track; k++)
        track_points(task, row_in(group, k), group.ground);
    solve_normals(task, group, work, LAW_RIGID);
    for (uint32_t k = 0; k < group.count; k++) {
        motions v = apply_normal(row_in(group, k), work[k].v, work[k].normal_impulse, group.ground);
        work[k].v = v;
        work[k].slip = row_slip(row_in(group, k), v);
    }
    for (uint32_t k = 0; k < group.count; k++) {
        contact_row row = row_in(group, k);
        prefetch_friction_ahead(task, row);
        work[k].friction_change =
            friction_solve(&row.friction->row, &row.normal->frame, row.normal->impulses,
                           work[k].slip, &row.friction->impulse);
    }
    for (uint32_t k = 0; k < group.count; k++) {
        contact_row row = row_in(group, k);
        motions v = apply_friction(row, work[k].v, work[k].friction_change, group.ground);
        row_scatter(row, task->scratch.velocities, v, group.ground);
        if (row.normal->flags & ROW_SURFACE) resist_rolling(task, row, group.ground);
        if (!pass->tally) continue;
        tally_impulses(row);
        limit_warm_start(task, row, group.ground);
    }
}

INLINE void soft_group(const pila_pass *pass, row_group group, bool relaxing) {
    if (relaxing)
        relax_group(pass, group);
    else
        solve_biased_group(pass->task, group, LAW_SOFT);
}

INLINE void soft_pass(const pila_pass *pass, uint32_t first, uint32_t end, bool relaxing) {
    row_range range = rows_of(pass, first, end);
    for (uint32_t done = 0; done < range.count; done += GROUP_ROWS) {
        contact_row rows = row_after(range.first, done);
        uint32_t count = min_u32(range.count - done, GROUP_ROWS);
        if (pass->ground)
            soft_group(pass, (row_group){rows, count, true}, relaxing);
        else
            soft_group(pass, (row_group){rows, count, false}, relaxing);
    }
}

static void solve_biased(const pila_pass *pass, uint32_t first, uint32_t end) {
    soft_pass(pass, first, end, false);
}

static void relax(const pila_pass *pass, uint32_t first, uint32_t end) {
    soft_pass(pass, first, end, true);
}

static void plain(const pila_pass *pass, uint32_t first, uint32_t end) {
    row_range range = rows_of(pass, first, end);
    for (uint32_t k = 0; k < range.count; k++)
        solve_biased_group(pass->task, (row_group){row_after(range.first, k), 1, pass->ground},
                           LAW_PLAIN);
}

static void track(const pila_pass *pass, uint32_t first, uint32_t end) {
    row_range range = rows_of(pass, first, end);
    for (uint32_t k = 0; k < range.count; k++) {
        contact_row row = row_after(range.first, k);
        track_points(pass->task, row, pass->ground);
        tally_impulses(row);
    }
}

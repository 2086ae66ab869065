/* The passes over contact rows: those of the soft solver, and the plain one. */
#include "solve/row.h"

/* What a pass asks of a point: its impulse becomes max(wanted - mass * speed, least). */
typedef struct point_rule {
    real wanted, mass, least;
} point_rule;

/* A rigid point: it may close its gap in this substep, and no more. */
INLINE point_rule rigid_rule(contact_row row, int i, const pila_step_context *step) {
    real closing = times(real_max(row.normal->separations[i], zero()), step->substep_rate);
    return (point_rule){sub_product(row.normal->impulses[i], row.normal->masses[i], closing),
                        row.normal->masses[i], zero()};
}

/* A point in overlap is a damped spring, which pushes out no faster than the limit. */
INLINE point_rule soft_rule(contact_row row, int i, const pila_step_context *step,
                            pila_softness soft) {
    real separation = row.normal->separations[i], mass = row.normal->masses[i],
         impulse = row.normal->impulses[i];
    mask open = above(separation, splat(CLOSED_DISTANCE * step->metre));
    real bias = real_max(
        mul(separation, real_select(open, splat(step->substep_rate), splat(soft.bias_rate))),
        splat(-step->max_push_speed));
    real kept = real_select(open, impulse, times(impulse, 1 - soft.impulse_scale));
    return (point_rule){sub_product(kept, mass, bias),
                        real_select(open, mass, times(mass, soft.mass_scale)), zero()};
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

typedef enum point_law { LAW_SOFT, LAW_RIGID, LAW_PLAIN } point_law;

INLINE point_rule rule_of(const pila_step_context *step, contact_row row, int i, point_law law,
                          bool ground) {
    if (law == LAW_SOFT) return soft_rule(row, i, step, ground ? step->ground : step->dynamic);
    point_rule rule = rigid_rule(row, i, step);
    /* The textbook pass clamps each increment at zero, so an impulse can only grow. */
    if (law == LAW_PLAIN) rule.least = row.normal->impulses[i];
    return rule;
}

/* One sweep of Gauss-Seidel over the points. */
INLINE void solve_points(const pila_step_context *step, contact_row row, row_work *work,
                         point_law law, bool ground) {
    real speeds[ROW_POINTS];
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) speeds[i] = work->speeds[i];
    point_impulses sum = {0};
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++) {
        point_rule rule = rule_of(step, row, i, law, ground);
        real impulse = real_max(sub_product(rule.wanted, rule.mass, speeds[i]), rule.least);
        real change = sub(impulse, row.normal->impulses[i]);
        row.normal->impulses[i] = impulse;
        sum = add_point_impulse(sum, row, i, change);
        couple_points(row, i, change, i + 1, speeds);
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

INLINE void tally_points(contact_row row) {
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++)
        row.friction->step_impulses[i] =
            add(row.friction->step_impulses[i], row.normal->impulses[i]);
}

/* ---- The passes ---- */

/* Rows of one colour, which share no dynamic body. */
typedef struct row_group {
    contact_row first;
    uint32_t count;
    bool ground; /* a constant, so each pass is compiled for either value */
} row_group;

INLINE contact_row row_in(row_group group, uint32_t k) { return row_after(group.first, k); }

INLINE void solve_normals(pila_tile_task *task, row_group group, row_work *work, point_law law) {
    for (uint32_t k = 0; k < group.count; k++) {
        motions v = row_gather(row_in(group, k), task->scratch.velocities, group.ground);
        row_speeds(row_in(group, k), v, work[k].speeds);
        work[k].v = v;
    }
    for (uint32_t k = 0; k < group.count; k++) {
        pila_prefetch_some(&task->prefetches);
        solve_points(&task->step, row_in(group, k), &work[k], law, group.ground);
    }
}

/* The biased pass pushes bodies out of overlap. Friction here would topple columns. */
INLINE void solve_biased_group(pila_tile_task *task, row_group group, point_law law) {
    row_work work[GROUP_ROWS];
    solve_normals(task, group, work, law);
    for (uint32_t k = 0; k < group.count; k++) {
        motions v = apply_normal(row_in(group, k), work[k].v, work[k].normal_impulse, group.ground);
        row_scatter(row_in(group, k), task->scratch.velocities, v, group.ground);
    }
}

/* The relax pass takes back the speed that pushing gave, and applies friction. */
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
        work[k].friction_change =
            friction_solve(&row.friction->row, &row.normal->frame, row.normal->impulses,
                           work[k].slip, &row.friction->impulse);
        if (pass->tally) tally_points(row);
    }
    for (uint32_t k = 0; k < group.count; k++) {
        motions v =
            apply_friction(row_in(group, k), work[k].v, work[k].friction_change, group.ground);
        row_scatter(row_in(group, k), task->scratch.velocities, v, group.ground);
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
        tally_points(row);
    }
}

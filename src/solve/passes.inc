/* The passes over contact rows: those of the soft solver, and the plain one. */
#include "solve/row.h"

/* What a pass asks of a point: its impulse becomes max(wanted - mass * speed, least). */
typedef struct point_rule {
    real wanted, mass, least;
} point_rule;

/* One sweep of Gauss-Seidel over the points. */
INLINE motions solve_points(contact_row *row, motions v, int points, const point_rule rules[POINTS],
                            bool ground) {
    real speeds[POINTS];
    row_speeds(row, v, points, speeds);
    pressure sum = {0};
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        if (i >= points) break;
        real impulse =
            greater(sub_product(rules[i].wanted, rules[i].mass, speeds[i]), rules[i].least);
        real change = sub(impulse, row->impulses[i]);
        row->impulses[i] = impulse;
        sum = pressure_add(sum, row, i, change);
        UNROLL
        for (int j = 0; j < POINTS; j++)
            if (j > i && j < points)
                speeds[j] = add_product(speeds[j], row->couplings[coupling_index(i, j)], change);
    }
    return row_press(row, v, sum, ground);
}

/* A rigid point: it may close its gap in this substep, and no more. */
INLINE point_rule rigid_rule(const contact_row *row, int i, const pila_step_rules *rules) {
    real closing = times(greater(row->separations[i], zero()), rules->substep_rate);
    return (point_rule){sub_product(row->impulses[i], row->masses[i], closing), row->masses[i],
                        zero()};
}

/* A point in overlap is a damped spring, which pushes out no faster than the limit. */
INLINE point_rule soft_rule(const contact_row *row, int i, const pila_step_rules *rules,
                            pila_softness soft) {
    real separation = row->separations[i], mass = row->masses[i], impulse = row->impulses[i];
    mask open = above(separation, splat(CLOSED_GAP * rules->metre));
    real bias =
        greater(mul(separation, choose(open, splat(rules->substep_rate), splat(soft.bias_rate))),
                splat(-rules->max_push_speed));
    real kept = choose(open, impulse, times(impulse, 1 - soft.impulse_scale));
    return (point_rule){sub_product(kept, mass, bias),
                        choose(open, mass, times(mass, soft.mass_scale)), zero()};
}

/* With anchors frozen, a separation changes at the speed of its point. */
INLINE void track_points(const pila_tile_task *task, contact_row *row, int points, bool ground) {
    real speeds[POINTS];
    row_speeds(row, row_gather(row, task->scratch.drifts, ground), points, speeds);
    UNROLL
    for (int i = 0; i < POINTS; i++)
        if (i < points)
            row->separations[i] =
                add(row->separations[i], times(speeds[i], task->rules.substep_seconds));
}

INLINE void tally_points(contact_row *row, int points) {
    UNROLL
    for (int i = 0; i < POINTS; i++)
        if (i < points) row->step_impulses[i] = add(row->step_impulses[i], row->impulses[i]);
}

/* The biased pass, which pushes bodies out of overlap. Friction here would topple columns. */
INLINE void push_points(const pila_tile_task *task, contact_row *row, int points, bool ground) {
    point_rule rules[POINTS];
    UNROLL
    for (int i = 0; i < POINTS; i++)
        if (i < points)
            rules[i] =
                soft_rule(row, i, &task->rules, ground ? task->rules.ground : task->rules.dynamic);
    motions v = row_gather(row, task->scratch.velocities, ground);
    row_scatter(row, task->scratch.velocities, solve_points(row, v, points, rules, ground), ground);
}

/* The relax pass takes back the speed that pushing gave, and applies friction. */
INLINE void relax_points(const pila_pass *pass, contact_row *row, int points, bool ground) {
    const pila_tile_task *task = pass->task;
    if (pass->track) track_points(task, row, points, ground);
    point_rule rules[POINTS];
    UNROLL
    for (int i = 0; i < POINTS; i++)
        if (i < points) rules[i] = rigid_rule(row, i, &task->rules);
    motions v =
        solve_points(row, row_gather(row, task->scratch.velocities, ground), points, rules, ground);

    motion slip = {vec_sub(motion_at(v.b, row->anchor_b), motion_at(v.a, row->anchor_a)),
                   spin_sub(v.b.angular, v.a.angular)};
    grip change = friction_solve(&row->friction, &row->frame, row->impulses, slip, &row->grip);
    row_scatter(row, task->scratch.velocities, row_rub(row, v, change, ground), ground);
    if (pass->tally) tally_points(row, points);
}

/* The two hot passes are compiled for one point and for all, so that they have no inner branches.
 */
INLINE void push_row(const pila_pass *pass, contact_row *row, bool ground) {
    if (row->points == 1)
        push_points(pass->task, row, 1, ground);
    else
        push_points(pass->task, row, POINTS, ground);
}

INLINE void relax_row(const pila_pass *pass, contact_row *row, bool ground) {
    if (row->points == 1)
        relax_points(pass, row, 1, ground);
    else
        relax_points(pass, row, POINTS, ground);
}

/* The textbook pass clamps each increment at zero, so an impulse can only grow. */
INLINE void plain_row(const pila_pass *pass, contact_row *row, bool ground) {
    point_rule rules[POINTS];
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        rules[i] = rigid_rule(row, i, &pass->task->rules);
        rules[i].least = row->impulses[i];
    }
    motions v = row_gather(row, pass->task->scratch.velocities, ground);
    row_scatter(row, pass->task->scratch.velocities,
                solve_points(row, v, row->points, rules, ground), ground);
}

INLINE void track_row(const pila_pass *pass, contact_row *row, bool ground) {
    track_points(pass->task, row, row->points, ground);
    tally_points(row, row->points);
}

static void push(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_pass *pass = context;
    (void)worker;
    FOR_EACH_ROW(push_row, pass, first, end);
}

static void relax(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_pass *pass = context;
    (void)worker;
    FOR_EACH_ROW(relax_row, pass, first, end);
}

static void plain(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_pass *pass = context;
    (void)worker;
    FOR_EACH_ROW(plain_row, pass, first, end);
}

static void track(void *context, uint32_t first, uint32_t end, int worker) {
    const pila_pass *pass = context;
    (void)worker;
    FOR_EACH_ROW(track_row, pass, first, end);
}

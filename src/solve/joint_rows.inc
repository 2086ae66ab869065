/* The kernels of a class of joint row. The file that includes this defines ROW_AXES. */
#include "lanes/unit.h"
#include "solve/find_records.h"
#include "solve/joint_refresh.inc"

#include "solve/joint_laws.inc"
#include "solve/joint_prepare.inc"

#include "solve/joint_store.inc"

INLINE void tally_joint(joint_row *row) {
    row->step_impulse = motion_add(row->step_impulse, joint_wrench(row));
    if (IS_PIVOT) return;
    EACH_AXIS(i, row->sets.sprung) row->rules[i].spring_so_far = halve(row->rules[i].spring);
}

/* The direct solver has the last word in a relax pass, so its impulses are tallied as the next pass
 * begins. */
INLINE void run_joint_row(const pila_pass *pass, uint32_t use, uint32_t lane, pila_pass_kind kind) {
    pila_tile_task *task = pass->task;
    joint_row *row = joint_row_at(task, use, lane);
    if (kind == PASS_STORE || (kind == PASS_BIASED && pass->tally)) tally_joint(row);
    if (kind == PASS_PREPARE || kind == PASS_STORE) {
        joint_lanes at = joint_lanes_at(task, use, lane);
        if (kind == PASS_PREPARE) prepare_joint_row(task, row, &at, pass->ground);
        if (kind == PASS_STORE) store_joint_row(task, row, &at, pass->ground);
    } else if (kind == PASS_REFRESH) {
        refresh_row(task, row, (float)(pass->substep + 1) * task->step.substep_seconds,
                    pass->ground);
    } else {
        solve_joint_row(task, row,
                        kind == PASS_BIASED  ? JOINT_BIASED
                        : kind == PASS_RELAX ? JOINT_RELAXED
                                             : JOINT_PLAIN,
                        pass->ground);
    }
}

INLINE void run_joint_rows(const pila_pass *pass, uint32_t first, uint32_t end,
                           pila_pass_kind kind) {
    for (uint32_t use = first; use < end; use++)
        for (uint32_t lane = 0; lane < pass->task->bundle_uses[use].count; lane += LANES)
            run_joint_row(pass, use, lane, kind);
}

static void prepare_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    run_joint_rows(pass, first, end, PASS_PREPARE);
}
static void refresh_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    run_joint_rows(pass, first, end, PASS_REFRESH);
}
static void bias_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    run_joint_rows(pass, first, end, PASS_BIASED);
}
static void store_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    run_joint_rows(pass, first, end, PASS_STORE);
}

/* The plain pass differs only in its springs and limits, and shares the code. */
static void relax_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    run_joint_rows(pass, first, end, pass->kind == PASS_PLAIN ? PASS_PLAIN : PASS_RELAX);
}

INLINE void copy_lane(float *to, const void *from, size_t floats, uint32_t lane) {
    for (size_t i = 0; i < floats; i++)
        memcpy(to + i, (const float *)from + i * LANES + lane, sizeof(float));
}

/* A rope that is all but taut counts as holding, or a pull would pass along a chain of them by only
 * one in each pass. Gives the speed at which it would just come taut in this substep. */
INLINE bool is_nearly_taut(const pila_step_context *step, const joint_row *row, int axis,
                           uint32_t lane, float *speed) {
    if (axis != DISTANCE_AXIS) return false;
    real slack = times(real_max(sub(row->rules[axis].upper, row->axes[axis].position), zero()),
                       step->substep_rate);
    copy_lane(speed, &slack, 1, lane);
    return *speed < MAX_CLOSING_SPEED * step->metre;
}

INLINE void view_as_rod(const joint_row *row, uint32_t lane, pila_joint_view *view) {
    const int axis = DISTANCE_AXIS % ROW_AXES;
    real length = add(row->axes[axis].position,
                      real_select(axis_is_locked(row, axis), row->rules[axis].lower, zero()));
    copy_lane(&view->rod_length, &length, 1, lane);
    vec own_arm =
        vec_sub_scaled(row->jacobian.arm_a, row->jacobian.directions[axis].linear, length);
    copy_lane(view->arms[0], &own_arm, AXES, lane);
}

static void read_joint(const pila_tile_task *task, uint32_t place, bool ground,
                       pila_joint_view *view) {
    uint32_t lane = place % LANES;
    joint_row *row = joint_row_at(task, place / BLOCK, place % BLOCK - lane);
    bool cone = !IS_PIVOT && mask_bits(is_set(row->cone)) >> lane & 1;
    copy_lane(view->arms[0], &row->jacobian.arm_a, AXES, lane);
    copy_lane(view->arms[1], &row->jacobian.arm_b, AXES, lane);
    copy_lane(&view->compliance, &row->compliance, 1, lane);
    if (ground) copy_lane(view->ground_velocity, &row->ground_velocity, FLOATS(motion), lane);
    view->count = 0;
    view->rod_length = 0;
    view->step_impulse = (float *)&row->step_impulse + lane;
    view->lanes = LANES;
    EACH_AXIS(i, row->sets.used) {
        pila_axis_view axis = {.impulse = (float *)&row->axes[i].hard + lane,
                               .turns = axis_turns(i)};
        copy_lane(&axis.speed, &row->axes[i].settled, 1, lane);
        if (i == DISTANCE_AXIS && view->count == 0 &&
            mask_bits(is_set(row->rules[i].in_use)) >> lane & 1)
            view_as_rod(row, lane, view);
        if (!(mask_bits(axis_is_locked(row, i)) >> lane & 1)) {
            if (cone && axis.turns && i != TWIST_AXIS) continue;
            if (*axis.impulse == 0 && !is_nearly_taut(&task->step, row, i, lane, &axis.speed))
                continue;
            axis.sense = *axis.impulse > 0 ? 1 : -1;
        }
        if (IS_PIVOT)
            axis.direction[i] = 1;
        else
            copy_lane(axis.direction, &row->jacobian.directions[i],
                      axis.turns ? FLOATS(spin) : AXES, lane);
        view->axes[view->count++] = axis;
    }
}

#define JOINT_ROW_KERNELS                                                                          \
    {                                                                                              \
        .row_floats = JOINT_ROW_FLOATS, .read_joint = read_joint, .passes = {                      \
            [PASS_PREPARE] = prepare_joints,                                                       \
            [PASS_BIASED] = bias_joints,                                                           \
            [PASS_REFRESH] = refresh_joints,                                                       \
            [PASS_RELAX] = relax_joints,                                                           \
            [PASS_PLAIN] = relax_joints,                                                           \
            [PASS_STORE] = store_joints,                                                           \
        }                                                                                          \
    }

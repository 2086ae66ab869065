/* The kernels of a class of joint row. The file that includes this defines ROW_AXES. */
#include "lanes/unit.h"
#include "solve/find_records.h"
#include "solve/joint_refresh.inc"

#include "solve/joint_laws.inc"
#include "solve/joint_prepare.inc"

#include "solve/joint_store.inc"

INLINE void tally_joint(joint_row *row) {
    row->step_impulse = motion_add(row->step_impulse, joint_wrench(row));
    EACH_RULED_AXIS(i, row->sets.sprung)
    rule_at(row, i)->spring_so_far = halve(rule_at(row, i)->spring);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `use` and `lane` */
#define EACH_ROW(use, lane)                                                                        \
    for (uint32_t use = first; use < end; use++)                                                   \
        for (uint32_t lane = 0; lane < pass->task->bundle_uses[use].count; lane += LANES)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A bundle's joints lie far apart, so they are asked for some bundles ahead. */
INLINE void prefetch_joints(const pila_tile_task *task, uint32_t use, uint32_t end, uint32_t lane) {
    if (use + 2 < end && task->bundle_uses[use + 2].count > lane) {
        const lane_indices *items = &joint_row_at(task, use + 2, lane)->items;
        for (uint32_t i = 0; i < LANES; i++)
            prefetch_record((const float *)task->joints.items, items->at[i],
                            sizeof(pila_joint_item) / sizeof(float));
    }
    if (!IS_PIVOT && use + 1 < end && task->bundle_uses[use + 1].count > lane) {
        joint_lanes at =
            joint_lanes_at(task, use + 1, lane, joint_row_at(task, use + 1, lane)->items);
        for (uint32_t i = 0; i < LANES; i++)
            prefetch_record(task->joints.rules, at.rules.at[i], JOINT_AXES * FLOATS(axis_record));
    }
}

static void prepare_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    pila_tile_task *task = pass->task;
    EACH_ROW(use, lane) joint_row_at(task, use, lane)->items = find_items(task, use, lane);
    EACH_ROW(use, lane) {
        joint_row *row = joint_row_at(task, use, lane);
        joint_lanes at = joint_lanes_at(task, use, lane, row->items);
        prefetch_joints(task, use, end, lane);
        prepare_joint_row(task, row, &at, pass->ground);
    }
}

/* The direct solver has the last word in a relax pass, so its impulses are tallied as the next pass
 * begins. */
static void bias_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    float *velocities = pass->task->scratch.velocities;
    EACH_ROW(use, lane) {
        joint_row *row = joint_row_at(pass->task, use, lane);
        if (pass->tally) tally_joint(row);
        motions v = joint_gather(row, velocities, pass->ground);
        joint_scatter(row, velocities, solve_joint_row(&pass->task->step, row, v, JOINT_BIASED),
                      pass->ground);
    }
}

/* The plain pass differs only in its springs and limits, and shares the code. */
static void relax_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    const pila_tile_task *task = pass->task;
    joint_law law = pass->kind == PASS_PLAIN ? JOINT_PLAIN : JOINT_RELAXED;
    float seconds = (float)(pass->substep + 1) * task->step.substep_seconds;
    EACH_ROW(use, lane) {
        joint_row *row = joint_row_at(task, use, lane);
        motions change = pass->track ? refresh_row(task, row, seconds, pass->ground)
                                     : (motions){motion_zero(), motion_zero()};
        motions v = motions_add(joint_gather(row, task->scratch.velocities, pass->ground), change);
        joint_scatter(row, task->scratch.velocities, solve_joint_row(&task->step, row, v, law),
                      pass->ground);
    }
}

static void store_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    pila_tile_task *task = pass->task;
    EACH_ROW(use, lane) {
        joint_row *row = joint_row_at(task, use, lane);
        joint_lanes at = joint_lanes_at(task, use, lane, row->items);
        prefetch_joints(task, use, end, lane);
        tally_joint(row);
        store_joint_row(task, row, &at, pass->ground);
    }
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
    real slack = times(real_max(sub(rule_at(row, axis)->upper, row->axes[axis].position), zero()),
                       step->substep_rate);
    copy_lane(speed, &slack, 1, lane);
    return *speed < MAX_CLOSING_SPEED * step->metre;
}

INLINE void view_as_rod(const joint_row *row, uint32_t lane, pila_joint_view *view) {
    const int axis = OWN_DISTANCE;
    real length = add(row->axes[axis].position,
                      real_select(axis_is_locked(row, axis), rule_at(row, axis)->lower, zero()));
    copy_lane(&view->rod_length, &length, 1, lane);
    vec own_arm =
        vec_sub_scaled(row->jacobian.arm_a, direction_at(&row->jacobian, axis)->linear, length);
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
    EACH_AXIS(i, used_axes(row)) {
        pila_axis_view axis = {.impulse = (float *)&row->axes[i].hard + lane,
                               .turns = axis_turns(i)};
        copy_lane(&axis.speed, &row->axes[i].settled, 1, lane);
        if (i == DISTANCE_AXIS && view->count == 0 &&
            mask_bits(is_set(rule_at(row, i)->in_use)) >> lane & 1)
            view_as_rod(row, lane, view);
        if (!(mask_bits(axis_is_locked(row, i)) >> lane & 1)) {
            if (cone && axis.turns && i != TWIST_AXIS) continue;
            if (*axis.impulse == 0 && !is_nearly_taut(&task->step, row, i, lane, &axis.speed))
                continue;
            axis.sense = *axis.impulse > 0 ? 1 : -1;
        }
        if (!is_ruled(i))
            axis.direction[i] = 1;
        else
            copy_lane(axis.direction, direction_at(&row->jacobian, i),
                      axis.turns ? FLOATS(spin) : AXES, lane);
        view->axes[view->count++] = axis;
    }
}

#define JOINT_ROW_KERNELS                                                                          \
    {                                                                                              \
        .row_floats = JOINT_ROW_FLOATS, .read_joint = read_joint, .passes = {                      \
            [PASS_PREPARE] = prepare_joints,                                                       \
            [PASS_BIASED] = bias_joints,                                                           \
            [PASS_RELAX] = relax_joints,                                                           \
            [PASS_PLAIN] = relax_joints,                                                           \
            [PASS_STORE] = store_joints,                                                           \
        }                                                                                          \
    }

/* The kernels of a class of joint row. The file that includes this defines ROW_AXES. */
#include "lanes/unit.h"
#include "solve/find_records.h"
#include "solve/joint_refresh.inc"

#include "solve/joint_laws.inc"
#include "solve/joint_prepare.inc"

#include "solve/joint_prefetch.inc"
#include "solve/joint_store.inc"

INLINE void tally_joint(joint_row *row) {
    row->step_impulse = motion_add(row->step_impulse, joint_wrench(row));
    EACH_RULED_AXIS(i, row->sets.sprung)
    rule_at(row, i)->spring_so_far = halve(rule_at(row, i)->spring);
}

/* The group that starts at a place, among bundles of one list that end at `end`. It is empty once
 * they are done. */
INLINE joint_group group_at(const pila_tile_task *task, uint32_t place, uint32_t end) {
    uint32_t last = (end - 1) * BLOCK + task->bundle_uses[end - 1].count;
    if (place >= last) return (joint_group){0};
    return (joint_group){joint_row_at(task, place / BLOCK, place % BLOCK), place,
                         min_u32((last - place + LANES - 1) / LANES, GROUP_ROWS)};
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `group` */
#define EACH_GROUP(group)                                                                          \
    for (joint_group group = group_at(task, first * BLOCK, end); group.count;                      \
         group = group_at(task, group.place + GROUP_ROWS * LANES, end))
/* NOLINTEND(bugprone-macro-parentheses) */

static void prepare_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    const pila_tile_task *task = pass->task;
    prefetch_short_class(task, first);
    EACH_GROUP(group) {
        for (uint32_t k = 0; k < group.count; k++)
            prefetch_for_preparing(pass, group.place + k * LANES);
        prepare_group(task, group, pass->ground);
    }
}

/* `changes` are what their velocities gain first, unless NULL. */
INLINE void solve_group(const pila_pass *pass, joint_group group, const motions *changes,
                        joint_law law) {
    const pila_tile_task *task = pass->task;
    motions v[GROUP_ROWS];
    joint_work work[GROUP_ROWS];
    for (uint32_t k = 0; k < group.count; k++) {
        motions own = joint_gather(row_in(group, k), task->scratch.velocities, pass->ground);
        if (changes) own = motions_add(own, changes[k]);
        measure_speeds(&task->step, row_in(group, k), own, &work[k], law);
        v[k] = own;
    }
    for (uint32_t k = 0; k < group.count; k++) {
        prefetch_row(pass, group.place + k * LANES, law == JOINT_BIASED);
        solve_locks(&task->step, row_in(group, k), &work[k], law);
    }
    if (!IS_PIVOT) solve_free_axes(&task->step, group, work, law);
    for (uint32_t k = 0; k < group.count; k++)
        joint_scatter(row_in(group, k), task->scratch.velocities,
                      motions_add(v[k], take_impulses(row_in(group, k), &work[k])), pass->ground);
}

/* The direct solver has the last word in a relax pass, so its impulses are tallied as the next pass
 * begins. */
static void bias_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    const pila_tile_task *task = pass->task;
    EACH_GROUP(group) {
        for (uint32_t k = 0; k < group.count && pass->tally; k++) tally_joint(row_in(group, k));
        solve_group(pass, group, NULL, JOINT_BIASED);
    }
}

/* The warm start repeats both halves of the substep's impulses, so the first is turned there. */
INLINE void refresh_group(const pila_pass *pass, joint_group group, motions *changes) {
    const pila_tile_task *task = pass->task;
    float seconds = (float)(pass->substep + 1) * task->step.substep_seconds;
    for (uint32_t k = 0; k < group.count; k++)
        changes[k] = velocity_changes(row_in(group, k),
                                      follow_bodies(task, row_in(group, k), seconds, pass->ground));
    for (uint32_t k = 0; k < group.count; k++) {
        couple_axes(row_in(group, k));
        add_to_warm_start(task, row_in(group, k), changes[k], pass->ground);
    }
    sweep_locks(group);
}

/* The plain pass differs only in its springs and limits, and shares the code. */
static void relax_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    const pila_tile_task *task = pass->task;
    EACH_GROUP(group) {
        motions changes[GROUP_ROWS];
        if (pass->track) refresh_group(pass, group, changes);
        solve_group(pass, group, pass->track ? changes : NULL,
                    pass->kind == PASS_PLAIN ? JOINT_PLAIN : JOINT_RELAXED);
    }
}

static void store_joints(const pila_pass *pass, uint32_t first, uint32_t end) {
    pila_tile_task *task = pass->task;
    EACH_GROUP(group) {
        for (uint32_t k = 0; k < group.count && (IS_PIVOT || task->step.plain); k++)
            follow_twist(task, row_in(group, k), pass->ground);
        for (uint32_t k = 0; k < group.count; k++) {
            uint32_t place = group.place + k * LANES;
            prefetch_for_storing(pass, place);
            if (!pass->store) prefetch_row(pass, place, false);
            tally_joint(row_in(group, k));
            joint_lanes at = joint_lanes_at(task, place);
            store_joint_row(task, row_in(group, k), &at, pass->ground);
        }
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

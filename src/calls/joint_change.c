/* Changing a live joint. */
#include "calls/joint_calls.h"

static void read_rules(const world_call *on, axis_rule rules[JOINT_AXES]) {
    for (int axis = 0; axis < JOINT_AXES; axis++)
        rules[axis] = rule_of_axis(joints_of(on), joint_of(on), axis);
}

static void give_rules(const world_call *on) {
    pila_joint_take_rules(joints_of(on), joint_of(on));
    for (int axis = 0; axis < JOINT_AXES; axis++)
        axes_of_joint(joints_of(on), joint_of(on))[axis] = (axis_record){.rule = pivot_rule(axis)};
}

/* A pinned joint keeps its force in the world's axes, and any other along those of its frame a. */
static void change_class(const world_call *on, pila_row_class row_class) {
    pila_joint_item *joint = joint_of(on);
    if (joint->row_class == row_class) return;
    basis axes = basis_of(frame_in_world(on->world, joint, 0).rotation);
    axis_record *own = axes_of_joint(joints_of(on), joint);
    vec *pinning = &record_of_joint(joint)->memory.pivot_force, along = into_basis(axes, *pinning);
    for (int axis = 0; axis < AXES; axis++) {
        if (joint->row_class == ROW_JOINT) ((float *)&along)[axis] = own[axis].forces.hard;
        own[axis].forces.hard = row_class == ROW_JOINT ? vec_at(along, axis) : 0;
    }
    *pinning = row_class == ROW_JOINT ? vec_zero() : from_basis(axes, along);
    joint->row_class = (uint8_t)row_class;
    pila_joint_suspend(joints_of(on), graph_of(on), on->id);
}

/* Only the forces that the new rule can still exert are kept. */
static axis_forces forces_under(axis_rule old, axis_rule rule, axis_forces forces) {
    bool locked = rule.lower == rule.upper;
    return (axis_forces){
        .hard = is_unlimited(rule) || (old.lower == old.upper && !locked) ? 0 : forces.hard,
        .spring = locked || rule.spring == 0 ? 0 : forces.spring,
        .motor = locked ? 0 : clamp_within(forces.motor, rule.max_force)};
}

/* There is room for its rules. */
static void write_axis(const world_call *on, int axis, axis_rule rule) {
    pila_joint_item *joint = joint_of(on);
    if (same_rule(rule, rule_of_axis(joints_of(on), joint, axis))) return;
    wake_joint(on->world, on->id);
    if (joint->rules == NONE) give_rules(on);
    axis_rule rules[JOINT_AXES];
    read_rules(on, rules);
    rules[axis] = rule;
    change_class(on, rules_pin(rules) ? ROW_SWIVEL : ROW_JOINT);
    axis_record *axes = axes_of_joint(joints_of(on), joint);
    axes[axis] = (axis_record){rule, forces_under(axes[axis].rule, rule, axes[axis].forces)};
    bool acted = joint->acts;
    joint->acts = false;
    for (int i = 0; i < JOINT_AXES; i++) joint->acts |= axis_acts(axes[i].rule);
    if (joint->acts == acted) return;
    pila_joint_suspend(joints_of(on), graph_of(on), on->id);
    record_of_joint(joint)->memory.wrench = motion_zero();
}

static bool reserve_rules(world_call *on, size_t count) {
    return pila_check_memory(&on->call,
                             pila_joints_reserve(joints_of(on), &on->world->memory, 0, count, 0));
}

static void change_axis(world_call *on, int axis, const pila_joint_axis *given) {
    axis_rule rules[JOINT_AXES];
    read_rules(on, rules);
    if (PILA_N(check_axis)(&on->call, "rule", axis, given, on->world->metre, &rules[axis]) &&
        PILA_N(check_swing)(&on->call, rules) && reserve_rules(on, joint_of(on)->rules == NONE))
        write_axis(on, axis, rules[axis]);
}

pila_status PILA_N(joint_set_axis)(public_world *world, pila_joint joint, int axis,
                                   const pila_joint_axis *rule) {
    world_call on;
    if (begin_joint(&on, __func__, world, joint) && check_axis_number(&on, axis) &&
        check_pointer(&on, "rule", rule) && stored_axis(axis) >= 0)
        change_axis(&on, stored_axis(axis), rule);
    return end(&on);
}

static bool check_motor(world_call *on, const pila_motor *motor) {
    bool turns = motor->axis >= PILA_AXIS_TURN_X && motor->axis <= PILA_AXIS_TURN_Z;
    return pila_check_joint(&on->call, on->world, "joint", motor->joint) &&
           check_axis_number(on, motor->axis) &&
           pila_check_signed(&on->call, "speed", motor->speed,
                             turns ? PILA_MAX_SPIN : PILA_MAX_SPEED * on->world->metre) &&
           (motor->max_force == INFINITY ||
            pila_check_not_negative(&on->call, "max_force", motor->max_force, FLT_MAX));
}

static void change_motors(world_call *on, const pila_motor *motors, size_t count) {
    size_t pivots = 0;
    on->call.list = "motors";
    for (on->call.item = 0; on->call.item < count; on->call.item++) {
        if (!check_motor(on, &motors[on->call.item])) return;
        pivots +=
            pila_joint_at(joints_of(on), pila_joint_index(motors[on->call.item].joint))->rules ==
            NONE;
    }
    on->call.list = NULL;
    if (!reserve_rules(on, pivots)) return;
    for (const pila_motor *motor = motors; count--; motor++) {
        if (stored_axis(motor->axis) < 0) continue;
        on->id = pila_joint_index(motor->joint);
        axis_rule rule = rule_of_axis(joints_of(on), joint_of(on), stored_axis(motor->axis));
        rule.speed = motor->speed;
        rule.max_force = infinite_if_greatest(motor->max_force);
        write_axis(on, stored_axis(motor->axis), rule);
    }
}

pila_status PILA_N(joint_set_motors)(public_world *world, const pila_motor *motors, size_t count) {
    world_call on;
    if (begin_world(&on, __func__, world) && pila_check_array(&on.call, "motors", motors, count))
        change_motors(&on, motors, count);
    return end(&on);
}

static void change_frames(world_call *on, const PILA_N(pose) *const given[2], bool local) {
    pila_joint_item *joint = joint_of(on);
    pose frames[2];
    float positions[JOINT_AXES];
    for (int side = 0; side < 2; side++)
        if (given[side] && !check_frame(on, side, *given[side], &frames[side])) return;
    for (int side = 0; side < 2; side++)
        if (given[side])
            *frame_of_side(joint, side) =
                frame_on_body(on->world, joint->link.bodies[side], frames[side], local);
    record_of_joint(joint)->memory.twist = measure_joint(on->world, joint, positions);
    wake_joint(on->world, on->id);
}

pila_status PILA_N(joint_set_frames)(public_world *world, pila_joint joint,
                                     const PILA_N(pose) *frame_a, const PILA_N(pose) *frame_b,
                                     bool local) {
    world_call on;
    if (begin_joint(&on, __func__, world, joint))
        change_frames(&on, (const PILA_N(pose) *const[]){frame_a, frame_b}, local);
    return end(&on);
}

pila_status PILA_N(joint_set_breaking)(public_world *world, pila_joint joint, float break_force,
                                       float break_torque) {
    world_call on;
    if (begin_joint(&on, __func__, world, joint) &&
        check_breaking(&on, break_force, break_torque)) {
        write_breaking(&on, break_force, break_torque);
        wake_joint(on.world, on.id);
    }
    return end(&on);
}

/* What the calls on joints share: their frames, their measures and their breaking. */
#ifndef PILA_CALLS_JOINT_CALLS_H
#define PILA_CALLS_JOINT_CALLS_H

#include "calls/checks.h"
#include "joints/rules.h"
#include "turns.h"
#include "world/joint_life.h"

typedef PILA_N(joint_def) joint_def;

/* A call on a joint has its index as the call's id. */
INLINE bool begin_joint(world_call *on, const char *name, const public_world *world,
                        pila_joint joint) {
    if (!begin_world(on, name, world) || !pila_check_joint(&on->call, on->world, "joint", joint))
        return false;
    on->id = pila_joint_index(joint);
    return true;
}

INLINE pila_joint_item *joint_of(const world_call *on) {
    return pila_joint_at(joints_of(on), on->id);
}

INLINE pose *frame_of_side(const pila_joint_item *joint, int side) {
    return side ? &record_of_joint(joint)->setup.frame_b : &record_of_joint(joint)->setup.frame_a;
}

static inline body_transform frame_in_world(const pila_world *world, const pila_joint_item *joint,
                                            int side) {
    body_transform frame = collider_of(world, joint->link.bodies[side])->transform;
    transform_reframe(&frame, *frame_of_side(joint, side));
    return frame;
}

static inline bool check_frame(world_call *on, int side, PILA_N(pose) given, pose *checked) {
    checked->position = vec_in(given.position);
    if (isnan(*(const float *)&given.rotation))
        return pila_fail(&on->call, PILA_ERROR_ARGUMENT,
                         "frame_%c.rotation is not a number, as when a joint's axis is zero",
                         "ab"[side]);
    return check_position(on, side ? "frame_b.position" : "frame_a.position", given.position) &&
           check_rotation(&on->call, side ? "frame_b.rotation" : "frame_a.rotation", given.rotation,
                          &checked->rotation);
}

/* The world's own coordinates are never local, since its anchor moves with a shift of origin. */
static inline pose frame_on_body(const pila_world *world, uint32_t id, pose given, bool local) {
    if (local && id != world->state.joints.anchor)
        return pose_mul(origin_in_frame(world, id), given);
    const body_transform *body = &collider_of(world, id)->transform;
    vec offset = vec_sub(vec_sub(given.position, body->position), body->remainder);
    return (pose){into_basis(basis_of(body->rotation), offset),
                  rotor_tidied(rotor_mul(rotor_inverse(body->rotation), given.rotation))};
}

/* Gives where the joint stands on each axis now, and returns its twist. */
static inline winding measure_joint(const pila_world *world, const pila_joint_item *joint,
                                    float positions[JOINT_AXES]) {
    body_transform a = frame_in_world(world, joint, 0), b = frame_in_world(world, joint, 1);
    vec gap = into_basis(basis_of(a.rotation), offset_between(&a, &b));
    turn_measures turns = measure_turns(rotor_mul(rotor_inverse(a.rotation), b.rotation));
    winding twist = winding_at(record_of_joint(joint)->memory.twist, turns.angles[TURNS - 1], 0);
    memcpy(positions, &gap, sizeof gap);
    memcpy(positions + FIRST_TURN, turns.angles, sizeof turns.angles);
    positions[TWIST_AXIS] = (float)(twist.angle + 2 * 3.14159265358979323846 * twist.turns);
    positions[DISTANCE_AXIS] = vec_length(gap);
    return twist;
}

INLINE bool check_breaking(world_call *on, float force, float torque) {
    return (force == INFINITY ||
            pila_check_not_negative(&on->call, "break_force", force, FLT_MAX)) &&
           (torque == INFINITY ||
            pila_check_not_negative(&on->call, "break_torque", torque, FLT_MAX));
}

INLINE void write_breaking(const world_call *on, float force, float torque) {
    joint_setup *setup = &record_of_joint(joint_of(on))->setup;
    joints_of(on)->breakable_count -= is_breakable(joint_of(on));
    setup->break_force = infinite_if_greatest(force);
    setup->break_torque = infinite_if_greatest(torque);
    joints_of(on)->breakable_count += is_breakable(joint_of(on));
}

/* Completes the call's joint, which was just added. One that is not `ruled` is a pivot. */
static inline void write_new_joint(const world_call *on, const axis_rule rules[JOINT_AXES],
                                   bool ruled, float break_force, float break_torque) {
    pila_joint_item *joint = joint_of(on);
    joint->generation = pila_handle_next_generation(&on->world->joint_generations, on->id);
    if (ruled) {
        pila_joint_take_rules(joints_of(on), joint);
        joint->row_class = rules_pin(rules) ? ROW_SWIVEL : ROW_JOINT;
    }
    for (int axis = 0; axis < JOINT_AXES; axis++) {
        if (ruled) axes_of_joint(joints_of(on), joint)[axis] = (axis_record){.rule = rules[axis]};
        joint->acts |= !ruled || axis_acts(rules[axis]);
    }
    record_of_joint(joint)->setup.break_force = record_of_joint(joint)->setup.break_torque =
        INFINITY;
    write_breaking(on, break_force, break_torque);
}

INLINE bool check_axis_number(world_call *on, int axis) {
    return pila_check_between(&on->call, "axis", axis, 0, PILA_AXIS_COUNT - 1);
}

#endif

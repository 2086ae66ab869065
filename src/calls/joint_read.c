/* Reading joints. */
#include "calls/joint_calls.h"

pila_status PILA_N(joint_get_state)(const public_world *world, pila_joint joint,
                                    PILA_N(joint_state) *state) {
    world_call on;
    if (begin_joint(&on, __func__, world, joint) && check_pointer(&on, "state", state)) {
        motion wrench = record_of_joint(joint_of(&on))->memory.wrench;
        float positions[JOINT_AXES];
        measure_joint(on.world, joint_of(&on), positions);
        *state = (PILA_N(joint_state)){.force = vec_out(wrench.linear),
                                       .torque = spin_out(wrench.angular)};
        for (int axis = 0; axis < JOINT_AXES; axis++)
            state->positions[public_axis(axis)] = positions[axis];
    }
    return end(&on);
}

static pila_joint_axis axis_of(const world_call *on, int axis) {
    return stored_axis(axis) < 0 ? pila_joint_axis_default()
                                 : PILA_N(describe_axis)(rule_of_axis(joints_of(on), joint_of(on),
                                                                      stored_axis(axis)));
}

pila_status PILA_N(joint_get_axis)(const public_world *world, pila_joint joint, int axis,
                                   pila_joint_axis *rule) {
    world_call on;
    if (begin_joint(&on, __func__, world, joint) && check_axis_number(&on, axis) &&
        check_pointer(&on, "rule", rule))
        *rule = axis_of(&on, axis);
    return end(&on);
}

static PILA_N(pose) local_frame(const world_call *on, int side) {
    const pila_joint_item *joint = joint_of(on);
    uint32_t id = joint->link.bodies[side];
    pose origin = id == joints_of(on)->anchor
                      ? (pose){collider_of(on->world, id)->transform.position, rotor_identity()}
                      : pose_inverse(origin_in_frame(on->world, id));
    pose frame = pose_mul(origin, *frame_of_side(joint, side));
    return (PILA_N(pose)){vec_out(frame.position), rotation_out(frame.rotation)};
}

pila_status PILA_N(joint_get_def)(const public_world *world, pila_joint joint, joint_def *def) {
    world_call on;
    if (begin_joint(&on, __func__, world, joint) && check_pointer(&on, "def", def)) {
        const pila_joint_item *own = joint_of(&on);
        *def = (joint_def){.a = pila_jointed_body(on.world, own, 0),
                           .b = pila_jointed_body(on.world, own, 1),
                           .frame_a = local_frame(&on, 0),
                           .frame_b = local_frame(&on, 1),
                           .local = true,
                           .collide = own->collides,
                           .break_force = record_of_joint(own)->setup.break_force,
                           .break_torque = record_of_joint(own)->setup.break_torque,
                           .user = own->user,
                           .cookie = PILA_COOKIE};
        for (int axis = 0; axis < PILA_AXIS_COUNT; axis++) def->axes[axis] = axis_of(&on, axis);
    }
    return end(&on);
}

pila_status PILA_N(body_get_joints)(const public_world *world, pila_body body, pila_joint *joints,
                                    size_t capacity, size_t *count) {
    world_call on;
    if (begin_body(&on, __func__, world, body) &&
        pila_check_array(&on.call, "joints", joints, capacity) &&
        check_pointer(&on, "count", count)) {
        *count = 0;
        for (pila_edge edge = pila_joints_of(joints_of(&on), on.id);
             pila_edges_next(&joints_of(&on)->edges, &edge); ++*count)
            if (*count < capacity) joints[*count] = pila_joint_handle(on.world, edge.index);
        pila_check_capacity(&on.call, "capacity", capacity, *count);
    }
    return end(&on);
}

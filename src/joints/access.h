/* One joint at a time. For code compiled at one lane. */
#ifndef PILA_JOINTS_ACCESS_H
#define PILA_JOINTS_ACCESS_H

#include "joints/joints.h"
#include "joints/record.h"

_Static_assert(FLOATS(joint_record) <= JOINT_FLOATS, "joints.h makes room for this");

INLINE joint_record *record_of_joint(const pila_joint_item *joint) {
    return (joint_record *)joint->record;
}

INLINE axis_record *axes_of_joint(const pila_joints *joints, const pila_joint_item *joint) {
    return (axis_record *)pila_joint_rules(joints, joint);
}

/* A pivot has the rules that it stands for. */
INLINE axis_rule rule_of_axis(const pila_joints *joints, const pila_joint_item *joint, int axis) {
    return joint->rules == NONE ? pivot_rule(axis) : axes_of_joint(joints, joint)[axis].rule;
}

/* Clears its warm start. */
INLINE void forget_forces(const pila_joints *joints, uint32_t index) {
    const pila_joint_item *joint = pila_joint_at(joints, index);
    pila_joint_mark_dirty(joints, index);
    record_of_joint(joint)->memory.pivot_force = vec_zero();
    for (int axis = 0; axis < JOINT_AXES && joint->rules != NONE; axis++)
        axes_of_joint(joints, joint)[axis].forces = (axis_forces){0};
}

#endif

/* The caller's axes, checked and turned into rules. Compiled at one lane. */
#ifndef PILA_JOINTS_RULES_H
#define PILA_JOINTS_RULES_H

#include <float.h>
#include <pila/joint.h>

#include "convert.h"
#include "joints/record.h"

/* The public number of a stored axis. */
INLINE int public_axis(int axis) {
    return axis < AXES ? axis : axis + PILA_AXIS_COUNT - JOINT_AXES;
}

/* The inverse, or -1 for an axis that 2D lacks. */
INLINE int stored_axis(int axis) {
    return axis < AXES                 ? axis
           : axis >= public_axis(AXES) ? axis - (PILA_AXIS_COUNT - JOINT_AXES)
                                       : -1;
}

/* Messages name the fields of `prefix`. */
bool PILA_N(check_axis)(pila_call *call, const char *prefix, int axis, const pila_joint_axis *given,
                        float metre, axis_rule *rule);

/* Checks every axis of a definition, and then the swing. */
bool PILA_N(check_axes)(pila_call *call, const pila_joint_axis given[PILA_AXIS_COUNT], float metre,
                        axis_rule rules[JOINT_AXES]);
bool PILA_N(check_swing)(pila_call *call, const axis_rule rules[JOINT_AXES]);

pila_joint_axis PILA_N(describe_axis)(axis_rule rule);

INLINE bool is_unlimited(axis_rule rule) {
    return rule.lower == -INFINITY && rule.upper == INFINITY;
}
INLINE bool axis_acts(axis_rule rule) {
    return !is_unlimited(rule) || rule.spring != 0 || rule.max_force > 0;
}

INLINE bool same_rule(axis_rule a, axis_rule b) {
    bool same = true;
    for (size_t i = 0; i < FLOATS(axis_rule); i++)
        same &= ((const float *)&a)[i] == ((const float *)&b)[i];
    return same;
}

/* Whether they hold the two origins together, and say no more of how those move. */
INLINE bool rules_pin(const axis_rule rules[JOINT_AXES]) {
    bool pins = !axis_acts(rules[DISTANCE_AXIS]);
    for (int axis = 0; axis < AXES; axis++)
        pins &= rules[axis].lower == 0 && rules[axis].upper == 0;
    return pins;
}

/* Whether a pivot does what these rules say. */
bool PILA_N(rules_are_pivot)(const axis_rule rules[JOINT_AXES]);

INLINE float infinite_if_greatest(float value) {
    return fabsf(value) >= FLT_MAX ? value * INFINITY : value;
}

INLINE axis_rule rule_in(const pila_joint_axis *given) {
    return (axis_rule){infinite_if_greatest(given->lower),
                       infinite_if_greatest(given->upper),
                       given->target,
                       infinite_if_greatest(given->hertz > 0 ? given->hertz : -given->stiffness),
                       given->damping_ratio,
                       given->speed,
                       infinite_if_greatest(given->max_force),
                       infinite_if_greatest(given->max_spring_force)};
}

#endif

/* Checking the rules of a joint's axes. */
#include "joints/rules.h"

#include <pila/limits.h>
#include <stdio.h>

/* The most swing, in radians, at which twist still has a meaning. */
#define MAX_SWING 3.0f

/* One axis, and the name of the field that is being checked. Names are made only for a message. */
typedef struct axis_check {
    pila_call *call;
    const char *prefix;
    char name[48];
} axis_check;

static const char *name_of(axis_check *on, const char *field) {
    snprintf(on->name, sizeof on->name, "%s.%s", on->prefix, field);
    return on->name;
}

static bool check_signed(axis_check *on, const char *field, float value, float limit) {
    return fabsf(value) <= limit || pila_check_signed(on->call, name_of(on, field), value, limit);
}

static bool check_size(axis_check *on, const char *field, float value, float limit) {
    return (value >= 0 && value <= limit) ||
           pila_check_not_negative(on->call, name_of(on, field), value, limit);
}

static bool check_or_infinite(axis_check *on, const char *field, float value) {
    return value == INFINITY || check_size(on, field, value, FLT_MAX);
}

static bool check_range(axis_check *on, int axis, const axis_rule *rule, float length) {
    return (rule->lower == -INFINITY || check_signed(on, "lower", rule->lower, length)) &&
           (rule->upper == INFINITY || check_signed(on, "upper", rule->upper, length)) &&
           (rule->lower <= rule->upper ||
            pila_fail(on->call, PILA_ERROR_ARGUMENT, "%s is %.9g, above upper, which is %.9g",
                      name_of(on, "lower"), rule->lower, rule->upper)) &&
           (axis != DISTANCE_AXIS || rule->upper > 0 ||
            pila_fail(on->call, PILA_ERROR_ARGUMENT, "%s is %g, and a distance must be above 0",
                      name_of(on, "upper"), rule->upper));
}

bool PILA_N(check_axis)(pila_call *call, const char *prefix, int axis, const pila_joint_axis *given,
                        float metre, axis_rule *rule) {
    axis_check on = {call, prefix, {0}};
    float length = axis_turns(axis) ? PILA_MAX_FACTOR : 2 * PILA_MAX_COORDINATE * metre;
    float hertz = infinite_if_greatest(given->hertz),
          stiffness = infinite_if_greatest(given->stiffness);
    *rule = rule_in(given);
    return (given->cookie == PILA_COOKIE ||
            pila_check_cookie(call, name_of(&on, "cookie"), given->cookie)) &&
           check_range(&on, axis, rule, length) &&
           check_signed(&on, "target", given->target, length) &&
           check_or_infinite(&on, "hertz", hertz) &&
           check_or_infinite(&on, "stiffness", stiffness) &&
           (hertz == 0 || stiffness == 0 ||
            pila_fail(call, PILA_ERROR_ARGUMENT,
                      "%s and stiffness are both given, and one must be 0",
                      name_of(&on, "hertz"))) &&
           check_size(&on, "damping_ratio", given->damping_ratio, PILA_MAX_FACTOR) &&
           check_signed(&on, "speed", given->speed,
                        axis_turns(axis) ? PILA_MAX_SPIN : PILA_MAX_SPEED * metre) &&
           check_or_infinite(&on, "max_force", rule->max_force) &&
           check_or_infinite(&on, "max_spring_force", rule->max_spring_force);
}

/* Of a rectangle with one side of no length, or else of the ellipse within it. */
static float greatest_swing(axis_rule x, axis_rule y) {
    enum { SAMPLES = 64 };
    float corner =
              real_sqrt(square(real_max(-x.lower, x.upper)) + square(real_max(-y.lower, y.upper))),
          most = 0;
    if (corner <= MAX_SWING || corner == INFINITY || x.lower == x.upper || y.lower == y.upper)
        return corner;
    for (int i = 0; i < SAMPLES; i++) {
        half_angle at = half_angle_of(2 * PI * (float)(i % (SAMPLES / 2)) / (SAMPLES / 2.0f) - PI);
        float side = i < SAMPLES / 2 ? 0.5f : -0.5f;
        most = real_max(square(lerp(x.lower, x.upper, 0.5f + side * at.cosine)) +
                            square(lerp(y.lower, y.upper, 0.5f + side * at.sine)),
                        most);
    }
    return real_sqrt(most) * (1 - 1e-5f);
}

bool PILA_N(check_swing)(pila_call *call, const axis_rule rules[JOINT_AXES]) {
    if (AXES == 2) return true;
    const axis_rule *turns = rules + FIRST_TURN;
    if (is_unlimited(turns[0]) && is_unlimited(turns[1]) && is_unlimited(rules[TWIST_AXIS]))
        return true;
    float swing = greatest_swing(turns[0], turns[1]);
    return swing <= MAX_SWING || pila_fail(call, PILA_ERROR_ARGUMENT,
                                           "axes TURN_X and TURN_Y allow a swing of %g, which must "
                                           "be within %g unless all three turns are free",
                                           swing, MAX_SWING);
}

bool PILA_N(check_axes)(pila_call *call, const pila_joint_axis given[PILA_AXIS_COUNT], float metre,
                        axis_rule rules[JOINT_AXES]) {
    static const char *const names[PILA_AXIS_COUNT] = {
        "axes[PILA_AXIS_X]",       "axes[PILA_AXIS_Y]",      "axes[PILA_AXIS_Z]",
        "axes[PILA_AXIS_TURN_X]",  "axes[PILA_AXIS_TURN_Y]", "axes[PILA_AXIS_TURN_Z]",
        "axes[PILA_AXIS_DISTANCE]"};
    for (int axis = 0; axis < JOINT_AXES; axis++)
        if (!PILA_N(check_axis)(call, names[public_axis(axis)], axis, &given[public_axis(axis)],
                                metre, &rules[axis]))
            return false;
    return PILA_N(check_swing)(call, rules);
}

pila_joint_axis PILA_N(describe_axis)(axis_rule rule) {
    return (pila_joint_axis){
        rule.lower, rule.upper,     rule.target, real_max(rule.spring, 0),  rule.damping_ratio,
        rule.speed, rule.max_force, PILA_COOKIE, real_max(-rule.spring, 0), rule.max_spring_force};
}

/* Even a field that does nothing must read back as it was given. */
bool PILA_N(rules_are_pivot)(const axis_rule rules[JOINT_AXES]) {
    for (int axis = 0; axis < JOINT_AXES; axis++)
        if (!same_rule(rules[axis], pivot_rule(axis))) return false;
    return true;
}

/* Checking a batch. It is large and nearly always right, so each part is first tested inline, and
 * only a part that fails is checked again, field by field, for the message. */
#include "batch/check.h"

#include <stdio.h>

#include "base/settings.h"
#include "given_batch.h"
#include "joints/rules.h"
#include "names.h"

typedef PILA_N(batch) public_batch;
typedef PILA_N(manifold) public_manifold;
typedef PILA_N(manifold_point) public_point;

static inline bool is_within(float value, float low, float high) {
    return (value >= low) & (value <= high);
}

/* `low` is 0 or -high. */
static bool refuse_value(pila_call *call, const char *field, float value, float low, float high) {
    return low == 0 ? pila_check_not_negative(call, field, value, high)
                    : pila_check_signed(call, field, value, high);
}

static inline bool check_value(pila_call *call, const char *field, float value, float low,
                               float high) {
    return is_within(value, low, high) || refuse_value(call, field, value, low, high);
}

static inline bool check_vec(pila_call *call, const char *field, public_vec given, float limit) {
    bool within = true;
    for (int axis = 0; axis < AXES; axis++)
        within &= real_abs(vec_at(vec_in(given), axis)) <= limit;
    return within || pila_check_components(call, field, &given, AXES, limit);
}

static bool check_column(pila_call *call, batch_column column, size_t count) {
    if (count && !column.at)
        return pila_fail(call, PILA_ERROR_ARGUMENT, "bodies.%s is NULL", column.name);
    for (size_t i = 0; i < count; i++) {
        if (is_within(column.at[i], column.low, column.high)) continue;
        char field[64];
        snprintf(field, sizeof field, "bodies.%s[%u]", column.name, (unsigned)i);
        return refuse_value(call, field, column.at[i], column.low, column.high);
    }
    return true;
}

static bool check_body(pila_call *call, const PILA_N(bodies) *bodies, size_t i) {
    rotor rotation = given_rotation(bodies, i);
    float inverse_mass = bodies->inverse_mass[i];
    if (!is_unit(rotor_dot(rotation, rotation)))
        return pila_fail(
            call, PILA_ERROR_ARGUMENT,
            "the rotation in bodies.qx, qy, qz and qw[%u] has length %g, and must be unit",
            (unsigned)i, real_sqrt(rotor_dot(rotation, rotation)));
    return inverse_mass == 0 || inverse_mass >= 1 / PILA_MAX_MASS ||
           pila_fail(call, PILA_ERROR_LIMIT,
                     "bodies.inverse_mass[%u] is %g, and must be 0 or at least %g", (unsigned)i,
                     inverse_mass, 1 / PILA_MAX_MASS);
}

static bool check_bodies(pila_call *call, const public_batch *batch) {
    size_t count = batch->bodies.count;
    if (!pila_check_signed(call, "bodies.count", (double)count, PILA_MAX_BODIES)) return false;
    batch_column columns[BATCH_COLUMNS];
    list_columns(columns, &batch->bodies, batch->units_per_metre);
    for (int column = 0; column < BATCH_COLUMNS; column++)
        if (!check_column(call, columns[column], count)) return false;
    for (size_t i = 0; i < count; i++)
        if (!check_body(call, &batch->bodies, i)) return false;
    return true;
}

static inline bool check_index(pila_call *call, const char *field, uint32_t index, size_t count) {
    return index < count || pila_fail(call, PILA_ERROR_ARGUMENT,
                                      "%s is %u, and must be below bodies.count, which is %u",
                                      field, (unsigned)index, (unsigned)count);
}

static inline bool check_pair(pila_call *call, uint32_t a, uint32_t b, size_t count) {
    return check_index(call, "a", a, count) && check_index(call, "b", b, count) &&
           (a != b ||
            pila_fail(call, PILA_ERROR_ARGUMENT,
                      "b is %u, as is a: a body cannot be paired with itself", (unsigned)b));
}

static inline bool check_normal(pila_call *call, public_vec normal) {
    return is_unit(vec_length_squared(vec_in(normal))) ||
           pila_fail(call, PILA_ERROR_ARGUMENT, "normal has length %g, and must be unit",
                     vec_length(vec_in(normal)));
}

static inline bool check_points(pila_call *call, const public_manifold *given, float far) {
    static const char *const fields[][3] = {
        {"points[0].position", "points[0].separation", "points[0].impulse"},
        {"points[1].position", "points[1].separation", "points[1].impulse"},
        {"points[2].position", "points[2].separation", "points[2].impulse"},
        {"points[3].position", "points[3].separation", "points[3].impulse"}};
    if (given->point_count < 1 || given->point_count > POINTS)
        return pila_check_between(call, "point_count", given->point_count, 1, POINTS);
    for (int i = 0; i < given->point_count; i++) {
        const public_point *point = &given->points[i];
        if (!check_vec(call, fields[i][0], point->position, far) ||
            !check_value(call, fields[i][1], point->separation, -far, far) ||
            !check_value(call, fields[i][2], point->impulse, 0, PILA_MAX_FORCE))
            return false;
    }
    return true;
}

static bool check_manifold(pila_call *call, const public_batch *batch,
                           const public_manifold *given) {
    return check_pair(call, given->a, given->b, batch->bodies.count) &&
           check_normal(call, given->normal) &&
           check_value(call, "friction", given->friction, 0, PILA_MAX_FACTOR) &&
           (is_within(given->restitution, 0, 1) ||
            pila_check_between(call, "restitution", given->restitution, 0, 1)) &&
           check_points(call, given, PILA_MAX_COORDINATE * batch->units_per_metre) &&
           check_vec(call, "friction_impulse", given->friction_impulse, PILA_MAX_FORCE) &&
           check_value(call, "twist_impulse", given_twist(given), -PILA_MAX_FORCE, PILA_MAX_FORCE);
}

static bool check_manifolds(pila_call *call, const public_batch *batch) {
    if (!pila_check_signed(call, "manifold_count", (double)batch->manifold_count,
                           PILA_MAX_CONTACTS) ||
        !pila_check_array(call, "manifolds", batch->manifolds, batch->manifold_count))
        return false;
    call->list = "manifolds";
    for (call->item = 0; call->item < batch->manifold_count; call->item++)
        if (!check_manifold(call, batch, &batch->manifolds[call->item])) return false;
    call->list = NULL;
    return true;
}

static bool check_impulses(pila_call *call, const PILA_N(batch_joint) *given) {
    static const char *const names[] = {"limit", "spring", "motor"};
    for (int axis = 0; axis < JOINT_AXES; axis++) {
        pila_axis_impulses impulses = given->impulses[public_axis(axis)];
        const float values[] = {impulses.limit, impulses.spring, impulses.motor};
        for (int i = 0; i < 3; i++) {
            if (real_abs(values[i]) <= PILA_MAX_FORCE) continue;
            char field[48];
            snprintf(field, sizeof field, "impulses[%d].%s", public_axis(axis), names[i]);
            return pila_check_signed(call, field, values[i], PILA_MAX_FORCE);
        }
    }
    return true;
}

static bool check_joint(pila_call *call, const public_batch *batch,
                        const PILA_N(batch_joint) *given) {
    float far = PILA_MAX_COORDINATE * batch->units_per_metre;
    axis_rule rules[JOINT_AXES];
    rotor rotation;
    return pila_check_cookie(call, "cookie", given->cookie) &&
           check_pair(call, given->a, given->b, batch->bodies.count) &&
           check_vec(call, "frame_a.position", given->frame_a.position, far) &&
           check_rotation(call, "frame_a.rotation", given->frame_a.rotation, &rotation) &&
           check_vec(call, "frame_b.position", given->frame_b.position, far) &&
           check_rotation(call, "frame_b.rotation", given->frame_b.rotation, &rotation) &&
           PILA_N(check_axes)(call, given->axes, batch->units_per_metre, rules) &&
           check_impulses(call, given) && check_value(call, "twist", given->twist, -2 * PI, 2 * PI);
}

static bool check_joints(pila_call *call, const public_batch *batch) {
    if (!pila_check_signed(call, "joint_count", (double)batch->joint_count, PILA_MAX_JOINTS) ||
        !pila_check_array(call, "joints", batch->joints, batch->joint_count))
        return false;
    call->list = "joints";
    for (call->item = 0; call->item < batch->joint_count; call->item++)
        if (!check_joint(call, batch, &batch->joints[call->item])) return false;
    call->list = NULL;
    return true;
}

bool PILA_N(check_batch)(pila_call *call, const public_batch *batch, pila_settings *resolved) {
    return pila_check_pointer(call, "batch", batch) &&
           pila_check_cookie(call, "batch.cookie", batch->cookie) &&
           pila_check_settings(call, &batch->settings, resolved) &&
           pila_check_units(call, batch->units_per_metre) &&
           check_vec(call, "gravity", batch->gravity,
                     PILA_MAX_ACCELERATION * batch->units_per_metre) &&
           check_bodies(call, batch) && check_manifolds(call, batch) && check_joints(call, batch);
}

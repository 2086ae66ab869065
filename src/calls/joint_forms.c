/* The definitions of the usual joints. */
#include "calls/joint_calls.h"

enum { X = 1 << PILA_AXIS_X, TURN_Z = 1 << PILA_AXIS_TURN_Z, ALL_TURNS = 7 << PILA_AXIS_TURN_X };

joint_def PILA_N(joint_def_default)(void) {
    PILA_N(pose) frame = {.rotation = rotation_out(rotor_identity())};
    joint_def def = {.frame_a = frame,
                     .frame_b = frame,
                     .break_force = INFINITY,
                     .break_torque = INFINITY,
                     .cookie = PILA_COOKIE};
    for (int axis = 0; axis < PILA_AXIS_COUNT; axis++) def.axes[axis] = pila_joint_axis_default();
    return def;
}

static joint_def locked_but(unsigned free, pila_body a, pila_body b, public_vec anchor,
                            public_rotation rotation) {
    joint_def def = PILA_N(joint_def_default)();
    def.a = a;
    def.b = b;
    def.frame_a = def.frame_b = (PILA_N(pose)){anchor, rotation};
    for (int axis = 0; axis < PILA_AXIS_DISTANCE; axis++)
        if (!(free >> axis & 1)) def.axes[axis].lower = def.axes[axis].upper = 0;
    return def;
}

/* Not a number if it has no direction. */
static vec unit_vector(public_vec given) {
    vec scaled = vec_scale(vec_in(given), 1 / vec_max_component(vec_abs(vec_in(given))));
    return vec_scale(scaled, 1 / vec_length(scaled));
}

/* The shortest rotation from one unit vector to another, or half a turn about y. */
static rotor rotor_between(vec from, vec to) {
    vec middle = vec_add(from, to);
    spin sine = cross(from, to);
    if (vec_dot(from, to) < 0 && spin_dot(sine, sine) < 1e-24f) {
#if AXES == 3
        return (rotor){vec_unit(1), 0};
#else
        return (rotor){1, 0};
#endif
    }
    float cosine = vec_dot(from, to) >= 0 ? vec_dot(from, middle)
                                          : spin_dot(sine, sine) / (1 - vec_dot(from, to));
    return rotor_normalise((rotor){sine, cosine});
}

/* The arithmetic follows the library's floating-point modes, so that its bits are the same. */
static public_rotation rotation_toward(int axis, public_vec direction) {
    pila_float_modes modes = pila_float_modes_enter();
    public_rotation rotation = rotation_out(rotor_between(vec_unit(axis), unit_vector(direction)));
    pila_float_modes_leave_with(modes, &rotation);
    return rotation;
}

joint_def PILA_N(slider_joint)(pila_body a, pila_body b, public_vec anchor, public_vec axis) {
    return locked_but(X, a, b, anchor, rotation_toward(0, axis));
}

joint_def PILA_N(weld_joint)(pila_body a, pila_body b, public_vec anchor) {
    return locked_but(0, a, b, anchor, rotation_out(rotor_identity()));
}

joint_def PILA_N(distance_joint)(pila_body a, pila_body b, public_vec anchor_a,
                                 public_vec anchor_b) {
    joint_def def = locked_but(~0u, a, b, anchor_a, rotation_out(rotor_identity()));
    pila_float_modes modes = pila_float_modes_enter();
    float length = vec_length(vec_sub(vec_in(anchor_b), vec_in(anchor_a)));
    pila_float_modes_leave_with(modes, &length);
    def.frame_b.position = anchor_b;
    def.axes[PILA_AXIS_DISTANCE].lower = def.axes[PILA_AXIS_DISTANCE].upper = length;
    return def;
}

#if AXES == 3

pila3_joint_def pila3_ball_joint(pila_body a, pila_body b, pila_vec3 anchor, pila_vec3 axis) {
    return locked_but(ALL_TURNS, a, b, anchor, rotation_toward(2, axis));
}

pila3_joint_def pila3_hinge_joint(pila_body a, pila_body b, pila_vec3 anchor, pila_vec3 axis) {
    return locked_but(TURN_Z, a, b, anchor, rotation_toward(2, axis));
}

/* Takes z to the axle, and then turns about that until x is as near to `up` as it can be. */
static rotor wheel_frame(pila_vec3 up, pila_vec3 axle) {
    rotor swing = rotor_between(vec_unit(2), unit_vector(axle));
    vec level = into_basis(basis_of(swing), unit_vector(up));
    float length = real_sqrt(square(level.x) + square(level.y));
    if (!(length > 1e-5f)) return rotor_scale(swing, NAN);
    rotor twist = level.x >= 0 ? (rotor){{0, 0, level.y}, length + level.x}
                               : (rotor){{0, 0, length - level.x}, level.y};
    return rotor_normalise(rotor_mul(swing, twist));
}

pila3_joint_def pila3_wheel_joint(pila_body a, pila_body b, pila_vec3 anchor, pila_vec3 up,
                                  pila_vec3 axle) {
    pila_float_modes modes = pila_float_modes_enter();
    pila_quat rotation = rotation_out(wheel_frame(up, axle));
    pila_float_modes_leave_with(modes, &rotation);
    return locked_but(X | TURN_Z, a, b, anchor, rotation);
}

#else

pila2_joint_def pila2_hinge_joint(pila_body a, pila_body b, pila_vec2 anchor) {
    return locked_but(TURN_Z, a, b, anchor, 0);
}

pila2_joint_def pila2_wheel_joint(pila_body a, pila_body b, pila_vec2 anchor, pila_vec2 up) {
    return locked_but(X | TURN_Z, a, b, anchor, rotation_toward(0, up));
}

#endif

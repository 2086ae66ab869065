/* Joints. A definition begins as one of the usual joints, and the options then adjust it. */
#include "bridge.h"

static pila3_joint_def def;
static pila_joint_axis *rule; /* an axis of `def` */
static pila3_pose *frame;     /* likewise a frame */

OPTION(joint, collide, def.collide, bool)
OPTION(joint, local, def.local, bool)
OPTION(joint, breakForce, def.break_force, float)
OPTION(joint, breakTorque, def.break_torque, float)
OPTION(joint, user, def.user, uint64_t)

OPTION(axis, lower, rule->lower, float)
OPTION(axis, upper, rule->upper, float)
OPTION(axis, target, rule->target, float)
OPTION(axis, hertz, rule->hertz, float)
OPTION(axis, stiffness, rule->stiffness, float)
OPTION(axis, dampingRatio, rule->damping_ratio, float)
OPTION(axis, maxSpringForce, rule->max_spring_force, float)
OPTION(axis, speed, rule->speed, float)
OPTION(axis, maxForce, rule->max_force, float)

VECTOR_OPTION(frame, position, frame->position)
ROTATION_OPTION(frame, rotation, frame->rotation)

EXPORT("beginAxis") void begin_axis(int axis) { rule = &def.axes[axis]; }

EXPORT("beginFrame") void begin_frame(bool of_b) {
    frame = of_b ? &def.frame_b : &def.frame_a;
    *frame = pila3_joint_def_default().frame_a;
}

EXPORT("beginJoint.free") void begin_free(uint64_t a, uint64_t b) {
    def = pila3_joint_def_default();
    def.a = body_of(a);
    def.b = body_of(b);
}

EXPORT("beginJoint.ball") void begin_ball(uint64_t a, uint64_t b, XYZ(anchor), XYZ(axis)) {
    def = pila3_ball_joint(body_of(a), body_of(b), VECTOR(anchor), VECTOR(axis));
}

EXPORT("beginJoint.hinge") void begin_hinge(uint64_t a, uint64_t b, XYZ(anchor), XYZ(axis)) {
    def = pila3_hinge_joint(body_of(a), body_of(b), VECTOR(anchor), VECTOR(axis));
}

EXPORT("beginJoint.slider") void begin_slider(uint64_t a, uint64_t b, XYZ(anchor), XYZ(axis)) {
    def = pila3_slider_joint(body_of(a), body_of(b), VECTOR(anchor), VECTOR(axis));
}

EXPORT("beginJoint.weld") void begin_weld(uint64_t a, uint64_t b, XYZ(anchor)) {
    def = pila3_weld_joint(body_of(a), body_of(b), VECTOR(anchor));
}

EXPORT("beginJoint.wheel")
void begin_wheel(uint64_t a, uint64_t b, XYZ(anchor), XYZ(up), XYZ(axle)) {
    def = pila3_wheel_joint(body_of(a), body_of(b), VECTOR(anchor), VECTOR(up), VECTOR(axle));
}

EXPORT("beginJoint.distance")
void begin_distance(uint64_t a, uint64_t b, XYZ(anchor_a), XYZ(anchor_b)) {
    def = pila3_distance_joint(body_of(a), body_of(b), VECTOR(anchor_a), VECTOR(anchor_b));
}

EXPORT("createJoint") pila_status create_joint(void) {
    pila_joint joint = {0};
    pila_status status = pila3_joint_create(world, &def, &joint);
    put_joint(joint);
    return status;
}

EXPORT("destroyJoint") pila_status destroy_joint(uint64_t joint) {
    return pila3_joint_destroy(world, joint_of(joint));
}

EXPORT("hasJoint") pila_status has_joint(uint64_t joint) {
    put_number(pila3_joint_exists(world, joint_of(joint)));
    return PILA_OK;
}

EXPORT("readJoint") pila_status read_joint(uint64_t joint) {
    pila3_joint_state state = {0};
    pila_status status = pila3_joint_get_state(world, joint_of(joint), &state);
    if (status == PILA_OK) status = pila3_joint_get_def(world, joint_of(joint), &def);
    put_body(def.a);
    put_body(def.b);
    put_number((double)def.user);
    for (int axis = 0; axis < PILA_AXIS_COUNT; axis++) put_number(state.positions[axis]);
    put_vector(state.force);
    put_vector(state.torque);
    return status;
}

/* Begins from the axis as a live joint has it. */
EXPORT("beginAxisOf") pila_status begin_axis_of(uint64_t joint, int axis) {
    begin_axis(axis);
    return pila3_joint_get_axis(world, joint_of(joint), axis, rule);
}

EXPORT("applyAxis") pila_status apply_axis(uint64_t joint, int axis) {
    return pila3_joint_set_axis(world, joint_of(joint), axis, rule);
}

EXPORT("applyFrames") pila_status apply_frames(uint64_t joint, bool a, bool b, bool local) {
    return pila3_joint_set_frames(world, joint_of(joint), a ? &def.frame_a : NULL,
                                  b ? &def.frame_b : NULL, local);
}

EXPORT("setJointBreaking") pila_status set_breaking(uint64_t joint, float force, float torque) {
    return pila3_joint_set_breaking(world, joint_of(joint), force, torque);
}

EXPORT("listJointsOf")
pila_status list_joints_of(pila_joint *joints, size_t capacity, uint64_t body) {
    size_t count = 0;
    pila_status status = pila3_body_get_joints(world, body_of(body), joints, capacity, &count);
    return put_joints(status, joints, capacity, count);
}

// A free ball joint is Bullet's point constraint, and any other its constraint of six axes.
#include "engines/bullet_joints.h"

#include "engines/traits.h"

namespace {

bool is_free_ball(const scene_joint &joint) {
    const pila_joint_axis *axes = joint.axes;
    return kind_of_joint(&joint, 3) == JOINT_BALL && !axis_has_limit(&axes[PILA_AXIS_TURN_X]) &&
           !axis_has_limit(&axes[PILA_AXIS_TURN_Z]) && axes[PILA_AXIS_TURN_Z].max_force == 0;
}

// Bullet numbers the axes as Pila does, but its turns are Euler angles of the opposite sign. So a
// cone becomes a pyramid. A lower limit above the upper one leaves an axis free.
void set_axis(btGeneric6DofSpring2Constraint &made, int index, const pila_joint_axis &axis) {
    bool is_turn = index >= PILA_AXIS_TURN_X;
    if (!axis_has_limit(&axis))
        made.setLimit(index, 1, -1);
    else if (is_turn)
        made.setLimit(index, -axis_upper(&axis), -axis_lower(&axis));
    else
        made.setLimit(index, axis_lower(&axis), axis_upper(&axis));
    made.enableMotor(index, axis.max_force > 0);
    made.setMaxMotorForce(index, axis_max_force(&axis));
    made.setTargetVelocity(index, -axis.speed); // a sliding motor has the opposite sign too
}

} // namespace

BulletJoint::BulletJoint(const scene_joint &joint, btRigidBody &a, btRigidBody &b)
    : joint(&joint), on_a(a.getWorldTransform().inverseTimes(to_bullet(joint.frames[0]))),
      on_b(b.getWorldTransform().inverseTimes(to_bullet(joint.frames[1]))) {
    if (is_free_ball(joint)) {
        made = std::make_unique<btPoint2PointConstraint>(a, b, on_a.getOrigin(), on_b.getOrigin());
        return;
    }
    auto *general = new btGeneric6DofSpring2Constraint(a, b, on_a, on_b);
    made.reset(general);
    for (int i = 0; i < PILA_AXIS_DISTANCE; i++) set_axis(*general, i, joint.axes[i]);
}

float BulletJoint::gap() const {
    btTransform frame = made->getRigidBodyA().getWorldTransform() * on_a;
    btVector3 end = made->getRigidBodyB().getWorldTransform() * on_b.getOrigin();
    return scene_joint_gap(joint->axes, from_bullet(frame.invXform(end)));
}

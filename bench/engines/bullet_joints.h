// A scene's joints in Bullet.
#ifndef BENCH_ENGINES_BULLET_JOINTS_H
#define BENCH_ENGINES_BULLET_JOINTS_H

#include "engines/bullet_shapes.h"

class BulletJoint {
  public:
    // The joint has no spring, and is not of the kinds JOINT_DISTANCE and JOINT_OTHER.
    BulletJoint(const scene_joint &joint, btRigidBody &a, btRigidBody &b);

    btTypedConstraint *constraint() const { return made.get(); }
    float gap() const;

  private:
    const scene_joint *joint;
    btTransform on_a, on_b; // the frames, each in its body's axes
    std::unique_ptr<btTypedConstraint> made;
};

#endif

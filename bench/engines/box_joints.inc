/* The joints that Box2D and Box3D spell alike. See box.inc. */

/* Gives a definition the limits, spring and motor of an axis, under the names that it has for them.
 */
#define SET_AXIS(def, axis, lower_name, upper_name, target_name, force_name)                       \
    do {                                                                                           \
        (def).enableLimit = axis_has_limit(axis);                                                  \
        if ((def).enableLimit) (def).lower_name = axis_lower(axis);                                \
        if ((def).enableLimit) (def).upper_name = axis_upper(axis);                                \
        (def).enableSpring = (axis)->hertz > 0;                                                    \
        (def).hertz = (axis)->hertz;                                                               \
        (def).dampingRatio = (axis)->damping_ratio;                                                \
        (def).target_name = (axis)->target;                                                        \
        (def).enableMotor = (axis)->max_force > 0;                                                 \
        (def).force_name = axis_max_force(axis);                                                   \
        (def).motorSpeed = (axis)->speed;                                                          \
    } while (0)

static BOX(JointId) add_hinge(BOX(WorldId) world, BOX(JointDef) base, const pila_joint_axis *turn) {
    BOX(RevoluteJointDef) def = BOX(DefaultRevoluteJointDef)();
    def.base = base;
    SET_AXIS(def, turn, lowerAngle, upperAngle, targetAngle, maxMotorTorque);
    return BOX(CreateRevoluteJoint)(world, &def);
}

static BOX(JointId) add_slider(BOX(WorldId) world, BOX(JointDef) base, const pila_joint_axis *x) {
    BOX(PrismaticJointDef) def = BOX(DefaultPrismaticJointDef)();
    def.base = base;
    SET_AXIS(def, x, lowerTranslation, upperTranslation, targetTranslation, maxMotorForce);
    return BOX(CreatePrismaticJoint)(world, &def);
}

static BOX(JointId) add_weld(BOX(WorldId) world, BOX(JointDef) base) {
    BOX(WeldJointDef) def = BOX(DefaultWeldJointDef)();
    def.base = base;
    return BOX(CreateWeldJoint)(world, &def);
}

/* It is rigid unless its spring is on, and a spring of 0 Hz leaves it slack. */
static BOX(JointId)
    add_distance(BOX(WorldId) world, BOX(JointDef) base, const pila_joint_axis *rule) {
    BOX(DistanceJointDef) def = BOX(DefaultDistanceJointDef)();
    def.base = base;
    SET_AXIS(def, rule, minLength, maxLength, length, maxMotorForce);
    def.enableSpring = rule->lower != rule->upper;
    def.length = fmaxf(def.enableSpring ? rule->target : rule->upper, 1e-6f);
    return BOX(CreateDistanceJoint)(world, &def);
}

static BOX(JointId)
    add_joint(BOX(WorldId) world, BOX(BodyId) a, BOX(BodyId) b, const scene_joint *joint) {
    BOX(JointDef) base = BOX(DefaultRevoluteJointDef)().base;
    base.bodyIdA = a;
    base.bodyIdB = b;
    base.localFrameA = BOX(InvMulTransforms)(BOX(Body_GetTransform)(a), pose_of(&joint->frames[0]));
    base.localFrameB = BOX(InvMulTransforms)(BOX(Body_GetTransform)(b), pose_of(&joint->frames[1]));
    base.collideConnected = joint->collide;
    const pila_joint_axis *axes = joint->axes;
    switch (kind_of_joint(joint, DIMENSION)) {
    case JOINT_HINGE: return add_hinge(world, base, &axes[PILA_AXIS_TURN_Z]);
    case JOINT_SLIDER: return add_slider(world, base, &axes[PILA_AXIS_X]);
    case JOINT_WELD: return add_weld(world, base);
    case JOINT_DISTANCE: return add_distance(world, base, &axes[PILA_AXIS_DISTANCE]);
    default: return add_own_joint(world, base, joint);
    }
}

/* By the same rule as for every other engine. */
static float gap_of(BOX(JointId) id, const scene_joint *joint) {
    BOX(Transform)
    a = BOX(MulTransforms)(BOX(Body_GetTransform)(BOX(Joint_GetBodyA)(id)),
                           BOX(Joint_GetLocalFrameA)(id));
    vector end = BOX(Body_GetWorldPoint)(BOX(Joint_GetBodyB)(id), BOX(Joint_GetLocalFrameB)(id).p);
    return scene_joint_gap(joint->axes, from_box(BOX(InvTransformPoint)(a, end)));
}

// The adapter for Bullet. It has no substeps, so it keeps its own default of 10 iterations.
#include "engines/bullet_joints.h"
#include "engines/engine.h"

#include <cmath>
#include <cstdio>
#include <memory>
#include <vector>

namespace {

// Bullet's own filters have 32 bits, and no families. A body's user pointer is the scene's body.
struct Filter final : btOverlapFilterCallback {
    static const scene_body &body_of(const btBroadphaseProxy *proxy) {
        auto *object = static_cast<const btCollisionObject *>(proxy->m_clientObject);
        return *static_cast<const scene_body *>(object->getUserPointer());
    }
    bool needBroadphaseCollision(btBroadphaseProxy *first,
                                 btBroadphaseProxy *second) const override {
        const scene_body &a = body_of(first), &b = body_of(second);
        bool are_kin = a.details && a.details->family && a.details->family == b.details->family;
        return (a.type == PILA_BODY_DYNAMIC || b.type == PILA_BODY_DYNAMIC) && !are_kin &&
               !a.is_sensor && !b.is_sensor && (a.filter.category & b.filter.mask) &&
               (b.filter.category & a.filter.mask);
    }
};

// The bodies come first: the world's destructor still reads them.
struct World {
    BulletShapes shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    std::vector<std::pair<size_t, scene_motion>> kinematic;
    btRigidBody anchor{0, nullptr, nullptr}; // which stands for the world in joints
    std::vector<BulletJoint> joints;
    Filter filter;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broad_phase, &solver, &configuration};
    std::vector<btTransform> frames; // of each body's shape, in the axes of the scene's
    btScalar step_seconds = 0;
};

// Bullet has only a diagonal, in the axes of the shape's frame.
btVector3 inertia_of(const scene_body &body, const BulletShape &shape, btScalar mass) {
    btVector3 inertia = shape.compound_inertia * mass;
    if (mass == 0) return inertia;
    if (body.details) {
        pila_vec3 d = body.details->inertia, p = body.details->products;
        btMatrix3x3 tensor(d.x, p.x, p.z, p.x, d.y, p.y, p.z, p.y, d.z);
        tensor = shape.frame.getBasis().transposeTimes(tensor * shape.frame.getBasis());
        return {tensor[0][0], tensor[1][1], tensor[2][2]};
    }
    if (body.shape != SCENE_COMPOUND) shape.shape->calculateLocalInertia(mass, inertia);
    return inertia;
}

void set_details(btRigidBody &made, const scene_details &details) {
    auto unlocked = [&](uint32_t lock) { return details.locks & lock ? 0.0f : 1.0f; };
    made.setLinearFactor({unlocked(PILA_LOCK_X), unlocked(PILA_LOCK_Y), unlocked(PILA_LOCK_Z)});
    made.setAngularFactor(
        {unlocked(PILA_LOCK_TURN_X), unlocked(PILA_LOCK_TURN_Y), unlocked(PILA_LOCK_TURN_Z)});
    if (!details.can_sleep) made.setActivationState(DISABLE_DEACTIVATION);
    if (details.is_asleep) made.setActivationState(ISLAND_SLEEPING); // unless that is disabled
}

btRigidBody *make_body(const scene_body &body, const BulletShape &shape) {
    btScalar mass = body.type == PILA_BODY_DYNAMIC ? scene_body_mass(&body, 3) : 0;
    btRigidBody::btRigidBodyConstructionInfo def(mass, nullptr, shape.shape,
                                                 inertia_of(body, shape, mass));
    def.m_startWorldTransform = to_bullet(body.motion) * shape.frame;
    // Bullet multiplies a pair's coefficients, and its damping is the share lost in a second.
    def.m_friction = std::sqrt(body.friction);
    def.m_restitution = std::sqrt(body.restitution);
    def.m_linearDamping = 1 - std::exp(-body.linear_damping);
    def.m_angularDamping = 1 - std::exp(-body.angular_damping);
    return new btRigidBody(def);
}

void add_body(World &world, const scene_body &body, bool sleep) {
    BulletShape shape = world.shapes.get(body);
    btRigidBody *made = make_body(body, shape);
    made->setUserPointer(const_cast<scene_body *>(&body));
    world.frames.push_back(shape.frame);
    world.bodies.emplace_back(made);
    if (body.type == PILA_BODY_KINEMATIC) {
        made->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        world.kinematic.emplace_back(world.bodies.size() - 1, body.motion);
    }
    world.dynamics.addRigidBody(made);
    if (body.type == PILA_BODY_STATIC) return;
    if (!sleep || body.type == PILA_BODY_KINEMATIC) made->setActivationState(DISABLE_DEACTIVATION);
    made->setGravity(world.dynamics.getGravity() * body.gravity_scale);
    made->setLinearVelocity(to_bullet(body.motion.velocity));
    made->setAngularVelocity(to_bullet(body.motion.spin));
    if (body.details && body.type == PILA_BODY_DYNAMIC) set_details(*made, *body.details);
}

void add_joint(World &world, const scene_joint &joint) {
    btRigidBody &a = joint.a == SCENE_WORLD ? world.anchor : *world.bodies[joint.a];
    const BulletJoint &made = world.joints.emplace_back(joint, a, *world.bodies[joint.b]);
    world.dynamics.addConstraint(made.constraint(), !joint.collide);
}

void get_version(char *text, size_t size) {
    std::snprintf(text, size, "%d.%02d", btGetVersion() / 100, btGetVersion() % 100);
}

void *create(const scene *scene, const pila_settings *settings) {
    auto *world = new World;
    world->step_seconds = static_cast<btScalar>(settings->step_seconds);
    world->dynamics.setGravity(to_bullet(scene->gravity));
    world->dynamics.setForceUpdateAllAabbs(false);
    if (traits_of_scene(scene) & TRAIT_FILTERS)
        world->dynamics.getPairCache()->setOverlapFilterCallback(&world->filter);
    for (size_t i = 0; i < scene->count; i++) add_body(*world, scene->bodies[i], settings->sleep);
    for (size_t i = 0; i < scene->joint_count; i++) add_joint(*world, scene->joints[i]);
    return world;
}

btTransform origin_of(const World &world, size_t index) {
    return world.bodies[index]->getWorldTransform() * world.frames[index].inverse();
}

// Bullet takes a kinematic body's velocity from the poses that it is given.
void step(void *opaque) {
    auto *world = static_cast<World *>(opaque);
    for (const auto &[index, motion] : world->kinematic) {
        btTransform next;
        btTransformUtil::integrateTransform(origin_of(*world, index), to_bullet(motion.velocity),
                                            to_bullet(motion.spin), world->step_seconds, next);
        world->bodies[index]->setWorldTransform(next * world->frames[index]);
    }
    world->dynamics.stepSimulation(world->step_seconds, 0);
}

void get_motion(void *opaque, size_t index, scene_motion *motion) {
    const btRigidBody &body = *static_cast<World *>(opaque)->bodies[index];
    btTransform origin = origin_of(*static_cast<World *>(opaque), index);
    motion->position =
        from_bullet(body.getInvMass() > 0 ? body.getCenterOfMassPosition() : origin.getOrigin());
    motion->velocity = from_bullet(body.getLinearVelocity());
    btQuaternion q = origin.getRotation();
    motion->rotation = {q.x(), q.y(), q.z(), q.w()};
}

void cast_rays(void *opaque, const pila3_ray *rays, size_t count, float *fractions) {
    for (size_t i = 0; i < count; i++) {
        btVector3 from = to_bullet(rays[i].origin), to = from + to_bullet(rays[i].translation);
        btCollisionWorld::ClosestRayResultCallback hit(from, to);
        static_cast<World *>(opaque)->dynamics.rayTest(from, to, hit);
        fractions[i] = hit.m_closestHitFraction;
    }
}

double measure_gap(void *opaque) {
    const auto &joints = static_cast<World *>(opaque)->joints;
    double mean = 0;
    for (const BulletJoint &joint : joints)
        mean += joint.gap() / static_cast<double>(joints.size());
    return mean;
}

// Left to the world, each body's removal would search every pair.
void destroy(void *opaque) {
    auto *world = static_cast<World *>(opaque);
    for (const BulletJoint &joint : world->joints) { // a body must have none when it is destroyed
        btTypedConstraint *constraint = joint.constraint();
        constraint->getRigidBodyA().removeConstraintRef(constraint);
        constraint->getRigidBodyB().removeConstraintRef(constraint);
    }
    btOverlappingPairCache &pairs = *world->broad_phase.getOverlappingPairCache();
    while (int count = pairs.getNumOverlappingPairs()) {
        const btBroadphasePair &last = pairs.getOverlappingPairArray()[count - 1];
        pairs.removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, &world->dispatcher);
    }
    delete world;
}

constexpr unsigned traits = TRAIT_SURFACES | TRAIT_COMPLEX_SHAPES | TRAIT_JOINTS | TRAIT_FILTERS |
                            TRAIT_DETAILS | TRAIT_ROUNDING | TRAIT_TWO_SIDES;

} // namespace

const engine bullet_engine = {false,      true,      traits,  get_version, create,  step,
                              get_motion, cast_rays, destroy, nullptr,     nullptr, measure_gap};

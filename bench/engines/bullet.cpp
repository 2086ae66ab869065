// The adapter for Bullet. It has no substeps, so it keeps its own default of 10 iterations.
#include "engines/bullet_shapes.h"
#include "engines/engine.h"

#include <cmath>
#include <cstdio>
#include <memory>
#include <vector>

namespace {

// The bodies come first: the world's destructor still reads them.
struct World {
    BulletShapes shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    std::vector<std::pair<btRigidBody *, scene_motion>> kinematic;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broad_phase, &solver, &configuration};
    std::vector<btQuaternion> frames; // of each body's shape, in the axes of the scene's
    btScalar step_seconds = 0;
};

pila_vec3 from_bullet(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }

btRigidBody *make_body(const scene_body &body, const BulletShape &shape) {
    btScalar mass = body.type == PILA_BODY_DYNAMIC ? scene_body_mass(&body, 3) : 0;
    btVector3 inertia = shape.compound_inertia * mass;
    if (body.shape != SCENE_COMPOUND) shape.shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo def(mass, nullptr, shape.shape, inertia);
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
    world.frames.push_back(shape.frame.getRotation());
    world.bodies.emplace_back(made);
    if (body.type == PILA_BODY_KINEMATIC) {
        made->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        world.kinematic.emplace_back(made, body.motion);
    }
    world.dynamics.addRigidBody(made);
    if (body.type == PILA_BODY_STATIC) return;
    if (!sleep || body.type == PILA_BODY_KINEMATIC) made->setActivationState(DISABLE_DEACTIVATION);
    made->setGravity(world.dynamics.getGravity() * body.gravity_scale);
    made->setLinearVelocity(to_bullet(body.motion.velocity));
    made->setAngularVelocity(to_bullet(body.motion.spin));
}

void get_version(char *text, size_t size) {
    std::snprintf(text, size, "%d.%02d", btGetVersion() / 100, btGetVersion() % 100);
}

void *create(const scene *scene, const pila_settings *settings) {
    auto *world = new World;
    world->step_seconds = static_cast<btScalar>(settings->step_seconds);
    world->dynamics.setGravity({0, -scene->gravity, 0});
    world->dynamics.setForceUpdateAllAabbs(false);
    for (size_t i = 0; i < scene->count; i++) add_body(*world, scene->bodies[i], settings->sleep);
    return world;
}

// Bullet takes a kinematic body's velocity from the poses that it is given.
void step(void *opaque) {
    auto *world = static_cast<World *>(opaque);
    for (const auto &[body, motion] : world->kinematic) {
        btTransform next;
        btTransformUtil::integrateTransform(body->getWorldTransform(), to_bullet(motion.velocity),
                                            to_bullet(motion.spin), world->step_seconds, next);
        body->setWorldTransform(next);
    }
    world->dynamics.stepSimulation(world->step_seconds, 0);
}

void get_motion(void *opaque, size_t index, scene_motion *motion) {
    const btRigidBody &body = *static_cast<World *>(opaque)->bodies[index];
    motion->position = from_bullet(body.getCenterOfMassPosition());
    motion->velocity = from_bullet(body.getLinearVelocity());
    btQuaternion q = body.getOrientation() * static_cast<World *>(opaque)->frames[index].inverse();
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

// Left to the world, each body's removal would search every pair.
void destroy(void *opaque) {
    auto *world = static_cast<World *>(opaque);
    btOverlappingPairCache &pairs = *world->broad_phase.getOverlappingPairCache();
    while (int count = pairs.getNumOverlappingPairs()) {
        const btBroadphasePair &last = pairs.getOverlappingPairArray()[count - 1];
        pairs.removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, &world->dispatcher);
    }
    delete world;
}

} // namespace

const engine bullet_engine = {false,      true,      get_version, create,  step,
                              get_motion, cast_rays, destroy,     nullptr, false,
                              true,       nullptr,   nullptr,     false,   false};

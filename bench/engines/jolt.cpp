// The adapter for Jolt. It has no substeps, so it keeps its own defaults: one collision step, with
// 10 velocity and 2 position iterations.
#include "cli/fail.h"
#include "engines/engine.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <cstdio>
#include <vector>

namespace {

constexpr JPH::ObjectLayer still = 0, moving = 1;

// Static bodies have a tree of their own and never meet each other, as Jolt's manual advises.
struct Layers final : JPH::BroadPhaseLayerInterface,
                      JPH::ObjectVsBroadPhaseLayerFilter,
                      JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer));
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char *GetBroadPhaseLayerName(JPH::BroadPhaseLayer) const override { return "layer"; }
#endif
    bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer b) const override {
        return a == moving || b.GetValue() == moving;
    }
    bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        return a == moving || b == moving;
    }
};

struct World {
    World(JPH::uint body_count, float step)
        : scratch(4096 * std::min(body_count, 500000u) + (8u << 20)), step_seconds(step) {
        system.Init(body_count + 1, 0, 16 * body_count + 1024, 8 * body_count + 1024, layers,
                    layers, layers);
    }
    Layers layers;
    JPH::PhysicsSystem system;
    JPH::TempAllocatorImplWithMallocFallback scratch;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    std::vector<JPH::BodyID> bodies;
    float step_seconds;
};

JPH::Vec3 to_jolt(pila_vec3 v) { return {v.x, v.y, v.z}; }
pila_vec3 from_jolt(JPH::Vec3 v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

JPH::ConvexShape *make_shape(const scene_body &body) {
    if (body.shape == SCENE_BOX) {
        JPH::Vec3 half = to_jolt(body.half);
        return new JPH::BoxShape(half, std::min(JPH::cDefaultConvexRadius, half.ReduceMin() / 2));
    }
    if (body.shape == SCENE_SPHERE || body.half_height == 0)
        return new JPH::SphereShape(body.radius);
    return new JPH::CapsuleShape(body.half_height, body.radius);
}

JPH::BodyCreationSettings describe(const scene_body &body, bool sleep) {
    JPH::ConvexShape *shape = make_shape(body);
    shape->SetDensity(scene_body_density(&body, 3));
    const pila_quat &q = body.motion.rotation;
    JPH::EMotionType type = body.type == PILA_BODY_DYNAMIC  ? JPH::EMotionType::Dynamic
                            : body.type == PILA_BODY_STATIC ? JPH::EMotionType::Static
                                                            : JPH::EMotionType::Kinematic;
    JPH::BodyCreationSettings def(shape, JPH::RVec3(to_jolt(body.motion.position)),
                                  JPH::Quat(q.x, q.y, q.z, q.w).Normalized(), type,
                                  body.type == PILA_BODY_STATIC ? still : moving);
    def.mLinearVelocity = to_jolt(body.motion.velocity);
    def.mAngularVelocity = to_jolt(body.motion.spin);
    def.mFriction = body.friction;
    def.mRestitution = body.restitution;
    def.mLinearDamping = body.linear_damping;
    def.mAngularDamping = body.angular_damping;
    def.mGravityFactor = body.gravity_scale;
    def.mAllowSleeping = sleep;
    return def;
}

void get_version(char *text, size_t size) {
    std::snprintf(text, size, "%d.%d.%d", JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH);
}

void *create(const scene *scene, const pila_settings *settings) {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
    auto *world =
        new World(static_cast<JPH::uint>(scene->count), static_cast<float>(settings->step_seconds));
    world->system.SetGravity(to_jolt(scene->gravity));
    JPH::BodyInterface &bodies = world->system.GetBodyInterfaceNoLock();
    for (size_t i = 0; i < scene->count; i++) {
        JPH::Body *body = bodies.CreateBody(describe(scene->bodies[i], settings->sleep));
        if (!body) fail("jolt has no room for %zu bodies", scene->count);
        world->bodies.push_back(body->GetID());
    }
    std::vector<JPH::BodyID> batch = world->bodies; // adding reorders it
    int count = static_cast<int>(batch.size());
    bodies.AddBodiesFinalize(batch.data(), count, bodies.AddBodiesPrepare(batch.data(), count),
                             JPH::EActivation::Activate);
    world->system.OptimizeBroadPhase();
    return world;
}

void step(void *opaque) {
    auto *world = static_cast<World *>(opaque);
    if (world->system.Update(world->step_seconds, 1, &world->scratch, &world->jobs) !=
        JPH::EPhysicsUpdateError::None)
        fail("jolt ran out of room for this scene's contacts; leave it out with --peers");
}

void get_motion(void *opaque, size_t index, scene_motion *motion) {
    auto *world = static_cast<World *>(opaque);
    const JPH::BodyInterface &bodies = world->system.GetBodyInterfaceNoLock();
    motion->position = from_jolt(JPH::Vec3(bodies.GetPosition(world->bodies[index])));
    motion->velocity = from_jolt(bodies.GetLinearVelocity(world->bodies[index]));
    JPH::Quat q = bodies.GetRotation(world->bodies[index]);
    motion->rotation = {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}

void cast_rays(void *opaque, const pila3_ray *rays, size_t count, float *fractions) {
    const auto &query = static_cast<World *>(opaque)->system.GetNarrowPhaseQueryNoLock();
    for (size_t i = 0; i < count; i++) {
        JPH::RRayCast ray(JPH::RVec3(to_jolt(rays[i].origin)), to_jolt(rays[i].translation));
        JPH::RayCastResult hit;
        fractions[i] = query.CastRay(ray, hit) ? hit.mFraction : 1;
    }
}

void destroy(void *opaque) {
    delete static_cast<World *>(opaque);
    JPH::UnregisterTypes();
    delete JPH::Factory::sInstance;
    JPH::Factory::sInstance = nullptr;
}

} // namespace

const engine jolt_engine = {false,      true,      0,       get_version, create,  step,
                            get_motion, cast_rays, destroy, nullptr,     nullptr, nullptr};

/* The adapter for Box3D. */
#include "cli/fail.h"
#include "engines/engine.h"

#include <box3d/box3d.h>
#include <pila/limits.h>
#include <stdlib.h>

#define BOX(name) b3##name
enum { DIMENSION = 3 };
typedef b3Vec3 vector;

static vector to_box(pila_vec3 v) { return (vector){v.x, v.y, v.z}; }
static pila_vec3 from_box(vector v) { return (pila_vec3){v.x, v.y, v.z}; }

static b3Quat to_box_rotation(pila_quat q) {
    return b3NormalizeQuat((b3Quat){{q.x, q.y, q.z}, q.w});
}

static b3Transform pose_of(const scene_motion *motion) {
    return (b3Transform){to_box(motion->position), to_box_rotation(motion->rotation)};
}

static void set_material(b3ShapeDef *def, const scene_body *body) {
    def->baseMaterial.friction = body->friction;
    def->baseMaterial.restitution = body->restitution;
    def->baseMaterial.rollingResistance = body->rolling_resistance;
    def->baseMaterial.tangentVelocity = to_box(body->surface_velocity);
}

static void set_locks(b3BodyDef *def, uint32_t locks) {
    def->motionLocks = (b3MotionLocks){locks & PILA_LOCK_X,      locks & PILA_LOCK_Y,
                                       locks & PILA_LOCK_Z,      locks & PILA_LOCK_TURN_X,
                                       locks & PILA_LOCK_TURN_Y, locks & PILA_LOCK_TURN_Z};
}

static b3MassData mass_of(const scene_body *body) {
    pila_vec3 d = body->details->inertia, p = body->details->products;
    return (b3MassData){body->mass,
                        to_box(body->details->centre),
                        {{d.x, p.x, p.z}, {p.x, d.y, p.y}, {p.z, p.y, d.z}}};
}

static void set_turning(b3BodyDef *def, const scene_motion *motion) {
    def->rotation = to_box_rotation(motion->rotation);
    def->angularVelocity = to_box(motion->spin);
}

static void get_turning(b3BodyId id, scene_motion *motion) {
    b3Quat q = b3Body_GetRotation(id);
    motion->rotation = (pila_quat){q.v.x, q.v.y, q.v.z, q.s};
}

/* Each hull is built once. A world bakes a shape's scale and pose into a copy, and shares the
 * copies that are equal. A prism stands for the cylinder, which Box3D lacks. */
typedef struct hulls {
    b3HullData **of_geometry, *prism;
    b3MeshData **meshes;
    size_t count;
} hulls;

enum { PRISM_SIDES = 24 };

static b3HullData *make_hull(const scene_geometry *geometry) {
    vector points[PILA3_MAX_HULL_VERTICES];
    for (size_t i = 0; i < geometry->count; i++) points[i] = to_box(geometry->corners[i]);
    b3HullData *hull = b3CreateHull(points, (int)geometry->count, (int)geometry->count);
    if (!hull) fail("box3d refuses one of this scene's hulls");
    return hull;
}

/* It finds its inner edges, as Pila does. */
static b3MeshData *make_mesh(const scene_geometry *geometry) {
    b3MeshDef def = {.vertices = (vector *)geometry->corners,
                     .indices = (int32_t *)geometry->indices,
                     .vertexCount = (int)geometry->count,
                     .triangleCount = (int)geometry->triangle_count,
                     .identifyEdges = true};
    b3MeshData *mesh = b3CreateMesh(&def, NULL, 0);
    if (!mesh) fail("box3d refuses one of this scene's meshes");
    return mesh;
}

/* It would otherwise write into the report. */
static void pass_on_warning(const char *message) { complain("box3d says: %s", message); }

static hulls hulls_create(const scene *scene) {
    b3SetLogFcn(pass_on_warning);
    hulls hulls = {.of_geometry = allocate(scene->geometry_count, sizeof(b3HullData *)),
                   .prism = b3CreateCylinder(2, 1, -1, PRISM_SIDES),
                   .meshes = allocate(scene->geometry_count, sizeof(b3MeshData *)),
                   .count = scene->geometry_count};
    for (size_t i = 0; i < scene->geometry_count; i++) {
        const scene_geometry *geometry = scene->geometries[i];
        if (geometry->shape == SCENE_HULL) hulls.of_geometry[i] = make_hull(geometry);
        if (geometry->triangle_count > 0) hulls.meshes[i] = make_mesh(geometry);
    }
    return hulls;
}

static void hulls_free(hulls *hulls) {
    b3DestroyHull(hulls->prism);
    for (size_t i = 0; i < hulls->count; i++) {
        if (hulls->of_geometry[i]) b3DestroyHull(hulls->of_geometry[i]);
        if (hulls->meshes[i]) b3DestroyMesh(hulls->meshes[i]);
    }
    free(hulls->of_geometry);
    free(hulls->meshes);
}

static void add_shape(const hulls *hulls, b3BodyId id, const b3ShapeDef *def,
                      const scene_body *part) {
    b3Transform pose = pose_of(&part->motion);
    if (part->shape == SCENE_HULL) {
        b3CreateTransformedHullShape(id, def, hulls->of_geometry[part->geometry->index], pose,
                                     (vector){part->scale, part->scale, part->scale});
    } else if (part->shape == SCENE_SURFACE) {
        if (part->geometry->triangle_count == 0) return;
        b3CreateMeshShape(id, def, hulls->meshes[part->geometry->index],
                          (vector){part->scale, part->scale, part->scale});
    } else if (part->shape == SCENE_CYLINDER) {
        b3CreateTransformedHullShape(id, def, hulls->prism, pose, to_box(scene_body_extent(part)));
    } else if (part->shape == SCENE_BOX) {
        b3BoxHull box = b3MakeTransformedBoxHull(part->half.x, part->half.y, part->half.z, pose);
        b3CreateHullShape(id, def, &box.base);
    } else if (part->shape == SCENE_SPHERE || part->half_height == 0) {
        b3CreateSphereShape(id, def, &(b3Sphere){pose.p, part->radius});
    } else {
        b3Capsule capsule = {b3TransformPoint(pose, (vector){0, -part->half_height, 0}),
                             b3TransformPoint(pose, (vector){0, part->half_height, 0}),
                             part->radius};
        b3CreateCapsuleShape(id, def, &capsule);
    }
}

static b3JointId add_ball(b3WorldId world, b3JointDef base, const pila_joint_axis *axes) {
    const pila_joint_axis *swing = &axes[PILA_AXIS_TURN_X], *twist = &axes[PILA_AXIS_TURN_Z];
    b3SphericalJointDef def = b3DefaultSphericalJointDef();
    def.base = base;
    def.enableConeLimit = axis_has_limit(swing);
    if (def.enableConeLimit) def.coneAngle = swing->upper;
    def.enableTwistLimit = axis_has_limit(twist);
    def.lowerTwistAngle = axis_lower(twist);
    def.upperTwistAngle = axis_upper(twist);
    def.enableMotor = twist->max_force > 0;
    def.maxMotorTorque = axis_max_force(twist);
    return b3CreateSphericalJoint(world, &def);
}

static b3JointId add_wheel(b3WorldId world, b3JointDef base, const pila_joint_axis *axes) {
    const pila_joint_axis *x = &axes[PILA_AXIS_X], *turn = &axes[PILA_AXIS_TURN_Z];
    b3WheelJointDef def = b3DefaultWheelJointDef();
    def.base = base;
    def.enableSuspensionSpring = x->hertz > 0;
    def.suspensionHertz = x->hertz;
    def.suspensionDampingRatio = x->damping_ratio;
    def.enableSuspensionLimit = axis_has_limit(x);
    def.lowerSuspensionLimit = axis_lower(x);
    def.upperSuspensionLimit = axis_upper(x);
    def.enableSpinMotor = turn->max_force > 0;
    def.maxSpinTorque = axis_max_force(turn);
    def.spinSpeed = turn->speed;
    return b3CreateWheelJoint(world, &def);
}

static b3JointId add_own_joint(b3WorldId world, b3JointDef base, const scene_joint *joint) {
    bool is_ball = kind_of_joint(joint, DIMENSION) == JOINT_BALL;
    return (is_ball ? add_ball : add_wheel)(world, base, joint->axes);
}

#include "engines/box.inc"

const engine box3d_engine = {false,          true,        SHARED_TRAITS | TRAIT_BELTS,
                             get_version,    create,      step,
                             get_motion,     cast_rays,   destroy,
                             count_contacts, count_bytes, measure_gap};

/* The adapter for Box3D. */
#include "cli/fail.h"
#include "engines/engine.h"

#include <box3d/box3d.h>
#include <pila/limits.h>

#define BOX(name) b3##name
typedef b3Vec3 vector;

static vector to_box(pila_vec3 v) { return (vector){v.x, v.y, v.z}; }
static pila_vec3 from_box(vector v) { return (pila_vec3){v.x, v.y, v.z}; }
static b3SurfaceMaterial *material_of(b3ShapeDef *def) { return &def->baseMaterial; }

static b3Quat to_box_rotation(pila_quat q) {
    return b3NormalizeQuat((b3Quat){{q.x, q.y, q.z}, q.w});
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
    b3HullData *of_geometry[SCENE_MAX_GEOMETRIES], *prism;
    b3MeshData *meshes[SCENE_MAX_GEOMETRIES];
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
    hulls hulls = {.prism = b3CreateCylinder(2, 1, -1, PRISM_SIDES)};
    for (size_t i = 0; i < scene->geometry_count; i++) {
        const scene_geometry *geometry = scene->geometries[i];
        if (geometry->shape == SCENE_HULL) hulls.of_geometry[i] = make_hull(geometry);
        if (geometry->shape == SCENE_SURFACE) hulls.meshes[i] = make_mesh(geometry);
    }
    return hulls;
}

static void hulls_free(hulls *hulls) {
    b3DestroyHull(hulls->prism);
    for (size_t i = 0; i < SCENE_MAX_GEOMETRIES; i++) {
        if (hulls->of_geometry[i]) b3DestroyHull(hulls->of_geometry[i]);
        if (hulls->meshes[i]) b3DestroyMesh(hulls->meshes[i]);
    }
}

static void add_shape(const hulls *hulls, b3BodyId id, const b3ShapeDef *def,
                      const scene_body *part) {
    b3Transform pose = {to_box(part->motion.position), to_box_rotation(part->motion.rotation)};
    if (part->shape == SCENE_HULL) {
        b3CreateTransformedHullShape(id, def, hulls->of_geometry[part->geometry->index], pose,
                                     (vector){part->scale, part->scale, part->scale});
    } else if (part->shape == SCENE_SURFACE) {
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

static b3Transform frame_of(const scene_joint *joint) {
    return (b3Transform){to_box(joint->anchor), to_box_rotation(joint->frame)};
}

/* `hinge` is the joint as if it were one. */
static b3JointId add_joint(b3WorldId world, const b3RevoluteJointDef *hinge,
                           const scene_joint *joint) {
    if (joint->is_hinge) return b3CreateRevoluteJoint(world, hinge);
    b3SphericalJointDef ball = b3DefaultSphericalJointDef();
    ball.base = hinge->base;
    ball.enableConeLimit = joint->swing > 0;
    ball.coneAngle = joint->swing;
    ball.enableTwistLimit = hinge->enableLimit;
    ball.lowerTwistAngle = joint->lower;
    ball.upperTwistAngle = joint->upper;
    ball.enableMotor = hinge->enableMotor;
    ball.maxMotorTorque = joint->friction;
    return b3CreateSphericalJoint(world, &ball);
}

#include "engines/box.inc"

const engine box3d_engine = {false,      true,        get_version, create,         step,
                             get_motion, cast_rays,   destroy,     count_contacts, true,
                             true,       count_bytes, measure_gap, true,           true};

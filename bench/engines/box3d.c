/* The adapter for Box3D. */
#include "engines/engine.h"

#include <box3d/box3d.h>

#define BOX(name) b3##name
typedef b3Vec3 vector;

static vector to_box(pila_vec3 v) { return (vector){v.x, v.y, v.z}; }
static pila_vec3 from_box(vector v) { return (pila_vec3){v.x, v.y, v.z}; }
static b3SurfaceMaterial *material_of(b3ShapeDef *def) { return &def->baseMaterial; }

static void set_turning(b3BodyDef *def, const scene_motion *motion) {
    pila_quat q = motion->rotation;
    def->rotation = b3NormalizeQuat((b3Quat){{q.x, q.y, q.z}, q.w});
    def->angularVelocity = to_box(motion->spin);
}

static void add_shape(b3BodyId id, const b3ShapeDef *def, const scene_body *body) {
    if (body->shape == SCENE_BOX) {
        b3BoxHull box = b3MakeBoxHull(body->half.x, body->half.y, body->half.z);
        b3CreateHullShape(id, def, &box.base);
    } else if (body->shape == SCENE_SPHERE || body->half_height == 0) {
        b3CreateSphereShape(id, def, &(b3Sphere){.radius = body->radius});
    } else {
        b3Capsule capsule = {{0, -body->half_height, 0}, {0, body->half_height, 0}, body->radius};
        b3CreateCapsuleShape(id, def, &capsule);
    }
}

#include "engines/box.inc"

const engine box3d_engine = {false,      true,      get_version, create,         step,
                             get_motion, cast_rays, destroy,     count_contacts, true};

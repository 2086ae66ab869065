/* The adapter for Box2D 3. */
#include "engines/engine.h"

#include <box2d/box2d.h>

#define BOX(name) b2##name
typedef b2Vec2 vector;

static vector to_box(pila_vec3 v) { return (vector){v.x, v.y}; }
static pila_vec3 from_box(vector v) { return (pila_vec3){v.x, v.y, 0}; }
static b2SurfaceMaterial *material_of(b2ShapeDef *def) { return &def->material; }

static void set_turning(b2BodyDef *def, const scene_motion *motion) {
    def->rotation = b2MakeRot(motion->angle);
    def->angularVelocity = motion->spin.z;
}

static void add_shape(b2BodyId id, const b2ShapeDef *def, const scene_body *body) {
    if (body->shape == SCENE_BOX) {
        b2Polygon box = b2MakeBox(body->half.x, body->half.y);
        b2CreatePolygonShape(id, def, &box);
    } else if (body->shape == SCENE_SPHERE || body->half_height == 0) {
        b2CreateCircleShape(id, def, &(b2Circle){.radius = body->radius});
    } else {
        b2Capsule capsule = {{0, -body->half_height}, {0, body->half_height}, body->radius};
        b2CreateCapsuleShape(id, def, &capsule);
    }
}

#include "engines/box.inc"

const engine box2d_engine = {true,       false,     get_version, create,         step,
                             get_motion, cast_rays, destroy,     count_contacts, true};

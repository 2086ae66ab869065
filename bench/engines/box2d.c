/* The adapter for Box2D 3. */
#include "cli/fail.h"
#include "engines/engine.h"

#include <box2d/box2d.h>
#include <stdlib.h>

#define BOX(name) b2##name
typedef b2Vec2 vector;

static vector to_box(pila_vec3 v) { return (vector){v.x, v.y}; }
static pila_vec3 from_box(vector v) { return (pila_vec3){v.x, v.y, 0}; }
static b2SurfaceMaterial *material_of(b2ShapeDef *def) { return &def->material; }

static void set_turning(b2BodyDef *def, const scene_motion *motion) {
    def->rotation = b2MakeRot(motion->angle);
    def->angularVelocity = motion->spin.z;
}

static void get_turning(b2BodyId id, scene_motion *motion) {
    motion->angle = atan2f(b2Body_GetRotation(id).s, b2Body_GetRotation(id).c);
    motion->rotation = (pila_quat){0, 0, 0, 1};
}

/* Every shape holds its own polygon, so there is nothing to share. */
typedef struct hulls {
    char unused;
} hulls;

static hulls hulls_create(const scene *scene) {
    (void)scene;
    return (hulls){0};
}

static void hulls_free(hulls *hulls) { (void)hulls; }

/* A hull with more corners than a polygon can have becomes a fan of polygons. */
static void add_polygons(b2BodyId id, const b2ShapeDef *def, const scene_body *part,
                         b2Transform pose) {
    const scene_geometry *geometry = part->geometry;
    for (size_t next = 1; next + 1 < geometry->count; next += B2_MAX_POLYGON_VERTICES - 2) {
        vector points[B2_MAX_POLYGON_VERTICES] = {
            b2MulSV(part->scale, to_box(geometry->corners[0]))};
        int count = 1;
        for (size_t i = next; i < geometry->count && count < B2_MAX_POLYGON_VERTICES; i++)
            points[count++] = b2MulSV(part->scale, to_box(geometry->corners[i]));
        b2Hull hull = b2ComputeHull(points, count);
        if (hull.count == 0) fail("box2d refuses one of this scene's hulls");
        b2Polygon polygon = b2MakeOffsetPolygon(&hull, pose.p, pose.q);
        b2CreatePolygonShape(id, def, &polygon);
    }
}

/* Its front is on the right of the way, so the points are reversed. Its two end segments do not
 * collide. */
static void add_chain(b2BodyId id, const b2ShapeDef *shape, const scene_body *part) {
    size_t count = part->geometry->count;
    vector *points = allocate(count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] = b2MulSV(part->scale, to_box(part->geometry->corners[count - 1 - i]));
    b2ChainDef def = b2DefaultChainDef();
    def.points = points;
    def.count = (int)count;
    def.materials = &shape->material;
    def.materialCount = 1;
    def.filter = shape->filter;
    b2CreateChain(id, &def);
    free(points);
}

static void add_shape(const hulls *hulls, b2BodyId id, const b2ShapeDef *def,
                      const scene_body *part) {
    (void)hulls;
    b2Transform pose = {to_box(part->motion.position), b2MakeRot(part->motion.angle)};
    if (part->shape == SCENE_HULL) {
        add_polygons(id, def, part, pose);
    } else if (part->shape == SCENE_SURFACE) {
        add_chain(id, def, part);
    } else if (part->shape == SCENE_BOX) {
        b2Polygon box = b2MakeOffsetBox(part->half.x, part->half.y, pose.p, pose.q);
        b2CreatePolygonShape(id, def, &box);
    } else if (part->shape == SCENE_SPHERE || part->half_height == 0) {
        b2CreateCircleShape(id, def, &(b2Circle){pose.p, part->radius});
    } else {
        b2Capsule capsule = {b2TransformPoint(pose, (vector){0, -part->half_height}),
                             b2TransformPoint(pose, (vector){0, part->half_height}), part->radius};
        b2CreateCapsuleShape(id, def, &capsule);
    }
}

static b2Transform frame_of(const scene_joint *joint) {
    return (b2Transform){to_box(joint->anchor), b2Rot_identity};
}

static b2JointId add_joint(b2WorldId world, const b2RevoluteJointDef *hinge,
                           const scene_joint *joint) {
    (void)joint;
    return b2CreateRevoluteJoint(world, hinge);
}

#include "engines/box.inc"

const engine box2d_engine = {true,       false,       get_version, create,         step,
                             get_motion, cast_rays,   destroy,     count_contacts, true,
                             true,       count_bytes, measure_gap, true,           true};

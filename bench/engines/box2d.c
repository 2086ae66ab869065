/* The adapter for Box2D 3. */
#include "cli/fail.h"
#include "engines/engine.h"

#include <box2d/box2d.h>
#include <box2d/constants.h>

#define BOX(name) b2##name
enum { DIMENSION = 2 };
typedef b2Vec2 vector;

static vector to_box(pila_vec3 v) { return (vector){v.x, v.y}; }
static pila_vec3 from_box(vector v) { return (pila_vec3){v.x, v.y, 0}; }

static b2Transform pose_of(const scene_motion *motion) {
    return (b2Transform){to_box(motion->position), b2MakeRot(motion->angle)};
}

static void set_material(b2ShapeDef *def, const scene_body *body) {
    def->material.friction = body->friction;
    def->material.restitution = body->restitution;
    def->material.rollingResistance = body->rolling_resistance;
}

static void set_locks(b2BodyDef *def, uint32_t locks) {
    def->motionLocks =
        (b2MotionLocks){locks & PILA_LOCK_X, locks & PILA_LOCK_Y, locks & PILA_LOCK_TURN_Z};
}

static b2MassData mass_of(const scene_body *body) {
    return (b2MassData){body->mass, to_box(body->details->centre), body->details->inertia.z};
}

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
        b2Polygon polygon =
            b2MakeOffsetRoundedPolygon(&hull, pose.p, pose.q, part->scale * geometry->radius);
        b2CreatePolygonShape(id, def, &polygon);
    }
}

/* Its front is on the right of the way, so each segment is reversed. Past an end with no neighbour
 * it is taken to run straight on. Box2D has no segments as short as its slop. */
static void add_chain(b2BodyId id, const b2ShapeDef *def, const scene_body *part) {
    const scene_geometry *chain = part->geometry;
    for (const uint32_t *around = chain->indices;
         around < chain->indices + 4 * chain->triangle_count; around += 4) {
        vector at[4];
        for (int i = 0; i < 4; i++)
            at[3 - i] = b2MulSV(part->scale, to_box(chain->corners[around[i]]));
        if (around[3] == around[2]) at[0] = b2Lerp(at[2], at[1], 2);
        if (around[0] == around[1]) at[3] = b2Lerp(at[1], at[2], 2);
        if (b2Distance(at[1], at[2]) <= 1.01f * B2_LINEAR_SLOP) continue;
        b2ChainSegment segment = {.ghost1 = at[0], .segment = {at[1], at[2]}, .ghost2 = at[3]};
        b2CreateChainSegmentShape(id, def, &segment);
    }
}

static void add_shape(const hulls *hulls, b2BodyId id, const b2ShapeDef *def,
                      const scene_body *part) {
    (void)hulls;
    b2Transform pose = pose_of(&part->motion);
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

/* A wheel. */
static b2JointId add_own_joint(b2WorldId world, b2JointDef base, const scene_joint *joint) {
    const pila_joint_axis *x = &joint->axes[PILA_AXIS_X], *turn = &joint->axes[PILA_AXIS_TURN_Z];
    b2WheelJointDef def = b2DefaultWheelJointDef();
    def.base = base;
    def.enableSpring = x->hertz > 0;
    def.hertz = x->hertz;
    def.dampingRatio = x->damping_ratio;
    def.enableLimit = axis_has_limit(x);
    def.lowerTranslation = axis_lower(x);
    def.upperTranslation = axis_upper(x);
    def.enableMotor = turn->max_force > 0;
    def.maxMotorTorque = axis_max_force(turn);
    def.motorSpeed = turn->speed;
    return b2CreateWheelJoint(world, &def);
}

#include "engines/box.inc"

const engine box2d_engine = {true,           false,       SHARED_TRAITS | TRAIT_ROUNDING,
                             get_version,    create,      step,
                             get_motion,     cast_rays,   destroy,
                             count_contacts, count_bytes, measure_gap};

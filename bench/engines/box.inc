/* What the adapters of Box2D and Box3D share: the two interfaces differ in little but a prefix.
 * The file that includes this defines BOX(name), DIMENSION, `vector`, `to_box`, `from_box`,
 * `pose_of`, `set_turning`, `get_turning`, `set_locks`, `set_material`, `mass_of`, `add_shape`,
 * `add_own_joint`, and the type `hulls` with `hulls_create` and `hulls_free`. */
#include "engines/box_joints.inc"

#include "cli/fail.h"
#include "scenes/schedule.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct box_world {
    BOX(WorldId) id;
    BOX(BodyId) * bodies, anchor; /* the anchor stands for the world in joints */
    BOX(JointId) * joints;
    const scene *scene;
    pila_settings settings;
    schedule schedule;
    hulls hulls;
} box_world;

static void get_version(char *text, size_t size) {
    BOX(Version) version = BOX(GetVersion)();
    snprintf(text, size, "%d.%d.%d", version.major, version.minor, version.revision);
}

static BOX(BodyId) add_body(const box_world *world, const scene_body *body) {
    BOX(BodyDef) def = BOX(DefaultBodyDef)();
    def.type = body->type == PILA_BODY_DYNAMIC  ? BOX(_dynamicBody)
               : body->type == PILA_BODY_STATIC ? BOX(_staticBody)
                                                : BOX(_kinematicBody);
    def.position = to_box(body->motion.position);
    def.linearVelocity = to_box(body->motion.velocity);
    set_turning(&def, &body->motion);
    def.linearDamping = body->linear_damping;
    def.angularDamping = body->angular_damping;
    def.gravityScale = body->gravity_scale;
    if (body->details) {
        set_locks(&def, body->details->locks);
        def.enableSleep = body->details->can_sleep;
        def.isAwake = !body->details->is_asleep || !world->settings.sleep;
    }
    BOX(BodyId) id = BOX(CreateBody)(world->id, &def);

    BOX(ShapeDef) shape = BOX(DefaultShapeDef)();
    if (body->shape != SCENE_SURFACE) shape.density = scene_body_density(body, DIMENSION);
    set_material(&shape, body);
    shape.isSensor = body->is_sensor;
    if (body->details) shape.filter.groupIndex = -(int)(body->details->family & INT32_MAX);
    shape.filter.categoryBits = body->filter.category;
    shape.filter.maskBits = body->filter.mask;
    shape.updateBodyMass = !body->geometry;
    for (size_t i = 0; i < scene_body_count_parts(body); i++) {
        scene_body part = scene_body_part(body, i);
        add_shape(&world->hulls, id, &shape, &part);
    }
    if (!body->geometry && !body->details) return id;
    BOX(Body_ApplyMassFromShapes)(id);
    if (body->details && body->type == PILA_BODY_DYNAMIC) BOX(Body_SetMassData)(id, mass_of(body));
    /* The definition's velocity was taken for the origin's, and a scene's is the centre's. */
    BOX(Body_SetLinearVelocity)(id, def.linearVelocity);
    return id;
}

static BOX(JointId) make_joint(box_world *world, const scene_joint *joint) {
    if (joint->a == SCENE_WORLD && !BOX(Body_IsValid)(world->anchor)) {
        BOX(BodyDef) def = BOX(DefaultBodyDef)();
        world->anchor = BOX(CreateBody)(world->id, &def);
    }
    BOX(BodyId) a = joint->a == SCENE_WORLD ? world->anchor : world->bodies[joint->a];
    return add_joint(world->id, a, world->bodies[joint->b], joint);
}

static void *create(const scene *scene, const pila_settings *settings) {
    BOX(SetLengthUnitsPerMeter)(scene->units_per_metre);
    BOX(WorldDef) def = BOX(DefaultWorldDef)();
    def.gravity = to_box(scene->gravity);
    if (settings->contact_hertz > 0) def.contactHertz = settings->contact_hertz;
    def.enableSleep = settings->sleep;
    def.enableContinuous = scene->continuous;

    box_world *world = allocate(1, sizeof *world);
    world->id = BOX(CreateWorld)(&def);
    world->bodies = allocate(scene->count, sizeof *world->bodies);
    world->settings = *settings;
    world->scene = scene;
    world->hulls = hulls_create(scene);
    if (!schedule_create(&world->schedule, scene)) fail("out of memory");
    for (size_t i = 0; i < scene->count; i++)
        if (scene_body_exists(&scene->bodies[i], 0))
            world->bodies[i] = add_body(world, &scene->bodies[i]);
    world->joints = allocate(scene->joint_count, sizeof *world->joints);
    for (size_t i = 0; i < scene->joint_count; i++)
        if (scene_body_exists(&scene->bodies[scene->joints[i].b], 0))
            world->joints[i] = make_joint(world, &scene->joints[i]);
    return world;
}

static void make_change(box_world *world, const scene_change *change) {
    if (change->joint)
        world->joints[change->index] = make_joint(world, change->joint);
    else if (change->is_removal)
        BOX(DestroyBody)(world->bodies[change->index]);
    else
        world->bodies[change->index] = add_body(world, change->body);
}

static void step(void *opaque) {
    box_world *world = opaque;
    for (const scene_change *change; (change = schedule_take(&world->schedule));)
        make_change(world, change);
    world->schedule.steps++;
    BOX(World_Step)(world->id, (float)world->settings.step_seconds, world->settings.substeps);
}

static void get_motion(void *opaque, size_t index, scene_motion *motion) {
    box_world *world = opaque;
    motion->position = from_box(BOX(Body_GetWorldCenter)(world->bodies[index]));
    motion->velocity = from_box(BOX(Body_GetLinearVelocity)(world->bodies[index]));
    get_turning(world->bodies[index], motion);
}

static void cast_rays(void *opaque, const pila3_ray *rays, size_t count, float *fractions) {
    box_world *world = opaque;
    BOX(QueryFilter) filter = BOX(DefaultQueryFilter)();
    for (size_t i = 0; i < count; i++) {
        vector origin = to_box(rays[i].origin), translation = to_box(rays[i].translation);
        BOX(RayResult) result = BOX(World_CastRayClosest)(world->id, origin, translation, filter);
        fractions[i] = result.hit ? result.fraction : 1;
    }
}

static size_t count_contacts(void *opaque) {
    box_world *world = opaque;
    BOX(Counters) counters = BOX(World_GetCounters)(world->id);
    size_t count = 0;
    for (size_t i = 0; i < sizeof counters.colorCounts / sizeof *counters.colorCounts; i++)
        count += (size_t)counters.colorCounts[i];
    return count;
}

/* The counter covers every world, and there is one at a time. */
static size_t count_bytes(void *opaque) {
    (void)opaque;
    return (size_t)BOX(GetByteCount)();
}

static double measure_gap(void *opaque) {
    box_world *world = opaque;
    double sum = 0, count = 0;
    for (size_t i = 0; i < world->scene->joint_count; i++) {
        if (!BOX(Joint_IsValid)(world->joints[i])) continue;
        sum += gap_of(world->joints[i], &world->scene->joints[i]);
        count++;
    }
    return count > 0 ? sum / count / world->scene->units_per_metre : 0;
}

static void destroy(void *opaque) {
    box_world *world = opaque;
    BOX(DestroyWorld)(world->id);
    hulls_free(&world->hulls);
    schedule_free(&world->schedule);
    free(world->bodies);
    free(world->joints);
    free(world);
}

enum {
    SHARED_TRAITS = TRAIT_CHANGES | TRAIT_CONTINUOUS | TRAIT_SURFACES | TRAIT_COMPLEX_SHAPES |
                    TRAIT_JOINTS | TRAIT_SPRINGS | TRAIT_FILTERS | TRAIT_UNITS | TRAIT_ROLLING |
                    TRAIT_DETAILS
};

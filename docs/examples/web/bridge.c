/* One 3D world behind calls that take only numbers, so that pila.js need not know how any struct is
 * laid out. A call returns a pila_status, and leaves its answers in `results`. */
#include <pila/pila.h>

#include <stdlib.h>

#define EXPORT(name) __attribute__((export_name(name)))

enum { RANGES = 8, MATRIX_FLOATS = 16 };

/* The instances of one mesh. */
typedef struct group {
    pila_instance_buffer buffer;
    pila_range ranges[RANGES];
    bool *awake;
} group;

static pila3_world *world;
static pila_settings settings; /* the next to be applied */
static pila3_body_def body;    /* the next to be created */
static pila_body found;        /* the body that the last call made or found */
static double results[8 + 2 * RANGES];

static void put_vector(size_t at, pila_vec3 v) {
    results[at] = v.x, results[at + 1] = v.y, results[at + 2] = v.z;
}

static void put_pose(pila_vec3 position, pila_quat q) {
    put_vector(0, position);
    put_vector(3, (pila_vec3){q.x, q.y, q.z});
    results[6] = q.w;
}

EXPORT("results") const double *get_results(void) { return results; }
EXPORT("found") uint64_t get_found(void) { return found.id; }
EXPORT("lastError") const char *last_error(void) { return pila_last_error(); }

/* ---- Options: an export for each, under the name that it has in JavaScript ---- */

#define OPTION(of, name, field, type)                                                              \
    EXPORT(#of "." name) void set_##field(type value) { (of).field = value; }
#define VECTOR_OPTION(of, name, field)                                                             \
    EXPORT(#of "." name) void set_##field(float x, float y, float z) {                             \
        (of).field = (pila_vec3){x, y, z};                                                         \
    }

OPTION(settings, "stepSeconds", step_seconds, double)
OPTION(settings, "maxStepsPerFrame", max_steps_per_frame, int)
OPTION(settings, "substeps", substeps, int)
OPTION(settings, "iterations", iterations, int)
OPTION(settings, "sleep", sleep, bool)
OPTION(settings, "contactHertz", contact_hertz, float)

OPTION(body, "type", type, pila_body_type)
OPTION(body, "density", density, float)
OPTION(body, "friction", friction, float)
OPTION(body, "restitution", restitution, float)
OPTION(body, "linearDamping", linear_damping, float)
OPTION(body, "angularDamping", angular_damping, float)
OPTION(body, "gravityScale", gravity_scale, float)
VECTOR_OPTION(body, "position", position)
VECTOR_OPTION(body, "velocity", linear_velocity)
VECTOR_OPTION(body, "angularVelocity", angular_velocity)
VECTOR_OPTION(body, "scale", scale)

EXPORT("body.rotation") void set_rotation(float x, float y, float z, float w) {
    body.rotation = (pila_quat){x, y, z, w};
}

EXPORT("body.box") void set_box(float x, float y, float z) { body.shape = pila3_box(x, y, z); }
EXPORT("body.sphere") void set_sphere(float radius) { body.shape = pila3_sphere(radius); }
EXPORT("body.capsule") void set_capsule(float half_height, float radius) {
    body.shape = pila3_capsule(half_height, radius);
}

/* ---- The world ---- */

EXPORT("createWorld") pila_status create_world(void) {
    pila3_world_def def = pila3_world_def_default();
    return pila3_world_create(&def, &world);
}

EXPORT("beginSettings") pila_status begin_settings(void) {
    return pila3_world_get_settings(world, &settings);
}

EXPORT("applySettings") pila_status apply_settings(void) {
    return pila3_world_set_settings(world, &settings);
}

EXPORT("setGravity") pila_status set_gravity(float x, float y, float z) {
    return pila3_world_set_gravity(world, (pila_vec3){x, y, z});
}

EXPORT("advance") pila_status advance(double seconds) {
    pila_frame frame = {0};
    pila_status status = pila3_world_advance(world, seconds, &frame);
    results[0] = frame.steps, results[1] = frame.alpha, results[2] = frame.dropped_seconds;
    return status;
}

EXPORT("readStats") pila_status read_stats(void) {
    pila_stats stats = {0};
    pila_status status = pila3_world_get_stats(world, &stats);
    results[0] = (double)stats.bodies, results[1] = (double)stats.awake_bodies;
    results[2] = (double)stats.contacts, results[3] = stats.step_seconds;
    return status;
}

EXPORT("castRay") pila_status cast_ray(float x, float y, float z, float dx, float dy, float dz) {
    pila3_ray_hit hit = {0};
    pila_status status =
        pila3_world_cast_ray(world, (pila3_ray){{x, y, z}, {dx, dy, dz}}, NULL, &hit);
    found = hit.body;
    put_vector(0, hit.point);
    put_vector(3, hit.normal);
    return status;
}

/* ---- Bodies ---- */

EXPORT("beginBody") void begin_body(void) { body = pila3_body_def_default(); }

EXPORT("createBody") pila_status create_body(uint32_t group_index) {
    body.group = group_index;
    return pila3_body_create(world, &body, &found);
}

EXPORT("destroyBody") pila_status destroy_body(uint64_t id) {
    return pila3_body_destroy(world, (pila_body){id});
}

EXPORT("readPose") pila_status read_pose(uint64_t id, float alpha) {
    pila3_pose pose = {0};
    pila_status status = pila3_body_get_pose(world, (pila_body){id}, alpha, &pose);
    put_pose(pose.position, pose.rotation);
    return status;
}

EXPORT("teleport")
pila_status teleport(uint64_t id, float x, float y, float z, float qx, float qy, float qz,
                     float qw) {
    return pila3_body_teleport(world, (pila_body){id}, (pila_vec3){x, y, z},
                               (pila_quat){qx, qy, qz, qw});
}

EXPORT("setVelocity")
pila_status set_velocity(uint64_t id, float x, float y, float z, float wx, float wy, float wz) {
    return pila3_body_set_velocity(world, (pila_body){id}, (pila_vec3){x, y, z},
                                   (pila_vec3){wx, wy, wz});
}

EXPORT("applyImpulse") pila_status apply_impulse(uint64_t id, float x, float y, float z) {
    return pila3_body_apply_impulse(world, (pila_body){id}, (pila_vec3){x, y, z});
}

/* ---- Instances ---- */

/* NULL if there is no memory. Gives where the matrices and the flags of `readAwake` lie. */
EXPORT("createGroup") group *create_group(size_t capacity, float mesh_radius) {
    group *made = malloc(sizeof *made);
    float *matrices = calloc(capacity, MATRIX_FLOATS * sizeof(float));
    bool *awake = calloc(capacity, sizeof *awake);
    if (!made || !matrices || !awake) {
        free(made), free(matrices), free(awake);
        return NULL;
    }
    made->awake = awake;
    made->buffer = (pila_instance_buffer){.data = matrices,
                                          .capacity = capacity,
                                          .keeps_contents = true,
                                          .ranges = made->ranges,
                                          .range_capacity = RANGES,
                                          .mesh_radius = mesh_radius};
    results[0] = (double)(uintptr_t)matrices, results[1] = (double)(uintptr_t)awake;
    return made;
}

EXPORT("countGroup") pila_status count_group(uint32_t index) {
    size_t count = 0;
    pila_status status = pila3_group_get_count(world, index, &count);
    results[0] = (double)count;
    return status;
}

/* Gives the count of instances, two corners, the count of ranges, and each range. */
EXPORT("writeGroup") pila_status write_group(group *into, uint32_t index, float alpha) {
    pila_instance_buffer *buffer = &into->buffer;
    pila_status status = pila3_world_write_instances(world, index, alpha, buffer);
    results[0] = (double)buffer->count;
    put_vector(1, buffer->lower);
    put_vector(4, buffer->upper);
    results[7] = (double)buffer->range_count;
    for (size_t i = 0; i < buffer->range_count; i++) {
        results[8 + 2 * i] = (double)buffer->ranges[i].first;
        results[9 + 2 * i] = (double)buffer->ranges[i].count;
    }
    return status;
}

EXPORT("findBody") pila_status find_body(uint32_t index, uint32_t slot) {
    return pila3_group_get_body(world, index, slot, &found);
}

/* Gives the count of flags. */
EXPORT("readAwake") pila_status read_awake(group *into, uint32_t index) {
    pila_status status = count_group(index);
    for (uint32_t slot = 0; status == PILA_OK && slot < results[0]; slot++) {
        pila3_body_state state = {0};
        status = find_body(index, slot);
        if (status == PILA_OK) status = pila3_body_get_state(world, found, &state);
        into->awake[slot] = state.awake;
    }
    return status;
}

/* Zero in whatever follows the fields of release 0.1 means the default. Definitions that hold only
 * those fields, in zeroed memory, give the same bits as the library's own. */
#include "fields.h"

#include <string.h>

static bool is_trimming;

#define COPY(type, name) memcpy(&trimmed.name, &whole->name, sizeof trimmed.name);

/* Zeroes all of a definition but its listed fields. */
#define TRIM(type, FIELDS, definition)                                                             \
    do {                                                                                           \
        type trimmed, *whole = &(definition); /* NOLINT(bugprone-macro-parentheses) */             \
        memset(&trimmed, 0, sizeof trimmed);                                                       \
        FIELDS(COPY, NO_ARRAYS)                                                                    \
        if (is_trimming) memcpy(whole, &trimmed, sizeof trimmed);                                  \
    } while (0)

/* Everything that is compared. */
typedef struct outcome {
    uint64_t hash;
    float values[32];
} outcome;

static void add_body(PILA(world) *world, PILA(body_def) def) {
    TRIM(PILA(body_def), BODY_DEF_FIELDS, def);
    pila_body body;
    CHECK_OK(PILA(body_create)(world, &def, &body));
}

/* Boxes, balls and capsules fall on each other. Some bounce, spin and slide, and some sleep. */
static void add_heap(PILA(world) *world) {
    PILA(body_def) def = PILA(body_def_default)();
    def.type = PILA_BODY_STATIC;
    def.shape = PILA(box)(30, 0.5f IN_3D(, 30));
    add_body(world, def);
    def.type = PILA_BODY_DYNAMIC;
    for (int i = 0; i < 30; i++) {
        def.shape = i % 3 ? PILA(box)(0.5f, 0.3f IN_3D(, 0.4f))
                          : PILA(capsule)(0.1f * (float)(i % 2), 0.4f);
        def.position.x = 3 * (float)(i % 5) + 0.01f * (float)i;
        def.position.y = 1.5f + 0.25f * (float)i;
        def.angular_velocity IN_3D(.z) = (float)(i % 5);
        def.restitution = i % 5 == 1 ? 0.5f : 0;
        add_body(world, def);
    }
}

static void run_world(uint64_t *hash, float *fraction) {
    PILA(world_def) def = PILA(world_def_default)();
    TRIM(PILA(world_def), WORLD_DEF_FIELDS, def);
    TRIM(pila_settings, SETTINGS_FIELDS, def.settings);
    PILA(world) *world;
    CHECK_OK(PILA(world_create)(&def, &world));
    add_heap(world);
    for (int step = 0; step < 240; step++) CHECK_OK(PILA(world_step)(world));
    CHECK_OK(PILA(world_get_hash)(world, hash));

    pila_query_filter filter = pila_query_filter_default();
    TRIM(pila_query_filter, QUERY_FILTER_FIELDS, filter);
    PILA(ray) ray = {.origin.y = 20, .translation.y = -40};
    PILA(ray_hit) hit;
    CHECK_OK(PILA(world_cast_ray)(world, ray, &filter, &hit));
    *fraction = hit.fraction;
    PILA(world_destroy)(world);
}

/* A body slides on a fixed one, which holds it up. Each column has the fixed body first. */
static void run_batch(float *velocity) {
    float c[13][2] = {{0, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}}, inverse[2] = {0, 1};
    PILA(manifold) manifold = {.b = 1, .normal.y = 1, .friction = 0.5f, .point_count = 1};
    PILA(batch) batch = PILA(batch_default)();
    PILA(bodies) *bodies = &batch.bodies;
    *bodies = (PILA(bodies)){.count = 2, .x = c[0], .y = c[1], .vx = c[2], .vy = c[3]};
    bodies->inverse_mass = inverse;
#if DIMENSION == 2
    bodies->angle = c[5], bodies->w = c[6], bodies->inverse_inertia = inverse;
#else
    bodies->qw = c[4], bodies->qx = c[5], bodies->qy = c[6], bodies->qz = c[7], bodies->z = c[8];
    bodies->vz = c[9], bodies->wx = c[10], bodies->wy = c[11], bodies->wz = c[12];
    bodies->inverse_inertia_x = bodies->inverse_inertia_y = bodies->inverse_inertia_z = inverse;
#endif
    batch.manifolds = &manifold;
    batch.manifold_count = 1;
    TRIM(PILA(batch), BATCH_FIELDS, batch);
    TRIM(pila_settings, SETTINGS_FIELDS, batch.settings);
    CHECK_OK(PILA(solve)(&batch));
    velocity[0] = c[2][1], velocity[1] = c[3][1];
    CHECK(velocity[0] < 0.9f && velocity[1] > -0.1f);
}

/* A quarter of a step takes a body a quarter of the way from x = 0 to x = 1. */
static void run_interpolation(float *matrix) {
    pila_clock clock = pila_clock_default();
    TRIM(pila_clock, CLOCK_FIELDS, clock);
    pila_frame frame;
    CHECK_OK(pila_clock_advance(&clock, 1.25 / 60, &frame));

    const float zero = 0, one = 1;
    PILA(interpolation) job = PILA(interpolation_default)();
    job.previous = (PILA(poses)){.x = &zero, .y = &zero};
    IN_2D(job.previous.angle = &zero);
    IN_3D(job.previous.z = job.previous.qx = job.previous.qy = job.previous.qz = &zero);
    IN_3D(job.previous.qw = &one);
    job.current = job.previous;
    job.current.x = &one;
    job.count = 1;
    job.alpha = frame.alpha;
    TRIM(PILA(interpolation), INTERPOLATION_FIELDS, job);
    pila_instance_buffer buffer = {.data = matrix, .capacity = 1};
    CHECK_OK(PILA(interpolate)(&job, &buffer));
    CHECK(matrix[12] > 0.249f && matrix[12] < 0.251f);
}

static outcome run(bool trims) {
    is_trimming = trims;
    outcome outcome = {0};
    run_world(&outcome.hash, &outcome.values[0]);
    run_batch(&outcome.values[1]);
    run_interpolation(&outcome.values[3]);
    return outcome;
}

int main(void) {
    outcome whole = run(false), trimmed = run(true);
    CHECK(trimmed.hash == whole.hash);
    for (size_t i = 0; i < sizeof whole.values / sizeof *whole.values; i++)
        CHECK(trimmed.values[i] == whole.values[i]);
    return EXIT_SUCCESS;
}

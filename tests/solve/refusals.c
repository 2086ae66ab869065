/* A bad batch is refused by name, and none of it is written. */
#include "solve/batches.h"

enum { BODIES = 20, MANIFOLDS = 30 };

static any_batch good, batch, memory;
static any_manifold *last;

static void renew(void) {
    batch = memory = copy_batch(&good);
    last = &batch.manifolds[MANIFOLDS - 1];
}

static void begin(void) {
    rng random = begin_trial(0);
    good = random_batch(&random, BODIES, MANIFOLDS, BODIES);
    good.manifolds[MANIFOLDS - 1].point_count = 2;
    renew();
}

static void end(void) {
    end_batch(&good);
    end_batch(&memory);
}

/* Also puts the batch right again. */
static void refused(pila_status status, const char *field) {
    describe_case("%s", field);
    any_batch before = copy_batch(&memory);
    assert_refused(PILA(solve)(&batch), status, field);
    assert_refused(PILA(solve_reference)(&batch), status, field);
    assert_that(same_batch(&memory, &before));
    end_batch(&before);
    end_batch(&memory);
    renew();
}

#define MEANINGLESS(change, field) ((change), refused(PILA_ERROR_ARGUMENT, field))
#define TOO_MUCH(change, field) ((change), refused(PILA_ERROR_LIMIT, field))

TEST(a_bad_manifold_is_refused_by_name) {
    begin();
    MEANINGLESS(last->a = BODIES, "manifolds[29].a");
    MEANINGLESS(last->b = UINT32_MAX, "manifolds[29].b");
    MEANINGLESS(last->b = last->a, "paired with itself");
    MEANINGLESS(last->normal = pack_vec(ZERO), "manifolds[29].normal");
    MEANINGLESS(last->normal = pack_vec(along_x(1.02)), "manifolds[29].normal");
    MEANINGLESS(last->normal.y = NAN, "manifolds[29].normal");
    MEANINGLESS(last->friction = -0.1f, "manifolds[29].friction");
    MEANINGLESS(last->restitution = 1.1f, "manifolds[29].restitution");
    MEANINGLESS(last->point_count = 0, "manifolds[29].point_count");
    MEANINGLESS(last->point_count = MOST_POINTS + 1, "manifolds[29].point_count");
    MEANINGLESS(last->points[1].position.y = NAN, "manifolds[29].points[1].position.y");
    MEANINGLESS(last->points[1].separation = -INFINITY, "manifolds[29].points[1].separation");
    MEANINGLESS(last->points[0].impulse = -1, "manifolds[29].points[0].impulse");
    MEANINGLESS(last->friction_impulse.x = NAN, "manifolds[29].friction_impulse.x");
    TOO_MUCH(last->points[0].position.x = 2 * PILA_MAX_COORDINATE, "points[0].position.x");
#if DIMENSIONS == 3
    MEANINGLESS(last->twist_impulse = NAN, "manifolds[29].twist_impulse");
#endif
    end();
}

TEST(a_bad_body_is_refused_by_name) {
    begin();
    for (size_t column = 0; column < BODY_COLUMNS; column++) {
        MEANINGLESS(batch.bodies.x[column * BODIES + 19] = NAN, "[19] is nan");
        MEANINGLESS(batch.bodies.x[column * BODIES + 3] = INFINITY, "[3] is inf");
    }
    MEANINGLESS(batch.bodies.vy = NULL, "bodies.vy is NULL");
    MEANINGLESS(batch.bodies.inverse_mass = NULL, "bodies.inverse_mass is NULL");
    MEANINGLESS(set_body(&batch, 4, cube_at(ZERO, -1)), "bodies.inverse_mass[4]");
    TOO_MUCH(set_body(&batch, 4, cube_at(ZERO, 1e30)), "bodies.inverse_mass[4]");
    TOO_MUCH(set_body(&batch, 4, cube_at(ZERO, 1e-12)), "bodies.inverse_mass[4]");
    TOO_MUCH(batch.bodies.y[7] = -2 * PILA_MAX_COORDINATE, "bodies.y[7]");
    TOO_MUCH(batch.bodies.vx[7] = 2 * PILA_MAX_SPEED, "bodies.vx[7]");
#if DIMENSIONS == 3
    MEANINGLESS(batch.bodies.qw[5] = 2, "qw[5]");
#endif
    end();
}

TEST(a_bad_batch_is_refused_by_name) {
    begin();
    MEANINGLESS(batch.cookie = 0, "cookie");
    MEANINGLESS(batch.manifolds = NULL, "manifolds is NULL");
    MEANINGLESS(batch.gravity.y = NAN, "gravity.y");
    MEANINGLESS(batch.units_per_metre = 0, "units_per_metre");
    MEANINGLESS(batch.settings.substeps = 0, "settings.substeps");
    TOO_MUCH(batch.bodies.count = PILA_MAX_BODIES + 1, "bodies.count");
    TOO_MUCH(batch.manifold_count = SIZE_MAX, "manifold_count");
    assert_refused(PILA(solve)(NULL), PILA_ERROR_ARGUMENT, "batch");
    assert_refused(PILA(solve_reference)(NULL), PILA_ERROR_ARGUMENT, "batch");
    end();
}

TEST(the_default_batch_is_empty_and_valid) {
    any_batch empty = PILA(batch_default)();
    assert_vec_near(unpack_vec(empty.gravity), along_y(-9.81), 1e-6);
    assert_ok(PILA(solve)(&empty));
    assert_ok(PILA(solve_reference)(&empty));
}

TEST(a_bad_joint_is_refused_by_name) {
    rng random = begin_trial(0);
    good = random_batch(&random, BODIES, MANIFOLDS, BODIES);
    add_random_joints(&random, &good, 3, BODIES);
    renew();
    MEANINGLESS(batch.joints = NULL, "joints");
    TOO_MUCH(batch.joint_count = PILA_MAX_JOINTS + 1, "joint_count");
    MEANINGLESS(batch.joints[2].cookie = 0, "joints[2].cookie");
    MEANINGLESS(batch.joints[2].a = BODIES, "joints[2].a");
    MEANINGLESS(batch.joints[2].b = batch.joints[2].a, "paired with itself");
    MEANINGLESS(batch.joints[1].frame_a.position.x = NAN, "joints[1].frame_a.position");
    MEANINGLESS(*(float *)&batch.joints[1].frame_b.rotation = NAN, "joints[1].frame_b.rotation");
    MEANINGLESS(batch.joints[0].axes[PILA_AXIS_Y].upper = NAN, "joints[0].axes[PILA_AXIS_Y].upper");
    MEANINGLESS(batch.joints[0].impulses[PILA_AXIS_TURN_Z].motor = NAN, "impulses[5].motor");
    TOO_MUCH(batch.joints[0].twist = 7, "joints[0].twist");
    end();
}

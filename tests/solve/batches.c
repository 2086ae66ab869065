/* Making, copying and comparing batches. */
#include "solve/batches.h"

#include <stdlib.h>
#include <string.h>

static float *column_of(const any_batch *batch, int column) {
    return batch->bodies.x + (size_t)column * batch->bodies.count;
}

any_batch new_batch(size_t bodies, size_t manifolds) {
    any_batch batch = PILA(batch_default)();
    batch.gravity = to_vec(along_y(-10));
    batch.units_per_metre = (float)test_units();
    batch.manifolds = calloc(manifolds + 1, sizeof(any_manifold));
    batch.manifold_count = manifolds;
    float *memory = calloc(bodies * BODY_COLUMNS + 1, sizeof(float)), *c[BODY_COLUMNS];
    assert_that(memory && batch.manifolds);
    for (size_t i = 0; i < BODY_COLUMNS; i++) c[i] = memory + i * bodies;
#if DIMENSIONS == 3
    batch.bodies = (pila3_bodies){bodies, c[0], c[1],  c[2],  c[3],  c[4],  c[5],  c[6],  c[7],
                                  c[8],   c[9], c[10], c[11], c[12], c[13], c[14], c[15], c[16]};
#else
    batch.bodies = (pila2_bodies){bodies, c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]};
#endif
    return batch;
}

any_batch copy_batch(const any_batch *from) {
    any_batch memory = new_batch(from->bodies.count, from->manifold_count), copy = *from;
    copy.bodies = memory.bodies;
    copy.manifolds = memory.manifolds;
    memcpy(copy.bodies.x, from->bodies.x, from->bodies.count * BODY_COLUMNS * sizeof(float));
    memcpy(copy.manifolds, from->manifolds, from->manifold_count * sizeof(any_manifold));
    if (!from->joint_count) return copy;
    copy.joints = malloc(from->joint_count * sizeof(any_joint));
    assert_that(copy.joints);
    memcpy(copy.joints, from->joints, from->joint_count * sizeof(any_joint));
    return copy;
}

void end_batch(any_batch *batch) {
    free(batch->bodies.x);
    free(batch->manifolds);
    free(batch->joints);
}

/* One body's values, in the order of the columns. */
typedef union body_row {
    struct {
        api_vec position;
        api_rotation rotation;
        api_vec velocity;
        api_spin spin;
        float inverse_mass;
        api_spin inverse_inertia;
    };
    float floats[BODY_COLUMNS];
    uint32_t bits[BODY_COLUMNS];
} body_row;

static body_row row_of(const any_batch *batch, size_t i) {
    body_row row;
    for (int column = 0; column < BODY_COLUMNS; column++)
        row.floats[column] = column_of(batch, column)[i];
    return row;
}

static double square_units(void) { return test_units() * test_units(); }

void set_body(const any_batch *batch, size_t i, batch_body body) {
    body_row row = {{to_vec(body.position), to_rotation(body.rotation), to_vec(body.velocity),
                     to_spin(body.spin), (float)body.inverse_mass,
                     pack_spin(times(body.inverse_inertia, 1 / square_units()))}};
    for (int column = 0; column < BODY_COLUMNS; column++)
        column_of(batch, column)[i] = row.floats[column];
}

batch_body body_in(const any_batch *batch, size_t i) {
    body_row row = row_of(batch, i);
    return (batch_body){
        from_vec(row.position), from_rotation(row.rotation),
        from_vec(row.velocity), from_spin(row.spin),
        row.inverse_mass,       times(unpack_spin(row.inverse_inertia), square_units())};
}

batch_body cube_at(vec position, double mass) {
    return (batch_body){position, UNTURNED, ZERO, ZERO, 1 / mass, times(xyz(6, 6, 6), 1 / mass)};
}

any_manifold face_between(const any_batch *batch, uint32_t a, uint32_t b) {
    batch_body lower = body_in(batch, a), upper = body_in(batch, b);
    any_manifold face = {
        .a = a, .b = b, .normal = to_vec(along_y(1 / test_units())), .point_count = MOST_POINTS};
    for (int i = 0; i < MOST_POINTS; i++) {
        vec corner = rotate(upper.rotation, in_space(xyz(i % 2 - 0.5, -0.5, i < 2 ? -0.5 : 0.5)));
        vec below = rotate(lower.rotation, xyz(corner.x, 0.5, corner.z));
        double separation = upper.position.y + corner.y - (lower.position.y + below.y);
        face.points[i].position = to_vec(plus(upper.position, corner));
        face.points[i].separation = (float)(separation * test_units());
    }
    return face;
}

static batch_body random_body(rng *random, bool ground) {
    batch_body body = cube_at(random_vec(random, 2), 1);
    body.rotation = random_rotation(random);
    body.inverse_mass = ground ? 0 : random_magnitude(random, 0.2, 5);
    /* Ground has an inverse inertia too, which must be ignored. */
    for (int axis = 0; axis < 3; axis++)
        body.inverse_inertia.at[axis] =
            random_magnitude(random, 0.3, 1) * (ground ? 1 : body.inverse_mass);
    if (random_chance(random, 0.1)) body.inverse_inertia = ZERO;
    if (random_chance(random, ground ? 0.5 : 0.1)) return body;
    body.velocity = random_vec(random, 3);
    body.spin = random_spin(random, 3);
    return body;
}

static any_manifold random_manifold(rng *random, uint32_t a, uint32_t b) {
    vec normal = random_direction(random), centre = random_vec(random, 1);
    any_manifold made = {.a = a, .b = b, .normal = to_vec(times(normal, 1 / test_units()))};
    made.friction = random_chance(random, 0.8) ? (float)random_between(random, 0, 1.5) : 0;
    made.restitution = random_chance(random, 0.3) ? (float)random_between(random, 0, 1) : 0;
    made.point_count = 1 + random_below(random, MOST_POINTS);
    double warmth = random_chance(random, 0.7) ? 0.1 : 0;
    for (int i = 0; i < made.point_count; i++) {
        made.points[i].position = to_vec(plus(centre, random_vec(random, 0.7)));
        made.points[i].separation = (float)(random_between(random, -0.03, 0.02) * test_units());
        made.points[i].impulse = (float)(random_between(random, 0, warmth) * test_units());
    }
    made.friction_impulse = to_vec(random_vec(random, warmth));
#if DIMENSIONS == 3
    made.twist_impulse = (float)(random_between(random, -warmth, warmth) * square_units());
#endif
    return made;
}

any_batch random_batch(rng *random, size_t bodies, size_t manifolds, int reach) {
    any_batch batch = new_batch(bodies, bodies < 2 ? 0 : manifolds);
    for (size_t i = 0; i < bodies; i++) set_body(&batch, i, random_body(random, i % 7 == 6));
    for (size_t i = 0; i < batch.manifold_count; i++) {
        int a = random_below(random, (int)bodies), b = a;
        while (b == a || b < 0 || b >= (int)bodies)
            b = a - reach + random_below(random, 2 * reach + 1);
        batch.manifolds[i] = random_manifold(random, (uint32_t)a, (uint32_t)b);
    }
    return batch;
}

void randomise_settings(rng *random, pila_settings *settings) {
    settings->solver = random_chance(random, 0.25) ? PILA_SOLVER_PLAIN : PILA_SOLVER_SOFT;
    settings->substeps = 1 + random_below(random, 6);
    settings->iterations = 1 + random_below(random, 3);
    if (random_chance(random, 0.5)) return;
    settings->step_seconds = random_magnitude(random, 0.004, 0.04);
    settings->contact_hertz = (float)random_magnitude(random, 5, 100);
    settings->contact_damping_ratio = (float)random_magnitude(random, 0.5, 20);
    settings->max_push_speed = (float)random_magnitude(random, 0.02, 3);
    settings->min_bounce_speed = (float)random_magnitude(random, 0.1, 3);
    settings->max_speed = (float)random_magnitude(random, 1, 100);
    settings->max_spin = (float)random_magnitude(random, 1, 100);
}

void gather_at_hub(const any_batch *batch, uint32_t hub) {
    for (size_t i = 0; i < batch->manifold_count; i++) {
        any_manifold *manifold = &batch->manifolds[i];
        if (manifold->a != hub && manifold->b != hub) *(i % 2 ? &manifold->a : &manifold->b) = hub;
    }
}

double total_impulse_of(const any_manifold *manifold) {
    double sum = 0;
    for (int i = 0; i < manifold->point_count; i++) sum += manifold->points[i].total_impulse;
    return sum / test_units();
}

double twist_of(const any_manifold *manifold) {
#if DIMENSIONS == 3
    return manifold->twist_impulse / square_units();
#else
    return (void)manifold, 0;
#endif
}

bool same_body(const any_batch *a, size_t in_a, const any_batch *b, size_t in_b) {
    body_row left = row_of(a, in_a), right = row_of(b, in_b);
    return !memcmp(left.bits, right.bits, sizeof left.bits);
}

bool same_batch(const any_batch *a, const any_batch *b) {
    for (size_t i = 0; i < a->bodies.count; i++)
        if (!same_body(a, i, b, i)) return false;
    if (a->joint_count && memcmp((const char *)a->joints, (const char *)b->joints,
                                 a->joint_count * sizeof(any_joint)) != 0)
        return false;
    return !memcmp((const char *)a->manifolds, (const char *)b->manifolds,
                   a->manifold_count * sizeof(any_manifold));
}

/* Fills columns or structs with poses, and points a job at them. */
#include "draw/poses.h"

#include <stdlib.h>

enum { POSE_FIELDS = DIMENSIONS == 3 ? 7 : 4, FIELDS = 2 * POSE_FIELDS + DIMENSIONS };

static float *field_at(const poses *bodies, int field, size_t i) {
    if (bodies->order == COLUMNS) return bodies->memory + (size_t)field * bodies->job.count + i;
    return bodies->memory + i * FIELDS + (bodies->order == STRUCTS ? field : FIELDS - 1 - field);
}

static void point_at_pose(poses *bodies, PILA(poses) *given, int first, size_t stride) {
#if DIMENSIONS == 3
    const float **fields[] = {&given->x,  &given->y,  &given->z, &given->qx,
                              &given->qy, &given->qz, &given->qw};
#else
    const float *unused;
    const float **fields[] = {&given->x, &given->y,
                              bodies->as_angles ? &given->angle : &given->sine,
                              bodies->as_angles ? &unused : &given->cosine};
#endif
    for (int i = 0; i < POSE_FIELDS; i++) *fields[i] = field_at(bodies, first + i, 0);
    given->position_stride = given->rotation_stride = stride;
}

static void set_pose(poses *bodies, int first, size_t i, transform at) {
    vec p = at.position;
    quat q = at.rotation;
#if DIMENSIONS == 3
    double values[] = {p.x, p.y, p.z, q.axis.x, q.axis.y, q.axis.z, q.w};
#else
    double angle = 2 * atan2(q.axis.z, q.w);
    double values[] = {p.x, p.y, bodies->as_angles ? angle : sin(angle), cos(angle)};
#endif
    for (int field = 0; field < POSE_FIELDS; field++)
        *field_at(bodies, first + field, i) = (float)values[field];
}

void set_poses(poses *bodies, size_t i, transform previous, transform current) {
    bodies->previous[i] = previous;
    bodies->current[i] = current;
    set_pose(bodies, 0, i, previous);
    set_pose(bodies, POSE_FIELDS, i, current);
    for (int axis = 0; axis < DIMENSIONS; axis++)
        *field_at(bodies, 2 * POSE_FIELDS + axis, i) = (float)current.scale.at[axis];
}

poses new_poses(size_t count, arrangement order, bool as_angles) {
    size_t room = count ? count : 1, stride = order == COLUMNS ? 0 : FIELDS * sizeof(float);
    poses bodies = {PILA(interpolation_default)(),
                    calloc(room, sizeof(transform)),
                    calloc(room, sizeof(transform)),
                    calloc(room * FIELDS, sizeof(float)),
                    order,
                    as_angles};
    assert_that(bodies.previous && bodies.current && bodies.memory);
    bodies.job.count = count;
    point_at_pose(&bodies, &bodies.job.previous, 0, stride);
    point_at_pose(&bodies, &bodies.job.current, POSE_FIELDS, stride);
    bodies.job.scales.x = field_at(&bodies, 2 * POSE_FIELDS, 0);
    bodies.job.scales.y = field_at(&bodies, 2 * POSE_FIELDS + 1, 0);
#if DIMENSIONS == 3
    bodies.job.scales.z = field_at(&bodies, 2 * POSE_FIELDS + 2, 0);
#endif
    bodies.job.scales.stride = stride;
    return bodies;
}

quat opposite(quat q) { return (quat){times(q.axis, -1), -q.w}; }

poses random_poses(rng *random, size_t count, arrangement order) {
    poses bodies = new_poses(count, order, random_chance(random, 0.5));
    bodies.job.alpha = (float)random_between(random, 0, 1);
    for (size_t i = 0; i < count; i++) {
        transform previous;
        previous.position = random_vec(random, 10);
        previous.rotation = random_rotation(random);
        previous.scale = random_scale(random);
        transform current = previous;
        if (random_chance(random, 0.8)) current.position = random_vec(random, 10);
        /* Within a rounding error of half a turn, either way is the short one. */
        quat turn = random_rotation(random);
        if (random_chance(random, 0.8) && turn.w > 1e-5)
            current.rotation = compose(turn, previous.rotation);
        if (random_chance(random, 0.5)) current.rotation = opposite(current.rotation);
        set_poses(&bodies, i, previous, current);
    }
    return bodies;
}

void end_poses(poses *bodies) {
    free(bodies->previous);
    free(bodies->current);
    free(bodies->memory);
}

void drop_scales(poses *bodies) {
    bodies->job.scales = (PILA(scales)){0};
    for (size_t i = 0; i < bodies->job.count; i++) bodies->current[i].scale = xyz(1, 1, 1);
}

transform expected_at(const poses *bodies, size_t i) {
    return transform_between(bodies->previous[i], bodies->current[i], bodies->job.alpha);
}

pila_backend next_backend(pila_backend backend) {
    for (int next = (int)backend + 1; next <= PILA_BACKEND_AVX512; next++)
        if (pila_backend_available((pila_backend)next)) return (pila_backend)next;
    return PILA_BACKEND_AUTO;
}

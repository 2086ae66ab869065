/* The caller's bodies and manifolds into the forms that the solver reads, and its results back. */
#ifndef PILA_BATCH_TRANSFER_H
#define PILA_BATCH_TRANSFER_H

#include "contacts/manifold.h"
#include "given_batch.h"
#include "names.h"
#include "solve/step_context.h"

typedef PILA_N(bodies) public_bodies;
typedef PILA_N(manifold) public_manifold;

/* ---- Bodies ---- */

INLINE body_transform given_transform(const public_bodies *bodies, uint32_t i) {
    return (body_transform){.position = given_position(bodies, i),
                            .rotation = rotor_normalise(given_rotation(bodies, i)),
                            .velocity = given_velocity(bodies, i)};
}

/* A row's first column, among columns as wide as the back end. Its next is `lanes` floats on. */
INLINE float *row_in(float *columns, uint32_t row, uint32_t lanes) {
    uint32_t lane = row & (lanes - 1);
    return columns + (size_t)(row - lane) * FLOATS(body_columns) + lane;
}

typedef union body_row {
    float columns[FLOATS(body_columns)];
    body_columns body;
} body_row;

INLINE void load_body(float *row, uint32_t lanes, const public_bodies *bodies, uint32_t i,
                      bool jointed) {
    body_row given = {{0}};
    given.body.joints = jointed;
    given.body.inverse_mass = bodies->inverse_mass[i];
    given.body.transform = given_transform(bodies, i);
    given.body.moments = given_moments(bodies, i);
    given.body.gravity_scale = 1;
    UNROLL
    for (size_t column = 0; column < FLOATS(body_columns); column++)
        row[column * lanes] = given.columns[column];
}

INLINE void return_body(const public_bodies *bodies, uint32_t i, const float *row, uint32_t lanes) {
    const float *first = row + FLOATS_BEFORE(body_columns, transform) * lanes;
    float columns[FLOATS(body_transform)];
    UNROLL
    for (size_t column = 0; column < FLOATS(body_transform); column++)
        columns[column] = first[column * lanes];
    body_transform transform;
    memcpy(&transform, columns, sizeof transform);
    return_pose(bodies, i, transform.position, transform.rotation);
    return_velocity(bodies, i, transform.velocity);
}

/* A body with no inverse mass goes on at its velocity. One at rest is not even written. */
INLINE void move_ground(const public_bodies *bodies, uint32_t i, float seconds) {
    motion moved = motion_scale(given_velocity(bodies, i), seconds);
    if (vec_length_squared(moved.linear) == 0 && spin_dot(moved.angular, moved.angular) == 0)
        return;
    body_transform transform = given_transform(bodies, i);
    transform_move(&transform, moved);
    return_pose(bodies, i, transform.position, transform.rotation);
}

/* ---- Manifolds ---- */

/* The solver wants body b dynamic, so where it is not, the two change sides. */
INLINE float side_of(const public_bodies *bodies, const public_manifold *given) {
    return bodies->inverse_mass[given->b] > 0 ? 1.0f : -1.0f;
}

INLINE void load_manifold(manifold *to, const public_bodies *bodies, const public_manifold *given,
                          const pila_step_context *step) {
    float side = side_of(bodies, given);
    vec a = given_position(bodies, side > 0 ? given->a : given->b);
    vec b = given_position(bodies, side > 0 ? given->b : given->a);
    vec normal = vec_in(given->normal), from_b[POINTS];
    frame f = frame_of(vec_scale(normal, side / vec_length(normal)));
    for (int i = 0; i < POINTS; i++) {
        bool used = i < given->point_count;
        from_b[i] = vec_sub(vec_in(given->points[used ? i : 0].position), b);
        to->cached.separations[i] = used ? given->points[i].separation : FAR_APART;
        to->cached.forces[i] = used ? given->points[i].impulse * step->substep_rate : 0;
        to->cached.impulses[i] = 0;
    }
    to->budget = 0;
    to->cached.friction = friction_scale(given_friction(given, &f, side), step->substep_rate);

    vec centre = centre_of_points(from_b, to->cached.separations, CONTACT_MARGIN * step->metre);
    to->geometry = (manifold_geometry){.normal = f.normal,
                                       .anchor_a = vec_add(centre, vec_sub(b, a)),
                                       .anchor_b = centre,
                                       .friction = given->friction,
                                       .restitution = given->restitution,
                                       .push_share = 1};
    for (int i = 0; i < POINTS && i < given->point_count; i++)
        to->geometry.arms[i] = arm_of_offset(&f, vec_sub(from_b[i], centre));
}

INLINE void return_manifold(public_manifold *given, const public_bodies *bodies,
                            const manifold *solved, float substep_seconds) {
    frame f = frame_of(solved->geometry.normal);
    for (int i = 0; i < given->point_count; i++) {
        given->points[i].impulse = solved->cached.forces[i] * substep_seconds;
        given->points[i].total_impulse = solved->cached.impulses[i];
    }
    return_friction(given, &f, side_of(bodies, given),
                    friction_scale(solved->cached.friction, substep_seconds));
}

#endif

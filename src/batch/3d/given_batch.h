/* The fields of a 3D batch. */
#ifndef PILA_BATCH_GIVEN_BATCH_H
#define PILA_BATCH_GIVEN_BATCH_H

#include "batch/column.h"
#include "bodies/columns.h"
#include "convert.h"
#include "frame.h"

enum { BATCH_COLUMNS = 17 };

INLINE void list_columns(batch_column *to, const pila3_bodies *bodies, float metre) {
    float far = PILA_MAX_COORDINATE * metre, fast = PILA_MAX_SPEED * metre;
    const batch_column columns[BATCH_COLUMNS] = {
        signed_column("x", bodies->x, far),
        signed_column("y", bodies->y, far),
        signed_column("z", bodies->z, far),
        signed_column("qx", bodies->qx, FLT_MAX),
        signed_column("qy", bodies->qy, FLT_MAX),
        signed_column("qz", bodies->qz, FLT_MAX),
        signed_column("qw", bodies->qw, FLT_MAX),
        signed_column("vx", bodies->vx, fast),
        signed_column("vy", bodies->vy, fast),
        signed_column("vz", bodies->vz, fast),
        signed_column("wx", bodies->wx, PILA_MAX_SPIN),
        signed_column("wy", bodies->wy, PILA_MAX_SPIN),
        signed_column("wz", bodies->wz, PILA_MAX_SPIN),
        {"inverse_mass", bodies->inverse_mass, 0, 1 / PILA_MIN_MASS},
        {"inverse_inertia_x", bodies->inverse_inertia_x, 0, MAX_INVERSE_INERTIA},
        {"inverse_inertia_y", bodies->inverse_inertia_y, 0, MAX_INVERSE_INERTIA},
        {"inverse_inertia_z", bodies->inverse_inertia_z, 0, MAX_INVERSE_INERTIA}};
    memcpy(to, columns, sizeof columns);
}

INLINE vec given_position(const pila3_bodies *bodies, size_t i) {
    return (vec){bodies->x[i], bodies->y[i], bodies->z[i]};
}

INLINE rotor given_rotation(const pila3_bodies *bodies, size_t i) {
    return (rotor){{bodies->qx[i], bodies->qy[i], bodies->qz[i]}, bodies->qw[i]};
}

/* A joint's frame on a body whose rotation is `given_rotation`. */
INLINE pose given_frame(const pila3_bodies *bodies, size_t i, pila3_pose given) {
    pila_quat q = given.rotation;
    (void)bodies, (void)i;
    return (pose){vec_in(given.position), rotor_normalise((rotor){{q.x, q.y, q.z}, q.w})};
}

INLINE motion given_velocity(const pila3_bodies *bodies, size_t i) {
    return (motion){{bodies->vx[i], bodies->vy[i], bodies->vz[i]},
                    {bodies->wx[i], bodies->wy[i], bodies->wz[i]}};
}

INLINE moments given_moments(const pila3_bodies *bodies, size_t i) {
    return (moments){
        {bodies->inverse_inertia_x[i], bodies->inverse_inertia_y[i], bodies->inverse_inertia_z[i]},
        1};
}

INLINE void return_pose(const pila3_bodies *bodies, size_t i, vec position, rotor rotation) {
    bodies->x[i] = position.x;
    bodies->y[i] = position.y;
    bodies->z[i] = position.z;
    bodies->qx[i] = rotation.sine.x;
    bodies->qy[i] = rotation.sine.y;
    bodies->qz[i] = rotation.sine.z;
    bodies->qw[i] = rotation.cosine;
}

INLINE void return_velocity(const pila3_bodies *bodies, size_t i, motion velocity) {
    bodies->vx[i] = velocity.linear.x;
    bodies->vy[i] = velocity.linear.y;
    bodies->vz[i] = velocity.linear.z;
    bodies->wx[i] = velocity.angular.x;
    bodies->wy[i] = velocity.angular.y;
    bodies->wz[i] = velocity.angular.z;
}

INLINE real given_twist(const pila3_manifold *given) { return given->twist_impulse; }

/* `side` is -1 where the solver has the two bodies the other way round. That turns the normal over
 * too, so the twist keeps its sign. */
INLINE friction_impulse given_friction(const pila3_manifold *given, const frame *f, float side) {
    return (friction_impulse){slide_of_vec(f, vec_scale(vec_in(given->friction_impulse), side)),
                              given->twist_impulse};
}

INLINE void return_friction(pila3_manifold *given, const frame *f, float side,
                            friction_impulse impulse) {
    vec slide = vec_scale(vec_of_slide(f, impulse.slide), side);
    given->friction_impulse = vec_out(slide);
    given->twist_impulse = impulse.twist;
}

#endif

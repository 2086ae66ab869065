/* A 3D batch's fields, to and from doubles. */
#ifndef PILA_REFERENCE_WIDENED_H
#define PILA_REFERENCE_WIDENED_H

#include <pila/solve.h>

#include "reference/joint.h"

enum { DIMENSIONS = 3 };

static inline vector widened(pila_vec3 a) { return (vector){a.x, a.y, a.z}; }

static inline rigid_body read_body(const pila3_bodies *from, size_t i) {
    return (rigid_body){
        .position = {from->x[i], from->y[i], from->z[i]},
        .rotation = normalised((quaternion){{from->qx[i], from->qy[i], from->qz[i]}, from->qw[i]}),
        .velocity = {from->vx[i], from->vy[i], from->vz[i]},
        .spin = {from->wx[i], from->wy[i], from->wz[i]},
        .inverse_mass = from->inverse_mass[i],
        .inverse_inertia = {from->inverse_inertia_x[i], from->inverse_inertia_y[i],
                            from->inverse_inertia_z[i]}};
}

static inline void write_vector(float *x, float *y, float *z, vector a) {
    *x = (float)a.x;
    *y = (float)a.y;
    *z = (float)a.z;
}

static inline void write_body(const pila3_bodies *to, size_t i, const rigid_body *body) {
    write_vector(&to->x[i], &to->y[i], &to->z[i], body->position);
    write_vector(&to->qx[i], &to->qy[i], &to->qz[i], body->rotation.v);
    to->qw[i] = (float)body->rotation.w;
    write_vector(&to->vx[i], &to->vy[i], &to->vz[i], body->velocity);
    write_vector(&to->wx[i], &to->wy[i], &to->wz[i], body->spin);
}

static inline void read_friction(contact *touch, const pila3_manifold *given) {
    touch->friction_impulse = widened(given->friction_impulse);
    touch->twist_impulse = given->twist_impulse;
}

static inline void write_friction(pila3_manifold *given, const contact *touch) {
    pila_vec3 *to = &given->friction_impulse;
    write_vector(&to->x, &to->y, &to->z, touch->friction_impulse);
    given->twist_impulse = (float)touch->twist_impulse;
}

static inline frame read_frame(pila3_pose given) {
    pila_quat q = given.rotation;
    return (frame){widened(given.position), normalised((quaternion){{q.x, q.y, q.z}, q.w})};
}

static inline void write_wrench(pila3_batch_joint *given, vector force, vector torque) {
    write_vector(&given->force.x, &given->force.y, &given->force.z, force);
    write_vector(&given->torque.x, &given->torque.y, &given->torque.z, torque);
}

#endif

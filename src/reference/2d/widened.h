/* A 2D batch's fields, to and from doubles in the plane z = 0. */
#ifndef PILA_REFERENCE_WIDENED_H
#define PILA_REFERENCE_WIDENED_H

#include <pila/solve.h>

#include "reference/joint.h"

enum { DIMENSIONS = 2 };

static inline vector widened(pila_vec2 a) { return (vector){a.x, a.y, 0}; }

static inline rigid_body read_body(const pila2_bodies *from, size_t i) {
    return (rigid_body){.position = {from->x[i], from->y[i], 0},
                        .rotation = about((vector){0, 0, from->angle[i]}),
                        .velocity = {from->vx[i], from->vy[i], 0},
                        .spin = {0, 0, from->w[i]},
                        .inverse_mass = from->inverse_mass[i],
                        .inverse_inertia = {0, 0, from->inverse_inertia[i]}};
}

static inline void write_body(const pila2_bodies *to, size_t i, const rigid_body *body) {
    to->x[i] = (float)body->position.x;
    to->y[i] = (float)body->position.y;
    to->angle[i] = (float)unwound(2 * atan2(body->rotation.v.z, body->rotation.w));
    to->vx[i] = (float)body->velocity.x;
    to->vy[i] = (float)body->velocity.y;
    to->w[i] = (float)body->spin.z;
}

static inline void read_friction(contact *touch, const pila2_manifold *given) {
    touch->friction_impulse = widened(given->friction_impulse);
}

static inline void write_friction(pila2_manifold *given, const contact *touch) {
    given->friction_impulse =
        (pila_vec2){(float)touch->friction_impulse.x, (float)touch->friction_impulse.y};
}

static inline frame read_frame(pila2_pose given) {
    return (frame){widened(given.position), about((vector){0, 0, given.rotation})};
}

static inline void write_wrench(pila2_batch_joint *given, vector force, vector torque) {
    given->force = (pila_vec2){(float)force.x, (float)force.y};
    given->torque = (float)torque.z;
}

#endif

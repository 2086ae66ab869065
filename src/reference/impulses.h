/* How two rigid bodies respond to an impulse between them. Levers and inertia are those at the
 * start of the step: a body's pose changes only when the step is over. */
#ifndef PILA_REFERENCE_IMPULSES_H
#define PILA_REFERENCE_IMPULSES_H

#include "reference/step.h"

/* R I^-1 R^T L: the spin that an angular impulse L adds. */
static inline vector spin_from(const rigid_body *body, vector angular_impulse) {
    vector own = rotated(conjugate(body->rotation), angular_impulse);
    return rotated(body->rotation, by_axis(body->inverse_inertia, own));
}

/* Of a point of a body that had this velocity and spin. */
static inline vector point_velocity(const rigid_body *body, vector velocity, vector spin,
                                    vector point) {
    return plus(velocity, cross(spin, minus(point, body->position)));
}

static inline vector velocity_at(const rigid_body *body, vector point) {
    return point_velocity(body, body->velocity, body->spin, point);
}

static inline vector velocity_on_arm(const rigid_body *body, vector arm) {
    return plus(body->velocity, cross(body->spin, arm));
}

/* Of b past a. */
static inline vector relative_velocity(const contact *touch, vector point) {
    return minus(velocity_at(touch->b, point), velocity_at(touch->a, point));
}

static inline void strike(rigid_body *body, vector impulse, vector point) {
    body->velocity = plus(body->velocity, scaled(impulse, body->inverse_mass));
    body->spin = plus(body->spin, spin_from(body, cross(minus(point, body->position), impulse)));
}

/* b takes the impulse, and a its opposite. */
static inline void exchange(const contact *touch, vector impulse, vector point) {
    strike(touch->b, impulse, point);
    strike(touch->a, scaled(impulse, -1), point);
}

static inline void exchange_twist(const contact *touch, double impulse) {
    touch->b->spin = plus(touch->b->spin, spin_from(touch->b, scaled(touch->normal, impulse)));
    touch->a->spin = minus(touch->a->spin, spin_from(touch->a, scaled(touch->normal, impulse)));
}

/* The relative velocity that an impulse at a point adds there: P / m + (I^-1 (r x P)) x r, summed
 * over both bodies. */
static inline vector response(const contact *touch, vector impulse, vector point) {
    vector sum = {0, 0, 0};
    for (int side = 0; side < 2; side++) {
        const rigid_body *body = side ? touch->b : touch->a;
        vector lever = minus(point, body->position);
        sum = plus(sum, scaled(impulse, body->inverse_mass));
        sum = plus(sum, cross(spin_from(body, cross(lever, impulse)), lever));
    }
    return sum;
}

/* The part of a vector that lies in the plane of contact. */
static inline vector along_surface(const contact *touch, vector a) {
    return minus(a, scaled(touch->normal, dot(a, touch->normal)));
}

static inline double parting_speed(const contact *touch, const contact_point *point) {
    return dot(relative_velocity(touch, point->position), touch->normal);
}

/* The impulse that changes the parting speed by one. */
static inline double effective_mass(const contact *touch, const contact_point *point) {
    return 1 / dot(response(touch, touch->normal, point->position), touch->normal);
}

#endif

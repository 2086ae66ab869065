/* The fields of a 2D batch. */
#ifndef PILA_BATCH_GIVEN_BATCH_H
#define PILA_BATCH_GIVEN_BATCH_H

#include "batch/column.h"
#include "bodies/columns.h"
#include "convert.h"
#include "frame.h"

enum { BATCH_COLUMNS = 8 };

/* Floats beyond this are a sixteenth of a radian apart. */
#define MAX_BATCH_ANGLE 1e6f

INLINE void list_columns(batch_column *to, const pila2_bodies *bodies, float metre) {
    float far = PILA_MAX_COORDINATE * metre, fast = PILA_MAX_SPEED * metre;
    const batch_column columns[BATCH_COLUMNS] = {
        signed_column("x", bodies->x, far),
        signed_column("y", bodies->y, far),
        signed_column("angle", bodies->angle, MAX_BATCH_ANGLE),
        signed_column("vx", bodies->vx, fast),
        signed_column("vy", bodies->vy, fast),
        signed_column("w", bodies->w, PILA_MAX_SPIN),
        {"inverse_mass", bodies->inverse_mass, 0, 1 / PILA_MIN_MASS},
        {"inverse_inertia", bodies->inverse_inertia, 0, MAX_INVERSE_INERTIA}};
    memcpy(to, columns, sizeof columns);
}

INLINE vec given_position(const pila2_bodies *bodies, size_t i) {
    return (vec){bodies->x[i], bodies->y[i]};
}

/* No contact depends on the angle. So every body starts unturned, and its turn is added to
 * the angle, which spares that the rounding of a round trip. */
INLINE rotor given_rotation(const pila2_bodies *bodies, size_t i) {
    (void)bodies, (void)i;
    return rotor_identity();
}

/* A joint's frame on a body that counts as unturned. */
INLINE pose given_frame(const pila2_bodies *bodies, size_t i, pila2_pose given) {
    return pose_mul((pose){vec_zero(), rotor_normalise(rotor_of_turn(bodies->angle[i]))},
                    (pose){vec_in(given.position), rotor_normalise(rotor_of_turn(given.rotation))});
}

INLINE motion given_velocity(const pila2_bodies *bodies, size_t i) {
    return (motion){{bodies->vx[i], bodies->vy[i]}, bodies->w[i]};
}

INLINE moments given_moments(const pila2_bodies *bodies, size_t i) {
    return (moments){bodies->inverse_inertia[i]};
}

INLINE void return_pose(const pila2_bodies *bodies, size_t i, vec position, rotor rotation) {
    float angle = bodies->angle[i] + turn_of_rotor(rotation);
    bodies->x[i] = position.x;
    bodies->y[i] = position.y;
    bodies->angle[i] = real_abs(angle) > PI ? turn_of_rotor(rotor_of_turn(angle)) : angle;
}

INLINE void return_velocity(const pila2_bodies *bodies, size_t i, motion velocity) {
    bodies->vx[i] = velocity.linear.x;
    bodies->vy[i] = velocity.linear.y;
    bodies->w[i] = velocity.angular;
}

INLINE real given_twist(const pila2_manifold *given) { return (void)given, 0.0f; }

/* `side` is -1 where the solver has the two bodies the other way round. */
INLINE friction_impulse given_friction(const pila2_manifold *given, const frame *f, float side) {
    return (friction_impulse){side * slide_of_vec(f, vec_in(given->friction_impulse))};
}

INLINE void return_friction(pila2_manifold *given, const frame *f, float side,
                            friction_impulse impulse) {
    vec slide = vec_of_slide(f, side * impulse.slide);
    given->friction_impulse = vec_out(slide);
}

#endif

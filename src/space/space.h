/* Vectors, rotations and motions over lanes. The include path picks the dimension, and what is here
 * reads the same in both. */
#ifndef PILA_SPACE_SPACE_H
#define PILA_SPACE_SPACE_H

#include "rotation.h"
#include "vector.h"

INLINE vec vec_zero(void) { return vec_all(zero()); }
INLINE real vec_length_squared(vec a) { return vec_dot(a, a); }
INLINE real vec_length(vec a) { return real_sqrt(vec_dot(a, a)); }
INLINE vec vec_add_scaled(vec a, vec b, real factor) { return vec_add(a, vec_scale(b, factor)); }
INLINE vec vec_sub_scaled(vec a, vec b, real factor) { return vec_sub(a, vec_scale(b, factor)); }
INLINE vec vec_lerp(vec from, vec to, real t) { return vec_add_scaled(from, vec_sub(to, from), t); }

/* The nearest point of the box from -half to half. */
INLINE vec vec_clamp_within(vec a, vec half) { return vec_min(vec_max(a, vec_negate(half)), half); }

INLINE spin spin_zero(void) { return spin_all(zero()); }
INLINE spin spin_scale(spin a, real factor) { return spin_mul(a, spin_all(factor)); }
INLINE spin spin_add_scaled(spin a, spin b, real factor) {
    return spin_add(a, spin_scale(b, factor));
}
INLINE spin spin_clamp_within(spin a, real limit) {
    return spin_min(spin_max(a, spin_all(negate(limit))), spin_all(limit));
}

INLINE rotor rotor_identity(void) { return (rotor){spin_zero(), one()}; }
INLINE rotor rotor_inverse(rotor q) { return (rotor){spin_scale(q.sine, splat(-1.0f)), q.cosine}; }
INLINE rotor rotor_scale(rotor q, real factor) {
    return (rotor){spin_scale(q.sine, factor), mul(q.cosine, factor)};
}
INLINE rotor rotor_add(rotor a, rotor b) {
    return (rotor){spin_add(a.sine, b.sine), add(a.cosine, b.cosine)};
}
INLINE real rotor_dot(rotor a, rotor b) {
    return add(spin_dot(a.sine, b.sine), mul(a.cosine, b.cosine));
}
INLINE rotor rotor_normalise(rotor q) {
    return rotor_scale(q, reciprocal(real_sqrt(rotor_dot(q, q))));
}
INLINE rotor rotor_select(mask where, rotor yes, rotor no) {
    return (rotor){spin_select(where, yes.sine, no.sine),
                   real_select(where, yes.cosine, no.cosine)};
}

/* Of unit length again, and with no component so small that it could turn denormal. */
INLINE rotor rotor_tidied(rotor q) {
    q = rotor_normalise(q);
    return (rotor){spin_flush(q.sine, splat(1e-15f)), flush(q.cosine, splat(1e-15f))};
}

/* A turn of zero changes no bit. */
INLINE rotor rotor_turned(rotor q, spin turn) {
    mask turns = is_set(spin_dot(turn, turn));
    return any(turns) ? rotor_select(turns, rotor_tidied(rotor_mul(rotor_of_turn(turn), q)), q) : q;
}

INLINE basis basis_of(rotor q) { return basis_of_scaled(q, splat(2.0f)); }

typedef struct pose {
    vec position;
    rotor rotation;
} pose;

INLINE pose pose_identity(void) { return (pose){vec_zero(), rotor_identity()}; }
INLINE vec vec_turned(rotor q, vec a) { return from_basis(basis_of(q), a); }

/* The pose of something that is at `inner` within the frame `outer`. */
INLINE pose pose_mul(pose outer, pose inner) {
    return (pose){vec_add(outer.position, vec_turned(outer.rotation, inner.position)),
                  rotor_mul(outer.rotation, inner.rotation)};
}

INLINE pose pose_inverse(pose a) {
    return (pose){vec_negate(into_basis(basis_of(a.rotation), a.position)),
                  rotor_inverse(a.rotation)};
}

INLINE pose pose_scaled(pose a, real factor) {
    return (pose){vec_scale(a.position, factor), a.rotation};
}

INLINE pose pose_select(mask where, pose yes, pose no) {
    return (pose){vec_select(where, yes.position, no.position),
                  rotor_select(where, yes.rotation, no.rotation)};
}

INLINE mask same_pose(pose a, pose b) {
    mask same = everywhere();
    UNROLL
    for (size_t i = 0; i < FLOATS(pose); i++)
        same = both(same, equal(((const real *)&a)[i], ((const real *)&b)[i]));
    return same;
}

/* A velocity, a displacement, or a force with its torque. */
typedef struct motion {
    vec linear;
    spin angular;
} motion;

INLINE motion motion_zero(void) { return (motion){vec_zero(), spin_zero()}; }

INLINE motion motion_add(motion a, motion b) {
    return (motion){vec_add(a.linear, b.linear), spin_add(a.angular, b.angular)};
}

INLINE motion motion_sub(motion a, motion b) {
    return (motion){vec_sub(a.linear, b.linear), spin_sub(a.angular, b.angular)};
}

INLINE motion motion_scale(motion a, real factor) {
    return (motion){vec_scale(a.linear, factor), spin_scale(a.angular, factor)};
}

INLINE motion motion_mul(motion a, motion b) {
    return (motion){vec_mul(a.linear, b.linear), spin_mul(a.angular, b.angular)};
}

INLINE vec motion_at(motion a, vec offset) {
    return vec_add(a.linear, spin_cross(a.angular, offset));
}

#endif

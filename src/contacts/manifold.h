/* A manifold: where two bodies touch, and how hard. It is the record of a contact's constraint. */
#ifndef PILA_CONTACTS_MANIFOLD_H
#define PILA_CONTACTS_MANIFOLD_H

#include "bodies/tolerances.h"
#include "frame.h"
#include "lanes/columns.h"

/* What collision found. It stays as it is, in world axes, for as long as the manifold is kept. */
typedef struct manifold_geometry {
    vec normal;               /* from a to b */
    vec anchor_a, anchor_b;   /* the manifold's centre, from each body's centre */
    tangent_vec arms[POINTS]; /* (point - centre) x normal: a tilt w opens a point at arm . w */
    real friction, restitution;
    real push_share; /* of the greatest speed at which overlap is pushed apart */
    real reporting;  /* 1 if a body asks for touches or hits */
} manifold_geometry;

/* What each step leaves. Holding forces, not impulses, lets the length of a substep change. */
typedef struct cached_impulses {
    real separations[POINTS];          /* points in use come first; the others are FAR_APART */
    real forces[POINTS];               /* with which the next step is warm started */
    friction_impulse friction;         /* likewise: a force on b */
    real impulses[POINTS];             /* over the whole step */
    friction_impulse friction_impulse; /* likewise, on b */
    real approach_speed;               /* the greatest, if the contact reports events */
} cached_impulses;

/* Rolling resistance and surface velocity. */
typedef struct contact_surface {
    real rolling_lever; /* the most torque for a unit of normal force */
    vec velocity;       /* of a's surface past b's, beside the motion of the bodies */
    spin torque;        /* on b, against rolling */
} contact_surface;

typedef struct manifold {
    manifold_geometry geometry;
    cached_impulses cached;
    real budget; /* the motion budget that it was made with; negative if it has a `surface` */
    union {
        struct {
            rotor rotation_a, rotation_b; /* of the bodies, when it was made */
        };
        contact_surface surface; /* the few that have one go without net_budget */
    };
} manifold;

INLINE mask has_surface(real budget) { return below(budget, zero()); }

/* The first float of the manifold at a place, and of one of its fields. */
INLINE float *manifold_at(float *manifolds, uint32_t place) {
    return manifolds + (size_t)(place / BLOCK) * (FLOATS(manifold) * BLOCK) + place % BLOCK;
}
#define MANIFOLD_FIELD(stored, field) ((stored) + FLOATS_BEFORE(manifold, field) * BLOCK)

/* Those of LANES consecutive places. A compiler loads only the fields that are used. */
INLINE manifold manifold_load(const float *stored) {
    manifold loaded;
    load_columns(&loaded, stored, FLOATS(manifold));
    return loaded;
}

INLINE void manifold_store(float *stored, const manifold *from) {
    store_columns(stored, from, FLOATS(manifold));
}

INLINE mask point_in_use(real separation) { return below(separation, splat(0.5f * FAR_APART)); }

INLINE real min_of_points(const real values[POINTS]) {
    real least = values[0];
    UNROLL
    for (int i = 1; i < POINTS; i++) least = real_min(least, values[i]);
    return least;
}

INLINE real sum_of_points(const real values[POINTS]) {
    real sum = values[0];
    UNROLL
    for (int i = 1; i < POINTS; i++) sum = add(sum, values[i]);
    return sum;
}

/* From the manifold's centre to the point that has this arm. */
INLINE vec offset_of_arm(const frame *f, tangent_vec arm) {
    return vec_negate(spin_cross(spin_of_tilt(f, arm), f->normal));
}
INLINE tangent_vec arm_of_offset(const frame *f, vec offset) {
    return tilt_of_spin(f, cross(offset, f->normal));
}

/* Friction acts at the centre: the mean of the points, in which those that are further open than
 * the closest count for less, down to nothing at the margin. */
INLINE vec centre_of_points(const vec points[POINTS], const real separations[POINTS], real margin) {
    real closest = min_of_points(separations), total = zero(), scale = reciprocal(margin);
    vec sum = vec_zero();
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        real separation = mul(sub(separations[i], closest), scale);
        real weight = real_max(sub(one(), separation), zero());
        sum = vec_add_scaled(sum, vec_sub(points[i], points[0]), weight);
        total = add(total, weight);
    }
    return vec_add_scaled(points[0], sum, reciprocal(total));
}

#endif

/* The frame of a contact in 2D: its normal, with the tangent a quarter turn to the left. */
#ifndef PILA_CONTACTS_FRAME_H
#define PILA_CONTACTS_FRAME_H

#include "space/space.h"

#define POINTS 2

typedef struct frame {
    vec normal;
} frame;

/* Something within the line of contact: a slide along it, or a tilt of it. */
typedef real tangent_vec;

/* A friction force or impulse. */
typedef struct friction_impulse {
    tangent_vec slide;
} friction_impulse;

INLINE frame frame_of(vec normal) { return (frame){normal}; }

INLINE tangent_vec tangent_add(tangent_vec a, tangent_vec b) { return add(a, b); }
INLINE tangent_vec tangent_sub(tangent_vec a, tangent_vec b) { return sub(a, b); }
INLINE tangent_vec tangent_scale(tangent_vec a, real factor) { return mul(a, factor); }
INLINE real tangent_dot(tangent_vec a, tangent_vec b) { return mul(a, b); }

INLINE tangent_vec slide_of_vec(const frame *f, vec a) { return cross(f->normal, a); }
INLINE vec vec_of_slide(const frame *f, tangent_vec a) { return vec_scale(vec_left(f->normal), a); }
INLINE tangent_vec tilt_of_spin(const frame *f, spin a) { return (void)f, a; }
INLINE spin spin_of_tilt(const frame *f, tangent_vec a) { return (void)f, a; }

/* Friction as a force with its torque, in world axes, and back. */
INLINE motion wrench_of_friction(const frame *f, friction_impulse a) {
    return (motion){vec_of_slide(f, a.slide), zero()};
}
INLINE friction_impulse friction_of_wrench(const frame *f, motion a) {
    return (friction_impulse){slide_of_vec(f, a.linear)};
}

INLINE friction_impulse friction_add(friction_impulse a, friction_impulse b) {
    return (friction_impulse){add(a.slide, b.slide)};
}
INLINE real friction_size(friction_impulse a) { return real_abs(a.slide); }
INLINE friction_impulse friction_scale(friction_impulse a, real factor) {
    return (friction_impulse){mul(a.slide, factor)};
}
INLINE friction_impulse friction_flush(friction_impulse a, real least) {
    return (friction_impulse){flush(a.slide, least)};
}

#endif

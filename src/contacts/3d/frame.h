/* The frame of a contact in 3D: its normal, and two tangents that follow from the normal alone. */
#ifndef PILA_CONTACTS_FRAME_H
#define PILA_CONTACTS_FRAME_H

#include "space/space.h"

#define POINTS 4

typedef struct frame {
    vec normal, tangent, bitangent;
} frame;

/* Something within the plane of contact: a slide along it, or a tilt about it. */
typedef struct tangent_vec {
    real u, v;
} tangent_vec;

/* A friction force or impulse. */
typedef struct friction_impulse {
    tangent_vec slide;
    real twist;
} friction_impulse;

INLINE frame frame_of(vec normal) {
    basis axes = basis_along(normal);
    return (frame){normal, axes.x, axes.y};
}

INLINE tangent_vec tangent_add(tangent_vec a, tangent_vec b) {
    return (tangent_vec){add(a.u, b.u), add(a.v, b.v)};
}
INLINE tangent_vec tangent_sub(tangent_vec a, tangent_vec b) {
    return (tangent_vec){sub(a.u, b.u), sub(a.v, b.v)};
}
INLINE tangent_vec tangent_scale(tangent_vec a, real factor) {
    return (tangent_vec){mul(a.u, factor), mul(a.v, factor)};
}
INLINE real tangent_dot(tangent_vec a, tangent_vec b) { return add(mul(a.u, b.u), mul(a.v, b.v)); }

INLINE tangent_vec slide_of_vec(const frame *f, vec a) {
    return (tangent_vec){vec_dot(f->tangent, a), vec_dot(f->bitangent, a)};
}
INLINE vec vec_of_slide(const frame *f, tangent_vec a) {
    return vec_add(vec_scale(f->tangent, a.u), vec_scale(f->bitangent, a.v));
}
INLINE tangent_vec tilt_of_spin(const frame *f, spin a) { return slide_of_vec(f, a); }
INLINE spin spin_of_tilt(const frame *f, tangent_vec a) { return vec_of_slide(f, a); }

/* Friction as a force with its torque, in world axes, and back. */
INLINE motion wrench_of_friction(const frame *f, friction_impulse a) {
    return (motion){vec_of_slide(f, a.slide), vec_scale(f->normal, a.twist)};
}
INLINE friction_impulse friction_of_wrench(const frame *f, motion a) {
    return (friction_impulse){slide_of_vec(f, a.linear), vec_dot(f->normal, a.angular)};
}

INLINE friction_impulse friction_add(friction_impulse a, friction_impulse b) {
    return (friction_impulse){tangent_add(a.slide, b.slide), add(a.twist, b.twist)};
}

/* At least its largest component. */
INLINE real friction_size(friction_impulse a) {
    return add(add(real_abs(a.slide.u), real_abs(a.slide.v)), real_abs(a.twist));
}

INLINE friction_impulse friction_scale(friction_impulse a, real factor) {
    return (friction_impulse){tangent_scale(a.slide, factor), mul(a.twist, factor)};
}

INLINE friction_impulse friction_flush(friction_impulse a, real least) {
    return (friction_impulse){{flush(a.slide.u, least), flush(a.slide.v, least)},
                              flush(a.twist, least)};
}

#endif

/* The frame of a contact in 3D: its normal, and two tangents that follow from the normal alone. */
#ifndef PILA_GRAPH_FRAME_H
#define PILA_GRAPH_FRAME_H

#include "space/space.h"

#define POINTS 4

typedef struct frame {
    vec normal, tangent, bitangent;
} frame;

/* Something within the plane of contact: a slide along it, or a tilt about it. */
typedef struct flat {
    real u, v;
} flat;

/* A friction force or impulse. */
typedef struct grip {
    flat slide;
    real twist;
} grip;

/* The branchless basis of Duff and others (2017). */
INLINE frame frame_of(vec n) {
    real sign = sign_of(n.z), a = divide(splat(-1.0f), add(sign, n.z)), b = mul(mul(n.x, n.y), a);
    return (frame){
        n,
        {add_product(one(), mul(sign, a), square(n.x)), mul(sign, b), negate(mul(sign, n.x))},
        {b, add_product(sign, a, square(n.y)), negate(n.y)}};
}

INLINE flat flat_add(flat a, flat b) { return (flat){add(a.u, b.u), add(a.v, b.v)}; }
INLINE flat flat_sub(flat a, flat b) { return (flat){sub(a.u, b.u), sub(a.v, b.v)}; }
INLINE flat flat_scale(flat a, real factor) { return (flat){mul(a.u, factor), mul(a.v, factor)}; }
INLINE real flat_dot(flat a, flat b) { return add(mul(a.u, b.u), mul(a.v, b.v)); }

INLINE flat slide_of_vec(const frame *f, vec a) {
    return (flat){vec_dot(f->tangent, a), vec_dot(f->bitangent, a)};
}
INLINE vec vec_of_slide(const frame *f, flat a) {
    return vec_add(vec_scale(f->tangent, a.u), vec_scale(f->bitangent, a.v));
}
INLINE flat tilt_of_spin(const frame *f, spin a) { return slide_of_vec(f, a); }
INLINE spin spin_of_tilt(const frame *f, flat a) { return vec_of_slide(f, a); }

/* A grip as a force with its torque, in world axes, and back. */
INLINE motion wrench_of_grip(const frame *f, grip a) {
    return (motion){vec_of_slide(f, a.slide), vec_scale(f->normal, a.twist)};
}
INLINE grip grip_of_wrench(const frame *f, motion a) {
    return (grip){slide_of_vec(f, a.linear), vec_dot(f->normal, a.angular)};
}

INLINE grip grip_scale(grip a, real factor) {
    return (grip){flat_scale(a.slide, factor), mul(a.twist, factor)};
}

INLINE grip grip_flush(grip a, real least) {
    return (grip){{flush(a.slide.u, least), flush(a.slide.v, least)}, flush(a.twist, least)};
}

#endif

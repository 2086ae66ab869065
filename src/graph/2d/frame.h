/* The frame of a contact in 2D: its normal, with the tangent a quarter turn to the left. */
#ifndef PILA_GRAPH_FRAME_H
#define PILA_GRAPH_FRAME_H

#include "space/space.h"

#define POINTS 2

typedef struct frame {
    vec normal;
} frame;

/* Something within the line of contact: a slide along it, or a tilt of it. */
typedef real flat;

/* A friction force or impulse. */
typedef struct grip {
    flat slide;
} grip;

INLINE frame frame_of(vec normal) { return (frame){normal}; }

INLINE flat flat_add(flat a, flat b) { return add(a, b); }
INLINE flat flat_sub(flat a, flat b) { return sub(a, b); }
INLINE flat flat_scale(flat a, real factor) { return mul(a, factor); }
INLINE real flat_dot(flat a, flat b) { return mul(a, b); }

INLINE flat slide_of_vec(const frame *f, vec a) { return cross(f->normal, a); }
INLINE vec vec_of_slide(const frame *f, flat a) { return vec_scale(vec_left(f->normal), a); }
INLINE flat tilt_of_spin(const frame *f, spin a) { return (void)f, a; }
INLINE spin spin_of_tilt(const frame *f, flat a) { return (void)f, a; }

/* A grip as a force with its torque, in world axes, and back. */
INLINE motion wrench_of_grip(const frame *f, grip a) {
    return (motion){vec_of_slide(f, a.slide), zero()};
}
INLINE grip grip_of_wrench(const frame *f, motion a) { return (grip){slide_of_vec(f, a.linear)}; }

INLINE grip grip_scale(grip a, real factor) { return (grip){mul(a.slide, factor)}; }
INLINE grip grip_flush(grip a, real least) { return (grip){flush(a.slide, least)}; }

#endif

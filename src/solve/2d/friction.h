/* Friction in 2D. Both points lie on one tangent t, so one row serves them: (t, r x t) on each
 * body. */
#ifndef PILA_SOLVE_FRICTION_H
#define PILA_SOLVE_FRICTION_H

#include "solve/points.h"
#include "solve/records.h"

typedef real tangent_matrix;

typedef struct friction_row {
    real coefficient, mass;
} friction_row;

INLINE tangent_vec tangent_apply(tangent_matrix m, tangent_vec a) { return mul(m, a); }

/* The tilt that a unit tilting impulse causes, from the sum of both inverse inertias. */
INLINE tangent_matrix tilt_response(const frame *f, inertia sum) { return (void)f, sum; }

/* What one body adds to the inverse mass of friction. */
typedef struct friction_response {
    real slide;
} friction_response;

INLINE friction_response friction_response_add(friction_response sum, const frame *f,
                                               body_mass mass, vec anchor) {
    real lever = vec_dot(anchor, f->normal);
    return (friction_response){
        add(sum.slide, add_product(mass.linear, mass.angular, square(lever)))};
}

/* `held` is the inverse mass along each axis that locks take away. */
INLINE friction_response friction_response_hold(friction_response sum, const frame *f, vec held) {
    vec tangent = vec_left(f->normal);
    return (friction_response){sub(sum.slide, vec_dot(vec_mul(tangent, tangent), held))};
}

INLINE friction_impulse friction_warm(friction_impulse force, real seconds, mask has_face) {
    (void)has_face;
    return friction_scale(force, seconds);
}

INLINE void friction_begin(friction_row *row, const manifold_geometry *geometry) {
    row->coefficient = geometry->friction;
}

INLINE void friction_prepare(friction_row *row, friction_response k) {
    row->mass = reciprocal(k.slide);
}

/* Updates the impulse, and returns its change. `slip` is b's motion past a at the centre. */
INLINE friction_impulse friction_solve(const friction_row *row, const frame *f,
                                       const real normal_impulses[ROW_POINTS], motion slip,
                                       friction_impulse *impulse) {
    tangent_vec old = impulse->slide;
    real limit = mul(row->coefficient, row_sum(normal_impulses));
    impulse->slide = clamp_within(sub_product(old, row->mass, slide_of_vec(f, slip.linear)), limit);
    return (friction_impulse){sub(impulse->slide, old)};
}

#endif

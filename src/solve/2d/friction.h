/* Friction in 2D. Both points lie on one tangent t, so one row serves them: (t, r x t) on each
 * body. */
#ifndef PILA_SOLVE_FRICTION_H
#define PILA_SOLVE_FRICTION_H

#include "graph/manifold.h"
#include "solve/records.h"

typedef real flat_matrix;

typedef struct friction_row {
    real coefficient, mass;
} friction_row;

INLINE flat flat_apply(flat_matrix m, flat a) { return mul(m, a); }

/* The tilt that a unit tilting impulse causes, from the sum of both inverse inertias. */
INLINE flat_matrix tilt_response(const frame *f, inertia sum) { return (void)f, sum; }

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

INLINE void friction_prepare(friction_row *row, const flat arms[POINTS], friction_response k) {
    (void)arms;
    row->mass = reciprocal(k.slide);
}

/* Updates the impulse, and returns its change. `slip` is b's motion past a at the centre. */
INLINE grip friction_solve(const friction_row *row, const frame *f,
                           const real normal_impulses[POINTS], motion slip, grip *impulse) {
    flat old = impulse->slide;
    real limit = mul(row->coefficient, sum_of_points(normal_impulses));
    impulse->slide = clamp_within(sub_product(old, row->mass, slide_of_vec(f, slip.linear)), limit);
    return (grip){sub(impulse->slide, old)};
}

#endif

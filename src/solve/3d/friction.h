/* Friction in 3D: one slide within a disc at the centre of the patch, and one twist about the
 * normal.
 *
 * A tangent t has the Jacobian (t, r x t) on each body, and the twist (0, n). */
#ifndef PILA_SOLVE_FRICTION_H
#define PILA_SOLVE_FRICTION_H

#include "graph/manifold.h"
#include "solve/records.h"

/* A symmetric map from one flat to another. */
typedef struct flat_matrix {
    real uu, uv, vv;
} flat_matrix;

typedef struct friction_row {
    real coefficient;
    real scale;             /* the mean inverse mass of a slide, which keeps squares in range */
    flat_matrix stick_mass; /* stops the slide */
    real slip_mass;         /* no more than would stop it in any direction */
    real twist_mass;
    flat twist_slide; /* the slide that a unit twist impulse causes */
    real radii[POINTS];
} friction_row;

INLINE flat flat_apply(flat_matrix m, flat a) {
    return (flat){add(mul(m.uu, a.u), mul(m.uv, a.v)), add(mul(m.uv, a.u), mul(m.vv, a.v))};
}

/* The tilt that a unit tilting impulse causes, from the sum of both inverse inertias. */
INLINE flat_matrix tilt_response(const frame *f, inertia sum) {
    spin along = inertia_apply(sum, f->tangent);
    return (flat_matrix){vec_dot(along, f->tangent), vec_dot(along, f->bitangent),
                         vec_dot(inertia_apply(sum, f->bitangent), f->bitangent)};
}

/* What one body adds to the inverse masses of friction. */
typedef struct friction_response {
    flat_matrix slide;
    flat twist_slide;
    real twist;
} friction_response;

INLINE friction_response friction_response_add(friction_response sum, const frame *f,
                                               body_mass mass, vec anchor) {
    spin lever_u = cross(anchor, f->tangent), lever_v = cross(anchor, f->bitangent);
    spin turn_u = inertia_apply(mass.angular, lever_u),
         turn_v = inertia_apply(mass.angular, lever_v);
    return (friction_response){
        {add(sum.slide.uu, add(mass.linear, vec_dot(turn_u, lever_u))),
         add(sum.slide.uv, vec_dot(turn_u, lever_v)),
         add(sum.slide.vv, add(mass.linear, vec_dot(turn_v, lever_v)))},
        flat_add(sum.twist_slide, (flat){vec_dot(turn_u, f->normal), vec_dot(turn_v, f->normal)}),
        add(sum.twist, vec_dot(inertia_apply(mass.angular, f->normal), f->normal))};
}

INLINE void friction_prepare(friction_row *row, const flat arms[POINTS], friction_response k) {
    row->scale = halve(add(k.slide.uu, k.slide.vv));
    real mass = reciprocal(row->scale);
    /* Over its mean, the matrix is (1 + d, c; c, 1 - d), with eigenvalues 1 +- sqrt(d^2 + c^2). */
    real d = mul(halve(sub(k.slide.uu, k.slide.vv)), mass), c = mul(k.slide.uv, mass);
    real spread = add(square(d), square(c));
    real factor = divide(mass, greater(sub(one(), spread), splat(1e-3f)));
    row->stick_mass = (flat_matrix){mul(sub(one(), d), factor), negate(mul(c, factor)),
                                    mul(add(one(), d), factor)};
    row->slip_mass = divide(mass, add(one(), root(spread)));
    row->twist_mass = reciprocal_above(k.twist, 1e-30f);
    row->twist_slide = k.twist_slide;
    UNROLL
    for (int i = 0; i < POINTS; i++) row->radii[i] = root(flat_dot(arms[i], arms[i]));
}

INLINE real slide_size_squared(const friction_row *row, flat impulse) {
    flat scaled = flat_scale(impulse, row->scale);
    return flat_dot(scaled, scaled);
}

/* Updates the impulse, and returns its change. `slip` is b's motion past a at the centre.
 *
 * To clamp the impulse that would stop the slide bends a sliding body toward its easy direction. So
 * where that impulse is too large, a plain step against the slide is clamped in its place, and that
 * settles exactly opposite to the slide, as Coulomb's law says. */
INLINE grip friction_solve(const friction_row *row, const frame *f,
                           const real normal_impulses[POINTS], motion slip, grip *impulse) {
    grip old = *impulse;
    real moment = mul(normal_impulses[0], row->radii[0]);
    UNROLL
    for (int i = 1; i < POINTS; i++)
        moment = add_product(moment, normal_impulses[i], row->radii[i]);
    real twist =
        clamp_within(sub_product(old.twist, row->twist_mass, vec_dot(slip.angular, f->normal)),
                     mul(row->coefficient, moment));
    real twist_change = sub(twist, old.twist);

    flat speed = flat_add(slide_of_vec(f, slip.linear), flat_scale(row->twist_slide, twist_change));
    real limit = mul(mul(row->coefficient, row->scale), sum_of_points(normal_impulses));
    flat slide = flat_sub(old.slide, flat_apply(row->stick_mass, speed));
    mask sticks = at_most(slide_size_squared(row, slide), square(limit));
    if (!all(sticks)) {
        flat slipping = flat_sub(old.slide, flat_scale(speed, row->slip_mass));
        slipping = flat_scale(
            slipping, lesser(divide(limit, root(slide_size_squared(row, slipping))), one()));
        slide = (flat){choose(sticks, slide.u, slipping.u), choose(sticks, slide.v, slipping.v)};
    }
    *impulse = (grip){slide, twist};
    return (grip){flat_sub(slide, old.slide), twist_change};
}

#endif

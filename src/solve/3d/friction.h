/* Friction in 3D: one slide within a disc at the manifold's centre, and one twist about the
 * normal.
 *
 * A tangent t has the Jacobian (t, r x t) on each body, and the twist (0, n). A single point
 * resists no twist. */
#ifndef PILA_SOLVE_FRICTION_H
#define PILA_SOLVE_FRICTION_H

#include "solve/points.h"
#include "solve/records.h"

/* A symmetric map between tangent vectors. */
typedef struct tangent_matrix {
    real uu, uv, vv;
} tangent_matrix;

typedef struct friction_row {
    real coefficient;
    real scale;                /* the mean inverse mass of a slide, which keeps squares in range */
    tangent_matrix stick_mass; /* stops the slide */
    real slip_mass;            /* no more than would stop it in any direction */
#if ROW_POINTS > 1
    real twist_mass;
    tangent_vec twist_slide; /* the slide that a unit twist impulse causes */
    real radii[ROW_POINTS];
#endif
} friction_row;

INLINE tangent_vec tangent_apply(tangent_matrix m, tangent_vec a) {
    return (tangent_vec){add(mul(m.uu, a.u), mul(m.uv, a.v)), add(mul(m.uv, a.u), mul(m.vv, a.v))};
}

/* The tilt that a unit tilting impulse causes, from the sum of both inverse inertias. */
INLINE tangent_matrix tilt_response(const frame *f, inertia sum) {
    spin along = inertia_apply(sum, f->tangent);
    return (tangent_matrix){vec_dot(along, f->tangent), vec_dot(along, f->bitangent),
                            vec_dot(inertia_apply(sum, f->bitangent), f->bitangent)};
}

/* What one body adds to the inverse masses of friction. */
typedef struct friction_response {
    tangent_matrix slide;
    tangent_vec twist_slide;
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
        tangent_add(sum.twist_slide,
                    (tangent_vec){vec_dot(turn_u, f->normal), vec_dot(turn_v, f->normal)}),
        add(sum.twist, vec_dot(inertia_apply(mass.angular, f->normal), f->normal))};
}

/* `held` is the inverse mass along each axis that locks take away. */
INLINE friction_response friction_response_hold(friction_response sum, const frame *f, vec held) {
    vec u = vec_mul(f->tangent, held), v = vec_mul(f->bitangent, held);
    sum.slide = (tangent_matrix){sub(sum.slide.uu, vec_dot(u, f->tangent)),
                                 sub(sum.slide.uv, vec_dot(u, f->bitangent)),
                                 sub(sum.slide.vv, vec_dot(v, f->bitangent))};
    return sum;
}

INLINE friction_impulse friction_warm(friction_impulse force, real seconds, mask has_face) {
    return (friction_impulse){
        tangent_scale(force.slide, seconds),
        ROW_POINTS > 1 ? real_select(has_face, mul(force.twist, seconds), zero()) : zero()};
}

INLINE void friction_begin(friction_row *row, const manifold_geometry *geometry) {
    row->coefficient = geometry->friction;
#if ROW_POINTS > 1
    UNROLL
    for (int i = 0; i < ROW_POINTS; i++)
        row->radii[i] = real_sqrt(tangent_dot(geometry->arms[i], geometry->arms[i]));
#endif
}

INLINE void friction_prepare(friction_row *row, friction_response k) {
    row->scale = halve(add(k.slide.uu, k.slide.vv));
    real mass = reciprocal(row->scale);
    /* Over its mean, the matrix is (1 + d, c; c, 1 - d), with eigenvalues 1 +- sqrt(d^2 + c^2). */
    real d = mul(halve(sub(k.slide.uu, k.slide.vv)), mass), c = mul(k.slide.uv, mass);
    real spread = add(square(d), square(c));
    real factor = divide(mass, real_max(sub(one(), spread), splat(1e-3f)));
    row->stick_mass = (tangent_matrix){mul(sub(one(), d), factor), negate(mul(c, factor)),
                                       mul(add(one(), d), factor)};
    row->slip_mass = divide(mass, add(one(), real_sqrt(spread)));
#if ROW_POINTS > 1
    row->twist_mass = reciprocal_above(k.twist, 1e-30f);
    row->twist_slide = k.twist_slide;
#endif
}

INLINE real slide_size_squared(const friction_row *row, tangent_vec impulse) {
    tangent_vec scaled = tangent_scale(impulse, row->scale);
    return tangent_dot(scaled, scaled);
}

/* Updates the impulse, and returns its change. `slip` is b's motion past a at the centre.
 *
 * To clamp the impulse that would stop the slide bends a sliding body toward its easy direction. So
 * where that impulse is too large, a plain step against the slide is clamped in its place, and that
 * settles exactly opposite to the slide, as Coulomb's law says. */
INLINE friction_impulse friction_solve(const friction_row *row, const frame *f,
                                       const real normal_impulses[ROW_POINTS], motion slip,
                                       friction_impulse *impulse) {
    friction_impulse old = *impulse;
    tangent_vec speed = slide_of_vec(f, slip.linear);
#if ROW_POINTS == 1
    real twist = zero();
#else
    real moment = mul(normal_impulses[0], row->radii[0]);
    UNROLL
    for (int i = 1; i < ROW_POINTS; i++)
        moment = add_product(moment, normal_impulses[i], row->radii[i]);
    real twist =
        clamp_within(sub_product(old.twist, row->twist_mass, vec_dot(slip.angular, f->normal)),
                     mul(row->coefficient, moment));
    speed = tangent_add(speed, tangent_scale(row->twist_slide, sub(twist, old.twist)));
#endif

    real limit = mul(mul(row->coefficient, row->scale), row_sum(normal_impulses));
    tangent_vec slide = tangent_sub(old.slide, tangent_apply(row->stick_mass, speed));
    mask sticks = at_most(slide_size_squared(row, slide), square(limit));
    if (!all(sticks)) {
        tangent_vec slipping = tangent_sub(old.slide, tangent_scale(speed, row->slip_mass));
        slipping = tangent_scale(
            slipping, real_min(divide(limit, real_sqrt(slide_size_squared(row, slipping))), one()));
        slide = (tangent_vec){real_select(sticks, slide.u, slipping.u),
                              real_select(sticks, slide.v, slipping.v)};
    }
    *impulse = (friction_impulse){slide, twist};
    return (friction_impulse){tangent_sub(slide, old.slide), sub(twist, old.twist)};
}

#endif

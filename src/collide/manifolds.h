/* From the points where two shapes touch to the manifold that the solver reads. */
#ifndef PILA_COLLIDE_MANIFOLDS_H
#define PILA_COLLIDE_MANIFOLDS_H

#include "collide/impact.h"

/* Looking for a near miss gives up after this many rounds, and keeps the contact. */
enum { NEAR_MISS_ROUNDS = 6 };

/* A gap acts as a wall that has no end, which would deflect a body that passes by. So where a gap
 * is about to close while the bodies slide past each other, their true paths decide. */
INLINE mask misses_narrowly(const pair_routines *routines, const body_transform *a,
                            const body_transform *b, const contact_points *found, float seconds,
                            float metre) {
    mover first = {a, motion_scale(a->velocity, splat(seconds))},
          second = {b, motion_scale(b->velocity, splat(seconds))};
    real separation = min_of_points(found->separations),
         tolerance = splat(TOUCHING_DISTANCE * metre);
    vec displacement = vec_sub(first.displacement.linear, second.displacement.linear);
    real closing = vec_dot(displacement, found->normal);
    mask doubtful = both(both(above(separation, tolerance), above(closing, separation)),
                         above(sub(vec_length_squared(displacement), square(closing)),
                               square(times(tolerance, 4.0f))));
    if (!any(doubtful)) return doubtful;
    impact_search search = {{zero(), one()}, zero(), halve(tolerance), NEAR_MISS_ROUNDS};
    return both(doubtful,
                above(impact_time(routines, first, second, search, doubtful, metre), one()));
}

/* `found` is in world axes, from the centre of the first, which is body b where `flipped`. */
INLINE void make_manifold(manifold *made, const contact_points *found, const collider *first,
                          const collider *second, mask flipped, float metre) {
    vec centre = centre_of_points(found->points, found->separations, metre);
    vec from_second = vec_sub(centre, offset_between(&first->transform, &second->transform));
    made->geometry =
        (manifold_geometry){.normal = vec_select(flipped, vec_negate(found->normal), found->normal),
                            .anchor_a = vec_select(flipped, from_second, centre),
                            .anchor_b = vec_select(flipped, centre, from_second),
                            .friction = real_sqrt(mul(first->friction, second->friction)),
                            .restitution = real_max(first->restitution, second->restitution),
                            .reporting = real_max(first->reporting, second->reporting)};
    made->cached = (cached_impulses){0};
    frame f = frame_of(made->geometry.normal);
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        made->geometry.arms[i] =
            arm_of_offset(&f, vec_select(point_in_use(found->separations[i]),
                                         vec_sub(found->points[i], centre), vec_zero()));
        made->cached.separations[i] = found->separations[i];
    }
}

/* How much of the old manifold `inherit_forces` reads. */
enum { INHERITED_FLOATS = FLOATS_BEFORE(manifold, cached.impulses) };

/* Each old point hands its force to the nearest new one, so that the patch goes on bearing the
 * same. */
INLINE void inherit_forces(manifold *made, const manifold *old) {
    frame f = frame_of(made->geometry.normal), old_frame = frame_of(old->geometry.normal);
    real kept = real_max(vec_dot(f.normal, old_frame.normal), zero());
    vec shift = vec_sub(old->geometry.anchor_b, made->geometry.anchor_b);
    UNROLL
    for (int j = 0; j < POINTS; j++) {
        tangent_vec arm =
            arm_of_offset(&f, vec_add(shift, offset_of_arm(&old_frame, old->geometry.arms[j])));
        real nearest = zero(), least = splat(1e30f), force = mul(old->cached.forces[j], kept);
        UNROLL
        for (int i = 0; i < POINTS; i++) {
            tangent_vec apart = tangent_sub(made->geometry.arms[i], arm);
            mask nearer = both(point_in_use(made->cached.separations[i]),
                               below(tangent_dot(apart, apart), least));
            least = real_select(nearer, tangent_dot(apart, apart), least);
            nearest = real_select(nearer, splat((float)i), nearest);
        }
        UNROLL
        for (int i = 0; i < POINTS; i++)
            made->cached.forces[i] =
                add(made->cached.forces[i],
                    real_select(equal(nearest, splat((float)i)), force, zero()));
    }
    made->cached.friction =
        friction_of_wrench(&f, wrench_of_friction(&old_frame, old->cached.friction));
}

#endif

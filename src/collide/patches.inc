/* From the points where two shapes touch to the manifold that the solver reads. */
#include "collide/impact.h"

/* Looking for a near miss gives up after this many rounds, and keeps the contact. */
enum { NEAR_MISS_ROUNDS = 6 };

/* A gap acts as a wall that has no end, which would deflect a body that passes by. So where a gap
 * is about to close while the bodies slide past each other, their true paths decide. */
INLINE mask misses_narrowly(const pair_routines *routines, const placement *a, const placement *b,
                            const touch *found, float seconds, float metre) {
    mover first = {a, motion_scale(a->velocity, splat(seconds))},
          second = {b, motion_scale(b->velocity, splat(seconds))};
    real opening = least_of_points(found->separations), tolerance = splat(TOUCHING_GAP * metre);
    vec way = vec_sub(first.way.linear, second.way.linear);
    real closing = vec_dot(way, found->normal);
    mask doubtful =
        both(both(above(opening, tolerance), above(closing, opening)),
             above(sub(vec_length_squared(way), square(closing)), square(times(tolerance, 4.0f))));
    if (!any(doubtful)) return doubtful;
    impact_search search = {{zero(), one()}, zero(), halve(tolerance), NEAR_MISS_ROUNDS};
    return both(doubtful,
                above(impact_time(routines, first, second, search, doubtful, metre), one()));
}

/* `found` is in world axes, from the centre of the first, which is body b where `flipped`. */
INLINE void make_manifold(manifold *made, const touch *found, const collider *first,
                          const collider *second, mask flipped, float metre) {
    vec centre = centre_of_points(found->points, found->separations, metre);
    vec from_second = vec_sub(centre, offset_between(&first->placed, &second->placed));
    made->patch = (patch){.normal = vec_choose(flipped, vec_negate(found->normal), found->normal),
                          .anchor_a = vec_choose(flipped, from_second, centre),
                          .anchor_b = vec_choose(flipped, centre, from_second),
                          .friction = root(mul(first->friction, second->friction)),
                          .restitution = greater(first->restitution, second->restitution),
                          .watched = greater(first->watched, second->watched)};
    made->bearing = (bearing){0};
    frame f = frame_of(made->patch.normal);
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        made->patch.arms[i] =
            arm_of_offset(&f, vec_choose(point_in_use(found->separations[i]),
                                         vec_sub(found->points[i], centre), vec_zero()));
        made->bearing.separations[i] = found->separations[i];
    }
}

/* Each old point hands its force to the nearest new one, so that the patch goes on bearing the
 * same. */
INLINE void inherit_forces(manifold *made, const manifold *old) {
    frame f = frame_of(made->patch.normal), old_frame = frame_of(old->patch.normal);
    real kept = greater(vec_dot(f.normal, old_frame.normal), zero());
    vec shift = vec_sub(old->patch.anchor_b, made->patch.anchor_b);
    UNROLL
    for (int j = 0; j < POINTS; j++) {
        flat arm = arm_of_offset(&f, vec_add(shift, offset_of_arm(&old_frame, old->patch.arms[j])));
        real nearest = zero(), least = splat(1e30f), force = mul(old->bearing.forces[j], kept);
        UNROLL
        for (int i = 0; i < POINTS; i++) {
            flat apart = flat_sub(made->patch.arms[i], arm);
            mask nearer = both(point_in_use(made->bearing.separations[i]),
                               below(flat_dot(apart, apart), least));
            least = choose(nearer, flat_dot(apart, apart), least);
            nearest = choose(nearer, splat((float)i), nearest);
        }
        UNROLL
        for (int i = 0; i < POINTS; i++)
            made->bearing.forces[i] = add(made->bearing.forces[i],
                                          choose(equal(nearest, splat((float)i)), force, zero()));
    }
    made->bearing.friction = grip_of_wrench(&f, wrench_of_grip(&old_frame, old->bearing.friction));
}

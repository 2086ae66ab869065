/* From the points where two shapes touch to the manifold that the solver reads. */
#ifndef PILA_COLLIDE_MANIFOLDS_H
#define PILA_COLLIDE_MANIFOLDS_H

#include "collide/pair.h"

/* `found` is in the `axes` of the first shape, which is body b where `flipped`. The second has yet
 * to move by `advance` to where the pair has it. */
INLINE void make_manifold(manifold *made, const contact_points *found, const shape_pair *pair,
                          basis axes, vec advance, mask flipped) {
    vec centre = centre_of_points(found->points, found->separations, pair->margin);
    vec from_first = from_basis(axes, centre),
        from_second = from_basis(axes, vec_sub(centre, pair->offset));
    vec normal = from_basis(axes, found->normal);
    made->geometry.normal = vec_select(flipped, vec_negate(normal), normal);
    made->geometry.anchor_a = vec_select(flipped, from_second, from_first);
    made->geometry.anchor_b = vec_select(flipped, from_first, from_second);
    made->cached = (cached_impulses){0};
    frame f = frame_of(made->geometry.normal);
    real opened = vec_dot(advance, found->normal);
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        vec offset = vec_select(point_in_use(found->separations[i]),
                                vec_sub(found->points[i], centre), vec_zero());
        made->geometry.arms[i] = arm_of_offset(&f, from_basis(axes, offset));
        made->cached.separations[i] = sub(found->separations[i], opened);
    }
}

INLINE void mix_materials(manifold_geometry *geometry, const collider *a, const collider *b) {
    geometry->friction = real_sqrt(mul(a->friction, b->friction));
    geometry->restitution = real_max(a->restitution, b->restitution);
    geometry->reporting = real_max(a->reporting, b->reporting);
}

/* How much of the old manifold `inherit_forces` reads. */
enum { INHERITED_FLOATS = FLOATS_BEFORE(manifold, cached.impulses) };

/* Each old point hands its force to the nearest new one, so that the contact goes on bearing the
 * same load. */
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

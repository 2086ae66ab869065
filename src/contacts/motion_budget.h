/* The motion budget: how far two bodies may move past each other before they are collided again.
 *
 * To keep a manifold while its bodies barely move is Erin Catto's contact recycling. The same
 * number says when two bodies that were apart could have come close. */
#ifndef PILA_CONTACTS_MOTION_BUDGET_H
#define PILA_CONTACTS_MOTION_BUDGET_H

#include "bodies/columns.h"
#include "contacts/manifold.h"
#include "graph/bundle.h"
#include "tumbling.h"

INLINE real shape_motion_budget(rounded_box shape) {
    real across = add(times(shape.radius, RADIUS_BUDGET_SHARE),
                      times(vec_min_component(shape.half), CORE_BUDGET_SHARE));
    real longest = vec_max_component(shape.half);
    real middle =
        add(sub(sub(vec_sum(shape.half), longest), vec_min_component(shape.half)), shape.radius);
    return real_max(
        across, real_min(times(longest, LENGTH_BUDGET_SHARE), times(middle, WIDTH_BUDGET_SHARE)));
}

/* That of a new manifold. */
INLINE real motion_budget(rounded_box a, rounded_box b, float metre) {
    return real_min(real_min(shape_motion_budget(a), shape_motion_budget(b)),
                    splat(MAX_MOTION_BUDGET * metre));
}

/* The start of a displacement_record. */
typedef union displacement_bound {
    struct {
        vec linear;
        real arc;
    };
    real padded[4];
} displacement_bound;

INLINE displacement_bound gather_displacement(const float *displacements, const uint32_t *ids,
                                              uint32_t count) {
    lane_indices index = indices_padded(ids, count);
    displacement_bound moved;
    gather(&moved, places_at(displacements, FLOATS(displacement_record), index.at));
    return moved;
}

/* A bound on how far the bodies of the lanes from `lane` on moved past each other in the last step.
 */
INLINE real relative_motion(const pila_bundle *bundle, uint32_t lane, uint32_t count,
                            const float *displacements) {
    displacement_bound a = gather_displacement(displacements, bundle->a + lane, count),
                       b = gather_displacement(displacements, bundle->b + lane, count);
    return add(vec_length(vec_sub(b.linear, a.linear)), add(a.arc, b.arc));
}

/* Returns what is left. */
INLINE real spend_budget(pila_bundle *bundle, uint32_t lane, real moved) {
    real budget = sub(load(bundle->budget + lane), moved);
    store(bundle->budget + lane, budget);
    return budget;
}

/* The furthest that a point of a body's core has moved by turning. */
INLINE real chord_since(const body_transform *body, rotor rotation) {
    spin sine = rotor_mul(body->rotation, rotor_inverse(rotation)).sine;
    return core_arc(body->rotation, body->shape.half, spin_add(sine, sine));
}

/* Each step spends the length of its path, but bodies that sway come back. Returns what the budget
 * would be had they gone straight from where the manifold was made to where they are. */
INLINE real net_budget(const pila_bundle *bundle, uint32_t lane, uint32_t count,
                       const manifold *kept, const float *colliders) {
    lane_indices ids_a = indices_padded(bundle->a + lane, count),
                 ids_b = indices_padded(bundle->b + lane, count);
    collider a, b;
    gather(&a, places_at(colliders, FLOATS(collider), ids_a.at));
    gather(&b, places_at(colliders, FLOATS(collider), ids_b.at));
    vec shift = vec_sub(offset_between(&a.transform, &b.transform),
                        vec_sub(kept->geometry.anchor_a, kept->geometry.anchor_b));
    real moved = add(vec_length(shift), add(chord_since(&a.transform, kept->rotation_a),
                                            chord_since(&b.transform, kept->rotation_b)));
    return sub(kept->budget, moved);
}

#endif

/* The motion budget: how far two bodies may move past each other before they are collided again.
 *
 * To keep a manifold while its bodies barely move is Erin Catto's contact recycling. The same
 * number says when two bodies that were apart could have come close. */
#ifndef PILA_CONTACTS_MOTION_BUDGET_H
#define PILA_CONTACTS_MOTION_BUDGET_H

#include "bodies/columns.h"
#include "graph/bundle.h"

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

#endif

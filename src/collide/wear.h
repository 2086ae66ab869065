/* Wear: how far two bodies have moved past each other since they were last looked at.
 *
 * To keep a manifold while its bodies barely move is Erin Catto's contact recycling. Here one
 * number decides it, and the same number says when two bodies that were apart could have come
 * close. */
#ifndef PILA_COLLIDE_WEAR_H
#define PILA_COLLIDE_WEAR_H

#include "bodies/columns.h"
#include "graph/bundle.h"

INLINE displacement_record gather_displacement(const float *displacements, const uint32_t *ids,
                                               uint32_t count) {
    lane_indices index = indices_padded(ids, count);
    displacement_record displacement;
    gather(&displacement, places_at(displacements, FLOATS(displacement_record), index.at),
           4); /* its linear part and its swing */
    return displacement;
}

/* Takes the last step's travel from the slack of the lanes from `lane` on, and returns what is
 * left. */
INLINE real spend_budget(pila_bundle *bundle, uint32_t lane, uint32_t count,
                         const float *displacements) {
    displacement_record a = gather_displacement(displacements, bundle->a + lane, count),
                        b = gather_displacement(displacements, bundle->b + lane, count);
    real budget = sub(load(bundle->budget + lane),
                      add(vec_length(vec_sub(b.linear, a.linear)), add(a.arc, b.arc)));
    store(bundle->budget + lane, budget);
    return budget;
}

#endif

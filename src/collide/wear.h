/* Wear: how far two bodies have moved past each other since they were last looked at.
 *
 * To keep a manifold while its bodies barely move is Erin Catto's contact recycling. Here one
 * number decides it, and the same number says when two bodies that were apart could have come
 * close. */
#ifndef PILA_COLLIDE_WEAR_H
#define PILA_COLLIDE_WEAR_H

#include "bodies/columns.h"
#include "graph/bundle.h"

INLINE travel gather_travel(const float *travels, const uint32_t *ids, uint32_t count) {
    lane_indices index = indices_padded(ids, count);
    travel way;
    gather(&way, places_at(travels, FLOATS(travel), index.at),
           4); /* its linear part and its swing */
    return way;
}

/* Takes the last step's travel from the slack of the lanes from `lane` on, and returns what is
 * left. */
INLINE real wear_slack(pila_bundle *bundle, uint32_t lane, uint32_t count, const float *travels) {
    travel a = gather_travel(travels, bundle->a + lane, count),
           b = gather_travel(travels, bundle->b + lane, count);
    real slack = sub(load(bundle->slack + lane),
                     add(vec_length(vec_sub(b.linear, a.linear)), add(a.swing, b.swing)));
    store(bundle->slack + lane, slack);
    return slack;
}

#endif

/* The rule for seams, for one convex rider and the pieces that it touches. Compiled at one lane. */
#ifndef PILA_STEP_SEAM_RULE_H
#define PILA_STEP_SEAM_RULE_H

#include "world/access.h"

/* Some of a rider's contacts: the constraints of a list, or if that is NULL, all that its body has
 * with the ground. */
typedef struct rider_contacts {
    uint32_t rider;
    const pila_keyed *list;
    uint32_t count;
} rider_contacts;

/* Most riders on a seam have one normal throughout. */
bool PILA_N(seam_normals_differ)(const pila_world *world, rider_contacts contacts);

void PILA_N(seam_smooth)(pila_world *world, rider_contacts contacts);

INLINE bool is_ground_contact(const pila_constraint *constraint) {
    return constraint->ground && !pila_constraint_is_joint(constraint);
}

#endif

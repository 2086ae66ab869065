/* A body's mass, centre and inertia: from its shape and density, or as given. */
#ifndef PILA_CALLS_MASS_H
#define PILA_CALLS_MASS_H

#include "calls/checks.h"

typedef struct mass_properties {
    float mass, inverse_mass;
    pose principal;       /* the centre of mass and the principal axes, in the shape's axes */
    spin inverse_inertia; /* about those */
    bool mass_given, inertia_given;
} mass_properties;

/* Only a dynamic body must have a mass within the limits. Any other that lacks one gets inverses of
 * 0. */
bool PILA_N(check_mass)(world_call *on, const body_def *def, const shape_measures *shape,
                        mass_properties *checked);

/* Writes the mass, the centre and the inertia, in the shape's axes. */
void PILA_N(describe_mass)(const mass_properties *mass, body_def *def);

INLINE spin spin_reciprocal(spin a) {
    for (size_t i = 0; i < FLOATS(spin); i++)
        ((float *)&a)[i] = reciprocal_above(((float *)&a)[i], 0);
    return a;
}

#endif

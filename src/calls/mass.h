/* A body's mass and inertia: from its shape and density, or as given. */
#ifndef PILA_CALLS_MASS_H
#define PILA_CALLS_MASS_H

#include "calls/checks.h"

typedef struct mass_request {
    int kind;
    rounded_box shape;
    float density, mass; /* a mass of 0 follows from the density */
    spin inertia;        /* 0 follows from the mass */
} mass_request;

typedef struct mass_properties {
    float mass, inverse_mass;
    spin inverse_inertia;
    bool mass_given, inertia_given;
} mass_properties;

/* Only a dynamic body must have a mass within the limits. Any other that lacks one gets inverses of
 * 0. */
bool PILA_N(check_mass)(world_call *on, mass_request request, bool dynamic,
                        mass_properties *checked);

/* The density, mass and inertia that the caller gave for the call's body. */
mass_request PILA_N(mass_request_of)(const world_call *on);
void PILA_N(write_mass)(const world_call *on, const mass_properties *mass);

INLINE spin spin_reciprocal(spin a) {
    for (size_t i = 0; i < FLOATS(spin); i++)
        ((float *)&a)[i] = reciprocal_above(((float *)&a)[i], 0);
    return a;
}

#endif

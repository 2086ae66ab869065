/* The quantities that mechanics conserves, in SI units, from what a world says of a body. */
#ifndef TESTS_SUPPORT_MECHANICS_H
#define TESTS_SUPPORT_MECHANICS_H

#include "support/scene.h"

double mass_of(const any_world *world, pila_body body);

/* About the body's own axes. In 2D there is only z. */
vec inertia_of(const any_world *world, pila_body body);

vec momentum_of(const any_world *world, pila_body body);

/* About the body's centre. */
vec angular_momentum_of(const any_world *world, pila_body body);

double kinetic_energy_of(const any_world *world, pila_body body);

#endif

/* The space of a test that is written once, in metres with y up, and built for 2D and for 3D.
 * `PILA(world_step)` is pila2_world_step or pila3_world_step. */
#ifndef TESTS_SUPPORT_SPACE_H
#define TESTS_SUPPORT_SPACE_H

#include "dimension.h"
#include "support/check.h"
#include "support/random.h"

/* To and from the running test's units. `vec` serves positions, velocities, forces and impulses. */
api_vec to_vec(vec v);
api_spin to_spin(vec spin);
api_rotation to_rotation(quat rotation);
vec from_vec(api_vec v);
vec from_direction(api_vec v);
vec from_spin(api_spin spin);
quat from_rotation(api_rotation rotation);

/* In 2D, a vector loses its z, and a spin keeps nothing else. */
vec in_space(vec v);
vec spin_in_space(vec spin);

/* Each component is within `reach` of zero. */
vec random_vec(rng *random, double reach);
vec random_spin(rng *random, double reach);

vec random_direction(rng *random);
quat random_rotation(rng *random);

/* A turn that keeps y up and a box flat: in 2D, only the one that does nothing. */
quat random_yaw(rng *random);

/* A level direction: in 2D, left or right. */
vec random_heading(rng *random);

#define assert_vec_near(value, expected, tolerance)                                                \
    check_vec_near(value, expected, tolerance, #value, __FILE__, __LINE__)

void check_vec_near(vec value, vec expected, double tolerance, const char *text, const char *file,
                    int line);

#endif

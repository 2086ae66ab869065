/* One pair at a time, for continuous collision and queries. Compiled at one lane. */
#ifndef PILA_COLLIDE_SINGLE_PAIR_H
#define PILA_COLLIDE_SINGLE_PAIR_H

#include "bodies/columns.h"
#include "names.h"

/* At most the distance between two shapes, and negative if they overlap. */
float PILA_N(separation_between)(const collider *a, const collider *b, float metre);

/* The two have just been displaced by `moved`. Returns the time at which they came `depth` into
 * each other, from -1 at the start of that motion to 0 at its end, or above 0 if they did not. */
float PILA_N(time_of_impact)(const collider *a, const collider *b, const motion moved[2],
                             float depth, float metre);

#endif

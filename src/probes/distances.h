/* How far a point is from a body, and how deep a shape is in one. Compiled at one lane. */
#ifndef PILA_PROBES_DISTANCES_H
#define PILA_PROBES_DISTANCES_H

#include "world/access.h"

PILA_N(nearest_point) PILA_N(nearest_point_of)(const pila_world *world, uint32_t id, vec point);

/* Adds the overlaps of a convex solid with one body to a list of `pila3_overlap` or its twin. */
void PILA_N(list_depths)(const pila_world *world, const solid *probe, uint32_t id,
                         pila_ordered *overlaps);

#endif

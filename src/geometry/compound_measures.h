/* The mass and the extent of a compound. Compiled at one lane. */
#ifndef PILA_GEOMETRY_COMPOUND_MEASURES_H
#define PILA_GEOMETRY_COMPOUND_MEASURES_H

#include "geometry/measures.h"

/* Geometry has no units, so its parts are held only to what floats can work with. */
#define PART_LIMITS ((size_limits){PILA_MIN_GEOMETRY_LENGTH, PILA_MAX_GEOMETRY_LENGTH})

/* Of a compound that has its parts, as given and as stored, and its tree. */
shape_measures PILA_N(measure_compound)(pila_call *call, const public_geometry *compound);

#endif

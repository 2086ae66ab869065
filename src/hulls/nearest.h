/* The point of a hull that is nearest to another, with the hull given only by its vertices. */
#ifndef PILA_HULLS_NEAREST_H
#define PILA_HULLS_NEAREST_H

#include "hulls/builder.h"

typedef struct nearest_point {
    dvec offset; /* from the given point; its length is never less than the true distance */
    double distance;
    uint32_t witnesses[AXES + 1]; /* it is in the hull of these vertices; NONE pads them */
} nearest_point;

/* Passes over dropped vertices. The distance is good to 1%, but the search ends as soon as it is
 * known to be within `low` or beyond `high`. */
nearest_point PILA_N(hull_nearest)(const loose_vertex *vertices, uint32_t count, dvec point,
                                   double low, double high);

#endif

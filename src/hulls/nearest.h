/* Whether a vertex is near the hull of the others. */
#ifndef PILA_HULLS_NEAREST_H
#define PILA_HULLS_NEAREST_H

#include "hulls/builder.h"

/* Whether `point` is within `reach` of the hull of the vertices that are not dropped. If so, it is
 * as near to the hull of the `witnesses`. */
bool PILA_N(hull_is_near)(const pruned_vertex *vertices, uint32_t count, dvec point, double reach,
                          uint32_t witnesses[AXES + 1]);

#endif

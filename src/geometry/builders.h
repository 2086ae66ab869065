/* Making geometry from a definition whose cookie and allocator are checked. Both return NULL once
 * they have failed the call. */
#ifndef PILA_GEOMETRY_BUILDERS_H
#define PILA_GEOMETRY_BUILDERS_H

#include "geometry/measures.h"

public_geometry *PILA_N(build_hull)(pila_call *call, const PILA_N(hull_def) *def);
public_geometry *PILA_N(build_compound)(pila_call *call, const PILA_N(compound_def) *def);

/* Completes what any builder returned. */
INLINE public_geometry *geometry_finished(public_geometry *geometry, uint64_t user) {
    if (!geometry) return NULL;
    geometry->core.axes = AXES;
    geometry->core.user = user;
    return geometry;
}

#endif

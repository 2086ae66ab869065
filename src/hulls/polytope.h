/* A convex polytope, or in 2D a polygon, as the hull builder gives it. Compiled at one lane. */
#ifndef PILA_HULLS_POLYTOPE_H
#define PILA_HULLS_POLYTOPE_H

#include <pila/limits.h>

#include "base/memory.h"
#include "convert.h"

enum {
    MAX_HULL_VERTICES = AXES == 3 ? PILA3_MAX_HULL_VERTICES : PILA2_MAX_HULL_VERTICES,
    MAX_HULL_FACES = AXES == 3 ? 2 * MAX_HULL_VERTICES - 4 : MAX_HULL_VERTICES,
    MAX_HULL_CORNERS = AXES * MAX_HULL_FACES
};

/* In the caller's coordinates. Face f has the vertices that `corners` names, from `face_starts[f]`
 * to before `face_starts[f + 1]`, counter-clockwise seen from outside. In 2D the vertices run
 * counter-clockwise, and face f is the edge from vertex f to the next. */
typedef struct polytope {
    uint32_t vertex_count, face_count;
    vec vertices[MAX_HULL_VERTICES];
    double normals[MAX_HULL_FACES][AXES]; /* outward, of unit length */
    uint32_t face_starts[MAX_HULL_FACES + 1];
    uint32_t corners[MAX_HULL_CORNERS];
} polytope;

/* A solid of unit density. In 2D the volume is an area. */
typedef struct solid_moments {
    double volume;
    double centroid[AXES];
    double second[AXES][AXES]; /* the integral of x_i x_j, with x measured from the centroid */
} solid_moments;

/* Checks the points, and builds their hull. It holds no memory when it returns. */
bool PILA_N(polytope_of_points)(pila_call *call, pila_memory *memory, const public_vec *points,
                                size_t count, polytope *hull);

/* Of all that lies within `radius` of the polytope. */
solid_moments PILA_N(polytope_moments)(const polytope *hull, double radius);

#endif

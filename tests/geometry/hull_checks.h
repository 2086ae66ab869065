/* Making hulls, and measuring them by brute force in doubles. */
#ifndef TESTS_GEOMETRY_HULL_CHECKS_H
#define TESTS_GEOMETRY_HULL_CHECKS_H

#include "support/space.h"

enum {
    MAX_VERTICES = DIMENSIONS == 3 ? PILA3_MAX_HULL_VERTICES : PILA2_MAX_HULL_VERTICES,
    MAX_FACES = 2 * MAX_VERTICES
};

/* In 2D a face is an edge, with two corners. */
typedef struct hull_face {
    int first, count; /* of the surface's corners */
    vec centre, normal;
    double area;
} hull_face;

/* A copy of what the library reports, with planes worked out from the vertices. */
typedef struct surface {
    int vertex_count, face_count;
    vec vertices[MAX_VERTICES];
    hull_face faces[MAX_FACES];
    int corners[3 * MAX_FACES];
} surface;

PILA(hull_def) hull_def_of(const api_vec *points, int count);
surface surface_of(const PILA(geometry) *geometry);

/* Makes a hull, checks it with `assert_sound`, and releases it. */
surface hull_of(const api_vec *points, int count);

/* It is closed, wound outward and convex, its faces are flat and convex, and every vertex is a
 * true corner. */
void assert_sound(const surface *hull);

double volume_of(const surface *hull);
double diameter_of(const surface *hull);

/* How far a point may be from where the builder takes it to be: 1e-4 of the diameter, or a few
 * steps of the floats. */
double tolerance_of(const surface *hull);

/* Zero inside. */
double distance_outside(const surface *hull, vec point);
double farthest_outside(const surface *hull, const api_vec *points, int count);

/* Whether every vertex is one of the points, bit for bit. */
bool has_only_given_points(const surface *hull, const api_vec *points, int count);

#endif

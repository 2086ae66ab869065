/* Convex solids of every kind, known to the tests only by how far they reach in each direction. */
#ifndef PILA_TESTS_INSIDE_CONVEX_SOLIDS_H
#define PILA_TESTS_INSIDE_CONVEX_SOLIDS_H

#ifndef TESTS_INSIDE_CONVEX_SOLIDS_H
#define TESTS_INSIDE_CONVEX_SOLIDS_H

#include "solids.h"

/* The first are those of `form_kind`. 2D has no cylinder. */
enum {
    ROCK = FORM_KINDS,
    ROUNDED_ROCK,
    PRISM,
    CYLINDER,
    CONVEX_KINDS = DIMENSIONS == 3 ? CYLINDER + 1 : CYLINDER
};

enum { MAX_POINTS = 128 };

typedef struct convex_solid {
    int kind;
    solid placed; /* a cylinder's form is its box, and a hull's is its rounding */
    PILA(geometry) *hull;
    float scale;
    int count;
    vec points[MAX_POINTS];
} convex_solid;

/* Up to `size` from its origin. A hull must be released. */
convex_solid random_convex(rng *random, int kind, double size);
convex_solid convex_of(solid body);
void release_convex(const convex_solid *body);

shim_body shim_convex(const convex_solid *body);

/* The greatest of direction . x over the solid. */
double convex_reach(const convex_solid *body, vec direction);

double convex_separation_along(const convex_solid *a, const convex_solid *b, vec axis);

/* The best separation that a random search finds from a first axis, which it improves. That is a
 * local best, and if it is positive, the distance. */
double improve_axis(rng *random, const convex_solid *a, const convex_solid *b, vec *axis);

/* The same, from the best of many axes. */
double convex_separation(rng *random, const convex_solid *a, const convex_solid *b, vec *axis);

/* From the surface; negative inside. */
double convex_distance_to(rng *random, const convex_solid *body, vec point, vec first_axis);

#endif

#endif

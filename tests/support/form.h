/* Shapes as the tests know them, with their geometry by brute force in doubles. */
#ifndef TESTS_SUPPORT_FORM_H
#define TESTS_SUPPORT_FORM_H

#include "support/space.h"

typedef enum form_kind { BOX, BALL, CAPSULE, FORM_KINDS } form_kind;

/* All that lies within `radius` of a box, the core, which may be a segment or a point. */
typedef struct form {
    form_kind kind;
    vec half;
    double radius;
} form;

/* A form at a pose. */
typedef struct solid {
    form form;
    vec position;
    quat rotation;
} solid;

form box(double half_x, double half_y, double half_z);
form cube(double half);
form ball(double radius);
form capsule(double half_height, double radius);

/* Each of its sizes lies between the two. */
form random_form_of(rng *random, form_kind kind, double least, double most);
form random_form(rng *random, double least, double most);

PILA(shape) to_shape(form shape);

double bounding_radius(form shape);

/* How far the solid reaches from its centre along a unit direction. */
double reach_along(solid body, vec direction);

/* From the surface; negative inside. */
double distance_to_point(solid body, vec point);

/* The separation of two solids' projections on a unit axis that points from a to b. */
double separation_along(solid a, solid b, vec axis);

/* Their distance, or minus the length of the shortest move that parts them. */
double separation_between(solid a, solid b);

#endif

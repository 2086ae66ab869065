/* Vectors in doubles, for building geometry. In 2D z is zero, so most formulas serve both. */
#ifndef PILA_HULLS_DOUBLES_H
#define PILA_HULLS_DOUBLES_H

#include <math.h>

#include "convert.h"

typedef struct dvec {
    double at[3];
} dvec;

#define DVEC_ZERO ((dvec){{0, 0, 0}})
#define DVEC_Z ((dvec){{0, 0, 1}})

INLINE dvec dvec_of(vec a) {
    return (dvec){{vec_at(a, 0), vec_at(a, 1), AXES == 3 ? vec_at(a, 2) : 0}};
}

INLINE vec dvec_rounded(dvec a) {
    float floats[] = {(float)a.at[0], (float)a.at[1], (float)a.at[2]};
    return vec_splat(floats);
}

INLINE dvec dvec_add(dvec a, dvec b) {
    return (dvec){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2]}};
}

INLINE dvec dvec_sub(dvec a, dvec b) {
    return (dvec){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
}

INLINE dvec dvec_mul(dvec a, dvec b) {
    return (dvec){{a.at[0] * b.at[0], a.at[1] * b.at[1], a.at[2] * b.at[2]}};
}

INLINE dvec dvec_scale(dvec a, double factor) {
    return (dvec){{a.at[0] * factor, a.at[1] * factor, a.at[2] * factor}};
}

INLINE dvec dvec_add_scaled(dvec a, dvec b, double factor) {
    return dvec_add(a, dvec_scale(b, factor));
}

INLINE double dvec_dot(dvec a, dvec b) {
    double in_plane = a.at[0] * b.at[0] + a.at[1] * b.at[1];
    return AXES == 3 ? in_plane + a.at[2] * b.at[2] : in_plane;
}

INLINE dvec dvec_cross(dvec a, dvec b) {
    return (dvec){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                   a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

INLINE double dvec_length(dvec a) { return sqrt(dvec_dot(a, a)); }

/* Zero stays zero. */
INLINE dvec dvec_normalise(dvec a) {
    double length = dvec_length(a);
    return length > 0 ? dvec_scale(a, 1 / length) : a;
}

/* The part of `a` that is perpendicular to a unit vector. */
INLINE dvec dvec_reject(dvec a, dvec unit) { return dvec_add_scaled(a, unit, -dvec_dot(a, unit)); }

/* Unlike fmin and fmax, these compile to one instruction. */
INLINE double min_double(double a, double b) { return a < b ? a : b; }
INLINE double max_double(double a, double b) { return a > b ? a : b; }

#endif

/* Vectors and quaternions in doubles, for the reference alone. 2D is the plane z = 0. */
#ifndef PILA_REFERENCE_ALGEBRA_H
#define PILA_REFERENCE_ALGEBRA_H

#include <math.h>

typedef struct vector {
    double x, y, z;
} vector;

typedef struct quaternion {
    vector v;
    double w;
} quaternion;

static inline vector plus(vector a, vector b) { return (vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vector minus(vector a, vector b) { return (vector){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vector scaled(vector a, double k) { return (vector){k * a.x, k * a.y, k * a.z}; }
static inline double dot(vector a, vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length(vector a) { return sqrt(dot(a, a)); }
static inline vector unit(vector a) { return scaled(a, 1 / length(a)); }
static inline vector unit_axis(int axis) { return (vector){axis == 0, axis == 1, axis == 2}; }
static inline vector by_axis(vector a, vector b) {
    return (vector){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline double clamped(double a, double limit) { return fmin(fmax(a, -limit), limit); }

static inline vector capped(vector a, double limit) {
    return length(a) > limit ? scaled(unit(a), limit) : a;
}

static inline vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* j a + k b */
static inline quaternion mixed(double j, quaternion a, double k, quaternion b) {
    return (quaternion){plus(scaled(a.v, j), scaled(b.v, k)), j * a.w + k * b.w};
}

static inline double inner(quaternion a, quaternion b) { return dot(a.v, b.v) + a.w * b.w; }
static inline double norm(quaternion q) { return sqrt(inner(q, q)); }

static inline quaternion normalised(quaternion q) {
    return (quaternion){scaled(q.v, 1 / norm(q)), q.w / norm(q)};
}

static inline quaternion conjugate(quaternion q) { return (quaternion){scaled(q.v, -1), q.w}; }

static inline quaternion product(quaternion a, quaternion b) {
    return (quaternion){plus(plus(scaled(b.v, a.w), scaled(a.v, b.w)), cross(a.v, b.v)),
                        a.w * b.w - dot(a.v, b.v)};
}

/* q a q* */
static inline vector rotated(quaternion q, vector a) {
    return product(product(q, (quaternion){a, 0}), conjugate(q)).v;
}

/* `turn` is an axis times an angle. */
static inline quaternion about(vector turn) {
    double angle = length(turn);
    return (quaternion){angle > 0 ? scaled(turn, sin(angle / 2) / angle) : turn, cos(angle / 2)};
}

#define FULL_TURN 6.283185307179586

/* The same angle, in [-pi, pi]. */
static inline double unwound(double angle) { return remainder(angle, FULL_TURN); }

#endif

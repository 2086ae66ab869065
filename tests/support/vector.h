/* Vectors and quaternions in doubles. Tests think in 3D; a 2D test keeps to the x-y plane. */
#ifndef TESTS_SUPPORT_VECTOR_H
#define TESTS_SUPPORT_VECTOR_H

#include <math.h>

#define PI 3.14159265358979323846

typedef union vec {
    struct {
        double x, y, z;
    };
    double at[3];
} vec;

typedef struct quat {
    vec axis; /* times the sine of half the angle */
    double w;
} quat;

static inline vec xyz(double x, double y, double z) { return (vec){{x, y, z}}; }

#define ZERO xyz(0, 0, 0)
#define UNTURNED ((quat){ZERO, 1})

static inline vec along_x(double x) { return xyz(x, 0, 0); }
static inline vec along_y(double y) { return xyz(0, y, 0); }
static inline vec along_z(double z) { return xyz(0, 0, z); }

static inline vec plus(vec a, vec b) { return xyz(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline vec minus(vec a, vec b) { return xyz(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline vec times(vec a, double s) { return xyz(a.x * s, a.y * s, a.z * s); }
static inline vec moved(vec from, vec direction, double s) {
    return plus(from, times(direction, s));
}
static inline double dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length(vec a) { return sqrt(dot(a, a)); }
static inline double distance(vec a, vec b) { return length(minus(a, b)); }
static inline vec unit(vec a) { return times(a, 1 / length(a)); }

static inline vec cross(vec a, vec b) {
    return xyz(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline quat turn_about(vec unit_axis, double angle) {
    return (quat){times(unit_axis, sin(angle / 2)), cos(angle / 2)};
}

static inline quat turn_z(double angle) { return turn_about(along_z(1), angle); }
static inline quat inverse(quat q) { return (quat){times(q.axis, -1), q.w}; }

/* First b, then a. */
static inline quat compose(quat a, quat b) {
    vec axis = moved(moved(cross(a.axis, b.axis), b.axis, a.w), a.axis, b.w);
    return (quat){axis, a.w * b.w - dot(a.axis, b.axis)};
}

static inline vec rotate(quat q, vec v) {
    vec twice = times(cross(q.axis, v), 2);
    return plus(moved(v, twice, q.w), cross(q.axis, twice));
}

static inline double angle_between(quat a, quat b) {
    quat turn = compose(a, inverse(b));
    return 2 * atan2(length(turn.axis), fabs(turn.w));
}

#endif

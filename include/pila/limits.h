/* The largest and smallest values that Pila accepts. A finite value past one of them is refused
 * with PILA_ERROR_LIMIT. Lengths are in metres, so a world multiplies them by `units_per_metre`. */
#ifndef PILA_LIMITS_H
#define PILA_LIMITS_H

#define PILA_MAX_BODIES 16000000
#define PILA_MAX_JOINTS 16000000
#define PILA_MAX_GROUP 65535
#define PILA_MAX_CONTACTS 100000000

#define PILA_MAX_PARTS 65536
#define PILA_MAX_HULL_POINTS 16000000 /* that a hull is made from */
#define PILA3_MAX_HULL_VERTICES 128   /* that it keeps: one with more is simplified */
#define PILA2_MAX_HULL_VERTICES 32
#define PILA_MAX_TRIANGLES 100000000 /* of a mesh; likewise the points of a chain */
#define PILA_MAX_VERTICES 300000000
#define PILA_MAX_SAMPLES 300000000 /* of a height field */
#define PILA_MAX_MATERIALS 255
#define PILA_MAX_GEOMETRY_LENGTH 1e12f /* in its own units, before it is scaled */
#define PILA_MIN_GEOMETRY_LENGTH 1e-12f
#define PILA_MIN_SCALE 1e-6f /* of geometry; the largest is PILA_MAX_FACTOR */

#define PILA_MAX_COORDINATE 1e6f /* of a position that is given, along each axis */
#define PILA_MIN_HALF_SIZE 1e-3f /* a box's half sizes, and every radius */
#define PILA_MAX_HALF_SIZE 1e4f
#define PILA_MAX_SURFACE_REACH 1e5f /* from its origin, along each axis */
#define PILA_MIN_MASS 1e-9f
#define PILA_MAX_MASS 1e18f
#define PILA_MAX_SPEED 1e5f        /* m/s, along each axis */
#define PILA_MAX_SPIN 1e5f         /* rad/s, about each axis */
#define PILA_MAX_ACCELERATION 1e6f /* m/s^2: gravity, along each axis */
#define PILA_MAX_FORCE 1e30f       /* forces, torques and impulses, in the world's own units */
#define PILA_MAX_FACTOR 1e6f       /* friction, damping, gravity scale and drawn scale */

#define PILA_MIN_STEP_SECONDS 1e-5
#define PILA_MAX_STEP_SECONDS 1.0
#define PILA_MAX_SUBSTEPS 256
#define PILA_MAX_ITERATIONS 1000
#define PILA_MAX_THREADS 64

#define PILA_MIN_UNITS_PER_METRE 1e-2f
#define PILA_MAX_UNITS_PER_METRE 1e3f

#endif

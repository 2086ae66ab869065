/* Hulls and compounds are built, dropped on a belt of parts with every kind of material, drawn and
 * searched by rays. All the numbers given are exact, whatever the rounding. */
#include "probe.h"

#include <stdlib.h>

enum { CLOUD = 200, DECK_PARTS = 6, RAYS = 24 };

/* A multiple of 1/64 in [-0.5, 0.5). */
static float next_number(uint32_t *seed) {
    *seed = *seed * 1664525u + 1013904223u;
    return (float)((int)(*seed >> 26) - 32) / 64;
}

#define PILA(name) pila2_##name
#define VEC(x, y, z) ((void)(z), (pila_vec2){x, y})
#define POINT pila_vec2
#define SLAB pila2_box(0.5f, 0.25f)
#define BALL pila2_circle(0.25f)
#define DRUM pila2_capsule(0.25f, 0.125f)
#define LOCAL(name) name##_2d
#include "geometry.inc"

#define PILA(name) pila3_##name
#define VEC(x, y, z) ((pila_vec3){x, y, z})
#define POINT pila_vec3
#define SLAB pila3_box(0.5f, 0.25f, 3)
#define BALL pila3_sphere(0.25f)
#define DRUM pila3_cylinder(0.25f, 0.375f)
#define LOCAL(name) name##_3d
#include "geometry.inc"

outcome run_geometry(const trial *trial, int dimension, conditions conditions) {
    enter_conditions(conditions);
    outcome outcome = dimension == 2 ? run_2d(trial, conditions) : run_3d(trial, conditions);
    leave_conditions(conditions);
    return outcome;
}

/* Hulls and compounds are built, dropped on a belt of parts with every kind of material, drawn and
 * searched by rays, casts and a character. All the numbers given are exact, whatever the rounding.
 */
#include "probe.h"

#include <stdlib.h>

enum { CLOUD = 200, DECK_PARTS = 6, RAYS = 24 };

/* A multiple of 1/64 in [-0.5, 0.5). */
static float next_number(uint32_t *seed) {
    *seed = *seed * 1664525u + 1013904223u;
    return (float)((int)(*seed >> 26) - 32) / 64;
}

enum { SAMPLES = 9 };

static pila2_geometry *make_surface_2d(void) {
    pila_vec2 points[SAMPLES];
    uint32_t seed = 4;
    for (int i = 0; i < SAMPLES; i++)
        points[i] = (pila_vec2){0.5f * (float)i, 0.25f * next_number(&seed)};
    pila2_chain_def def = pila2_chain_def_default();
    def.points = points;
    def.count = SAMPLES;
    pila2_geometry *chain;
    require(pila2_chain_create(&def, &chain));
    return chain;
}

static pila3_geometry *make_surface_3d(void) {
    float heights[SAMPLES * SAMPLES];
    uint32_t seed = 4;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) heights[i] = 0.25f * next_number(&seed);
    pila3_height_field_def def = pila3_height_field_def_default();
    def.heights = heights;
    def.count_x = def.count_z = SAMPLES;
    def.spacing = 0.5f;
    pila3_geometry *field;
    require(pila3_height_field_create(&def, &field));
    return field;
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

/* Short ways to make surfaces. They are built in metres with y up, so in other units they are also
 * scaled and turned. In 2D every one is a chain. */
#ifndef TESTS_SUPPORT_LEVELS_H
#define TESTS_SUPPORT_LEVELS_H

#include "support/geometry.h"

#if DIMENSIONS == 3
typedef pila3_mesh_def surface_def;
#define surface_def_default pila3_mesh_def_default
#define surface_create pila3_mesh_create
#else
typedef pila2_chain_def surface_def;
#define surface_def_default pila2_chain_def_default
#define surface_create pila2_chain_create
#endif

typedef double height_function(double x, double z);
height_function flat_ground, rolling_hills;

/* The ways in which one piece of ground can be given. */
typedef enum ground_kind {
    GROUND_MESH,
    GROUND_FIELD,
    GROUND_SOUP,   /* no vertex is shared; in 2D, each point is given twice */
    GROUND_MESSY,  /* with T-junctions, slivers, and triangles that are repeated or have no area */
    GROUND_CHUNKS, /* 16 bodies */
    GROUND_KINDS
} ground_kind;

/* A square about the y axis, of `cells` each way, which 16 divides. Returns one of its bodies. */
pila_body add_terrain(any_world *world, ground_kind kind, height_function *height, int cells,
                      double spacing);

/* The height of those triangles, which is that of the function only at the samples. */
double terrain_height(height_function *height, double spacing, vec at);

/* A line of points in the x-y plane, with its front on the left. In 3D it runs 8 m along z, in
 * strips of 1 m, and triangles 16i to 16i + 15 stand for segment i. `options` may be NULL. */
any_shape profile_shape(const vec *points, int count, const surface_def *options);
enum { TRIANGLES_OF_SEGMENT = DIMENSIONS == 3 ? 16 : 1 };

body_def surface_at(pila_body_type type, any_shape shape, vec position);
pila_body add_profile(any_world *world, const vec *points, int count);

/* A convex shape of each kind, about 0.6 m across, and a compound. */
enum { RIDER_KINDS = DIMENSIONS == 3 ? 6 : 5 };
typedef struct rider {
    any_shape shape;
    double height; /* of its origin, when it stands unturned */
} rider;
rider rider_of_kind(int kind);

#endif

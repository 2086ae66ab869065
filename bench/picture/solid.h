/* A convex shape as its instance matrix places it, and where a line of sight meets it. */
#ifndef BENCH_PICTURE_SOLID_H
#define BENCH_PICTURE_SOLID_H

#include "picture/facets.h"

typedef struct solid {
    scene_shape shape;
    vec3 centre, axes[3]; /* a hull need not lie evenly about its centre, which is its origin */
    float half[3];        /* its extent; for a hull, its scale */
    const facets *facets; /* of a hull */
    bool is_two_sided;    /* of a triangle, which is otherwise seen only from its front */
} solid;

typedef struct surface {
    float depth; /* along the line of sight */
    vec3 normal;
    float edge_distance; /* to the nearest edge; infinite on a shape that has none */
} surface;

/* `matrix` is 4 x 4 by columns, and its scale is the shape's extent. A 2D shape is given a depth.
 */
solid solid_from_matrix(scene_shape shape, const float *matrix, int dimension);

/* A part of the geometry that `matrix` places and scales. A hull's `facets` are left to the caller.
 */
solid solid_from_part(const scene_body *part, const float *matrix, int dimension);

/* A triangle of the surface that `matrix` places and scales. Its first two axes are its sides. A
 * chain has two for each segment, which make a band behind it. */
size_t solid_count_triangles(const scene_geometry *ground);
solid solid_from_triangle(const scene_geometry *ground, size_t index, const float *matrix,
                          float band_width);

/* A capsule between two points, which may be the same. */
solid solid_rod(vec3 from, vec3 to, float radius);

/* From its own axes to the picture's, with no scaling. */
vec3 solid_place_point(const solid *solid, vec3 point);

/* How far it reaches from its origin along a unit direction. */
float solid_reach(const solid *solid, vec3 direction);

/* Where the whole line through `point` along the unit `direction` enters, if it does. */
bool solid_trace(const solid *solid, vec3 point, vec3 direction, surface *surface);

#endif

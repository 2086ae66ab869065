/* Short ways to make hulls and compounds, in metres, and bodies of them. The geometry lives until
 * `release_geometry` or `end_scene`, and after that for as long as the library keeps it. */
#ifndef TESTS_SUPPORT_GEOMETRY_H
#define TESTS_SUPPORT_GEOMETRY_H

#include "support/scene.h"

typedef PILA(shape) any_shape;
typedef PILA(part) any_part;
typedef PILA(geometry) any_geometry;

/* Takes over the reference. */
any_shape hold(any_geometry *geometry);

any_shape hull_shape(const vec *points, int count, double radius);
any_shape compound_shape(const any_part *parts, int count);
any_shape at_scale(any_shape shape, double scale);

/* A box as a hull, about `centre`. */
any_shape block_hull(vec half, vec centre);

/* The hull of 9 to 24 points on a sphere, or of 5 to 8 on a circle. */
any_shape rock_shape(rng *random, double radius);

any_part part_at(any_shape shape, vec position);

/* A top of half sizes 0.8, 0.1 and 0.6, as part 0, on legs 1 m long. The origin is on the floor. */
any_shape table_shape(void);
#define TABLE_HEIGHT 1.2

/* Flush cubes with their tops at y = 0. Part `x + along * z` has its middle at (x, z) times `side`.
 * 2D has one row. */
any_shape deck_shape(int along, int across, double side);

/* Shapes of every new kind, each within about 0.7 m of its origin, and most of them off centre. */
enum { SAMPLE_SHAPES = 6 };
any_shape sample_shape(rng *random, int index);

body_def shaped_at(pila_body_type type, any_shape shape, vec position);

/* A dynamic body of a sample shape, near the origin, in any pose and motion. */
body_def thrown_sample(rng *random, int index);

/* Where a point of a body in group 0 is drawn, by its pose and by its matrix, which must agree. */
vec drawn_point(const any_world *world, pila_body body, float alpha, vec local);

vec centre_of(const any_world *world, pila_body body);
vec velocity_at(const any_world *world, pila_body body, vec point);

/* Bodies of every kind and material, thrown at each other close above a deck of parts. */
void add_shaped_jumble(any_world *world, int count, uint64_t seed);

void release_geometry(void);

/* Releases the geometry, and then ends the world. */
void end_scene(any_world *world);

#endif

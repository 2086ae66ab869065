/* Scenes of many bodies, for tests that compare worlds or count their memory. */
#ifndef TESTS_SUPPORT_LARGE_SCENES_H
#define TESTS_SUPPORT_LARGE_SCENES_H

#include "support/allocator.h"
#include "support/scene.h"

/* Bodies of every shape, close above the ground and thrown at each other. */
void add_jumble(any_world *world, int count, uint64_t seed);

/* One island: a wall of cubes in bond, `height` rows high. */
void add_wall(any_world *world, int width, int height);

/* Many islands: columns of three, each with a ball falling on it. */
void add_village(any_world *world, int columns);

/* A level grid about the y axis: a square of `side` points each way, or in 2D a row of as many
 * points as that square has. */
vec grid_point(int index, int side, double pitch, double y);
double grid_half_width(int side, double pitch);

/* Static cubes of 0.5 m on such a grid, with their tops at y = 0. `tiles` may be NULL. */
void add_tiles(any_world *world, int side, pila_body *tiles);

/* Cubes of 0.5 m, 0.75 m apart on such a grid, standing at a height. `crates` may be NULL. */
void add_crates(any_world *world, int side, double height, pila_body *crates);

/* A dynamic slab 0.5 m thick that lies on y = 0. */
body_def slab_def(double half_width);

/* Takes one step, in which each allocation fails once before it is served. */
void step_through_failures(any_world *world, test_heap *heap);

/* Steps both, and fails as soon as their hashes differ. */
void assert_step_alike(any_world *a, any_world *b, int steps);

#endif

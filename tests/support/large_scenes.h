/* Scenes of many bodies, for tests that compare worlds or count their memory. */
#ifndef TESTS_SUPPORT_LARGE_SCENES_H
#define TESTS_SUPPORT_LARGE_SCENES_H

#include "support/scene.h"

/* Bodies of every shape, close above the ground and thrown at each other. */
void add_jumble(any_world *world, int count, uint64_t seed);

/* One island: a wall of cubes in bond, `height` rows high. */
void add_wall(any_world *world, int width, int height);

/* Many islands: columns of three, each with a ball falling on it. */
void add_village(any_world *world, int columns);

/* Steps both, and fails as soon as their hashes differ. */
void assert_step_alike(any_world *a, any_world *b, int steps);

#endif

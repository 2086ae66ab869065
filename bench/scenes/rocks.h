/* Hulls of random points on the unit sphere, or in 2D on the unit circle. */
#ifndef BENCH_SCENES_ROCKS_H
#define BENCH_SCENES_ROCKS_H

#include "scenes/random.h"
#include "scenes/scene.h"

enum { ROCK_KINDS = 16, ROCK_MOST_CORNERS = 40 };

/* In 2D `corners` is at most 8. */
const scene_geometry *add_rock(scene *scene, size_t corners, generator *random);

/* Rocks of 9 to 24 corners (2D: 5 to 8). */
void add_rock_kinds(scene *scene, generator *random, const scene_geometry *kinds[ROCK_KINDS]);

#endif

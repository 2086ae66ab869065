/* Random points, and hulls of those on the unit sphere, or in 2D on the unit circle. */
#ifndef BENCH_SCENES_ROCKS_H
#define BENCH_SCENES_ROCKS_H

#include "scenes/random.h"
#include "scenes/scene.h"
#include "scenes/vector.h"

enum { ROCK_KINDS = 16, ROCK_MOST_CORNERS = 40 };

/* From -1 to 1 along each axis that the dimension has. */
static inline vec3 random_in_cube(generator *random, int dimension) {
    vec3 point = {.x = random_between(random, -1, 1)};
    point.y = random_between(random, -1, 1);
    if (dimension == 3) point.z = random_between(random, -1, 1);
    return point;
}

static inline vec3 random_direction(generator *random, int dimension) {
    for (;;) {
        vec3 point = random_in_cube(random, dimension);
        float square = dot(point, point);
        if (square <= 1 && square >= 0.01f) return unit(point);
    }
}

/* In 2D `corners` is at most 8. */
const scene_geometry *add_rock(scene *scene, size_t corners, generator *random);

/* Rocks of 9 to 24 corners (2D: 5 to 8). */
void add_rock_kinds(scene *scene, generator *random, const scene_geometry *kinds[ROCK_KINDS]);

#endif

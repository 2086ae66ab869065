/* The batch of rays that is timed on a scene. */
#ifndef BENCH_MEASURE_RAYS_H
#define BENCH_MEASURE_RAYS_H

#include "scenes/sim.h"

/* Each ray runs from a random point above the dynamic bodies to one below them, so that it starts
 * inside none: engines differ on what that would hit. `motions` has one for each body of the scene,
 * as it stands after `steps`. */
void rays_aim(const scene *scene, const scene_motion *motions, int steps, pila3_ray *rays,
              size_t count);

#endif

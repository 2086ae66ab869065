/* How deep in each other an engine left a scene's bodies. Pila's narrow phase measures every
 * engine, from the poses alone. */
#ifndef BENCH_MEASURE_OVERLAP_H
#define BENCH_MEASURE_OVERLAP_H

#include "scenes/sim.h"

/* In metres. The mean is over the dynamic bodies, of each one's deepest contact point. */
typedef struct overlap {
    double mean, deepest;
} overlap;

overlap overlap_of_sim(const scene *scene, const sim *sim);

/* `motions` are as an engine's `get_motion` gives them, for the bodies that exist after `steps`.
 * Both figures are NaN if Pila refuses one of the poses. */
overlap overlap_measure(const scene *scene, const scene_motion *motions, int steps);

#endif

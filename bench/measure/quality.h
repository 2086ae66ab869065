/* How well a scene held or settled, from its dynamic bodies' motions alone: alike for any engine.
 */
#ifndef BENCH_MEASURE_QUALITY_H
#define BENCH_MEASURE_QUALITY_H

#include "cli/report.h"
#include "scenes/sim.h"

/* Of centres of mass, in metres and seconds. Moves are from where the scene put the body. */
typedef struct quality {
    double furthest_move;
    double sinking, drift; /* the furthest move downward, and sideways */
    double mean_height, lowest_height;
    double mean_speed, top_speed;
} quality;

/* `motions` has one for each body of the scene, with the position of its centre of mass. Only those
 * that exist after `steps` count. */
quality quality_measure(const scene *scene, const scene_motion *motions, int steps);
quality quality_of_sim(const scene *scene, const sim *sim);

void quality_report(report *report, const quality *quality);

#endif

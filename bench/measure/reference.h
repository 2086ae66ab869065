/* How far the kernels' results lie from those of the reference in doubles. */
#ifndef BENCH_MEASURE_REFERENCE_H
#define BENCH_MEASURE_REFERENCE_H

#include "measure/batch.h"

/* Each is the greatest so far, over single components. Start it zeroed. */
typedef struct reference_errors {
    double position, rotation;               /* m; a quaternion's component, or in 2D radians */
    double velocity, spin;                   /* m/s, rad/s */
    double impulse;                          /* over the largest impulse of its solve */
    double joint_force, largest_joint_force; /* N; the second is the reference's own */
    double matrix_rotation, matrix_translation;
} reference_errors;

void add_solve_errors(reference_errors *errors, const batch *reference, const batch *got);

/* Of `count` unscaled 4 x 4 matrices, by columns. */
void add_matrix_errors(reference_errors *errors, const float *reference, const float *got,
                       size_t count);

#endif

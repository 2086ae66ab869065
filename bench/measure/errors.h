/* Measures of error for a scene that should be at rest. */
#ifndef BENCH_MEASURE_ERRORS_H
#define BENCH_MEASURE_ERRORS_H

#include "scenes/sim.h"

typedef enum sweep_error {
    ERROR_SINKING,     /* m: the furthest that a body has moved down */
    ERROR_PENETRATION, /* m: the deepest contact point */
    ERROR_DRIFT,       /* m: the furthest that a body has moved sideways */
    ERROR_SPEED,       /* m/s: of the fastest body */
    ERROR_ENERGY,      /* J/kg: the change in kinetic and potential energy since the start */
    ERROR_GAP,         /* m: between the two ends of the widest joint */
    ERROR_COUNT
} sweep_error;

/* Ends with NULL. */
extern const char *const error_names[];

/* Kinetic and potential, for each kilogram of the dynamic bodies. */
double energy_of_sim(const scene *scene, const sim *sim);

void errors_measure(const scene *scene, const sim *sim, double first_energy,
                    double errors[ERROR_COUNT]);

#endif

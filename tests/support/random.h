/* Seeded random numbers. C leaves the order of a call's arguments open, so draw at most once in a
 * call if a case is to be the same under every compiler. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state; /* any seed will do */
} rng;

/* The generator of one trial of a property test. A failure then prints the trial's number. */
rng begin_trial(int trial);

uint64_t random_bits(rng *random);

/* From 0 to `count` - 1. */
int random_below(rng *random, int count);

double random_between(rng *random, double low, double high);

/* Every order of magnitude between the two is as likely. */
double random_magnitude(rng *random, double low, double high);

bool random_chance(rng *random, double probability);

#endif

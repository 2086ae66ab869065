/* Seeded random numbers with the same bits on every platform. */
#ifndef BENCH_SCENES_RANDOM_H
#define BENCH_SCENES_RANDOM_H

#include <math.h>
#include <pila/common.h>

/* Draw at most once in an expression: C leaves the order of arguments and initialisers open. */
typedef struct generator {
    uint64_t state;
} generator;

/* SplitMix64, by Steele, Lea and Flood. */
static inline uint64_t random_bits(generator *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

static inline float random_between(generator *random, float low, float high) {
    return low + (high - low) * ((float)(random_bits(random) >> 40) * 0x1p-24f);
}

/* Even on a logarithmic scale. Each random bit multiplies by the next square root of the ratio,
 * since a square root, unlike `powf`, is rounded alike everywhere. */
static inline float random_magnitude_between(generator *random, float low, float high) {
    uint64_t bits = random_bits(random);
    float value = low, factor = high / low;
    for (int bit = 0; bit < 16; bit++) {
        factor = sqrtf(factor);
        if (bits >> bit & 1) value *= factor;
    }
    return value;
}

static inline float random_angle(generator *random) {
    return random_between(random, -3.14159f, 3.14159f);
}

/* A point drawn evenly from a four-dimensional shell gives an even spread of rotations. */
static inline pila_quat random_rotation(generator *random) {
    for (;;) {
        float q[4], square = 0;
        for (int i = 0; i < 4; i++) {
            q[i] = random_between(random, -1, 1);
            square += q[i] * q[i];
        }
        if (square > 1 || square < 0.01f) continue;
        float length = sqrtf(square);
        return (pila_quat){q[0] / length, q[1] / length, q[2] / length, q[3] / length};
    }
}

#endif

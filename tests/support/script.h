/* Reads the arguments of calls from a string of bytes. Past its end every byte is zero. */
#ifndef TESTS_SUPPORT_SCRIPT_H
#define TESTS_SUPPORT_SCRIPT_H

#include "support/space.h"

typedef struct script {
    const uint8_t *bytes;
    size_t size, at;
    /* Of 256 numbers, so many are NaN, infinite, tiny, at a limit, or any bits at all. */
    unsigned hostility;
} script;

/* Fills `bytes` at random. */
script random_script(rng *random, uint8_t *bytes, size_t size);

unsigned read_below(script *self, unsigned count); /* at most 256 */
bool read_one_in(script *self, unsigned count);

/* Exact, if the two ends have few bits. */
float read_number(script *self, float low, float high);

api_vec read_vec(script *self, float low, float high);
api_spin read_spin(script *self, float low, float high);
api_rotation read_rotation(script *self);
PILA(shape) read_shape(script *self); /* one that needs no geometry */
pila_filter read_filter(script *self);

#endif

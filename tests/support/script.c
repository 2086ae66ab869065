/* Usual numbers lie on a coarse grid, so that bodies often coincide, touch exactly or line up. */
#include "support/script.h"

#include <float.h>
#include <string.h>

script random_script(rng *random, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)random_bits(random);
    return (script){.bytes = bytes, .size = size};
}

static unsigned read_byte(script *self) {
    return self->at < self->size ? self->bytes[self->at++] : 0;
}

unsigned read_below(script *self, unsigned count) { return read_byte(self) % count; }
bool read_one_in(script *self, unsigned count) { return read_below(self, count) == count - 1; }

static float read_hostile(script *self) {
    static const float extremes[] = {0,
                                     NAN,
                                     INFINITY,
                                     FLT_MAX,
                                     FLT_MIN,
                                     FLT_TRUE_MIN,
                                     1e-20f,
                                     1e-6f,
                                     1,
                                     100,
                                     50000,
                                     PILA_MAX_COORDINATE,
                                     PILA_MIN_HALF_SIZE,
                                     PILA_MAX_HALF_SIZE,
                                     PILA_MIN_MASS,
                                     PILA_MAX_MASS,
                                     PILA_MAX_SPEED,
                                     PILA_MAX_FORCE};
    unsigned choice = read_byte(self), index = choice / 4 % (COUNT_OF(extremes) + 2);
    if (index < COUNT_OF(extremes)) return choice % 4 ? extremes[index] : -extremes[index];
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++) bits = bits << 8 | read_byte(self);
    float any;
    memcpy(&any, &bits, sizeof any);
    return any;
}

float read_number(script *self, float low, float high) {
    unsigned byte = read_byte(self);
    if (byte + self->hostility >= 256) return read_hostile(self);
    float number = low + (high - low) * (float)byte / 256;
    return number == 0 ? 0 : number; /* the sign of a zero sum follows the rounding mode */
}

static void read_numbers(script *self, float *numbers, int count, float low, float high) {
    for (int i = 0; i < count; i++) numbers[i] = read_number(self, low, high);
}

api_vec read_vec(script *self, float low, float high) {
    float v[3] = {0};
    read_numbers(self, v, DIMENSIONS, low, high);
    return pack_vec(xyz(v[0], v[1], v[2]));
}

#if DIMENSIONS == 2
api_spin read_spin(script *self, float low, float high) { return read_number(self, low, high); }
api_rotation read_rotation(script *self) { return read_number(self, -4, 4); }
#else
api_spin read_spin(script *self, float low, float high) { return read_vec(self, low, high); }

api_rotation read_rotation(script *self) {
    float q[4];
    read_numbers(self, q, 4, -1, 1);
    if (read_one_in(self, 4)) return (pila_quat){0, 0, 0, 1};
    double size =
        sqrt((double)q[0] * q[0] + (double)q[1] * q[1] + (double)q[2] * q[2] + (double)q[3] * q[3]);
    if (size > 0 && size <= 2)
        for (int i = 0; i < 4; i++) q[i] = (float)(round(q[i] / size * 1024) / 1024);
    return (pila_quat){q[0], q[1], q[2], q[3]};
}
#endif

PILA(shape) read_shape(script *self) {
    unsigned kind = read_below(self, DIMENSIONS + 1);
    if (kind == 0) return api_box(read_vec(self, 0.125f, 1.125f));
    float radius = read_number(self, 0.125f, 0.875f);
#if DIMENSIONS == 3
    if (kind == 3) return pila3_cylinder(read_number(self, 0.0625f, 1.0625f), radius);
#endif
    return kind == 1 ? api_ball(radius) : PILA(capsule)(read_number(self, 0, 1), radius);
}

pila_filter read_filter(script *self) {
    unsigned bits = read_byte(self);
    return (pila_filter){(uint64_t)1 << (bits % 4 * 21), ~((uint64_t)1 << (bits / 4 % 8 * 9))};
}

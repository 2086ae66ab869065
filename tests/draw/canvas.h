/* Instance buffers with guard bytes all round, and what an instance in them should be. */
#ifndef TESTS_DRAW_CANVAS_H
#define TESTS_DRAW_CANVAS_H

#include "support/space.h"

enum { LAYOUTS = PILA_LAYOUT_TRS + 1, MAX_RANGES = 64 };

typedef struct canvas {
    pila_instance_buffer buffer;
    unsigned char *memory;
    size_t bytes;
} canvas;

typedef struct transform {
    vec position;
    quat rotation;
    vec scale;
} transform;

/* `gap` floats lie between instances, and the first starts `skew` floats into a cache line. */
canvas new_canvas(size_t capacity, pila_layout layout, int gap, int skew);
canvas random_canvas(rng *random, size_t capacity);

/* An unwritten canvas with the same layout, origin and mesh radius, but packed and aligned. */
canvas plain_canvas_like(const canvas *other);
void end_canvas(canvas *sheet);

float *instance_at(const canvas *sheet, size_t slot);
vec translation_at(const canvas *sheet, size_t slot);

/* Fills it with guard bytes, without invalidating the instance buffer. */
void blank_canvas(canvas *sheet);
bool is_blank(const canvas *sheet, size_t slot);

/* Nothing was written but instances below `count`. */
void assert_guards_hold(const canvas *sheet, size_t count);

void assert_same_instances(const canvas *a, const canvas *b);
void assert_same_bounds(const canvas *a, const canvas *b);

/* `expected` is in world coordinates. Rotations must hold to 3e-6, times the scale. */
void assert_placed(const canvas *sheet, size_t slot, transform expected, double position_tolerance);

/* Also checks that the ranges rise, and lie within the count. */
bool ranges_cover(const pila_instance_buffer *buffer, size_t slot);

/* Constant speed along the short arc, from the axis and angle of the turn between the two. */
transform transform_between(transform previous, transform current, double alpha);

/* A random scale, some of it mirrored. In 2D its z is 1. */
vec random_scale(rng *random);

#endif

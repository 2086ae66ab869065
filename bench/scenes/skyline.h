/* Packs boxes of any size above a square of ground (2D: a line), so that none overlaps another. */
#ifndef BENCH_SCENES_SKYLINE_H
#define BENCH_SCENES_SKYLINE_H

#include "scenes/random.h"

enum { SKYLINE_SIDE = 128, SKYLINE_CELLS = SKYLINE_SIDE * SKYLINE_SIDE };

/* The height of all that was placed over each cell. Start it with the heights zeroed. */
typedef struct skyline {
    int dimension;
    float half_width;
    float heights[SKYLINE_CELLS];
} skyline;

/* Lowers a box of half sizes `half`, no wider than the ground, onto the lowest of a few random
 * places. Returns its centre. */
pila_vec3 skyline_place(skyline *skyline, pila_vec3 half, generator *random);

/* Raises every cell to `gap` above the highest, and returns that height. */
float skyline_level(skyline *skyline, float gap);

#endif

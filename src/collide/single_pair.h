/* One pair of convex pieces at a time, for continuous collision and queries. Compiled at one lane.
 */
#ifndef PILA_COLLIDE_SINGLE_PAIR_H
#define PILA_COLLIDE_SINGLE_PAIR_H

#include "bodies/solid.h"

/* A piece, and the frame of its body. */
typedef struct standing_piece {
    const body_transform *body;
    piece part;
} standing_piece;

INLINE standing_piece standing(const solid *whole, uint32_t part) {
    return (standing_piece){whole->transform, piece_of(whole, part)};
}

/* At most the distance between the two, and negative if they overlap. */
float PILA_N(separation_between)(const standing_piece *a, const standing_piece *b, float metre);

/* Their bodies have just been displaced by `moved`. Returns the time at which they came `depth`
 * into each other, from -1 at the start of that motion to 0 at its end, or above 0 if they did not.
 */
float PILA_N(time_of_impact)(const standing_piece *a, const standing_piece *b,
                             const motion moved[2], float depth, float metre);

#endif

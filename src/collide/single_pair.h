/* One pair of pieces at a time, for continuous collision and queries. At most one of the two is a
 * triangle. Compiled at one lane. */
#ifndef PILA_COLLIDE_SINGLE_PAIR_H
#define PILA_COLLIDE_SINGLE_PAIR_H

#include "collide/solid.h"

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

/* The same, more exactly, with the normal from a to b in world axes. */
separating_axis PILA_N(axis_between)(const standing_piece *a, const standing_piece *b, float metre);

typedef struct piece_contact {
    float separation;
    vec point, normal; /* on a, and out of it, in the world */
} piece_contact;

piece_contact PILA_N(contact_between)(const standing_piece *a, const standing_piece *b,
                                      float metre);

/* Piece b moves by up to `limit` times `travel`, which is not zero. */
typedef struct piece_cast {
    vec travel;
    float earliest, limit; /* it is clear of a until the first */
    float tolerance;       /* if it starts deeper than this in a, it passes */
    float metre;
} piece_cast;

/* Returns the multiple of `travel` at which it stops, just clear of a, and the normal out of a
 * there; or infinity. */
float PILA_N(cast_piece)(const standing_piece *a, const standing_piece *b, piece_cast cast,
                         vec *normal);

INLINE vec front_of_triangle(const standing_piece *face) {
    return vec_turned(face->body->rotation, vec_normalised(triangle_area(&face->part.face)));
}

/* Their bodies have just been displaced by `moved`. Returns the time at which they came `depth`
 * into each other, from -1 at the start of that motion to 0 at its end, or above 0 if they did not.
 */
float PILA_N(time_of_impact)(const standing_piece *a, const standing_piece *b,
                             const motion moved[2], float depth, float metre);

#endif

/* The collision routines, called on two pieces as they lie. */
#include "collide/single_pair.h"

#include "collide/impact.h"
#include "collide/routines.h"

static convex_side side_of(const standing_piece *of) {
    const convex *shape = &of->part.shape;
    return (convex_side){side_kind(shape->kind), shape->scale, {shape->hull}};
}

static pairing pairing_of_pieces(const standing_piece *a, const standing_piece *b,
                                 convex_pair *sides) {
    pairing how = pairing_of((uint32_t)a->part.shape.kind, (uint32_t)b->part.shape.kind);
    sides->hint = vec_zero();
    sides->first = side_of(how.flipped ? b : a);
    sides->second = side_of(how.flipped ? a : b);
    return how;
}

float PILA_N(separation_between)(const standing_piece *a, const standing_piece *b, float metre) {
    convex_pair sides;
    pairing how = pairing_of_pieces(a, b, &sides);
    const body_transform placed[2] = {transform_of_piece(a->body, &a->part),
                                      transform_of_piece(b->body, &b->part)};
    shape_pair pair = {.convex = &sides};
    separating_axis found;
    pair_place(&pair, &placed[how.flipped], &placed[!how.flipped], metre);
    all_routines[how.routine]->distance(&pair, &found);
    return found.separation;
}

float PILA_N(time_of_impact)(const standing_piece *a, const standing_piece *b,
                             const motion moved[2], float depth, float metre) {
    convex_pair sides;
    pairing how = pairing_of_pieces(a, b, &sides);
    const mover movers[2] = {{a->body, &a->part, moved[0]}, {b->body, &b->part, moved[1]}};
    return impact_time(all_routines[how.routine], &(shape_pair){.convex = &sides},
                       movers[how.flipped], movers[!how.flipped], depth, metre);
}

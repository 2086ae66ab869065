/* The collision routines, called on two bodies' records as they lie. */
#include "collide/single_pair.h"

#include "collide/impact.h"
#include "collide/routines.h"

/* Enough for a body that turns through ten times its least extent in a step, while it touches. */
enum { SWEEP_ROUNDS = 64 };

float PILA_N(separation_between)(const collider *a, const collider *b, float metre) {
    pairing how = pairing_of((uint32_t)a->kind, (uint32_t)b->kind);
    shape_pair pair;
    separating_axis found;
    pair_place(&pair, &(how.flipped ? b : a)->transform, &(how.flipped ? a : b)->transform, metre);
    all_routines[how.routine]->distance(&pair, &found);
    return found.separation;
}

float PILA_N(time_of_impact)(const collider *a, const collider *b, const motion moved[2],
                             float depth, float metre) {
    pairing how = pairing_of((uint32_t)a->kind, (uint32_t)b->kind);
    const mover movers[2] = {{&a->transform, moved[0]}, {&b->transform, moved[1]}};
    impact_search search = {{-1, 0}, depth, 0.5f * depth, SWEEP_ROUNDS};
    return impact_time(all_routines[how.routine], movers[how.flipped], movers[!how.flipped], search,
                       everywhere(), metre);
}

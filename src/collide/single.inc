/* One pair at a time, for sweeps and queries. Their records are read as they lie, so these serve
 * only at one lane. */
#include "collide/impact.h"
#include "collide/kernels.h"
#include "collide/routines.inc"

/* Enough for a body that swings through ten times its thickness in a step, while it touches. */
enum { SWEEP_ROUNDS = 64 };

INLINE float first_lane(real value) {
    float lanes[LANES];
    store(lanes, value);
    return lanes[0];
}

INLINE uint32_t kind_of(const collider *body) { return (uint32_t)first_lane(body->kind); }

static float sweep_pair(const pila_sweep *sweep) {
    const collider *a = sweep->a, *b = sweep->b;
    mover of_a = {&a->transform, *(const motion *)sweep->displacement_a},
          of_b = {&b->transform, *(const motion *)sweep->displacement_b};
    bool flipped = kind_of(b) > kind_of(a);
    impact_search search = {
        {splat(-1.0f), zero()}, splat(sweep->depth), splat(0.5f * sweep->depth), SWEEP_ROUNDS};
    return first_lane(impact_time(&routines_by_kind[pair_kind(kind_of(a), kind_of(b))],
                                  flipped ? of_b : of_a, flipped ? of_a : of_b, search,
                                  everywhere(), sweep->metre));
}

static float separation_of_pair(const void *collider_a, const void *collider_b, float metre) {
    const collider *a = collider_a, *b = collider_b;
    bool flipped = kind_of(b) > kind_of(a);
    shape_pair pair;
    separating_axis found;
    pair_place(&pair, flipped ? &b->transform : &a->transform,
               flipped ? &a->transform : &b->transform, metre);
    routines_by_kind[pair_kind(kind_of(a), kind_of(b))].distance(&pair, &found);
    return first_lane(found.separation);
}

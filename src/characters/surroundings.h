/* What a character's capsule can meet. Positions are in world axes, from where it starts. Compiled
 * at one lane. */
#ifndef PILA_CHARACTERS_SURROUNDINGS_H
#define PILA_CHARACTERS_SURROUNDINGS_H

#include "collide/near_parts.h"
#include "query/capsule.h"
#include "world/access.h"

typedef struct touch {
    uint32_t id, part; /* the first is NONE if there is none */
    float time;        /* as a share of the travel */
    float gap;
    vec normal, point;
    bool one_way; /* it is a triangle that can be passed from behind */
} touch;

typedef struct near_batch {
    prepared_batch batch;
    basis axes;
    uint32_t id;
} near_batch;

typedef struct near_piece {
    uint32_t id, part;
} near_piece;

enum { NEAR_BATCHES = 6, NEAR_PIECES = 64 };

/* The obstacles within `region` are found once. The trees are searched again for a move that leaves
 * it, and for every move if there are too many to keep. */
typedef struct surroundings {
    const pila_world *world;
    pila_body_filter filter;
    body_transform capsule; /* at the start */
    vec half_axis;
    float skin;
    float deepest; /* as a capsule_task has it */

    bounds region;
    uint32_t batch_count, piece_count;
    near_batch batches[NEAR_BATCHES];
    near_piece pieces[NEAR_PIECES];
} surroundings;

/* Around the capsule when it is at `position`, with its skin. */
INLINE bounds capsule_bounds(const surroundings *around, vec position) {
    return bounds_around(position,
                         vec_add(vec_abs(around->half_axis),
                                 vec_all(around->capsule.shape.radius + 2 * around->skin)));
}

void PILA_N(surroundings_gather)(surroundings *around, bounds region);

/* What stops it first. Of several that do so at once, it is the closest.
 */
touch PILA_N(first_touch)(const surroundings *around, vec position, vec travel);

typedef void touch_visitor(void *context, const touch *found);

/* Visits all that is within twice the skin, in no set order. */
void PILA_N(visit_touches)(const surroundings *around, vec position, touch_visitor *visit,
                           void *context);

/* Ties are broken so that no result depends on the trees. */
INLINE bool touch_is_closer(const touch *a, const touch *b) {
    return a->gap != b->gap ? a->gap < b->gap : a->id != b->id ? a->id < b->id : a->part < b->part;
}

#endif

/* Reading a different hull in each lane. A lane whose list has ended reads its last chunk again,
 * and a tie never goes to the later item, so no result depends on the other lanes. */
#ifndef PILA_COLLIDE_HULL_LANES_H
#define PILA_COLLIDE_HULL_LANES_H

#include <math.h>

#include "collide/pair.h"

/* A vertex or a plane. */
typedef union hull_record {
    real floats[HULL_RECORD];
    vec as_vec;
} hull_record;

typedef struct hull_list {
    const float *starts[LANES];
    uint32_t lasts[LANES]; /* the first item of each one's last chunk */
    uint32_t most;         /* of the counts */
} hull_list;

INLINE void hull_list_open(hull_list *list, const convex_side *side, bool planes) {
    list->most = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const pila_hull *hull = side->hulls[lane];
        uint32_t count = planes ? hull->face_count : hull->vertex_count;
        list->starts[lane] = planes ? hull->planes : hull->vertices;
        list->lasts[lane] = hull_padded(count) - HULL_CHUNK;
        list->most = max_u32(count, list->most);
    }
}

typedef struct hull_chunk {
    const float *at[LANES];
} hull_chunk;

INLINE hull_chunk hull_chunk_at(const hull_list *list, uint32_t first) {
    hull_chunk chunk;
    UNROLL
    for (uint32_t lane = 0; lane < LANES; lane++)
        chunk.at[lane] = list->starts[lane] + HULL_RECORD * min_u32(first, list->lasts[lane]);
    return chunk;
}

INLINE hull_record hull_chunk_item(const hull_chunk *chunk, uint32_t item) {
    hull_record record;
    gather4(record.floats, places_skip(places_each(chunk->at), HULL_RECORD * item));
    return record;
}

/* Each lane's item at its own index. */
INLINE hull_record hull_list_item(const hull_list *list, real index) {
    float indices[LANES];
    hull_chunk each;
    store(indices, index);
    UNROLL
    for (uint32_t lane = 0; lane < LANES; lane++)
        each.at[lane] = list->starts[lane] + HULL_RECORD * (ptrdiff_t)(int32_t)indices[lane];
    return hull_chunk_item(&each, 0);
}

/* The greatest score so far, and the first item that has it. */
typedef struct best_item {
    real score, index;
} best_item;

INLINE best_item no_item(void) { return (best_item){splat(-INFINITY), zero()}; }

INLINE best_item better_item(best_item best, real score, real index) {
    return (best_item){real_max(score, best.score),
                       real_select(above(score, best.score), index, best.index)};
}

#endif
